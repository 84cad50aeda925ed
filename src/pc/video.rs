//! The VGA, and its screen in mode 13h.

use core::mem::MaybeUninit;

use super::monitor::deref_to;
use super::{Monitor, Screen, screenshot};
use crate::colour::Palette;
use crate::draw::shape::Font;
use crate::error::Error;
use crate::geometry::Size;
use crate::raster::Surface;
use crate::raster::kernels::{Canvas, DirtyCells};
use crate::sys::{self, Block, Far, Moment, Target};

/// The VGA.
#[derive(Debug)]
pub struct Video {
    /// Kept here for the back buffer, since moving it about in a screen would cost code.
    pub(super) dirty: MaybeUninit<DirtyCells>,
}

/// The screen in mode 13h, with no back buffer. Dropping it puts the old mode back.
///
/// ```
/// use blit13::prelude::*;
///
/// fn title(pc: &mut Pc) -> Result<(), Error> {
///     let mut screen = pc.video.mode13h_direct(&Palette::BLACK)?;
///     screen.surface().text(&Font::portable(), Point::new(136, 96), Index(15), "blit13");
///     screen.fade_to(&Palette::VGA, 35);
///     Ok(())
/// }
/// # assert_eq!(blit13::simulator::Simulator::new().play(title).frames, 35);
/// ```
#[derive(Debug)]
pub struct DirectScreen<'a> {
    monitor: Monitor<'a>,
    /// Set when the program may have drawn straight on it.
    pub(super) was_drawn_on: bool,
}

impl Video {
    /// Opens the screen at 320x200 in 256 colours, with a back buffer of 64,000 bytes.
    pub fn mode13h(&mut self, palette: &Palette) -> Result<Screen<'_>, Error> {
        sys::count_screen_buffer();
        let back = Block::new(DirectScreen::SIZE.area())?;
        Ok(Screen::new(DirectScreen::open(palette)?, back, self.dirty.write(DirtyCells::none())))
    }

    /// Opens the screen at 320x200 in 256 colours, only to be drawn on directly.
    pub fn mode13h_direct(&mut self, palette: &Palette) -> Result<DirectScreen<'_>, Error> {
        DirectScreen::open(palette)
    }

    /// The 8x8 font in the VGA's BIOS. On the host it is [`Font::portable`].
    pub fn font_8x8(&self) -> Font {
        Font::new(sys::video::bios_font(8), 8)
    }

    /// The 8x16 font in the VGA's BIOS. On the host it is [`Font::portable`], twice as tall.
    pub fn font_8x16(&self) -> Font {
        Font::new(sys::video::bios_font(16), 16)
    }
}

impl DirectScreen<'_> {
    /// The size of the screen.
    pub const SIZE: Size = Size::new(320, 200);

    /// The caller must tie its lifetime to the one [`Video`].
    fn open(palette: &Palette) -> Result<Self, Error> {
        let monitor =
            Monitor::open(palette, offer_picture, |pixels| offer_picture(Moment::Closing, pixels))?;
        Ok(Self { monitor, was_drawn_on: false })
    }

    /// Video memory itself: what is drawn shows at once. Reading it is slow on a real card.
    #[inline]
    pub fn surface(&mut self) -> Surface<'_> {
        self.was_drawn_on = true;
        Surface::in_reach(Canvas::small(self.memory(), DirtyCells::SIZE))
    }

    #[inline]
    pub(super) fn memory(&mut self) -> Target<'_> {
        self.monitor.mode.memory().target(Self::SIZE.width)
    }

    /// Saves what the screen shows as a BMP file.
    pub fn save_screenshot(&mut self, path: &str) -> Result<(), Error> {
        screenshot::save(path, |sink| screenshot::write(self.monitor.mode.memory().far(), sink))
    }
}

deref_to!(DirectScreen.monitor: Monitor);

#[inline(never)]
fn offer_picture(moment: Moment, pixels: Far) {
    sys::unattended::offer_picture(moment, |sink| screenshot::write(pixels, sink));
}
