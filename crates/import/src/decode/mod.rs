//! Image files to frames of pixels, each format through its decoder crate.

mod aseprite;
mod bmp;
mod gif;
mod guard;
mod pcx;
mod png;

use std::path::Path;

use blit13_formats::MAX_SIDE;

pub use guard::without_panics;

use crate::colour::Rgb;
use crate::error::{Result, refuse};
use crate::files::{Files, extension};

/// The most pixels in all the frames of a file.
const MAX_PIXELS: usize = MAX_SIDE as usize * MAX_SIDE as usize;

/// A pixel that shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dot {
    pub colour: Rgb,
    /// Its index in the file's palette, if the file has one.
    pub index: u8,
}

/// Rows of pixels, with `None` where they are transparent.
pub type Frame = Vec<Option<Dot>>;

/// Frames of one size.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub frames: Vec<Frame>,
    /// The file's palette, or nothing if its pixels are not indices.
    pub palette: Vec<Rgb>,
    pub transparent_index: Option<u8>,
    /// The milliseconds of each frame, or nothing if the file is not animated.
    pub durations: Vec<u16>,
    pub tags: Vec<Tag>,
}

/// A named animation.
#[derive(Clone, Debug)]
pub struct Tag {
    pub name: String,
    /// The frames in the order that they play.
    pub frames: Vec<usize>,
    pub repeats: bool,
}

type Decoder = fn(&[u8]) -> Result<Picture>;

/// Reads an image in the format that its extension names.
pub fn read(files: &mut Files, path: &Path) -> Result<Picture> {
    let (format, decode): (_, Decoder) = match extension(path).as_str() {
        "png" => (png::FORMAT, png::decode),
        "gif" => (gif::FORMAT, gif::decode),
        "bmp" => (bmp::FORMAT, bmp::decode),
        "pcx" => (pcx::FORMAT, pcx::decode),
        "ase" | "aseprite" => (aseprite::FORMAT, aseprite::decode),
        _ => refuse!(
            "its extension is not that of an image that can be read. \
             Save it as .png, .gif, .bmp, .pcx or .aseprite."
        ),
    };
    let bytes = files.bytes(path)?;
    without_panics(format, || decode(&bytes))
}

impl Picture {
    /// A picture with no frames yet, if that many frames of that size are within the limits.
    fn sized(width: usize, height: usize, frames: usize) -> Result<Self> {
        if width == 0 || height == 0 || frames == 0 {
            refuse!("it has no pixels. Export it again.");
        }
        if width.max(height) > MAX_SIDE.into() {
            refuse!(
                "it is {width}x{height} pixels, and the limit is {MAX_SIDE} each way. \
                 Split it or scale it down."
            );
        }
        if width * height > MAX_PIXELS / frames {
            refuse!(
                "{frames} frames of {width}x{height} pass the limit of {MAX_PIXELS} pixels in a \
                 file. Split it or scale it down."
            );
        }
        Ok(Self { width, height, ..Self::default() })
    }

    /// The pixels that show, in every frame.
    pub fn dots(&self) -> impl Iterator<Item = Dot> {
        self.frames.iter().flatten().flatten().copied()
    }

    /// Whether any pixel is transparent.
    pub fn has_holes(&self) -> bool {
        self.frames.iter().flatten().any(Option::is_none)
    }
}

impl Dot {
    fn indexed(palette: &[Rgb], index: u8) -> Result<Self> {
        match palette.get(usize::from(index)) {
            Some(&colour) => Ok(Self { colour, index }),
            None => refuse!(
                "a pixel has index {index}, but its palette has {} colours. Export it again.",
                palette.len()
            ),
        }
    }

    /// From red, green, blue and perhaps alpha.
    fn direct(channels: &[u8]) -> Option<Self> {
        let dot = Self { colour: [channels[0], channels[1], channels[2]], index: 0 };
        shows(channels.get(3)).then_some(dot)
    }
}

/// A pixel shows if it is at least half opaque.
fn shows(alpha: Option<&u8>) -> bool {
    alpha.is_none_or(|&alpha| alpha >= 128)
}

fn triples(bytes: &[u8]) -> Vec<Rgb> {
    bytes.as_chunks().0.to_vec()
}
