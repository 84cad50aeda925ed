//! Standard output.

use core::fmt;

use blit13_formats::cp437;

use super::{Far, files};
use crate::error::Error;

const STANDARD_OUTPUT: u16 = 1;

/// Writes text in the PC's character set, with DOS line ends. There is nobody to tell if it fails.
pub struct Console;

impl Console {
    #[inline(never)]
    pub fn report(error: Error) {
        _ = error.write_to(&mut Self);
        put('\n');
    }
}

#[inline(never)]
fn put(character: char) {
    let bytes = [b'\r', cp437::encode(character)];
    let bytes = if character == '\n' { &bytes } else { &bytes[1..] };
    _ = files::write(STANDARD_OUTPUT, Far::near(bytes), bytes.len() as u16);
}

impl fmt::Write for Console {
    #[inline]
    fn write_char(&mut self, character: char) -> fmt::Result {
        put(character);
        Ok(())
    }

    #[inline(never)]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().for_each(put);
        Ok(())
    }
}
