//! The card's pixels, and the strip of RAM that they pass through.

use super::windows::Windows;
use crate::colour::Rgb565;
use crate::geometry::{Place, Window};
use crate::raster::kernels::{Loop, Source};
use crate::raster::{Pages, Paint, Primitive, Strip, Surface};

#[derive(Debug)]
pub(super) struct Memory {
    pub windows: Windows,
    pub strip: Strip<Rgb565>,
}

impl Memory {
    /// Has each strip of an area made in RAM, and writes it to the card.
    #[inline(never)]
    pub fn write_strips(&mut self, mut area: Window, make: &mut dyn FnMut(&mut Self)) {
        while self.strip.take_from(&mut area) {
            make(self);
            let strip = self.strip.source();
            self.windows.paint(&self.strip.area, &|band: &mut Surface<_>| {
                band.blit(&strip, Place::ZERO, Loop::COPY)
            });
        }
    }

    /// Fills the strip from its place on the card.
    #[inline(never)]
    fn load_strip(&mut self) {
        let area = self.strip.area;
        let band = &mut self.strip.band(&area);
        self.windows.read(&area, &mut |source| band.blit(source, Place::ZERO, Loop::COPY));
    }
}

impl Pages<Rgb565> for Memory {
    fn paint(&mut self, area: &Window, paint: &dyn Paint<Rgb565>, _: &Primitive<Rgb565>) {
        if self.windows.reads_where_it_writes() {
            return self.windows.paint(area, paint);
        }
        // A loop reads and writes at one address, and any shape may hold a blend.
        self.write_strips(*area, &mut |memory| {
            let area = memory.strip.area;
            memory.load_strip();
            paint.on(&mut memory.strip.band(&area));
        });
    }

    fn read(&mut self, area: &Window, visit: &mut dyn FnMut(&Source<Rgb565>)) {
        self.windows.read(area, visit);
    }
}
