//! Frames as an animated GIF.

use std::collections::BTreeMap;

use anyhow::Result;

/// Every mode fills a screen of this shape, whatever its pixels' count.
const WIDTH: u16 = 640;
const HEIGHT: u16 = 480;
/// How hard the encoder works on a hi-colour frame's palette, from 1 (most) to 30.
const SPEED: i32 = 10;

/// A GIF of BMP files, each shown from its frame until the next one's.
pub fn encode_gif(pictures: &BTreeMap<u32, Vec<u8>>) -> Result<Vec<u8>> {
    let hundredths = |frame: u32| u64::from(frame) * 100 / 70;
    let mut encoder = gif::Encoder::new(Vec::new(), WIDTH, HEIGHT, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut pictures = pictures.iter().peekable();
    while let Some((&first, bmp)) = pictures.next() {
        let mut last = first;
        while let Some((&same, _)) = pictures.next_if(|(_, other)| *other == bmp) {
            last = same;
        }
        let next = pictures.peek().map_or(last + 2, |&(&next, _)| next);
        let picture = image::load_from_memory(bmp)?.into_rgb8();
        let (width, height) = (picture.width() as u16, picture.height() as u16);
        let mut frame = stretched(gif::Frame::from_rgb_speed(width, height, &picture, SPEED));
        frame.delay = (hundredths(next) - hundredths(first)).min(u16::MAX.into()) as u16;
        encoder.write_frame(&frame)?;
    }
    Ok(encoder.into_inner()?)
}

/// Repeats whole pixels, so that no colour is made up.
fn stretched(frame: gif::Frame<'static>) -> gif::Frame<'static> {
    let nearest = |at: u16, to: u16, from: u16| {
        (2 * usize::from(at) + 1) * usize::from(from) / (2 * usize::from(to))
    };
    let columns = Vec::from_iter((0..WIDTH).map(|x| nearest(x, WIDTH, frame.width)));
    let stretch = |row: &[u8]| Vec::from_iter(columns.iter().map(|&x| row[x]));
    let rows = Vec::from_iter(frame.buffer.chunks(frame.width.into()).map(stretch));
    let rows = Vec::from_iter((0..HEIGHT).map(|y| &rows[nearest(y, HEIGHT, frame.height)][..]));
    gif::Frame { width: WIDTH, height: HEIGHT, buffer: rows.concat().into(), ..frame }
}
