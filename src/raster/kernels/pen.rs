//! What becomes of a pixel on its way to the canvas.

use crate::colour::ColourMap;

/// The key is tested before the map, so a map can give index 0.
#[derive(Clone, Copy, Debug)]
pub struct Pen<'a> {
    pub is_keyed: bool,
    pub map: Option<&'a ColourMap>,
}
