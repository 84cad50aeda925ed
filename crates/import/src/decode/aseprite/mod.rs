//! Aseprite, with its visible layers flattened.
//!
//! The chunks are read here because no crate keeps all that decides the picture, such as each
//! frame's palette, and leaves the cels packed until their sizes have been checked.

mod blend;
mod chunks;
mod flatten;

use super::{Format, Picture};
use crate::colour::Rgb;
use crate::error::Result;
use chunks::Document;

pub const FORMAT: Format = Format {
    name: "an Aseprite file",
    extensions: &["aseprite", "ase"],
    signature: (4, &[0xE0, 0xA5]),
    decode,
    stored_palette: Some(|bytes| Ok(first_palette(&Document::read(bytes)?))),
};

fn decode(bytes: &[u8]) -> Result<Picture> {
    let document = Document::read(bytes)?;
    let mut picture = Picture::sized(document.width, document.height, document.frames.len())?;
    picture.frames = flatten::frames(&document)?;
    picture.durations = document.frames.iter().map(|frame| frame.milliseconds).collect();
    if document.is_indexed() {
        picture.palette = first_palette(&document).into_iter().take(256).collect();
        picture.transparent_index = Some(document.transparent_index);
    }
    Ok(Picture { tags: document.tags, slices: document.slices, ..picture })
}

fn first_palette(document: &Document) -> Vec<Rgb> {
    let mut palette = Vec::new();
    document.frames.iter().take(1).for_each(|frame| frame.change(&mut palette));
    palette.into_iter().map(|[red, green, blue, _]| [red, green, blue]).collect()
}
