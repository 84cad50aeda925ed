//! Measuring and encoding a picture, with the encoders that the build uses.

use blit13_formats::picture::{Layout, Totals};
use blit13_formats::{Image, Output};

use super::Picture;
use crate::colour::Pixel;
use crate::sys::{Far, Target};

impl Output<Far<'_>> for Target<'_> {}

pub fn measure<P: Pixel, const STORES: bool>(image: &Image<Far>, piece_rows: u16) -> Totals {
    assert_eq!(image.depth, P::DEPTH);
    Totals::of(image, piece_rows)
}

/// # Safety
/// The picture must have the layout, which must have runs and be measured from the image.
pub unsafe fn encode<P: Pixel>(picture: &mut Picture<P>, image: &Image<Far>, layout: &Layout) {
    // SAFETY: the picture has the layout's size.
    layout.write_runs(image, &mut unsafe { picture.0.target(layout.size(), 0) });
}
