//! A few rows of a hi-colour frame, in RAM, at the place that they have in the frame.

use super::{Band, Paged, Source, Surface};
use crate::colour::Rgb565;
use crate::error::Error;
use crate::geometry::{Extent, Place, Window};
use crate::sys::{Block, loops};

const BYTES: u32 = 64_000;

/// The pixels of a rectangle, with no gap between the rows.
#[derive(Debug)]
pub(crate) struct Strip {
    block: Block,
    corner: Place,
    size: Extent,
}

impl Strip {
    #[inline(always)]
    pub fn new() -> Result<Self, Error> {
        let size = Extent { width: 0, height: 0 };
        Ok(Self { block: Block::new(BYTES)?, corner: Place::ZERO, size })
    }

    /// Moves to as many of the top rows of an area as fit, and takes them off it. Returns `false`
    /// if it has none left. The area must have columns.
    #[inline(never)]
    pub fn take_from(&mut self, rest: &mut Window) -> bool {
        let width = (rest.right - rest.left) as u32;
        let height = ((rest.bottom - rest.top) as u32).min(BYTES / 2 / width.max(1));
        (self.corner, self.size) = (Place { x: rest.left, y: rest.top }, Extent { width, height });
        rest.top += height as i32;
        height > 0
    }

    #[inline(always)]
    pub fn window(&self) -> Window {
        let (Place { x, y }, Extent { width, height }) = (self.corner, self.size);
        Window { left: x, top: y, right: x + width as i32, bottom: y + height as i32 }
    }

    #[inline(always)]
    pub fn source(&self) -> Source<'_> {
        Source::new(self.block.far(), self.size, self.size.width * 2, BYTES)
    }

    #[inline(never)]
    pub fn band(&mut self) -> Band<'_> {
        let (window, pitch) = (self.window(), self.size.width as i32 * 2);
        let origin = -(window.top * pitch + window.left * 2) as u16;
        Band { target: self.block.target(pitch as u16), origin, window }
    }

    /// Copies its pixels to their place on a band.
    #[inline(never)]
    pub fn copy_to(&self, band: &mut Band) {
        self.source().blit::<Rgb565>(band, self.corner, loops::COPY);
    }

    /// A whole frame of a size, of which only these pixels exist. They are its clip window.
    #[inline(always)]
    pub fn surface(&mut self, frame: Extent) -> Surface<'_, Rgb565> {
        let window = self.window();
        let mut surface = Surface::paged(self, frame);
        surface.band.window = window;
        surface
    }

    /// What it holds of an area.
    #[inline(never)]
    fn share_of(&self, area: &Window) -> Option<Window> {
        area.clip(self.corner, self.size).map(|visible| visible.window())
    }
}

impl Paged for Strip {
    fn paint(&mut self, area: Window, paint: &dyn Fn(&mut Band)) {
        if let Some(window) = self.share_of(&area) {
            let mut band = self.band();
            band.window = window;
            paint(&mut band);
        }
    }

    fn read(&mut self, area: Window, visit: &mut dyn FnMut(&Source, Place)) {
        if let Some(piece) = self.share_of(&area) {
            let (source, Place { x, y }) = (self.source(), self.corner);
            let far = source.skip::<Rgb565>((piece.left - x) as u32, (piece.top - y) as u32);
            Source::offer(far, source.pitch, &piece, visit);
        }
    }
}
