//! Putting rectangles of pixels by, and putting them back.

use blit13_formats::REACH;

use super::{Route, Source, Surface};
use crate::colour::Pixel;
use crate::geometry::{Extent, Place, Point, Visible};
use crate::sys::{Blit, Block, Far, loops, rarely};

impl<P: Pixel> Surface<'_, P> {
    /// Copies a visible rectangle, with no gap between its rows, to a store that has the room.
    #[inline(always)]
    pub(crate) fn save(&mut self, visible: Visible, store: &mut Block, start: u32) {
        match self.whole_band() {
            Some(band) if is_in_reach::<P>(visible.width, visible.height) => {
                loops::save(band.unnoted_area::<P>(visible), store, start);
            }
            _ => {
                rarely();
                let (corner, size) = visible.window().extent();
                self.save_in_bands(corner, size, store, start);
            }
        }
    }

    #[inline(never)]
    fn save_in_bands(&mut self, corner: Place, size: Extent, store: &mut Block, start: u32) {
        let mut whole = store.target(size.width as u16 * P::DEPTH.bytes());
        let (target, offset) = whole.skip(start);
        let corner = Point::new(corner.x as i16, corner.y as i16);
        self.copy_out(corner, &mut Surface::new(target, offset, size, Route::TALL));
    }

    /// Draws what was saved, here or from another surface, as if the clip window were open.
    #[inline(always)]
    pub(crate) fn restore(&mut self, from: Far, corner: Place, size: Extent) {
        let is_inside = self.whole.holds(corner, &size);
        match self.whole_band() {
            Some(band) if is_inside && is_in_reach::<P>(size.width, size.height) => {
                let to = band.area::<P>(Visible::whole(corner, size));
                loops::COPY.run(Blit { from_pitch: to.bytes, to, from });
            }
            _ => {
                rarely();
                self.restore_clipped(from, corner, size);
            }
        }
    }

    #[inline(never)]
    fn restore_clipped(&mut self, from: Far, corner: Place, size: Extent) {
        let (window, pitch) = (self.band.window, size.width * P::DEPTH as u32);
        self.reset_clip();
        self.draw_at(&Source::new(from, size, pitch, pitch * size.height), corner);
        self.band.window = window;
    }
}

#[inline(always)]
fn is_in_reach<P: Pixel>(width: u32, height: u32) -> bool {
    width * height * P::DEPTH as u32 <= REACH
}
