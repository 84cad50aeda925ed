//! Making a model's texture from a picture of any size.

use super::DIMMING;
use crate::colour::Rgb;
use crate::decode::{Dot, Picture};
use crate::options::Options;
use crate::textures::{MAX_SIDE, nearest_side};

/// A picture that can be a texture, with a frame for each level of light, and a colour in its holes.
pub fn texture(source: &Picture, ground: Rgb, options: &Options) -> Picture {
    let sides = [source.width, source.height].map(nearest_side);
    let excess = (sides[0].max(sides[1]) / options.texture_size.unwrap_or(MAX_SIDE)).max(1);
    let [width, height] = sides.map(|side| (side / excess).max(1));
    let texel = |at: usize| {
        let (mut sums, rows) = ([0; 3], cover(at / width, height, source.height));
        for (y, down) in rows {
            for (x, across) in cover(at % width, width, source.width) {
                let colour =
                    source.frames[0][y * source.width + x].map_or(ground, |dot| dot.colour);
                (0..3).for_each(|at| sums[at] += u64::from(colour[at]) * (across * down) as u64);
            }
        }
        let whole = (source.width * source.height) as u64;
        sums.map(|sum| (sum + whole / 2) / whole)
    };
    let texels = Vec::from_iter((0..width * height).map(texel));
    let last = options.lights.unwrap_or(1) as u64 - 1;
    let frame = |level: u64| {
        let (part, whole) = (last + level * u64::from(DIMMING - 1), last * u64::from(DIMMING));
        let dim = |lit: u64| (lit * part).checked_div(whole).unwrap_or(lit) as u8;
        texels.iter().map(|texel| Some(Dot { colour: texel.map(dim), index: 0 })).collect()
    };
    Picture { width, height, frames: (0..=last).map(frame).collect(), ..Picture::default() }
}

/// The source's pixels that one of `count` texels covers along a side, each with its part in `side`ths.
fn cover(texel: usize, count: usize, side: usize) -> impl Iterator<Item = (usize, usize)> {
    let (start, end) = (texel * side, (texel + 1) * side);
    (start / count..end.div_ceil(count))
        .map(move |pixel| (pixel, end.min((pixel + 1) * count) - start.max(pixel * count)))
}

/// The mean colour of a texture in full light.
pub fn mean(texture: &Picture) -> Rgb {
    let texels = texture.frames.last().into_iter().flatten().flatten();
    let sum = |at: usize| texels.clone().map(|dot| usize::from(dot.colour[at])).sum::<usize>();
    [0, 1, 2].map(|at| (sum(at) / (texture.width * texture.height)) as u8)
}
