//! The screen in RGB565.

use blit13_formats::memory::SCREEN_BUFFER;

use super::memory::Memory;
use super::modes::Layout;
use super::windows::Windows;
use super::{Resolution, picture};
use crate::colour::Rgb565;
use crate::draw::blend::Layers;
use crate::error::Error;
use crate::geometry::{Extent, Point, Rect, Size, Window};
use crate::pc::Video;
use crate::pc::loan::Loan;
use crate::pc::screenshot;
use crate::raster::{Strip, Surface};
use crate::sys::{self, Moment};

/// A VESA screen in RGB565. Dropping it puts the old mode back.
///
/// ```
/// use blit13::pc::vesa::Resolution;
/// use blit13::prelude::*;
///
/// fn lamp(pc: &mut Pc) -> Result<(), Error> {
///     let light = Bitmap::from_fn(Size::new(64, 64), |at| Rgb565(at.x as u16 / 2))?;
///     let mut screen = pc.video.hi_colour(Resolution::High)?;
///     let mut at = Point::new(0, 200);
///     while pc.keyboard.poll().is_none() {
///         at.x += 2;
///         screen.compose(Layers(&[light.blended(Blend::Add).at(at)]));
///         screen.wait_for_retrace();
///     }
///     Ok(())
/// }
/// # let run = blit13::simulator::Simulator::new().key(3, Key::Escape).play(lamp);
/// # assert_eq!((run.exit_code, run.frames), (0, 3));
/// ```
#[derive(Debug)]
pub struct HiColourScreen<'a> {
    memory: Memory,
    resolution: Resolution,
    _loan: Loan<'a>,
}

impl Video {
    /// Opens a black screen in RGB565, with a strip of 64,000 bytes to compose frames in.
    ///
    /// If the card has no such mode, the screen is left alone, and the error is
    /// [`Unsupported`](crate::error::ErrorKind::Unsupported) and says what the card offers.
    #[inline(never)]
    pub fn hi_colour(&mut self, resolution: Resolution) -> Result<HiColourScreen<'_>, Error> {
        sys::count_screen_buffer();
        let mut layout = Layout::default();
        let (number, strip) = (resolution.find(&mut layout)?, Strip::new(SCREEN_BUFFER)?);
        let windows = Windows::open(number, layout).ok_or_else(|| resolution.refused())?;
        picture::describe(resolution, layout);
        Ok(HiColourScreen { memory: Memory { windows, strip }, resolution, _loan: Loan::new() })
    }
}

impl HiColourScreen<'_> {
    /// Its width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.resolution.size()
    }

    /// The rectangle of all its pixels.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::at(Point::ZERO, self.size())
    }

    fn whole(&self) -> Window {
        Window::whole(Extent::new(self.size()))
    }

    /// Video memory itself: what is drawn shows at once. A blend reads it, which is slow on a real
    /// card, so prefer [`compose`](Self::compose) for those.
    #[inline]
    pub fn surface(&mut self) -> Surface<'_, Rgb565> {
        let whole = self.whole();
        Surface::paged(&mut self.memory, &whole)
    }

    /// Makes the screen show a stack of layers on black. Each pixel of the card is written once,
    /// and none is read.
    pub fn compose(&mut self, layers: Layers) {
        self.compose_with(self.bounds(), |strip| {
            let layers = layers.covering(strip.window()).unwrap_or_else(|| {
                strip.clear(Rgb565(0));
                layers
            });
            strip.draw(&layers, Point::ZERO);
        });
    }

    /// Makes an area of the screen afresh in RAM, a strip of rows at a time. Each of its pixels on
    /// the card is written once, and none is read.
    ///
    /// `draw` is called for each strip, and must draw the same each time and cover the area: a
    /// strip starts with what the last one left. Its surface has the screen's coordinates, and the
    /// strip as its clip window. The pixels outside the strip cannot be drawn on or read.
    #[inline(always)]
    pub fn compose_with(&mut self, area: Rect, mut draw: impl FnMut(&mut Surface<Rgb565>)) {
        self.each_strip(area, &mut draw);
    }

    #[inline(never)]
    fn each_strip(&mut self, area: Rect, draw: &mut dyn FnMut(&mut Surface<Rgb565>)) {
        let (area, whole) = (area.intersection(self.bounds()), self.whole());
        if !area.is_empty() {
            let make = &mut |memory: &mut Memory| draw(&mut memory.strip.surface(&whole));
            self.memory.write_strips(Window::new(area), make);
        }
    }

    /// Waits for the vertical retrace, which ends a frame. Most cards have 70 a second at 320x200,
    /// and 60 at 640x480.
    pub fn wait_for_retrace(&mut self) {
        self.memory.windows.wait_for_retrace();
        sys::unattended::offer_picture(Moment::Frame, |sink| {
            picture::write(self.memory.windows.lend(), sink)
        });
    }

    /// Saves what the screen shows as a 16-bit BMP file.
    pub fn save_screenshot(&mut self, path: &str) -> Result<(), Error> {
        screenshot::save(path, |sink| picture::write(self.memory.windows.lend(), sink))
    }
}
