//! The card's pixels, and the strip of RAM that they pass through.

use super::windows::Windows;
use crate::colour::Rgb565;
use crate::geometry::{Place, Window};
use crate::surface::{Band, Paged, Source, Strip};
use crate::sys::loops;

#[derive(Debug)]
pub(super) struct Memory {
    pub windows: Windows,
    pub strip: Strip,
}

impl Memory {
    /// Has each strip of an area made in RAM, and writes it to the card.
    #[inline(never)]
    pub fn write_strips(&mut self, mut area: Window, make: &mut dyn FnMut(&mut Self)) {
        while self.strip.take_from(&mut area) {
            make(self);
            self.windows.paint(&self.strip.window(), &|band| self.strip.copy_to(band));
        }
    }

    /// Fills the strip from its place on the card.
    #[inline(never)]
    pub fn load_strip(&mut self) {
        let (area, band) = (self.strip.window(), &mut self.strip.band());
        self.windows.read(&area, &mut |source, at| source.blit::<Rgb565>(band, at, loops::COPY));
    }
}

impl Paged for Memory {
    fn paint(&mut self, area: Window, paint: &dyn Fn(&mut Band)) {
        if self.windows.reads_where_it_writes() {
            return self.windows.paint(&area, paint);
        }
        // A loop reads and writes at one address, and any shape may hold a blend.
        self.write_strips(area, &mut |memory| {
            memory.load_strip();
            paint(&mut memory.strip.band());
        });
    }

    fn read(&mut self, area: Window, visit: &mut dyn FnMut(&Source, Place)) {
        self.windows.read(&area, visit);
    }
}
