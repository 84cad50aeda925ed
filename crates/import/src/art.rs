//! What a set becomes.

use std::path::PathBuf;

use crate::budget::Usage;
use crate::colour::Rgb;
use crate::{
    Animation, Audio, Cycle, Error, Font, Level, LevelArt, Model, Pictures, Places, Textures,
};

/// A converted set.
#[derive(Clone, Debug)]
pub struct Art {
    /// The colours as the VGA shows them.
    pub palette: [Rgb; 256],
    /// Whether every colour in the set found a place in the palette.
    pub is_exact: bool,
    /// What the items became, in order. One item may give several.
    pub assets: Vec<Asset>,
    /// The files that were read.
    pub files: Vec<PathBuf>,
    /// What the user should know of the files, though they could be converted.
    pub warnings: Vec<Error>,
    /// The far memory that it takes.
    pub usage: Usage,
    /// Whether the art needs each index to have its colour.
    pub(crate) needed: [bool; 256],
}

/// Something with a name, for a program to use.
#[derive(Clone, Debug)]
pub struct Asset {
    /// The name of its constant, or its name in a pack.
    pub name: String,
    /// The file that it came from, or else its item's name.
    pub origin: String,
    /// What it is.
    pub content: Content,
    pub(crate) item: usize,
}

/// The kinds of asset.
#[derive(Clone, Debug)]
pub enum Content {
    /// Frames in some form.
    Pictures(Pictures),
    /// The bank of the palette in which a `Masked16` has the colours of its file.
    Bank(u8),
    /// The order and timing of frames.
    Animation(Animation),
    /// Glyphs from a sheet.
    Font(Font),
    /// The index of a colour.
    Colour(u8),
    /// The first index of a ramp, and how many shades it has.
    Ramp(u8, u8),
    /// The entries of a `MixTable`.
    Table(Vec<u8>),
    /// Pictures that wrap.
    Textures(Textures),
    /// A mesh.
    Model(Model),
    /// A level from Tiled or LDtk.
    Level(Level),
    /// The pixels of all the levels.
    LevelArt(LevelArt),
    /// A sound or some music.
    Audio(Audio),
    /// The pivot of a slice.
    Points(Places<2>),
    /// A slice, or its centre.
    Rects(Places<4>),
    /// The ranges that a picture cycles.
    Cycles(Vec<Cycle>),
}

impl Art {
    /// Whether any of it is drawn in colours of the palette.
    pub fn needs_its_palette(&self) -> bool {
        self.needed.contains(&true)
    }
}

impl Asset {
    pub(crate) fn blame(&self, error: Error) -> Error {
        error.about(&self.origin).in_item(self.item)
    }
}
