//! Blends as plain arithmetic on each channel, and a check of every pair of values against it.
//! A DOS program among the emulator's tests runs the same check.

use blit13::prelude::*;

/// The shift and the maximum of each channel.
const CHANNELS: [(u32, u32); 3] = [(0, 31), (5, 63), (11, 31)];

/// What the other five channels of a register hold, under and over: nothing; sums that overflow;
/// sums and differences that one stray carry would tip; differences that borrow.
const NEIGHBOURS: [(u16, u16); 5] =
    [(0, 0), (0xFFFF, 0xFFFF), (0x8410, 0x7BEF), (0x8410, 0x8410), (0, 0xFFFF)];

fn channel(blend: Blend, under: u32, over: u32, most: u32) -> u32 {
    match blend {
        Blend::Opaque | Blend::Alpha(32..) => over,
        Blend::Add => (under + over).min(most),
        Blend::Subtract => under.saturating_sub(over),
        Blend::Average => (under + over) / 2,
        Blend::Alpha(alpha) => (over * u32::from(alpha) + under * u32::from(32 - alpha)) / 32,
    }
}

pub fn plain(blend: Blend, under: Rgb565, over: Rgb565) -> Rgb565 {
    Rgb565(CHANNELS.iter().fold(0, |pixel, &(shift, most)| {
        let [under, over] = [under, over].map(|pixel| u32::from(pixel.0) >> shift & most);
        pixel | (channel(blend, under, over, most) << shift) as u16
    }))
}

/// Draws every pair of values of each channel, in each half of a register and among each kind of
/// neighbours. Returns how many registers came out right, and how many wrong.
pub fn check_every_pair(blend: Blend, is_keyed: bool) -> Result<[u32; 2], Error> {
    let size = Size::new(128, 1);
    let (mut target, mut source) = (Bitmap::<Rgb565>::new(size)?, Bitmap::<Rgb565>::new(size)?);
    let (mut target, mut counts) = (target.surface(), [0; 2]);
    for (under, over) in NEIGHBOURS {
        let rest = [under, over, plain(blend, Rgb565(under), Rgb565(over)).0];
        for (half, (shift, most)) in CHANNELS.iter().flat_map(|&it| [(0, it), (16, it)]) {
            let shift = half + shift;
            let [under, over, result] =
                rest.map(|it| (u32::from(it) * 0x1_0001) & !(most << shift));
            let row = |rest: u32| -> [[u8; 4]; 64] {
                core::array::from_fn(|value| (rest | (value as u32 & most) << shift).to_le_bytes())
            };
            let unders = row(under);
            for value in 0..=most {
                let over = over | value << shift;
                source.surface().write_row(Point::ZERO, [over.to_le_bytes(); 64].as_flattened());
                target.write_row(Point::ZERO, unders.as_flattened());
                let blended = source.blended(blend);
                target.draw(&if is_keyed { blended.keyed() } else { blended }, Point::ZERO);
                let mut found = [[0; 4]; 64];
                target.read_row(Point::ZERO, found.as_flattened_mut());
                let is_key = is_keyed && Rgb565((over >> half) as u16) == Rgb565::KEY;
                let kept = if is_key { 0xFFFF << half } else { 0 };
                for (below, found) in (0..=most).zip(found) {
                    let blended = result | channel(blend, below, value, most) << shift;
                    let expected = blended & !kept | (under | below << shift) & kept;
                    counts[usize::from(u32::from_le_bytes(found) != expected)] += 1;
                }
            }
        }
    }
    Ok(counts)
}

/// Every blend that does arithmetic.
pub fn all_blends() -> impl Iterator<Item = Blend> {
    [Blend::Add, Blend::Subtract, Blend::Average].into_iter().chain((0..=33).map(Blend::Alpha))
}
