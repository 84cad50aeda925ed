//! Finding a palette's nearest colour.

use super::{Index, Palette, Rgb};

/// A palette in order of green, so that a search can stop once green alone is too far off.
pub(super) struct Matcher<'a> {
    palette: &'a Palette,
    by_green: [Index; 256],
    /// Where each of the VGA's 64 greens starts in that.
    starts: [u16; 65],
}

fn squared(a: u8, b: u8) -> u32 {
    u32::from((a >> 2).abs_diff(b >> 2)).pow(2)
}

impl<'a> Matcher<'a> {
    pub fn new(palette: &'a Palette) -> Self {
        let (mut starts, mut by_green) = ([0; 65], [Index(0); 256]);
        palette.0.iter().for_each(|colour| starts[usize::from(colour.1 >> 2)] += 1);
        (1..starts.len()).for_each(|green| starts[green] += starts[green - 1]);
        for (index, colour) in palette.0.iter().enumerate().rev() {
            let start = &mut starts[usize::from(colour.1 >> 2)];
            *start -= 1;
            by_green[usize::from(*start as u8)] = Index(index as u8);
        }
        Self { palette, by_green, starts }
    }

    /// Of two that are as near, it gives the lower index.
    pub fn nearest(&self, Rgb(red, green, blue): Rgb) -> Index {
        let (below, above) = self.by_green.split_at(self.starts[usize::from(green >> 2)].into());
        let mut best = u32::MAX;
        let mut is_in_range = |index: &Index| {
            let colour = self.palette[*index];
            let by_green = squared(colour.1, green);
            let distance = by_green + squared(colour.0, red) + squared(colour.2, blue);
            best = best.min(distance << 8 | u32::from(index.0));
            by_green <= best >> 8
        };
        above.iter().all(&mut is_in_range);
        below.iter().rev().all(is_in_range);
        Index(best as u8)
    }
}
