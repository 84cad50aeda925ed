//! Far memory as checked slices, within the limits that real mode sets.

use std::borrow::Cow;

use blit13_formats::{Bytes, Output, REACH, Store};

use super::Target;
use super::arena::{self, Lease};
use crate::error::Error;

/// Far memory that starts on a paragraph.
#[derive(Debug)]
pub struct Block {
    bytes: Cow<'static, [u8]>,
    /// Where it lies, if it was allocated.
    lease: Option<Lease>,
}

/// Far memory to read, from some byte on.
#[derive(Clone, Copy, Debug)]
pub struct Far<'a>(&'a [u8]);

/// What is in memory that nothing has set.
const DIRT: u8 = 0xCC;

/// The size in bytes of the largest block that could be allocated.
pub fn free_memory() -> u32 {
    arena::largest()
}

impl Block {
    /// No memory at all.
    pub(crate) const NONE: Self = Self::embedded(&[]);

    /// Allocates zeroed conventional memory.
    pub(crate) fn new(size: u32) -> Result<Self, Error> {
        Self::filled(size, 0)
    }

    /// Allocates memory that holds whatever it did before, for an owner that will set all of it.
    pub(crate) fn uncleared(size: u32) -> Result<Self, Error> {
        Self::filled(size, DIRT)
    }

    fn filled(size: u32, byte: u8) -> Result<Self, Error> {
        let paragraphs = |bytes: u32| bytes.div_ceil(16).min(0xFFFF) as u16;
        let Some(lease) = Lease::new(size) else {
            return Err(Error::out_of_memory(paragraphs(size), paragraphs(free_memory())));
        };
        Ok(Self { bytes: vec![byte; size as usize].into(), lease: Some(lease) })
    }

    /// Changes its size where it lies, if there is room. New bytes hold whatever they did before.
    pub(crate) fn resize(&mut self, size: u32) -> bool {
        let has_room = self.lease.as_mut().is_some_and(|lease| lease.resize(size));
        if has_room {
            self.bytes.to_mut().resize(size as usize, DIRT);
        }
        has_room
    }

    pub(in crate::sys) const fn embedded(bytes: &'static [u8]) -> Self {
        Self { bytes: Cow::Borrowed(bytes), lease: None }
    }

    pub(super) fn device(size: u32) -> Self {
        Self { bytes: vec![0; size as usize].into(), lease: None }
    }

    pub(crate) fn size(&self) -> u32 {
        self.bytes.len() as u32
    }

    pub(crate) fn far(&self) -> Far<'_> {
        Far(&self.bytes)
    }

    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        self.bytes.to_mut()
    }

    pub(crate) fn target(&mut self, pitch: u16) -> Target<'_> {
        Target::new(self.bytes.to_mut(), pitch)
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
    pub(crate) const NOWHERE: Self = Self(&[]);

    /// Data in the image.
    pub(in crate::sys) const fn embedded(bytes: &'static [u8]) -> Self {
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

    pub(crate) fn rest(self) -> &'a [u8] {
        self.0
    }

    /// Bytes that a loop could reach through one segment register.
    pub(crate) fn span(self, offset: u32, count: u32) -> &'a [u8] {
        assert!(offset + count <= REACH, "a read passes the end of its segment");
        &self.0[offset as usize..][..count as usize]
    }
}
