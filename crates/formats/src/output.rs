//! What the encoders write to.

use crate::Bytes;

/// Memory that is written a byte at a time. It starts out as zeros.
pub trait Store {
    /// Sets the byte at an offset.
    fn set(&mut self, at: u32, byte: u8);

    /// Sets the little-endian word at an offset.
    fn set_word(&mut self, at: u32, word: u16) {
        self.set(at, word as u8);
        self.set(at + 1, (word >> 8) as u8);
    }

    /// Sets the little-endian dword at an offset.
    fn set_dword(&mut self, at: u32, dword: u32) {
        self.set_word(at, dword as u16);
        self.set_word(at + 2, (dword >> 16) as u16);
    }

    /// Copies `count` bytes from offset `from` of `source` to offset `at`.
    fn copy(&mut self, at: u32, source: &impl Bytes, from: u32, count: u32) {
        let mut done = 0;
        while done + 4 <= count {
            self.set_dword(at + done, source.dword(from + done));
            done += 4;
        }
        for index in done..count {
            self.set(at + index, source.byte(from + index));
        }
    }
}

impl Store for [u8] {
    fn set(&mut self, at: u32, byte: u8) {
        self[at as usize] = byte;
    }
}

/// A store for an encoder of pixels that are in a `B`. A pair that can copy faster says how.
pub trait Output<B: Bytes>: Store {
    /// Sets some bytes at an offset, and copies `count` from offset `from` of `source` after them.
    /// Together they are at most [`REACH`](crate::REACH).
    fn set_and_copy<const N: usize>(
        &mut self,
        at: u32,
        head: &[u8; N],
        source: &B,
        from: u32,
        count: u32,
    ) {
        self.copy(at, &head.as_slice(), 0, N as u32);
        self.copy(at + N as u32, source, from, count);
    }
}

impl<B: Bytes> Output<B> for [u8] {}

/// Keeps nothing, so that all that is left of an encoder is what works out its size.
pub(crate) struct Nowhere;

impl Store for Nowhere {
    #[inline(always)]
    fn set(&mut self, _: u32, _: u8) {}

    #[inline(always)]
    fn copy(&mut self, _: u32, _: &impl Bytes, _: u32, _: u32) {}
}

impl<B: Bytes> Output<B> for Nowhere {}
