//! PNG.

use std::io::Cursor;

use png::{ColorType, Decoder, DecodingError, Transformations};

use super::{Dot, Format, Picture, shows, triples};
use crate::error::{Error, Result};

pub const FORMAT: Format = Format {
    name: "a PNG",
    extensions: &["png"],
    signature: (0, b"\x89PNG"),
    decode,
    stored_palette: None,
};

fn decode(bytes: &[u8]) -> Result<Picture> {
    let damaged = |error| match error {
        DecodingError::IoError(error) => Error::unreadable(FORMAT.name, error),
        _ => Error::damaged(FORMAT.name, error),
    };
    let mut decoder = Decoder::new(Cursor::new(bytes));
    let header = decoder.read_header_info().map_err(damaged)?;
    let mut picture = Picture::sized(header.width as usize, header.height as usize, 1)?;
    if header.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let layout = reader.next_frame(&mut pixels).map_err(damaged)?;
    if reader.info().animation_control.is_some_and(|animation| animation.num_frames > 1) {
        let text = "it is an animated PNG, of which only the still image is read. For all its \
                    frames, save it as a GIF or a sheet.";
        picture.warnings.push(text.into());
    }

    let frame = match layout.color_type {
        ColorType::Indexed => {
            let alphas = reader.info().trns.as_deref().unwrap_or_default();
            picture.palette = triples(reader.info().palette.as_deref().unwrap_or_default());
            picture.transparent_index =
                (0..=255).find(|&index| !shows(alphas.get(usize::from(index))));
            let bits = layout.bit_depth as usize;
            let indices = pixels.chunks(layout.line_size).flat_map(|row| {
                (0..picture.width).map(move |x| row[x * bits / 8] << (x * bits % 8) >> (8 - bits))
            });
            let dot = |index: u8| {
                let dot = Dot::indexed(&picture.palette, index)?;
                Ok(shows(alphas.get(usize::from(index))).then_some(dot))
            };
            indices.map(dot).collect::<Result<_>>()?
        }
        ColorType::GrayscaleAlpha => {
            let dot = |&[grey, alpha]: &[u8; 2]| Dot::direct(&[grey, grey, grey, alpha]);
            pixels.as_chunks().0.iter().map(dot).collect()
        }
        other => pixels.chunks(other.samples()).map(Dot::direct).collect(),
    };
    picture.frames.push(frame);
    Ok(picture)
}
