//! The one error type.

use core::fmt::{self, Write};

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Conventional memory, or a store in it, is full.
    OutOfMemory,
    /// A size or some data does not fit what it describes, or passes a limit.
    BadInput,
    /// The machine lacks a device.
    Unsupported,
    /// A file or folder does not exist.
    NotFound,
    /// A file could not be read or written.
    File,
    /// The program made it with [`Error::new`].
    Other,
}

/// How much of the end of a file's name an error keeps.
const NAME_BYTES: usize = 18;

/// Why something failed. Returned from the program, it is printed once the screen is put back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Error {
    /// The library's own texts have `#` for each number and `@` for the name, which spares every
    /// program the code to format errors that it cannot meet.
    text: &'static str,
    numbers: [u32; 2],
    name: [u8; NAME_BYTES],
    kind: ErrorKind,
}

impl Error {
    /// An error of the program's own.
    pub const fn new(message: &'static str) -> Self {
        Self { text: message, numbers: [0; 2], name: [0; NAME_BYTES], kind: ErrorKind::Other }
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn with(kind: ErrorKind, text: &'static str, first: u32, second: u32) -> Self {
        Self { kind, numbers: [first, second], ..Self::new(text) }
    }

    pub(crate) fn bad_input(text: &'static str, first: u32, second: u32) -> Self {
        Self::with(ErrorKind::BadInput, text, first, second)
    }

    pub(crate) fn out_of_memory(wanted: u32, free: u32) -> Self {
        let text = "Out of memory: # bytes are needed and # are free. Unload resident programs.";
        Self::with(ErrorKind::OutOfMemory, text, wanted, free)
    }

    /// Fills in the name, from code page 437.
    pub(crate) fn about(mut self, name: &[u8]) -> Self {
        for (kept, &byte) in self.name.iter_mut().rev().zip(name.iter().rev()) {
            *kept = byte;
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut numbers = self.numbers.iter();
        let is_template = self.kind != ErrorKind::Other;
        for character in self.text.chars() {
            match character {
                '#' if is_template => numbers.next().map_or(Ok(()), |number| number.fmt(f))?,
                '@' if is_template => {
                    for &byte in self.name.iter().filter(|&&byte| byte != 0) {
                        f.write_char(blit13_formats::cp437::decode(byte))?;
                    }
                }
                _ => f.write_char(character)?,
            }
        }
        Ok(())
    }
}

/// The same as `Display`, so that `unwrap` costs no more code.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}
