//! What the encoders write. Each runs twice: once to learn the size, and once to fill it.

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

/// `None` keeps nothing, for the run that learns the size. One type for both runs means one copy
/// of each encoder in a program.
impl<S: Store + ?Sized> Store for Option<&mut S> {
    #[inline(never)]
    fn set(&mut self, at: u32, byte: u8) {
        if let Some(store) = self {
            store.set(at, byte);
        }
    }

    #[inline(never)]
    fn set_word(&mut self, at: u32, word: u16) {
        if let Some(store) = self {
            store.set_word(at, word);
        }
    }

    #[inline(never)]
    fn set_dword(&mut self, at: u32, dword: u32) {
        if let Some(store) = self {
            store.set_dword(at, dword);
        }
    }

    #[inline(never)]
    fn copy(&mut self, at: u32, source: &impl Bytes, from: u32, count: u32) {
        if let Some(store) = self {
            store.copy(at, source, from, count);
        }
    }
}
