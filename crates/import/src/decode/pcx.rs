//! PCX.

use super::{Dot, Format, Picture, triples};
use crate::error::{Error, Result};

pub const FORMAT: Format = Format {
    name: "a PCX",
    extensions: &["pcx"],
    signature: (0, &[10]),
    decode,
    stored_palette: None,
};

fn decode(bytes: &[u8]) -> Result<Picture> {
    let damaged = |error| Error::unreadable(FORMAT.name, error);
    let mut reader = pcx::Reader::from_mem(bytes).map_err(damaged)?;
    let mut picture = Picture::sized(reader.width().into(), reader.height().into(), 1)?;
    let area = picture.width * picture.height;
    let frame = if reader.is_paletted() {
        let (mut palette, mut indices) = ([0; 256 * 3], vec![0; area]);
        let colours = reader.get_palette(&mut palette).map_err(damaged)?;
        picture.palette = triples(&palette[..colours * 3]);
        for row in indices.chunks_mut(picture.width) {
            reader.next_row_paletted(row).map_err(damaged)?;
        }
        let dot = |index| Dot::indexed(&picture.palette, index).map(Some);
        indices.into_iter().map(dot).collect::<Result<_>>()?
    } else {
        let mut pixels = vec![0; area * 3];
        reader.read_rgb_pixels(&mut pixels).map_err(damaged)?;
        pixels.chunks(3).map(Dot::direct).collect()
    };
    picture.frames.push(frame);
    Ok(picture)
}
