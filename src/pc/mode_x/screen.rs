//! What both screens of Mode X have.

use super::frame::{Flip, PlanarFrame};
use super::spare::Spare;
use super::{VideoPicture, screenshot};
use crate::colour::Palette;
use crate::draw::sprite::View;
use crate::error::Error;
use crate::geometry::Size;
use crate::pc::monitor::deref_to;
use crate::pc::{self, Monitor};
use crate::raster::{Planar, Role};
use crate::sys::{self, Far, Moment, Refresh, vga};

pub(super) const WIDTH: u16 = 320;
/// The pixel addresses from one row to the next.
pub(super) const ROW: i32 = vga::PITCH as i32 * 4;

/// The height of a screen that is 320 pixels wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Height {
    /// As in mode 13h, at 70 frames a second.
    Rows200 = 200,
    /// Square pixels, at 60 frames a second.
    Rows240 = 240,
}

/// A screen in Mode X, of either kind. Dropping it puts the old mode back.
#[derive(Debug)]
pub struct PlanarScreen<'a> {
    monitor: Monitor<'a>,
    pub(super) planar: Planar,
    pub(super) flip: Flip,
    pub(super) size: Size,
    spare: Spare,
}

impl<'a> PlanarScreen<'a> {
    /// Its pages take some rows of video memory. The caller must tie its lifetime to the one video.
    pub(super) fn open(
        height: Height,
        bar_rows: u16,
        used_rows: u16,
        palette: &Palette,
    ) -> Result<Self, Error> {
        let planar = Planar::new()?;
        let spare = Spare::new(u32::from(used_rows) * u32::from(vga::PITCH));
        let monitor = Monitor::open(palette, offer_picture, |pixels| {
            offer_picture(Moment::Closing, pixels);
            sys::video::set_refresh(Refresh::USUAL);
        })?;
        vga::unchain(height == Height::Rows240);
        let size = Size::new(WIDTH, height as u16 - bar_rows);
        if bar_rows > 0 {
            vga::split(size.height);
        }
        Ok(Self { monitor, planar, flip: Flip::new(bar_rows), size, spare })
    }

    /// Makes the back page the front one, if it has been presented, and says whether it has.
    pub(super) fn take_flip(&mut self) -> bool {
        let has_flipped = core::mem::take(&mut self.flip.is_done);
        if has_flipped {
            self.planar.dirty.swap(Role::Back as usize, Role::Front as usize);
        }
        has_flipped
    }

    /// The page at a pixel address.
    pub(super) fn frame_at(&mut self, origin: i32) -> PlanarFrame<'_, 'a> {
        self.flip.origin = origin;
        PlanarFrame::new(
            self.planar.surface(origin, self.size, Role::Back),
            &mut self.monitor,
            &mut self.flip,
        )
    }

    /// The size of a frame, which leaves out any status bar.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Copies a bitmap, or part of one, to spare video memory.
    ///
    /// # Errors
    /// If there is too little: a picture takes its width, rounded up to 4, times its height.
    pub fn keep<'v>(&self, pixels: impl Into<View<'v>>) -> Result<VideoPicture, Error> {
        pixels.into().encode(|pixels| self.spare.keep(pixels))
    }

    /// The bytes in the largest stretch of spare video memory.
    pub fn spare_bytes(&self) -> u32 {
        self.spare.largest()
    }

    /// Saves what the screen shows as a BMP file.
    pub fn save_screenshot(&mut self, path: &str) -> Result<(), Error> {
        pc::screenshot::save(path, screenshot::write)
    }
}

fn offer_picture(moment: Moment, _: Far) {
    sys::unattended::offer_picture(moment, screenshot::write);
}

deref_to!(PlanarScreen.monitor: Monitor);
