//! Where the bytes of a clip window lie, for DOS to read or write them in place.

use super::{Band, Draw, Surface};
use crate::colour::Pixel;
use crate::error::Error;
use crate::geometry::{Extent, Place};
use crate::sys::Target;

/// A rectangle that is drawn on by other means.
struct Changed(Extent);

impl<P: Pixel> Draw<P> for Changed {
    fn extent(&self, at: Place) -> (Place, Extent) {
        (at, self.0)
    }

    fn paint(&self, _: &mut Band, _: Place) {}
}

impl<P: Pixel> Surface<'_, P> {
    /// Whether its pixels are out of reach of [`Self::each_extent`].
    #[inline(always)]
    pub(crate) fn is_paged(&mut self) -> bool {
        self.pages().is_some()
    }

    /// Hands over the offset and the bytes of each row of the clip window, or of all of them at
    /// once if they have no gap between them.
    #[inline(always)]
    pub(crate) fn each_extent(
        &mut self,
        mut visit: impl FnMut(&mut Target, u32, u32) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (window, depth) = (self.band.window, P::DEPTH as u32);
        if window.left >= window.right || window.top >= window.bottom {
            return Ok(());
        }
        let (mut at, target) = (self.bytes_to(window.extent().0), &mut self.band.target);
        let pitch = u32::from(target.pitch());
        let mut bytes = (window.right - window.left) as u32 * depth;
        let mut rows = (window.bottom - window.top) as u32;
        if bytes == pitch {
            (bytes, rows) = (bytes * rows, 1);
        }
        for _ in 0..rows {
            visit(target, at, bytes)?;
            at += pitch;
        }
        Ok(())
    }

    /// Has a back buffer note that all of the clip window has changed.
    #[inline(always)]
    pub(crate) fn note_window(&mut self) {
        let (corner, size) = self.whole.extent();
        self.draw_at(&Changed(size), corner);
    }
}
