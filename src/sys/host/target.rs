//! Far memory to write, as a checked slice.

use core::mem::MaybeUninit;

use blit13_formats::Store;

use super::{Far, planes};
use crate::sys::vga::ADDRESSES;

/// Borrowed bytes that start on a paragraph, in rows.
#[derive(Debug)]
pub struct Target<'a> {
    bytes: &'a mut [u8],
    /// If it is in the planes of Mode X instead, its address there.
    planar: Option<u32>,
    pitch: u16,
}

impl<'a> Target<'a> {
    pub(super) fn new(bytes: &'a mut [u8], pitch: u16) -> Self {
        Self { bytes, planar: None, pitch }
    }

    pub(super) fn planar(pitch: u16) -> Self {
        Self { bytes: &mut [], planar: Some(0), pitch }
    }

    /// The first bytes of some near memory that start on a paragraph, cleared. It must have 15 more.
    pub fn scratch<const N: usize>(
        room: &'a mut MaybeUninit<[u8; N]>,
        size: u32,
        pitch: u16,
    ) -> Self {
        assert!(size as usize + 15 <= N);
        Self::new(&mut room.write([0; N])[..size as usize], pitch)
    }

    pub fn none() -> Self {
        Self::new(&mut [], 0)
    }

    pub fn pitch(&self) -> u16 {
        self.pitch
    }

    pub fn size(&self) -> u32 {
        self.planar.map_or(self.bytes.len() as u32, |address| ADDRESSES - address)
    }

    pub fn lend(&mut self) -> Target<'_> {
        Target { bytes: self.bytes, ..*self }
    }

    /// Gives up its first bytes, which must be a whole number of paragraphs.
    pub fn advance(&mut self, bytes: u32) {
        assert!(bytes.is_multiple_of(16), "a segment starts off a paragraph");
        match &mut self.planar {
            Some(address) => *address += bytes,
            None => self.bytes = &mut std::mem::take(&mut self.bytes)[bytes as usize..],
        }
    }

    pub fn far(&self) -> Far<'_> {
        Far::near(self.bytes)
    }

    /// Bytes that a loop could reach through one segment register.
    pub fn span(&mut self, offset: u32, count: u32) -> &mut [u8] {
        assert!(offset + count <= 0x1_0000, "a write passes the end of its segment");
        let Some(address) = self.planar else {
            return &mut self.bytes[offset as usize..][..count as usize];
        };
        let bytes = planes::with(|card| std::ptr::from_mut(card.lend(address + offset, count)));
        // SAFETY: the planes are on the heap, and a loop touches the card in no other way while it
        // holds a span.
        unsafe { &mut *bytes }
    }
}

/// A byte past the end is lost.
impl Store for Target<'_> {
    fn set(&mut self, at: u32, byte: u8) {
        if let Some(address) = self.planar.filter(|_| at < self.size()) {
            planes::with(|card| card.write(address + at, byte));
        } else if let Some(place) = self.bytes.get_mut(at as usize) {
            *place = byte;
        }
    }
}
