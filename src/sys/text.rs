//! Strings, without the code that checks their UTF-8.

/// Up to `CAPACITY` bytes of text.
#[derive(Clone, Debug)]
pub struct TextBuffer<const CAPACITY: usize> {
    bytes: [u8; CAPACITY],
    length: usize,
}

impl<const CAPACITY: usize> TextBuffer<CAPACITY> {
    pub const EMPTY: Self = Self { bytes: [0; _], length: 0 };

    /// Adds a character, if there is room for the longest.
    #[inline(always)]
    pub fn push(&mut self, character: char) {
        if let Some(room) = self.bytes.get_mut(self.length..).and_then(<[u8]>::first_chunk_mut::<4>)
        {
            self.length += character.encode_utf8(room).len();
        }
    }

    #[inline(always)]
    pub fn as_str(&self) -> &str {
        // SAFETY: only whole characters are ever added, and they end at `length`.
        unsafe { str::from_utf8_unchecked(self.bytes.get_unchecked(..self.length)) }
    }
}
