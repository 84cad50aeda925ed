//! The segment that a loop draws in.

use core::marker::PhantomData;
use core::ptr;

use super::Far;
use super::interrupt::{near, near_segment};
use crate::sys::Marks;

/// A segment to draw in. The loops read these fields.
#[derive(Debug)]
#[repr(C)]
pub struct Target<'a> {
    segment: u16,
    /// 1 in video memory, where a word at an odd address takes the bus twice.
    misaligned_bit: u16,
    /// The pitch, with a 1 in the top half that counts rows in the same addition.
    step: u32,
    /// The top half of a near pointer is zero, so the loops look only at the bottom.
    marks: Option<&'a Marks>,
    lent: PhantomData<&'a mut [u8]>,
}

impl<'a> Target<'a> {
    #[inline(always)]
    pub(super) fn new(segment: u16, pitch: u16) -> Self {
        let misaligned_bit = u16::from(segment >= 0xA000);
        Self {
            segment,
            misaligned_bit,
            step: 0x1_0000 | u32::from(pitch),
            marks: None,
            lent: PhantomData,
        }
    }

    /// Bytes in the near segment, and their offset.
    pub fn near(bytes: &'a mut [u8], pitch: u16) -> (Self, u16) {
        (Self::new(near_segment(), pitch), near(ptr::from_mut(bytes)))
    }

    #[inline(always)]
    pub fn pitch(&self) -> u16 {
        self.step as u16
    }

    #[inline(always)]
    pub(super) fn segment(&self) -> u16 {
        self.segment
    }

    /// Where what is drawn is being noted.
    #[inline(always)]
    pub fn marks(&self) -> Option<&'a Marks> {
        self.marks
    }

    /// Starts or stops noting. Only a target of the marks' own size may start.
    #[inline(always)]
    pub fn note_in(&mut self, marks: Option<&'a Marks>) {
        self.marks = marks;
    }

    /// The last segment that holds a byte, and the byte's offset in it.
    #[inline(always)]
    pub fn skip(&mut self, bytes: u32) -> (Target<'_>, u16) {
        let segment = self.segment.wrapping_add((bytes >> 4) as u16);
        (Target { segment, marks: None, lent: PhantomData, ..*self }, bytes as u16 & 15)
    }

    /// The segment that starts a whole number of paragraphs further on.
    pub fn into_rest(mut self, bytes: u32) -> Self {
        Self { segment: self.skip(bytes).0.segment, ..self }
    }

    /// What has been drawn, from an offset on.
    #[inline(always)]
    pub fn far(&self, offset: u16) -> Far<'_> {
        Far::absolute(self.segment, offset)
    }
}
