//! Far memory that takes only four near bytes to keep on DOS.

use blit13_formats::Bytes;

use super::{Block, Far, Target};

/// A block, and four bits of tags.
#[derive(Debug)]
pub struct Handle(Block, u8);

impl Handle {
    pub(crate) fn new(block: Block, tags: u8) -> Self {
        Self(block, tags)
    }

    pub(in crate::sys) const fn embedded(bytes: &'static [u8], tags: u8) -> Self {
        Self(Block::embedded(bytes), tags)
    }

    pub(crate) fn tagged(&self) -> u32 {
        self.1.into()
    }

    pub(crate) fn far(&self) -> Far<'_> {
        self.0.far()
    }

    pub(crate) fn dwords<const AT: u32>(&self) -> [u32; 2] {
        self.far().dwords(AT)
    }

    /// # Safety
    /// The block had at least `size` bytes.
    pub(crate) unsafe fn target(&mut self, size: u32, pitch: u16) -> Target<'_> {
        Target::new(&mut self.0.bytes_mut()[..size as usize], pitch)
    }
}
