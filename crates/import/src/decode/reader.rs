//! Taking the fields of a binary file in turn.

use crate::error::{Error, Result};

/// The bytes that are still to be read. Numbers are little-endian unless the name says.
#[derive(Clone, Copy)]
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(Error::cut_short)
    }

    pub fn skip(&mut self, count: usize) -> Result<&mut Self> {
        self.take(count).map(|_| self)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N).map(|bytes| std::array::from_fn(|at| bytes[at]))
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn dword(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn big_endian_word(&mut self) -> Result<u16> {
        self.array().map(u16::from_be_bytes)
    }

    pub fn big_endian_dword(&mut self) -> Result<u32> {
        self.array().map(u32::from_be_bytes)
    }
}
