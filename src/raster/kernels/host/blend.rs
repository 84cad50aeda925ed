//! Blends of RGB565 pixels, two to a dword as in the assembly, and of indices through a table.

use blit13_formats::Depth;

use super::rows::each_row;
use super::{Blit, Loop};
use crate::colour::{Index, Rgb565};
use crate::sys::Far;

/// The highest bit of each of the six channels.
const HIGHEST: u32 = 0x8410_8410;
/// The lowest bit of each.
const LOWEST: u32 = 0x0821_0821;
/// Every other channel, which leaves each room to be multiplied by 32.
const EVEN: u32 = 0x07E0_F81F;
/// The bit of a loop's number that says to leave out the key.
const KEYED: u16 = 0x100;

/// Adds all six channels at once. Returns the sums less a mask of the full channels, and the mask.
///
/// A channel that carries sums to its maximum or more, even if a carry came in, and any other to
/// its maximum or less. So taking the mask off leaves each in range, which undoes every carry.
fn sum_and_mask(under: u32, over: u32) -> (u32, u32) {
    let (sum, top_carry) = under.overflowing_add(over);
    let highest = ((under ^ over ^ sum) >> 1 | u32::from(top_carry) << 31) & HIGHEST;
    // Green is a bit wider, so each flag is doubled, and the copy at the channel's foot kept.
    let lowest = (highest.wrapping_mul(3) as i32 >> 5) as u32 & LOWEST;
    let mask = (highest << 1).wrapping_sub(lowest);
    (sum.wrapping_sub(mask), mask)
}

fn add_pair(under: u32, over: u32, _: u32) -> u32 {
    let (rest, mask) = sum_and_mask(under, over);
    rest | mask
}

/// With `over` inverted, a channel is full just when the difference is not negative.
fn subtract_pair(under: u32, over: u32, _: u32) -> u32 {
    let (rest, mask) = sum_and_mask(under, !over);
    rest & mask
}

/// The bits that both have, and half of those that only one has.
fn average_pair(under: u32, over: u32, _: u32) -> u32 {
    (under & over) + (((under ^ over) & !LOWEST) >> 1)
}

/// One multiplication weighs three differences. Their borrows cancel when `under` is added back.
fn alpha_pair(under: u32, over: u32, steps: u32) -> u32 {
    let weigh = |channels: u32| {
        let (under, over) = (i64::from(under & channels), i64::from(over & channels));
        ((((over - under) * i64::from(steps)) >> 5) + under) as u32 & channels
    };
    weigh(EVEN) | weigh(!EVEN)
}

fn blend_rows(blit: Blit, number: u16, kernel: impl Fn(u32, u32, u32) -> u32) {
    let key = (number & KEYED != 0).then_some(Depth::Word.key().to_le_bytes());
    let dword = |bytes: &[u8]| bytes.iter().rfold(0, |bits, &byte| bits << 8 | u32::from(byte));
    each_row(blit, |row, source| {
        for (under, over) in row.chunks_mut(4).zip(source.chunks(4)) {
            let blended = kernel(dword(under), dword(over), (number & !KEYED).into()).to_le_bytes();
            let pixels = under.as_chunks_mut().0.iter_mut().zip(blended.as_chunks::<2>().0);
            for ((pixel, blended), &over) in pixels.zip(over.as_chunks().0) {
                if Some(over) != key {
                    *pixel = *blended;
                }
            }
        }
    });
}

fn number(is_keyed: bool, steps: u8) -> u16 {
    u16::from(is_keyed) * KEYED + u16::from(steps)
}

pub fn add(is_keyed: bool) -> Loop<'static, Rgb565> {
    Loop::new(|blit, number| blend_rows(blit, number, add_pair), number(is_keyed, 0))
}

pub fn subtract(is_keyed: bool) -> Loop<'static, Rgb565> {
    Loop::new(|blit, number| blend_rows(blit, number, subtract_pair), number(is_keyed, 0))
}

pub fn average(is_keyed: bool) -> Loop<'static, Rgb565> {
    Loop::new(|blit, number| blend_rows(blit, number, average_pair), number(is_keyed, 0))
}

pub fn alpha(is_keyed: bool, steps: u8) -> Loop<'static, Rgb565> {
    Loop::new(|blit, number| blend_rows(blit, number, alpha_pair), number(is_keyed, steps))
}

/// A way to use a table.
#[derive(Clone, Copy, Debug)]
pub struct Lookup(fn(Blit, u16));

impl Lookup {
    pub const MIX: Self =
        Self(|blit, _| look_up(blit, |table, under, over| table[over << 8 | under]));
    pub const SHADE: Self = Self(|blit, _| {
        look_up(blit, |table, under, over| if over == 0 { under as u8 } else { table[under] });
    });

    pub fn through(self, table: Far<'_>) -> Loop<'_, Index> {
        Loop(self.0, 0, table, core::marker::PhantomData)
    }
}

/// `entry` takes the table, the index under and the index over.
fn look_up(blit: Blit, entry: impl Fn(&[u8], usize, usize) -> u8) {
    let table = blit.table.rest();
    each_row(blit, |row, source| {
        for (pixel, &over) in row.iter_mut().zip(source) {
            *pixel = entry(table, usize::from(*pixel), over.into());
        }
    });
}
