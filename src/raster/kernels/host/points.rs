//! Many single pixels.

use super::super::Canvas;
use crate::colour::Index;
use crate::geometry::{Place, Point};

pub fn plot(canvas: &mut Canvas<Index>, points: &[(Point, Index)]) {
    assert!(canvas.is_in_reach(), "the loop cannot take this canvas");
    points.iter().for_each(|&(at, colour)| super::set_pixel(canvas, Place::new(at), colour));
}
