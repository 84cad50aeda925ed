//! Far memory to write, as a checked slice.

use core::mem::MaybeUninit;

use blit13_formats::Store;

use super::Far;

/// Borrowed bytes that start on a paragraph, in rows.
#[derive(Debug)]
pub struct Target<'a> {
    bytes: &'a mut [u8],
    pitch: u16,
}

impl<'a> Target<'a> {
    pub(super) fn new(bytes: &'a mut [u8], pitch: u16) -> Self {
        Self { bytes, pitch }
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
        self.bytes.len() as u32
    }

    pub fn lend(&mut self) -> Target<'_> {
        Target::new(self.bytes, self.pitch)
    }

    /// Gives up its first bytes, which must be a whole number of paragraphs.
    pub fn advance(&mut self, bytes: u32) {
        assert!(bytes.is_multiple_of(16), "a segment starts off a paragraph");
        self.bytes = &mut std::mem::take(&mut self.bytes)[bytes as usize..];
    }

    pub fn far(&self) -> Far<'_> {
        Far::near(self.bytes)
    }

    /// Bytes that a loop could reach through one segment register.
    pub fn span(&mut self, offset: u32, count: u32) -> &mut [u8] {
        assert!(offset + count <= 0x1_0000, "a write passes the end of its segment");
        &mut self.bytes[offset as usize..][..count as usize]
    }
}

/// A byte past the end is lost.
impl Store for Target<'_> {
    fn set(&mut self, at: u32, byte: u8) {
        if let Some(place) = self.bytes.get_mut(at as usize) {
            *place = byte;
        }
    }
}
