//! The command line.

use blit13_formats::cp437;

use crate::sys::process::command_tail;

/// DOS passes up to 126 characters, and each takes up to three bytes as UTF-8.
const CAPACITY: usize = 126 * 3;

/// What followed the program's name.
#[derive(Clone, Debug)]
pub struct Args {
    bytes: [u8; CAPACITY],
    length: usize,
}

impl Args {
    pub(super) fn read() -> Self {
        let mut args = Self { bytes: [0; CAPACITY], length: 0 };
        for byte in (0..=u8::MAX).map_while(command_tail) {
            args.length += cp437::decode(byte).encode_utf8(&mut args.bytes[args.length..]).len();
        }
        args
    }

    /// The whole of it.
    pub fn line(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).unwrap_or_default().trim_ascii()
    }

    /// Its words, which spaces and tabs separate.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.line().split_ascii_whitespace()
    }
}
