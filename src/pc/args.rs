//! The command line.

use arrayvec::ArrayString;
use blit13_formats::cp437;

use crate::sys::LONGEST_COMMAND_TAIL;
use crate::sys::process::command_tail;

/// Each character takes up to three bytes as UTF-8.
const CAPACITY: usize = LONGEST_COMMAND_TAIL as usize * 3;

/// What followed the program's name.
#[derive(Clone, Debug)]
pub struct Args(ArrayString<CAPACITY>);

impl Args {
    #[inline(never)]
    pub(super) fn read() -> Self {
        let mut args = Self(ArrayString::new());
        let mut index = 0;
        while let Some(byte) = command_tail(index) {
            _ = args.0.try_push(cp437::decode(byte));
            index += 1;
        }
        args
    }

    /// The whole of it.
    pub fn line(&self) -> &str {
        self.0.as_str().trim_ascii()
    }

    /// Its words, which spaces and tabs separate.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.line().split_ascii_whitespace()
    }
}
