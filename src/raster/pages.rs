//! Pixels that are not all in reach at once: a VESA screen, or a frame made in strips.

use core::fmt;

use super::Surface;
use super::kernels::Source;
use crate::colour::Pixel;
use crate::geometry::Window;

/// The owner of such pixels. An area is on the surface, and not empty.
pub trait Pages<P: Pixel> {
    /// Has an area painted, in bands that do not overlap. A band may be part of a row.
    fn paint(&mut self, area: &Window, paint: &dyn Fn(&mut Surface<P>));

    /// Hands over the pixels of an area, in pieces, each at its own place.
    fn read(&mut self, area: &Window, visit: &mut dyn FnMut(&Source<P>));
}

/// As a supertrait, `Debug` would put its code in every program.
impl<P: Pixel> fmt::Debug for dyn Pages<P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("..")
    }
}
