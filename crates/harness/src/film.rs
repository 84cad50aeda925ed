//! Frames as an animated GIF.

use std::collections::BTreeMap;

use anyhow::Result;

/// Every mode fills a screen of this shape, whatever its pixels' count.
const WIDTH: u16 = 640;
const HEIGHT: u16 = 480;
/// A screen of this height has 60 frames a second, and the others 70.
const MODE_X_ROWS: u16 = 240;
/// How hard the encoder works on a hi-colour frame's palette, from 1 (most) to 30.
const SPEED: i32 = 10;

/// A GIF of BMP files, each shown from its frame until the next one's.
pub fn encode_gif(pictures: &BTreeMap<u32, Vec<u8>>) -> Result<Vec<u8>> {
    let mut seconds = 0.0;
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
        let hundredths = |seconds: f64| (seconds * 100.0).round();
        let start = hundredths(seconds);
        seconds += f64::from(next - first) / if height == MODE_X_ROWS { 60.0 } else { 70.0 };
        frame.delay = (hundredths(seconds) - start) as u16;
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

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use image::{ImageFormat, RgbImage};

    use super::*;

    #[test]
    fn a_film_plays_at_the_rate_of_its_screen() {
        for (rows, hundredths) in [(200, 60), (240, 70)] {
            let mut bmp = Cursor::new(Vec::new());
            RgbImage::new(320, rows).write_to(&mut bmp, ImageFormat::Bmp).unwrap();
            let pictures = [0, 40].map(|frame| (frame, bmp.get_ref().clone()));
            let film = encode_gif(&pictures.into()).unwrap();
            let mut film = gif::Decoder::new(&film[..]).unwrap();
            assert_eq!(film.read_next_frame().unwrap().unwrap().delay, hundredths);
        }
    }
}
