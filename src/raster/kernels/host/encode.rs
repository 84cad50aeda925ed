//! Measuring and encoding a picture, with the encoders that the build uses.

use blit13_formats::Image;
use blit13_formats::picture::{Layout, Totals};

use crate::colour::Pixel;
use crate::sys::{Block, Far};

pub fn measure<P: Pixel, const STORES: bool>(image: &Image<Far>, piece_rows: u16) -> Totals {
    assert_eq!(image.depth, P::DEPTH);
    Totals::of(image, piece_rows)
}

/// # Safety
/// The block must have room for the layout, which must have runs and be measured from the image.
/// If that has code, the block must start with its header.
pub unsafe fn encode<P: Pixel, const PITCH: u16>(
    block: &mut Block,
    image: &Image<Far>,
    layout: &Layout,
) {
    assert_eq!(image.depth, P::DEPTH);
    layout.write_runs(image, PITCH, block);
}
