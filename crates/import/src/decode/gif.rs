//! GIF, whose frames are patches on the frames before.

use std::io::Read;

use gif::{DecodeOptions, DecodingError, DisposalMethod};

use super::{Dot, Format, MAX_PIXELS, Picture, triples};
use crate::error::{Error, Result, refuse};

pub const FORMAT: Format = Format {
    name: "a GIF",
    extensions: &["gif"],
    signature: (0, b"GIF8"),
    decode,
    stored_palette: None,
};
/// The byte that ends a file. Some writers leave it out, and a second does no harm.
const TRAILER: &[u8] = b";";
/// How long viewers show a frame that asks for a hundredth of a second or less.
const USUAL_MILLISECONDS: u16 = 100;

fn decode(bytes: &[u8]) -> Result<Picture> {
    let damaged = |error| match error {
        DecodingError::UnexpectedEof => Error::cut_short(),
        _ => Error::damaged(FORMAT.name, error),
    };
    let open = |options: DecodeOptions| options.read_info(bytes.chain(TRAILER)).map_err(damaged);

    let mut counting = DecodeOptions::new();
    counting.skip_frame_decoding(true);
    let (mut decoder, mut count, mut patched) = (open(counting)?, 0, 0);
    let (width, height) = (decoder.width().into(), decoder.height().into());
    Picture::sized(width, height, 1)?;
    while let Some(patch) = decoder.next_frame_info().map_err(damaged)? {
        let [across, down] = [patch.width, patch.height].map(|side| usize::from(side.max(1)));
        Picture::sized(across, down, 1)?;
        (count, patched) = (count + 1, patched + across * down);
    }
    let mut picture = Picture::sized(width, height, count)?;
    if patched > MAX_PIXELS {
        refuse!("its frames pass its edge, and the limit of {MAX_PIXELS} pixels. Crop them.");
    }

    let mut decoder = open(DecodeOptions::new())?;
    let global = triples(decoder.global_palette().unwrap_or_default());
    let mut canvas = vec![None; width * height];
    while let Some(patch) = decoder.read_next_frame().map_err(damaged)? {
        let palette = patch.palette.as_deref().map_or_else(|| global.clone(), triples);
        let (left, top) = (usize::from(patch.left), usize::from(patch.top));
        let places = (top..top + usize::from(patch.height))
            .flat_map(|y| (left..left + usize::from(patch.width)).map(move |x| (x, y)));
        let mut frame = canvas.clone();
        for ((x, y), &index) in places.zip(patch.buffer.iter()) {
            if x >= width || y >= height {
                continue;
            }
            let place = y * width + x;
            if Some(index) != patch.transparent {
                frame[place] = Some(Dot::indexed(&palette, index)?);
            }
            match patch.dispose {
                DisposalMethod::Background => canvas[place] = None,
                DisposalMethod::Previous => {}
                DisposalMethod::Any | DisposalMethod::Keep => canvas[place] = frame[place],
            }
        }
        if picture.frames.is_empty() {
            (picture.palette, picture.transparent_index) = (palette, patch.transparent);
        }
        picture.frames.push(frame);
        picture.durations.push(match patch.delay {
            0 | 1 => USUAL_MILLISECONDS,
            hundredths => hundredths.saturating_mul(10),
        });
    }
    Ok(picture)
}
