//! What a user asks for: named items that share a palette.

use std::path::{Path, PathBuf};

use crate::colour::Rgb;
use crate::options::{Options, Subject};

/// Items that share one palette.
#[derive(Clone, Debug, Default)]
pub struct Set {
    /// The options of the palette, and the defaults of the items.
    pub options: Options,
    pub(crate) items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub name: String,
    pub source: Source,
    pub options: Options,
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Picture(PathBuf),
    Colour(Rgb),
    Ramp(Vec<Rgb>),
}

impl Set {
    /// Adds a file with the set's options, named after its stem.
    pub fn add_file(&mut self, path: &Path) {
        let name = constant_name(&path.file_stem().unwrap_or_default().to_string_lossy());
        self.items.push(Item { name, source: Source::file(path), options: self.options.clone() });
    }
}

impl Source {
    pub fn file(path: &Path) -> Self {
        Self::Picture(path.into())
    }

    pub fn subject(&self) -> Subject {
        match self {
            Self::Picture(_) => Subject::Picture,
            Self::Colour(_) => Subject::Colour,
            Self::Ramp(_) => Subject::Ramp,
        }
    }
}

impl Item {
    /// What an error calls it.
    pub fn label(&self) -> String {
        match &self.source {
            Source::Picture(path) => path.display().to_string(),
            _ => self.name.clone(),
        }
    }
}

/// Text in capitals, with an underscore for whatever could not be in the name of a constant.
pub(crate) fn constant_name(text: &str) -> String {
    let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '_' };
    text.chars().map(plain).collect::<String>().to_ascii_uppercase()
}
