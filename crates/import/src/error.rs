//! Why art could not be converted.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

/// A message that names the file, the cause and the remedy. A warning is one too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    /// The place in the set of the item that it is about.
    pub(crate) item: Option<usize>,
}

/// A value, or why there is none.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), item: None }
    }

    /// A decoder's complaint about a binary file that starts as its format should.
    pub(crate) fn damaged(format: &str, cause: impl Display) -> Self {
        let cause = cause.to_string();
        Self::new(format_args!(
            "it is damaged, and cannot be read as {format}: {}. Restore it from a copy, or save \
             it again if an editor still opens it.",
            cause.trim_end_matches('.')
        ))
    }

    pub(crate) fn cut_short() -> Self {
        Self::new("it is cut short. Copy or download the whole file again.")
    }

    /// A decoder that could not read on.
    pub(crate) fn unreadable(format: &str, error: io::Error) -> Self {
        match error.kind() {
            // The second is a seek to before the start, for a palette at the end.
            io::ErrorKind::UnexpectedEof | io::ErrorKind::InvalidInput => Self::cut_short(),
            _ => Self::damaged(format, error),
        }
    }

    pub(crate) fn about(self, thing: impl Display) -> Self {
        Self { message: format!("{thing}: {}", self.message), ..self }
    }

    pub(crate) fn in_item(self, item: usize) -> Self {
        Self { item: Some(item), ..self }
    }

    pub(crate) fn of_the_set(self) -> Self {
        Self { item: None, ..self }
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        self.about(path.display())
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Returns an error with a formatted message.
macro_rules! refuse {
    ($($text:tt)*) => { return Err($crate::Error::new(format_args!($($text)*))) };
}
pub(crate) use refuse;
