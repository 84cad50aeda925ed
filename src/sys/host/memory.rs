//! Far memory as checked slices, within the limits that real mode sets.

use std::borrow::Cow;

use blit13_formats::{Bytes, Output, REACH, Store};

use super::{Target, state};
use crate::error::Error;

/// Far memory that starts on a paragraph.
#[derive(Debug)]
pub struct Block {
    bytes: Cow<'static, [u8]>,
    /// What it takes from the free memory.
    cost: u32,
}

/// Far memory to read, from some byte on.
#[derive(Clone, Copy, Debug)]
pub struct Far<'a>(&'a [u8]);

/// The size in bytes of the largest block that could be allocated.
pub fn free_memory() -> u32 {
    state::with(|state| state.free_memory.saturating_sub(16) & !15)
}

impl Block {
    /// Allocates zeroed conventional memory.
    pub(crate) fn new(size: u32) -> Result<Self, Error> {
        Self::filled(size, 0)
    }

    /// Allocates memory that holds whatever it did before, for an owner that will set all of it.
    pub(crate) fn uncleared(size: u32) -> Result<Self, Error> {
        Self::filled(size, 0xCC)
    }

    fn filled(size: u32, byte: u8) -> Result<Self, Error> {
        let paragraphs = |bytes: u32| bytes.div_ceil(16).min(0xFFFF) as u16;
        if size.max(1) > free_memory() {
            return Err(Error::out_of_memory(paragraphs(size), paragraphs(free_memory())));
        }
        // DOS rounds up to paragraphs, and takes one more for its own record.
        let cost = size.max(1).next_multiple_of(16) + 16;
        state::with(|state| state.free_memory -= cost);
        Ok(Self { bytes: vec![byte; size as usize].into(), cost })
    }

    pub(in crate::sys) const fn embedded(bytes: &'static [u8]) -> Self {
        Self { bytes: Cow::Borrowed(bytes), cost: 0 }
    }

    pub(super) fn device(size: u32) -> Self {
        Self { bytes: vec![0; size as usize].into(), cost: 0 }
    }

    pub(crate) fn size(&self) -> u32 {
        self.bytes.len() as u32
    }

    pub(crate) fn far(&self) -> Far<'_> {
        Far(&self.bytes)
    }

    pub(crate) fn set_dwords(&mut self, at: u32, dwords: [u32; 2]) {
        self.copy(at, &dwords.map(u32::to_le_bytes).as_flattened(), 0, 8);
    }

    pub(crate) fn target(&mut self, pitch: u16) -> Target<'_> {
        Target::new(self.bytes.to_mut(), pitch)
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        state::with(|state| state.free_memory = state.free_memory.saturating_add(self.cost));
    }
}

impl Store for Block {
    fn set(&mut self, at: u32, byte: u8) {
        self.bytes.to_mut().set(at, byte);
    }
}

impl Output<Far<'_>> for Block {}

impl Bytes for Far<'_> {
    fn byte(&self, at: u32) -> u8 {
        self.0.byte(at)
    }
}

impl<'a> Far<'a> {
    /// Data that [`far_static!`](crate::far_static) has put in the image.
    pub const fn embedded(bytes: &'static [u8]) -> Self {
        Self(bytes)
    }

    /// Bytes in the near segment.
    pub fn near(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    /// Past the end there is nothing to read.
    pub fn skip(self, bytes: u32) -> Self {
        Self(self.0.get(bytes as usize..).unwrap_or_default())
    }

    pub(super) fn rest(self) -> &'a [u8] {
        self.0
    }

    /// Bytes that a loop could reach through one segment register.
    pub(super) fn span(self, offset: u32, count: u32) -> &'a [u8] {
        assert!(offset + count <= REACH, "a read passes the end of its segment");
        &self.0[offset as usize..][..count as usize]
    }
}

/// Defines a static array of bytes that the linker puts in far memory. Only take its address.
#[doc(hidden)]
#[macro_export]
macro_rules! far_static {
    ($name:ident: [u8; $size:expr] = $bytes:expr) => {
        static $name: [u8; $size] = $bytes;
    };
}
