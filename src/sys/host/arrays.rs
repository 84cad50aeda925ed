//! Items and stretches of far memory, in and out, each checked against what a segment reaches.

use core::array;

use blit13_formats::REACH;
use bytemuck::{Pod, bytes_of, pod_read_unaligned};

use super::{Block, Far};

impl Far<'_> {
    /// The item at an offset.
    pub(crate) fn item<T: Pod>(self, at: u32) -> T {
        pod_read_unaligned(self.skip(at).span(0, size_of::<T>() as u32))
    }

    /// Copies its first bytes to near memory.
    pub(in crate::sys) fn read_stretch(self, to: &mut [u8]) {
        to.copy_from_slice(self.span(0, to.len() as u32));
    }
}

impl Block {
    /// Sets the item at an offset.
    pub(crate) fn set_item<T: Pod>(&mut self, at: u32, item: T) {
        self.write_stretch(at, Far::near(bytes_of(&item)), size_of::<T>() as u32);
    }

    /// Copies bytes from outside the block to an offset.
    pub(in crate::sys) fn write_stretch(&mut self, at: u32, from: Far, count: u32) {
        self.stretch(at, count).copy_from_slice(from.span(0, count));
    }

    /// Copies bytes from one offset to another. They may overlap.
    pub(in crate::sys) fn move_stretch(&mut self, to: u32, from: u32, count: u32) {
        let bytes = self.stretch(from, count).to_vec();
        self.write_stretch(to, Far::near(&bytes), count);
    }

    /// Repeats the bytes of a dword from an offset on. An odd count takes four equal bytes.
    pub(in crate::sys) fn fill_stretch(&mut self, at: u32, pattern: u32, count: u32) {
        let bytes = pattern.to_le_bytes().into_iter().cycle();
        self.stretch(at, count).iter_mut().zip(bytes).for_each(|(byte, new)| *byte = new);
    }

    fn stretch(&mut self, at: u32, count: u32) -> &mut [u8] {
        assert!(count <= REACH, "a write passes the end of its segment");
        &mut self.bytes_mut()[at as usize..][..count as usize]
    }
}

/// Far memory to read that starts on a paragraph, as far as one segment reaches.
#[derive(Clone, Copy, Debug)]
pub struct Segment<'a>(Far<'a>);

impl<'a> Segment<'a> {
    /// One with nothing to read.
    pub const NOWHERE: Self = Self(Far::embedded(&[]));

    pub fn at(start: Far<'a>) -> Self {
        Self(start)
    }

    pub fn byte(self, at: u16) -> u8 {
        self.0.rest()[usize::from(at)]
    }

    pub fn one_word(self, at: u32) -> [i32; 1] {
        self.words(at)
    }

    pub fn two_words(self, at: u32) -> [i32; 2] {
        self.words(at)
    }

    pub fn three_words(self, at: u32) -> [i32; 3] {
        self.words(at)
    }

    pub fn four_words(self, at: u32) -> [i32; 4] {
        self.words(at)
    }

    fn words<const N: usize>(self, at: u32) -> [i32; N] {
        let (words, _) = self.0.span(at, 2 * N as u32).as_chunks();
        array::from_fn(|index| i16::from_le_bytes(words[index]).into())
    }
}
