//! Far memory that takes only four near bytes to keep.

use core::arch::asm;
use core::mem::{self, ManuallyDrop};
use core::ptr;

use super::{Block, Far, Target};

const TAGS: usize = 15;

/// A block that has forgotten its size. It has four bits of tags under its paragraph.
#[derive(Debug)]
pub struct Handle(*const u8);

// SAFETY: it is the only owner of its memory, as a block is.
unsafe impl Sync for Handle {}
// SAFETY: as above.
unsafe impl Send for Handle {}

impl Handle {
    pub(crate) fn new(block: Block, tags: u8) -> Self {
        Self(ManuallyDrop::new(block).address.wrapping_add(usize::from(tags) & TAGS))
    }

    /// Data in the image, which must never be dropped or written.
    pub(in crate::sys) const fn embedded(bytes: *const [u8], tags: u8) -> Self {
        Self(bytes.cast::<u8>().wrapping_add(tags as usize & TAGS))
    }

    /// The tags, with its far address above them.
    pub(crate) fn tagged(&self) -> u32 {
        self.0.addr() as u32
    }

    pub(crate) fn far(&self) -> Far<'_> {
        Far::embedded(ptr::slice_from_raw_parts(self.address(), 0))
    }

    /// The two dwords at an offset near its start.
    #[inline(always)]
    pub(crate) fn dwords<const AT: u32>(&self) -> [u32; 2] {
        let (first, second);
        // SAFETY: real mode can read any address.
        unsafe {
            asm!(
                "mov fs, {segment:x}",
                "mov {first:e}, fs:[{at}]",
                "mov {second:e}, fs:[{at} + 4]",
                segment = in(reg) Far::segment_of(self.tagged()),
                at = const AT,
                first = lateout(reg) first,
                second = lateout(reg) second,
                options(pure, readonly, nostack, preserves_flags),
            );
        }
        [first, second]
    }

    /// # Safety
    /// The block had at least `size` bytes.
    pub(crate) unsafe fn target(&mut self, size: u32, pitch: u16) -> Target<'_> {
        Target::new(Far::segment_of(self.tagged()), size, pitch)
    }

    fn address(&self) -> *const u8 {
        self.0.map_addr(|address| address & !TAGS)
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        mem::drop(Block { address: self.address(), size: 0 });
    }
}
