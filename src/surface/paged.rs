//! Hi-colour pixels that are not all in reach at once: a VESA screen, or a frame made in strips.

use core::fmt;

use blit13_formats::Depth;

use super::{Band, Route, Source, Surface};
use crate::colour::{Pixel, Rgb565};
use crate::geometry::{Extent, Place, Window};
use crate::sys::{Far, Target};

/// The owner of such pixels. It is reached through a pointer, so that a program carries the code
/// of only those that it makes. An area is on the surface, and not empty.
pub(crate) trait Paged {
    /// Has an area painted, in bands that do not overlap. A band may be part of a row.
    fn paint(&mut self, area: Window, paint: &dyn Fn(&mut Band));

    /// Hands over the pixels of an area, in pieces, each with its corner.
    fn read(&mut self, area: Window, visit: &mut dyn FnMut(&Source, Place));
}

/// As a supertrait, `Debug` would put its code in every program.
impl fmt::Debug for dyn Paged {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("..")
    }
}

impl Source<'_> {
    /// Hands the visitor of [`Paged::read`] a piece whose first pixel is at `far`.
    #[inline(never)]
    pub fn offer(far: Far, pitch: u32, piece: &Window, visit: &mut dyn FnMut(&Source, Place)) {
        let (width, height) =
            ((piece.right - piece.left) as u32, (piece.bottom - piece.top) as u32);
        let source = Source::new(far, Extent { width, height }, pitch, pitch * height);
        visit(&source, Place { x: piece.left, y: piece.top });
    }
}

impl<'a> Surface<'a, Rgb565> {
    /// Its own band reaches nothing, and is there for its clip window.
    #[inline(always)]
    pub(crate) fn paged(pages: &'a mut (dyn Paged + 'static), size: Extent) -> Self {
        let (nowhere, origin) = Target::near(&mut [], 0);
        Self::new(nowhere, origin, size, Route::Paged(pages))
    }
}

impl<P: Pixel> Surface<'_, P> {
    /// Testing the depth first leaves no trace of paging in the code for mode 13h.
    #[inline(always)]
    pub(super) fn pages(&mut self) -> Option<&mut dyn Paged> {
        match &mut self.route {
            Route::Paged(pages) if P::DEPTH == Depth::Word => Some(*pages),
            _ => None,
        }
    }
}
