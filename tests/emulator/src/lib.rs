//! What the test programs share. Each draws seeded cases and writes the pixels to `PIXELS.BIN`,
//! on DOS and on the host, and the tests hold the two files equal.

#![no_std]

pub mod sys;

use blit13::pc::File;
use blit13::prelude::*;

/// Seeded cases, and the file that their pixels go to.
pub struct Recorder {
    /// The source of every choice.
    pub random: Random,
    file: File,
}

impl Recorder {
    /// Creates the file.
    pub fn new(pc: &Pc) -> Result<Self, Error> {
        Ok(Self { random: Random::new(13), file: pc.files.create("PIXELS.BIN")? })
    }

    /// Writes some bytes.
    pub fn record_bytes(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.file.write(bytes)
    }

    /// Writes an array.
    pub fn record_array<T: blit13::far::Pod>(&mut self, array: &FarArray<T>) -> Result<(), Error> {
        self.file.write_items(array, ..)
    }

    /// Stretches of noise and of the key, of about `stretch` pixels.
    pub fn picture<P: Pixel>(&mut self, size: Size, stretch: u16) -> Result<Bitmap<P>, Error> {
        let mut shows = true;
        Bitmap::from_fn(size, |_| {
            shows ^= self.random.below(stretch) == 0;
            if shows { P::from_bits(self.random.bits() as u16) } else { P::KEY }
        })
    }

    /// Writes the pixels of a surface that are in a rectangle.
    pub fn record<P: Pixel>(&mut self, surface: &mut Surface<P>, area: Rect) -> Result<(), Error> {
        let window = surface.clip();
        surface.set_clip(area);
        self.file.write_pixels(surface)?;
        surface.set_clip(window);
        Ok(())
    }

    /// Has `draw` put something of a size at each alignment, ending on the surface's very last
    /// byte and starting on its first, then across each edge and corner of a window. Records the
    /// pixels in and around it each time.
    #[inline(never)]
    pub fn sweep<P: Pixel>(
        &mut self,
        surface: &mut Surface<P>,
        size: Size,
        draw: &mut dyn FnMut(&mut Surface<P>, Point),
    ) -> Result<(), Error> {
        let (bounds, (width, height)) = (surface.bounds(), (size.width as i16, size.height as i16));
        for case in 0..24 {
            let (mut at, mut window) = (Point::new(8 + case % 4, 4), bounds);
            match case {
                0..4 => at = Point::new(bounds.right - width - case, bounds.bottom - height),
                4..8 => at = Point::new(case - 4, 0),
                _ => {
                    let mut cut = |edge: i16, length: i16| {
                        if case & edge == 0 { 0 } else { self.random.between(1..length / 2 + 2) }
                    };
                    let (left, top) = (at.x + cut(4, width), at.y + cut(1, height));
                    let right = at.x + width - cut(8, width);
                    window = Rect::new(left, top, right, at.y + height - cut(2, height));
                }
            }
            let around =
                Rect::at(at - Point::new(4, 1), Size::new(size.width + 8, size.height + 2));
            surface.reset_clip();
            surface.fill(around, P::from_bits(self.random.bits() as u16));
            surface.set_clip(window);
            draw(surface, at);
            self.record(surface, around)?;
        }
        surface.reset_clip();
        Ok(())
    }

    /// The same for a shape.
    pub fn sweep_shape<P: Pixel>(
        &mut self,
        surface: &mut Surface<P>,
        shape: &impl Draw<P>,
    ) -> Result<(), Error> {
        let size = shape.bounds(Point::ZERO).size();
        self.sweep(surface, size, &mut |surface, at| surface.draw(shape, at))
    }
}

/// A bitmap that fills its segment, so that its last pixel ends at offset FFFFh.
pub fn whole_segment<P: Pixel>() -> Result<Bitmap<P>, Error> {
    Bitmap::new(Size::new(256 / size_of::<P>() as u16, 256))
}
