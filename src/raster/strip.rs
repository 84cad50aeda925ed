//! A few rows of a frame, in RAM, at the place that they have in the frame.

use core::marker::PhantomData;

use super::kernels::{Canvas, Source};
use super::{Pages, Paint, Primitive, Surface};
use crate::colour::{Index, Pixel};
use crate::error::Error;
use crate::geometry::{Extent, Window};
use crate::sys::Block;

/// The pixels of a rectangle, with no gap between the rows.
#[derive(Debug)]
pub struct Strip<P> {
    block: Block,
    pub area: Window,
    pixel: PhantomData<P>,
}

impl<P: Pixel> Strip<P> {
    pub fn new(bytes: u32) -> Result<Self, Error> {
        Ok(Self { block: Block::new(bytes)?, area: Window::EMPTY, pixel: PhantomData })
    }

    /// Moves to as many of the top rows of an area as fit, and takes them off it. Returns `false`
    /// if it has none left. The area must have columns.
    pub fn take_from(&mut self, rest: &mut Window) -> bool {
        let size = rest.size();
        let rows = size.height.min(self.block.size() / P::DEPTH as u32 / size.width.max(1));
        self.area = Window { bottom: rest.top + rows as i32, ..*rest };
        rest.top = self.area.bottom;
        rows > 0
    }

    pub fn source(&self) -> Source<'_, P> {
        Source::new(self.block.far(), &self.area, self.area.size().width * P::DEPTH as u32)
    }

    /// All its pixels.
    pub fn whole(&mut self) -> Surface<'_, P> {
        self.band(&{ self.area })
    }

    /// Its pixels in an area that it holds.
    pub fn band(&mut self, area: &Window) -> Surface<'_, P> {
        let pitch = self.area.size().width as i32 * P::DEPTH as i32;
        let origin = -(self.area.top * pitch + self.area.left * P::DEPTH as i32);
        Surface::in_reach(Canvas::new(self.block.target(pitch as u16), origin, area))
    }

    /// A whole frame, of which only these pixels exist. They are its clip window.
    pub fn surface(&mut self, frame: &Window) -> Surface<'_, P> {
        let area = self.area;
        let mut surface = Surface::paged(self, frame);
        surface.canvas.set_window(&area);
        surface
    }
}

impl Strip<Index> {
    /// As one run, which a surface of narrow rows would not make it.
    pub fn clear(&mut self, colour: Index) {
        let Extent { width, height } = self.area.size();
        self.block.fill(0, &[colour.0], width * height);
    }
}

impl<P: Pixel> Pages<P> for Strip<P> {
    fn paint(&mut self, area: &Window, paint: &dyn Paint<P>, _: &Primitive<P>) {
        if let Some(area) = self.area.clip(area) {
            paint.on(&mut self.band(&area));
        }
    }

    fn read(&mut self, area: &Window, visit: &mut dyn FnMut(&Source<P>)) {
        self.source().within(area).iter().for_each(visit);
    }
}
