//! The kinds of item, and of the assets that they become.
//!
//! A kind of file has a row in [`FILE_KINDS`], whose function gives an [`Input`]. A kind of asset
//! has a variant of [`Content`], whose value is an [`Output`].

mod animation;
mod atlas;
mod audio;
pub mod colours;
mod font;
mod frames;
mod model;
mod picture;
mod places;
mod textures;

use std::collections::HashSet;
use std::path::Path;

use blit13_formats::pack::Record;

use crate::art::Content;
use crate::error::Result;
use crate::files::{Files, extension};
use crate::options::{Options, Subject};
use crate::palette::{Grant, Need, Plan, Remapper};
use crate::rust::{Definition, Far};
use crate::set::constant_name;

/// The first that claims a file reads it.
static FILE_KINDS: &[FileKind] = &[
    atlas::FILES,
    audio::SOUNDS,
    audio::MODULES,
    audio::MUSIC,
    audio::UNREAD,
    crate::level::FILES,
    model::FILES, //
];

/// A kind of file that an item can name.
#[derive(Debug)]
pub struct FileKind {
    /// In lower case.
    pub extensions: &'static [&'static str],
    /// It decides which options the item takes.
    pub subject: Subject,
    pub read: fn(&mut Files, &Path, &Options) -> Result<Box<dyn Input>>,
}

impl FileKind {
    /// A file with any other extension is a picture.
    pub fn of(path: &Path) -> &'static Self {
        let extension = extension(path);
        let claims = |kind: &&Self| kind.extensions.contains(&extension.as_str());
        FILE_KINDS.iter().find(claims).unwrap_or(&picture::FILES)
    }
}

/// An item that has been read, and waits for the palette.
pub trait Input {
    /// What it wants from the palette.
    fn needs<'a>(&'a self, _options: &'a Options) -> Vec<Need<'a>> {
        Vec::new()
    }

    /// Its assets.
    fn finish(&self, options: &Options, colours: &mut Colours) -> Result<Contents>;
}

/// The finished palette, as one item sees it.
pub struct Colours<'a, 'p> {
    pub plan: &'p Plan,
    /// One for each of the item's needs.
    pub grants: &'p [Grant],
    pub remapper: &'a mut Remapper<'p>,
}

/// An item's assets, each with what its name adds to the item's.
pub type Contents = Vec<(String, Content)>;

/// The contents of an item that gives one asset, under its own name.
pub fn only(content: Content) -> Contents {
    vec![(String::new(), content)]
}

/// Adds an asset under a name from a file, with a number after it if that is taken.
pub fn add_named(contents: &mut Contents, name: &str, content: Content) {
    let stem = format!("_{}", constant_name(name));
    let taken = HashSet::<_>::from_iter(contents.iter().map(|(name, _)| name));
    let mut names = [stem.clone()].into_iter().chain((2..).map(|n| format!("{stem}_{n}")));
    contents.push((names.find(|name| !taken.contains(name)).unwrap_or(stem), content));
}

/// What can be written of an asset.
pub trait Output {
    /// For `include_art!`. Its bulk goes in `far`.
    fn to_rust(&self, far: &mut Far) -> Result<Definition>;

    /// For a pack: its record, whose name and size are filled in later, and its data.
    fn to_record(&self) -> Result<(Record, Vec<u8>)>;

    /// For `cargo dos convert`: what it is, and what it takes.
    fn describe(&self) -> String;
}

impl Content {
    pub(crate) fn with_output<T>(&self, write: impl FnOnce(&dyn Output) -> T) -> T {
        match self {
            Self::Pictures(pictures) => write(pictures),
            Self::Bank(bank) => write(&colours::Bank(*bank)),
            Self::Animation(animation) => write(animation),
            Self::Font(font) => write(font),
            Self::Colour(index) => write(&colours::Colour(*index)),
            Self::Ramp(first, shades) => write(&colours::Ramp(*first, *shades)),
            Self::Table(entries) => write(&colours::Table(entries)),
            Self::Textures(textures) => write(textures),
            Self::Model(model) => write(model),
            Self::Level(level) => write(level),
            Self::LevelArt(art) => write(art),
            Self::Audio(audio) => write(audio),
            Self::Points(points) => write(points),
            Self::Rects(rects) => write(rects),
            Self::Cycles(cycles) => write(cycles),
        }
    }

    /// What it is and what it takes, in words.
    pub fn describe(&self) -> String {
        self.with_output(|output| output.describe())
    }
}

/// "1 frame", or "2 frames".
pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
