//! The screen with a back buffer.

use core::mem;
use core::ops::{Deref, DerefMut};

use super::DirectScreen;
use super::monitor::deref_to;
use crate::colour::{Index, Rgb};
use crate::raster::Surface;
use crate::raster::kernels::{Canvas, DirtyCells};
use crate::sys::{self, Block};

/// The screen in mode 13h, with a back buffer. It also does all that a [`DirectScreen`] does.
///
/// ```
/// use blit13::prelude::*;
///
/// fn dot(pc: &mut Pc) -> Result<(), Error> {
///     let mut screen = pc.video.mode13h(&Palette::VGA)?;
///     let mut frame = screen.frame();
///     frame.fill(Rect::new(8, 8, 12, 12), Index(14));
///     assert_eq!(frame.present(), 16);
///     Ok(())
/// }
/// # assert_eq!(blit13::simulator::Simulator::new().play(dot).exit_code, 0);
/// ```
#[derive(Debug)]
pub struct Screen<'a> {
    direct: DirectScreen<'a>,
    back: Block,
    dirty: &'a mut DirtyCells,
}

/// The back buffer, as a [`Surface`]. It still holds the frame before, and marks what is drawn.
#[derive(Debug)]
#[must_use = "nothing shows until the frame is presented"]
pub struct Frame<'a, 'b> {
    surface: Surface<'a>,
    dirty: &'a DirtyCells,
    screen: &'a mut DirectScreen<'b>,
}

impl<'a> Screen<'a> {
    pub(super) fn new(direct: DirectScreen<'a>, back: Block, dirty: &'a mut DirtyCells) -> Self {
        Self { direct, back, dirty }
    }

    /// Starts a frame.
    #[inline(never)]
    pub fn frame(&mut self) -> Frame<'_, 'a> {
        if mem::take(&mut self.direct.was_drawn_on) {
            self.dirty.mark_all();
        }
        let mut canvas =
            Canvas::small(self.back.target(DirtyCells::WIDTH as u16), DirtyCells::SIZE);
        canvas.track(self.dirty);
        Frame { surface: Surface::in_reach(canvas), dirty: self.dirty, screen: &mut self.direct }
    }
}

impl Frame<'_, '_> {
    /// Waits for the retrace, then makes the screen match the back buffer. It copies only what has
    /// been drawn on since it last did, and returns how many bytes that was.
    pub fn present(mut self) -> u32 {
        self.finish(Index(0), &[])
    }

    /// The same, but first sets the colours from an index on, while the beam is off.
    pub fn present_with_colours(mut self, first: Index, colours: &[Rgb]) -> u32 {
        self.finish(first, colours)
    }

    #[inline(never)]
    fn finish(&mut self, first: Index, colours: &[Rgb]) -> u32 {
        sys::video::wait_for_retrace();
        self.screen.set_colours(first, colours);
        let bytes = self.copy_changes();
        self.screen.end_frame();
        bytes
    }

    /// Presents without the wait, so the picture may tear.
    pub fn present_now(mut self) -> u32 {
        super::frames::end_now();
        self.copy_changes()
    }

    fn copy_changes(&mut self) -> u32 {
        self.surface.copy_changes(self.dirty, self.screen.memory())
    }
}

deref_to!(Screen.direct: DirectScreen);

impl<'a> Deref for Frame<'a, '_> {
    type Target = Surface<'a>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.surface
    }
}

impl DerefMut for Frame<'_, '_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.surface
    }
}
