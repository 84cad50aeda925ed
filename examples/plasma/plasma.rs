//! The plasma.

use blit13::bytemuck;
use blit13::prelude::*;

/// Room for a row to start anywhere in the first 256.
const LENGTH: usize = 256 + 320;

/// Two waves that repeat every 256 pixels. Each is at most 84, so three add up within a byte.
pub struct Plasma([[u8; LENGTH]; 2]);

/// Black, then a loop through the hues, then white.
pub fn palette() -> Palette {
    let mut palette = Palette(core::array::from_fn(|index| {
        let level = |phase: u16| {
            let wave = (Angle(384) * index as u16 + Angle(phase)).sin();
            (128 + (wave * 120).round()) as u8
        };
        Rgb(level(0), level(0x3400), level(0x7800))
    }));
    (palette.0[0], palette.0[255]) = (Rgb(0, 0, 0), Rgb(255, 255, 255));
    palette
}

impl Plasma {
    pub fn new() -> Self {
        Self([(1, 2), (2, 3)].map(|(slow, fast)| {
            core::array::from_fn(|x| {
                let wave = |turns: u16| (Angle(256 * turns) * x as u16).sin();
                (42 + (wave(slow) * 30 + wave(fast) * 12).round()) as u8
            })
        }))
    }

    pub fn draw(&self, surface: &mut Surface, frame: u16) {
        let ([broad, narrow], time) = (&self.0, usize::from(frame));
        surface.paint_spans(Rect::new(0, 0, 320, 200), |first, span| {
            let (x, y) = (first.x as usize, first.y as usize);
            let bend = usize::from(broad[(y + time) % 256]);
            let left = &broad[x + (bend + time * 2) % 256..];
            let right = &narrow[x + y.wrapping_sub(bend + time) % 256..];
            let level = u32::from(narrow[(y + time * 3 / 2) % 256] + 1) * 0x0101_0101;

            // No sum carries, so one addition does for four pixels.
            let (fours, rest) = bytemuck::cast_slice_mut::<_, u8>(span).as_chunks_mut::<4>();
            let waves = left.as_chunks().0.iter().zip(right.as_chunks().0);
            for (four, (&left, &right)) in fours.iter_mut().zip(waves) {
                *four =
                    (u32::from_le_bytes(left) + u32::from_le_bytes(right) + level).to_le_bytes();
            }
            for (x, pixel) in (fours.len() * 4..).zip(rest) {
                *pixel = left[x] + right[x] + level as u8;
            }
        });
    }
}
