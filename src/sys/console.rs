//! Standard output.

use core::fmt;

use blit13_formats::cp437;

use super::files;

const STANDARD_OUTPUT: u16 = 1;

/// Writes text in the PC's character set, with DOS line ends.
pub struct Console;

impl fmt::Write for Console {
    #[inline(never)]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            let bytes = [b'\r', cp437::encode(character)];
            let bytes = if character == '\n' { &bytes } else { &bytes[1..] };
            files::write(STANDARD_OUTPUT, bytes).map_err(|_| fmt::Error)?;
        }
        Ok(())
    }
}
