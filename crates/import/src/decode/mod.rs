//! Image files to frames of pixels.

mod aseprite;
mod bmp;
mod gif;
mod guard;
mod lbm;
mod pcx;
mod png;
mod reader;

use std::path::Path;

use blit13_formats::MAX_SIDE;

pub use guard::without_panics;
pub use reader::Reader;

use crate::animation::Tag;
use crate::colour::Rgb;
use crate::cycles::Cycle;
use crate::error::{Error, Result, refuse};
use crate::files::{Files, extension};
use crate::slices::Slice;

const FORMATS: [Format; 6] =
    [png::FORMAT, gif::FORMAT, bmp::FORMAT, pcx::FORMAT, lbm::FORMAT, aseprite::FORMAT];
/// The most pixels in all the frames of a file.
pub const MAX_PIXELS: usize = MAX_SIDE as usize * MAX_SIDE as usize;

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
    pub slices: Vec<Slice>,
    /// The pixel of each frame that lands where it is drawn, or nothing if the file does not say.
    pub pivots: Vec<[i32; 2]>,
    pub cycles: Vec<Cycle>,
    pub warnings: Vec<String>,
}

struct Format {
    name: &'static str,
    /// The usual one first.
    extensions: &'static [&'static str],
    /// The offset of some bytes that every such file has, and the bytes.
    signature: (usize, &'static [u8]),
    decode: Decoder<Picture>,
    /// For a format whose files keep a palette even if their pixels are not indices.
    stored_palette: Option<Decoder<Vec<Rgb>>>,
}

type Decoder<T> = fn(&[u8]) -> Result<T>;

/// Reads an image in the format that its extension names.
pub fn read(files: &mut Files, path: &Path) -> Result<Picture> {
    let (format, bytes) = open(files, path)?;
    without_panics(format.name, || (format.decode)(&bytes))
}

/// An image's own palette, or else its colours in the order that they appear.
pub fn colours(files: &mut Files, path: &Path) -> Result<Vec<Rgb>> {
    let (format, bytes) = open(files, path)?;
    let stored = format.stored_palette.map_or(Ok(Vec::new()), |read| read(&bytes))?;
    if !stored.is_empty() {
        return Ok(stored);
    }
    let picture = without_panics(format.name, || (format.decode)(&bytes))?;
    let mut seen = std::collections::HashSet::new();
    let used = picture.dots().map(|dot| dot.colour).filter(|&colour| seen.insert(colour));
    Ok(if picture.palette.is_empty() { used.collect() } else { picture.palette.clone() })
}

pub fn is_image(path: &Path) -> bool {
    Format::of(path).is_some()
}

/// The usual extension of each format, for a message.
pub fn extensions() -> String {
    let [others @ .., last] = FORMATS.map(|format| format.extensions[0]);
    format!(".{} or .{last}", others.join(", ."))
}

fn open(files: &mut Files, path: &Path) -> Result<(&'static Format, Vec<u8>)> {
    let Some(format) = Format::of(path) else {
        refuse!(
            "its extension is not that of an image that can be read. Save it as {}.",
            extensions()
        );
    };
    let bytes = files.bytes(path)?;
    match FORMATS.iter().rfind(|format| format.signs(&bytes)) {
        // No format's header is shorter.
        _ if bytes.len() < 12 => Err(Error::cut_short()),
        _ if format.signs(&bytes) => Ok((format, bytes)),
        Some(Format { name, extensions: [extension, ..], .. }) => {
            refuse!("it is {name}, and not {}. Change its extension to .{extension}.", format.name)
        }
        _ if bytes.starts_with(b"version https://git-lfs") => {
            refuse!("it is a pointer that Git LFS left in place of the file. Run `git lfs pull`.")
        }
        _ => refuse!(
            "it is not {}, whatever its name says. Open it in an editor, and save it as {}.",
            format.name,
            extensions()
        ),
    }
}

impl Format {
    fn of(path: &Path) -> Option<&'static Self> {
        FORMATS.iter().find(|format| format.extensions.contains(&extension(path).as_str()))
    }

    fn signs(&self, bytes: &[u8]) -> bool {
        let (offset, signature) = self.signature;
        bytes.get(offset..).is_some_and(|rest| rest.starts_with(signature))
    }
}

impl Picture {
    /// A picture with no frames yet, if that many frames of that size are within the limits.
    pub fn sized(width: usize, height: usize, frames: usize) -> Result<Self> {
        if width == 0 || height == 0 || frames == 0 {
            refuse!("it has no pixels. Give it a size, and at least one frame.");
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
                "a pixel has index {index}, but its palette has {} colours. Save it with its \
                 whole palette, or as RGB.",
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

/// A level of the VGA's, in eight bits.
pub fn from_six_bits(level: u8) -> u8 {
    level << 2 | (level & 63) >> 4
}

pub fn triples(bytes: &[u8]) -> Vec<Rgb> {
    bytes.as_chunks().0.to_vec()
}
