//! BMP.

use std::io::Cursor;

use blit13_formats::Bytes;
use image::codecs::bmp::BmpDecoder;
use image::{ImageDecoder, ImageError};

use super::{Dot, Format, Picture};
use crate::error::{Error, Result};

pub const FORMAT: Format = Format {
    name: "a BMP",
    extensions: &["bmp"],
    signature: (0, b"BM"),
    decode,
    stored_palette: None,
};
/// Where the header starts that gives its own size. The palette follows it.
const INFO_HEADER: u32 = 14;
/// The size of OS/2's header, after which a colour takes three bytes and not four.
const CORE_HEADER_SIZE: u32 = 12;

fn decode(bytes: &[u8]) -> Result<Picture> {
    let decoder = open(bytes)?;
    let (width, height) = decoder.dimensions();
    let mut picture = Picture::sized(width as usize, height as usize, 1)?;
    let frame = if let Some(palette) = decoder.get_palette() {
        picture.palette = palette.to_vec();
        let numbered = with_numbered_palette(bytes);
        let pixels = pixels(open(&numbered)?)?;
        let dot = |pixel: &[u8]| Dot::indexed(palette, pixel[0]).map(Some);
        pixels.chunks(3).map(dot).collect::<Result<_>>()?
    } else {
        let channels = decoder.color_type().channel_count();
        pixels(decoder)?.chunks(channels.into()).map(Dot::direct).collect()
    };
    picture.frames.push(frame);
    Ok(picture)
}

fn explain(error: ImageError) -> Error {
    match error {
        ImageError::IoError(error) => Error::unreadable(FORMAT.name, error),
        ImageError::Unsupported(feature) => {
            Error::new(format_args!("{feature}. Save it as a PNG."))
        }
        _ => Error::damaged(FORMAT.name, error),
    }
}

fn open(bytes: &[u8]) -> Result<BmpDecoder<Cursor<&[u8]>>> {
    BmpDecoder::new(Cursor::new(bytes)).map_err(explain)
}

fn pixels(decoder: BmpDecoder<Cursor<&[u8]>>) -> Result<Vec<u8>> {
    let mut pixels = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut pixels).map_err(explain)?;
    Ok(pixels)
}

/// A copy in which each colour is the grey of its own index. The decoder gives indices only for
/// uncompressed 8-bit files, and two indices may share a colour.
fn with_numbered_palette(bytes: &[u8]) -> Vec<u8> {
    let (pixels, header_size) = (bytes.dword(INFO_HEADER - 4), bytes.dword(INFO_HEADER));
    let entry = if header_size == CORE_HEADER_SIZE { 3 } else { 4 };
    let mut copy = bytes.to_vec();
    let palette = copy.get_mut((INFO_HEADER + header_size) as usize..pixels as usize);
    for (index, colour) in (0..=255).zip(palette.unwrap_or_default().chunks_mut(entry)) {
        colour.fill(index);
    }
    copy
}
