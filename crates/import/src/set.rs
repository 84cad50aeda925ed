//! What a user asks for: named items that share a palette.

use std::path::{Path, PathBuf};

use blit13_formats::mixing::Mix;

use crate::colour::Rgb;
use crate::error::Result;
use crate::files::{Files, extension};
use crate::kinds::colours::Shades;
use crate::kinds::{FileKind, Input};
use crate::options::{Options, Subject};
use crate::{palette, program, syntax};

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
    File(&'static FileKind, PathBuf),
    Colour(Rgb),
    Ramp(Vec<Rgb>),
    Table(Mix),
}

impl Set {
    /// Adds an image or a model, named after its stem; a palette; or the options and items of a
    /// `.art` list, which is written like the body of `include_art!`.
    pub fn add_file(&mut self, path: &Path) -> Result<()> {
        match extension(path).as_str() {
            "art" => return self.add_list(path).map_err(|error| error.in_file(path)),
            extension if palette::EXTENSIONS.contains(&extension) || program::is_rust(path) => {
                self.options.palette = Some(path.into());
            }
            _ => self.items.push(Item {
                name: name_of(path),
                source: Source::file(path.into()),
                options: self.options.clone(),
            }),
        }
        Ok(())
    }

    /// Whether its palette is from a file.
    pub fn has_a_fixed_palette(&self) -> bool {
        self.options.palette.is_some()
    }

    /// Whether that is the palette of a program's built-in art.
    pub fn shares_a_palette(&self) -> bool {
        self.options.palette.as_deref().is_some_and(program::is_rust)
    }

    fn add_list(&mut self, path: &Path) -> Result<()> {
        let text = Files::new(Path::new("")).text(path)?;
        let list = syntax::list(&text, self.options.clone())?;
        let folder = path.parent().unwrap_or(path);
        for mut item in list.items {
            if let Source::File(_, file) = &mut item.source {
                *file = folder.join(&file);
            }
            self.items.push(item);
        }
        if list.options.palette != self.options.palette {
            self.options.palette = list.options.palette.map(|file| folder.join(file));
        }
        if list.options.packs != self.options.packs {
            self.options.packs = list.options.packs.iter().map(|file| folder.join(file)).collect();
        }
        self.options.total_budget = list.options.total_budget;
        (self.options.reserve, self.options.cycle) = (list.options.reserve, list.options.cycle);
        Ok(())
    }
}

impl Source {
    pub fn file(path: PathBuf) -> Self {
        Self::File(FileKind::of(&path), path)
    }

    pub fn subject(&self) -> Subject {
        match self {
            Self::File(kind, _) => kind.subject,
            Self::Colour(_) => Subject::Colour,
            Self::Ramp(_) => Subject::Ramp,
            Self::Table(_) => Subject::Table,
        }
    }
}

impl Item {
    pub fn read(&self, files: &mut Files) -> Result<Box<dyn Input>> {
        Ok(match &self.source {
            Source::File(kind, path) => (kind.read)(files, path, &self.options)?,
            Source::Colour(colour) => Box::new(Shades::one(*colour)),
            Source::Ramp(stops) => Box::new(Shades::through(stops, &self.options)),
            Source::Table(mix) => Box::new(*mix),
        })
    }

    /// What an error calls it.
    pub fn label(&self) -> String {
        match &self.source {
            Source::File(_, path) => path.display().to_string(),
            _ => self.name.clone(),
        }
    }
}

/// A file's stem, with its extension if the stem is the name of the palette.
fn name_of(path: &Path) -> String {
    let [stem, whole] = [path.file_stem(), path.file_name()]
        .map(|name| constant_name(&name.unwrap_or_default().to_string_lossy()));
    if stem == "PALETTE" { whole } else { stem }
}

/// Text in capitals, with an underscore for whatever could not be in the name of a constant.
pub(crate) fn constant_name(text: &str) -> String {
    let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '_' };
    text.chars().map(plain).collect::<String>().to_ascii_uppercase()
}
