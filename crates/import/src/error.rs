//! Why art could not be converted.

use std::fmt::{self, Display};
use std::path::Path;

/// A message that names the file, the cause and the remedy.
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

    /// A decoder's complaint about a file in some format.
    pub(crate) fn damaged(format: &str, cause: impl Display) -> Self {
        let cause = cause.to_string();
        Self::new(format_args!(
            "cannot be read as {format}: {}. Export it again, or correct its extension.",
            cause.trim_end_matches('.')
        ))
    }

    pub(crate) fn about(self, thing: impl Display) -> Self {
        Self { message: format!("{thing}: {}", self.message), ..self }
    }

    pub(crate) fn in_item(self, item: usize) -> Self {
        Self { item: Some(item), ..self }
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
