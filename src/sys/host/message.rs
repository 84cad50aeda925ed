//! The text of an error.

/// A static string and a tag.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Message(&'static str, u8);

impl Message {
    pub fn new(text: &'static str, tag: u8) -> Self {
        Self(text, tag)
    }

    pub fn text(self) -> &'static str {
        self.0
    }

    pub fn tag(self) -> u8 {
        self.1
    }
}
