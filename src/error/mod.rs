//! The one error type.

mod names;

use core::fmt::{self, Write};
use core::num::NonZeroU32;

use blit13_formats::cp437;

use names::NAME_BYTES;

use crate::sys::message::Message;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// None of the others. It is the kind of [`Error::new`].
    Other,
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
}

/// The tag of a message from [`Error::new`]. A long one can come back with the next tag.
const PLAIN: u8 = 0;
/// From here each kind has two tags: an even one for a template, then one for a numbered text.
const FIRST_KIND: u8 = 2;

/// Why something failed. Returned from the program, it is printed once the screen is put back.
///
/// On DOS it fits two registers, so `?` costs little code. To that end, only the last eight
/// names that errors have given are remembered.
///
/// ```
/// use blit13::prelude::*;
///
/// fn game(pc: &mut Pc) -> Result<(), Error> {
///     match pc.files.open("LEVEL1.PAK") {
///         Err(error) if error.kind() == ErrorKind::NotFound => Err(Error::new("Insert disk 2.")),
///         other => other.map(drop),
///     }
/// }
/// # assert_eq!(blit13::simulator::Simulator::new().play(game).output, "Insert disk 2.\n");
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Error {
    /// The library's own texts are templates: `$` is the detail, `%` is that in hex, the two `#`
    /// are its low and high halves, and `@` and `&` are the names whose tickets are the high and
    /// the low half.
    message: Message,
    detail: u32,
}

impl Error {
    /// An error of the program's own.
    #[inline]
    pub fn new(message: &'static str) -> Self {
        Self { message: Message::new(message, PLAIN), detail: 0 }
    }

    /// An error of the program's own, with a kind and a number. It prints as the message, then the
    /// number in brackets. On DOS the message is cut at 4 KiB.
    ///
    /// ```
    /// use blit13::prelude::*;
    ///
    /// let error = Error::with_number(ErrorKind::BadInput, "Unknown tile", 42);
    /// assert_eq!((error.kind(), error.number()), (ErrorKind::BadInput, Some(42)));
    /// assert_eq!(error.to_string(), "Unknown tile (42)");
    /// ```
    #[inline]
    pub fn with_number(kind: ErrorKind, message: &'static str, number: u32) -> Self {
        Self { message: Message::new(message, template_tag(kind) + 1), detail: number }
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        use ErrorKind::{BadInput, File, NotFound, Other, OutOfMemory, Unsupported};
        let kinds = [Other, OutOfMemory, BadInput, Unsupported, NotFound, File];
        let index = self.message.tag().wrapping_sub(FIRST_KIND) / 2;
        kinds.get(usize::from(index)).copied().unwrap_or(Other)
    }

    /// The number that [`Error::with_number`] was given. Other errors have none.
    pub fn number(&self) -> Option<u32> {
        let tag = self.message.tag();
        (tag >= FIRST_KIND && tag % 2 == 1).then_some(self.detail)
    }

    #[inline(always)]
    pub(crate) fn with(kind: ErrorKind, text: &'static str, detail: u32) -> Self {
        Self { message: Message::new(text, template_tag(kind)), detail }
    }

    #[inline(always)]
    pub(crate) fn with_pair(kind: ErrorKind, text: &'static str, first: u16, second: u16) -> Self {
        Self::with(kind, text, u32::from(second) << 16 | u32::from(first))
    }

    /// An error about something whose name is in code page 437.
    #[inline(always)]
    pub(crate) fn about(kind: ErrorKind, text: &'static str, name: &[u8], number: u16) -> Self {
        Self::with_pair(kind, text, number, names::remember(name))
    }

    /// The same with a second name, unless that is empty.
    pub(crate) fn about_two(
        kind: ErrorKind,
        text: &'static str,
        name: &[u8],
        other: &[u8],
    ) -> Self {
        Self::about(kind, text, name, if other.is_empty() { 0 } else { names::remember(other) })
    }

    #[inline(always)]
    pub(crate) fn out_of_memory(wanted_paragraphs: u16, free_paragraphs: u16) -> Self {
        let text = "Out of memory: # KiB are needed and # are free. Unload resident programs.";
        let wanted = wanted_paragraphs.div_ceil(64);
        Self::with_pair(ErrorKind::OutOfMemory, text, wanted, free_paragraphs / 64)
    }

    /// Writes the message without `core`'s formatting, which every program would then carry.
    #[inline(always)]
    pub(crate) fn write_to(self, out: &mut impl Write) -> fmt::Result {
        let text = self.message.text();
        if let Some(number) = self.number() {
            out.write_str(text)?;
            out.write_str(" (")?;
            write_number(out, number, 10)?;
            return out.write_char(')');
        }
        if self.message.tag() < FIRST_KIND {
            return out.write_str(text);
        }
        let mut halves = self.detail;
        for byte in text.bytes() {
            match byte {
                b'$' | b'%' => write_number(out, self.detail, if byte == b'$' { 10 } else { 16 })?,
                b'#' => {
                    write_number(out, halves & 0xFFFF, 10)?;
                    halves >>= 16;
                }
                b'@' | b'&' => {
                    let ticket = if byte == b'@' { self.detail >> 16 } else { self.detail };
                    for index in 0..NAME_BYTES {
                        let byte = names::byte(ticket as u16, index);
                        if byte != 0 {
                            out.write_char(cp437::decode(byte))?;
                        }
                    }
                }
                _ => out.write_char(byte.into())?,
            }
        }
        Ok(())
    }
}

const fn template_tag(kind: ErrorKind) -> u8 {
    FIRST_KIND + kind as u8 * 2
}

#[inline(never)]
pub(crate) fn write_number(out: &mut impl Write, mut number: u32, radix: u32) -> fmt::Result {
    let radix = NonZeroU32::new(radix).unwrap_or(NonZeroU32::MAX);
    let mut unit = NonZeroU32::MIN;
    while number / unit >= radix.get() {
        unit = unit.saturating_mul(radix);
    }
    loop {
        out.write_char(b"0123456789ABCDEF"[(number / unit) as usize % 16].into())?;
        number %= unit;
        let Some(smaller) = NonZeroU32::new(unit.get() / radix) else { return Ok(()) };
        unit = smaller;
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_to(f)
    }
}

/// The same as `Display`, so that `unwrap` costs no more code.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}
