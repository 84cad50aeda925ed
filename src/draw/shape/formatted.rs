//! Short formatted strings, with no heap.

use core::fmt;
use core::ops::Deref;

use arrayvec::ArrayString;

const ELLIPSIS: &str = "...";

/// The output of [`format_args!`] as a string on the stack, which can be measured and aligned.
///
/// ```
/// use blit13::shape::Formatted;
///
/// assert_eq!(&*Formatted::new(format_args!("{} lives", 3)), "3 lives");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Formatted(ArrayString<{ Formatted::MAX_BYTES + ELLIPSIS.len() }>);

impl Formatted {
    /// What it can hold. Longer text is cut there, and ends in `...`. For that, use `alloc::format!`.
    pub const MAX_BYTES: usize = 120;

    /// Formats some text.
    pub fn new(text: fmt::Arguments) -> Self {
        let mut writer = Writer(Self(ArrayString::new()));
        if fmt::write(&mut writer, text).is_err() {
            _ = writer.0.0.try_push_str(ELLIPSIS);
        }
        writer.0
    }
}

impl Deref for Formatted {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

struct Writer(Formatted);

impl fmt::Write for Writer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fits = text.floor_char_boundary(Formatted::MAX_BYTES - self.0.len());
        _ = self.0.0.try_push_str(text.get(..fits).unwrap_or_default());
        if fits == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}
