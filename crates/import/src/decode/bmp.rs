//! BMP.

use zune_bmp::zune_core::bytestream::ZCursor;
use zune_bmp::{BmpDecoder, BmpDecoderErrors};

use super::{Dot, Format, Picture, Reader};
use crate::error::{Error, Result, refuse};

pub const FORMAT: Format = Format {
    name: "a BMP",
    extensions: &["bmp"],
    signature: (0, b"BM"),
    decode,
    stored_palette: None,
};
/// Where the header starts that gives its own size. The palette follows it.
const INFO_HEADER: usize = 14;
/// The size of OS/2's first header, after which a colour takes three bytes and not four.
const CORE_HEADER_SIZE: usize = 12;

fn decode(bytes: &[u8]) -> Result<Picture> {
    let mut header = Reader(bytes);
    let (pixels_at, header_size) = (header.skip(10)?.dword()? as usize, header.dword()? as usize);
    let is_core = header_size == CORE_HEADER_SIZE;
    let mut side = || match is_core {
        true => header.word().map(usize::from),
        false => header.dword().map(|side| (side as i32).unsigned_abs() as usize),
    };
    let mut picture = Picture::sized(side()?, side()?, 1)?;
    let bits = usize::from(header.skip(2)?.word()?);
    let mut later = || if header_size < 40 { Ok(0) } else { header.dword() };
    let [compression, packed_size, _, _, colours] =
        [later()?, later()?, later()?, later()?, later()?];
    let packed_bytes = match (compression, bits) {
        (0, ..=32) | (3, 16 | 32) => {
            let row = (picture.width * bits).div_ceil(8);
            row.next_multiple_of(4) * (picture.height - 1) + row
        }
        (1, 8) | (2, 4) => packed_size as usize,
        _ => refuse!(
            "it has {bits} bits a pixel with compression of type {compression}, which cannot be \
             read. Save it as a PNG."
        ),
    };
    // The decoder would make up what is missing.
    Reader(bytes).skip(pixels_at)?.skip(packed_bytes)?;

    // The decoder gives only colours, and two indices may share one. So it reads a copy in which
    // each colour is the grey of its own index.
    let mut copy = bytes.to_vec();
    if bits <= 8 {
        let entries = copy.get_mut(INFO_HEADER + header_size..pixels_at).unwrap_or_default();
        for (index, entry) in (0..=255).zip(entries.chunks_exact_mut(if is_core { 3 } else { 4 })) {
            picture.palette.push([entry[2], entry[1], entry[0]]);
            entry.fill(index);
        }
        picture.palette.truncate(if colours == 0 { 1 << bits } else { colours as usize });
        if !picture.palette.is_empty() {
            picture.palette.resize(256, [0; 3]);
        }
    }
    let pixels = BmpDecoder::new(ZCursor::new(&copy)).decode().map_err(|error| match error {
        BmpDecoderErrors::IoErrors(_) => Error::cut_short(),
        _ => Error::damaged(FORMAT.name, format!("{error:?}").trim_end()),
    })?;
    let pixels = pixels.chunks(pixels.len() / (picture.width * picture.height));
    let dot = |pixel: &[u8]| match bits {
        ..=8 => Dot::indexed(&picture.palette, pixel[0]).map(Some),
        _ => Ok(Dot::direct(pixel)),
    };
    picture.frames.push(pixels.map(dot).collect::<Result<_>>()?);
    Ok(picture)
}
