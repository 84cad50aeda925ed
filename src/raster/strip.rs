//! A few rows of a hi-colour frame, in RAM, at the place that they have in the frame.

use blit13_formats::memory::SCREEN_BUFFER;

use super::kernels::{Canvas, Source};
use super::{Pages, Surface};
use crate::colour::Rgb565;
use crate::error::Error;
use crate::geometry::Window;
use crate::sys::Block;

/// The pixels of a rectangle, with no gap between the rows.
#[derive(Debug)]
pub struct Strip {
    block: Block,
    pub area: Window,
}

impl Strip {
    pub fn new() -> Result<Self, Error> {
        Ok(Self { block: Block::new(SCREEN_BUFFER)?, area: Window::EMPTY })
    }

    /// Moves to as many of the top rows of an area as fit, and takes them off it. Returns `false`
    /// if it has none left. The area must have columns.
    pub fn take_from(&mut self, rest: &mut Window) -> bool {
        let size = rest.size();
        let rows = size.height.min(SCREEN_BUFFER / 2 / size.width.max(1));
        self.area = Window { bottom: rest.top + rows as i32, ..*rest };
        rest.top = self.area.bottom;
        rows > 0
    }

    pub fn source(&self) -> Source<'_, Rgb565> {
        Source::new(self.block.far(), &self.area, self.area.size().width * 2)
    }

    /// Its pixels in an area that it holds.
    pub fn band(&mut self, area: &Window) -> Surface<'_, Rgb565> {
        let pitch = self.area.size().width as i32 * 2;
        let origin = -(self.area.top * pitch + self.area.left * 2);
        Surface::in_reach(Canvas::new(self.block.target(pitch as u16), origin, area))
    }

    /// A whole frame, of which only these pixels exist. They are its clip window.
    pub fn surface(&mut self, frame: &Window) -> Surface<'_, Rgb565> {
        let area = self.area;
        let mut surface = Surface::paged(self, frame);
        surface.canvas.set_window(&area);
        surface
    }
}

impl Pages<Rgb565> for Strip {
    fn paint(&mut self, area: &Window, paint: &dyn Fn(&mut Surface<Rgb565>)) {
        if let Some(area) = self.area.clip(area) {
            paint(&mut self.band(&area));
        }
    }

    fn read(&mut self, area: &Window, visit: &mut dyn FnMut(&Source<Rgb565>)) {
        self.source().within(area).iter().for_each(visit);
    }
}
