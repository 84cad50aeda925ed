//! What every screen of 256 colours has: a palette and a retrace.

use super::loan::Loan;
use crate::colour::{Index, Palette, Rgb};
use crate::error::{Error, ErrorKind};
use crate::sys::video::Mode13h;
use crate::sys::{self, Far, Moment};

/// The colours and the retrace of a screen in mode 13h or Mode X. Each such screen also does all that
/// this does.
#[derive(Debug)]
pub struct Monitor<'a> {
    pub(super) mode: Mode13h,
    /// Gives an unattended run the picture that has just been shown.
    on_frame: fn(Moment, Far),
    _loan: Loan<'a>,
}

impl Monitor<'_> {
    /// Sets mode 13h. The caller must tie its lifetime to the one [`Video`](super::Video).
    pub(super) fn open(
        palette: &Palette,
        on_frame: fn(Moment, Far),
        on_close: fn(Far),
    ) -> Result<Self, Error> {
        let Some(mode) = Mode13h::enter(on_close) else {
            return Err(Error::with(ErrorKind::Unsupported, "This program needs a VGA card.", 0));
        };
        let mut monitor = Self { mode, on_frame, _loan: Loan::new() };
        monitor.set_palette(palette);
        Ok(monitor)
    }

    /// Sets all 256 colours.
    pub fn set_palette(&mut self, palette: &Palette) {
        self.set_colours(Index(0), &palette.0);
    }

    /// Sets the colours from an index on, as far as index 255.
    #[inline(never)]
    pub fn set_colours(&mut self, first: Index, colours: &[Rgb]) {
        let colours = colours.get(..256 - usize::from(first.0)).unwrap_or(colours);
        sys::video::set_colours(first.0, colours.iter().map(|colour| colour.to_dac()));
    }

    /// The colour that an index shows.
    pub fn colour(&self, index: Index) -> Rgb {
        Rgb::from_dac(sys::video::colour(index.0))
    }

    /// Waits for the vertical retrace, which ends a frame. It comes 70 times a second, or 60 at 320x240.
    pub fn wait_for_retrace(&mut self) {
        sys::video::wait_for_retrace();
        self.end_frame();
    }

    /// Tells an unattended run that the screen shows a whole frame.
    pub(super) fn end_frame(&mut self) {
        (self.on_frame)(Moment::Frame, self.mode.memory().far());
    }
}

/// Has a screen do all that a field of it does.
macro_rules! deref_to {
    ($screen:ident.$field:ident: $type:ident) => {
        impl<'a> core::ops::Deref for $screen<'a> {
            type Target = $type<'a>;

            fn deref(&self) -> &Self::Target {
                &self.$field
            }
        }

        impl core::ops::DerefMut for $screen<'_> {
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.$field
            }
        }
    };
}

pub(super) use deref_to;
