//! The segment that a loop draws in, as a checked slice.

use super::Far;
use crate::sys::Marks;

/// A segment to draw in.
#[derive(Debug)]
pub struct Target<'a> {
    bytes: &'a mut [u8],
    pitch: u16,
    marks: Option<&'a Marks>,
}

impl<'a> Target<'a> {
    pub(super) fn new(bytes: &'a mut [u8], pitch: u16) -> Self {
        Self { bytes, pitch, marks: None }
    }

    /// Bytes in the near segment, and their offset.
    pub fn near(bytes: &'a mut [u8], pitch: u16) -> (Self, u16) {
        (Self::new(bytes, pitch), 0)
    }

    pub fn pitch(&self) -> u16 {
        self.pitch
    }

    /// Where what is drawn is being noted.
    pub fn marks(&self) -> Option<&'a Marks> {
        self.marks
    }

    /// Starts or stops noting. Only a target of the marks' own size may start.
    pub fn note_in(&mut self, marks: Option<&'a Marks>) {
        self.marks = marks;
    }

    /// The last segment that holds a byte, and the byte's offset in it.
    pub fn skip(&mut self, bytes: u32) -> (Target<'_>, u16) {
        let rest = &mut self.bytes[(bytes & !15) as usize..];
        (Target::new(rest, self.pitch), bytes as u16 & 15)
    }

    /// The segment that starts a whole number of paragraphs further on.
    pub fn into_rest(self, bytes: u32) -> Self {
        Self { bytes: &mut self.bytes[bytes as usize..], ..self }
    }

    /// What has been drawn, from an offset on.
    pub fn far(&self, offset: u16) -> Far<'_> {
        Far::near(self.bytes).skip(offset.into())
    }

    pub(super) fn span(&mut self, offset: u32, count: u32) -> &mut [u8] {
        assert!(offset + count <= 0x1_0000, "a write passes the end of its segment");
        &mut self.bytes[offset as usize..][..count as usize]
    }
}
