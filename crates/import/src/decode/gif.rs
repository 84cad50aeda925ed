//! GIF, whose frames are patches on the frames before.

use gif::{DecodeOptions, DisposalMethod};

use super::{Dot, Picture, triples};
use crate::error::{Error, Result};

pub const FORMAT: &str = "a GIF";
/// How long viewers show a frame that asks for a hundredth of a second or less.
const USUAL_MILLISECONDS: u16 = 100;

pub fn decode(bytes: &[u8]) -> Result<Picture> {
    let damaged = |error| Error::damaged(FORMAT, error);
    let mut options = DecodeOptions::new();
    options.check_frame_consistency(true);

    let mut counting = options.clone();
    counting.skip_frame_decoding(true);
    let (mut decoder, mut count) = (counting.read_info(bytes).map_err(damaged)?, 0);
    let (width, height) = (decoder.width().into(), decoder.height().into());
    Picture::sized(width, height, 1)?;
    while decoder.next_frame_info().map_err(damaged)?.is_some() {
        count += 1;
    }
    let mut picture = Picture::sized(width, height, count)?;

    let mut decoder = options.read_info(bytes).map_err(damaged)?;
    let global = triples(decoder.global_palette().unwrap_or_default());
    let mut canvas = vec![None; width * height];
    while let Some(patch) = decoder.read_next_frame().map_err(damaged)? {
        let palette = patch.palette.as_deref().map_or_else(|| global.clone(), triples);
        let (left, top) = (usize::from(patch.left), usize::from(patch.top));
        let places = (top..top + usize::from(patch.height))
            .flat_map(|y| (left..left + usize::from(patch.width)).map(move |x| y * width + x));
        let mut frame = canvas.clone();
        for (place, &index) in places.zip(patch.buffer.iter()) {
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
