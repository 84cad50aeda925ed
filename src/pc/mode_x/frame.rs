//! The page that is being drawn, and showing it.

use core::ops::{Deref, DerefMut};

use super::screen::{ROW, WIDTH};
use crate::colour::{Index, Rgb};
use crate::geometry::Size;
use crate::pc::{Monitor, frames};
use crate::raster::kernels::{Latches, Page};
use crate::raster::{Role, Surface};
use crate::sys::vga;

/// The hidden page of a screen in Mode X, as a [`Surface`].
#[derive(Debug)]
#[must_use = "nothing shows until the frame is presented"]
pub struct PlanarFrame<'a, 'b> {
    surface: Surface<'a>,
    monitor: &'a mut Monitor<'b>,
    flip: &'a mut Flip,
}

/// What presenting does.
#[derive(Debug)]
pub(super) struct Flip {
    /// The pixel address of the page to show.
    pub origin: i32,
    pub is_done: bool,
    /// The split always shows the start of memory. So the status bar is drawn just after it, and copied.
    pub bar: Size,
}

impl Flip {
    pub fn new(bar_rows: u16) -> Self {
        Self { origin: 0, is_done: false, bar: Size::new(WIDTH, bar_rows) }
    }

    /// The pixel address at which the status bar is drawn.
    pub fn hidden_bar(&self) -> i32 {
        i32::from(self.bar.height) * ROW
    }
}

impl<'a, 'b> PlanarFrame<'a, 'b> {
    pub(super) fn new(
        surface: Surface<'a>,
        monitor: &'a mut Monitor<'b>,
        flip: &'a mut Flip,
    ) -> Self {
        Self { surface, monitor, flip }
    }

    /// Waits for the retrace, and shows the page from then on.
    pub fn present(self) {
        self.present_with_colours(Index(0), &[]);
    }

    /// The same, and sets the colours from an index on while the beam is off.
    pub fn present_with_colours(mut self, first: Index, colours: &[Rgb]) {
        vga::show(self.flip.origin as u32);
        self.monitor.set_colours(first, colours);
        self.finish();
        self.monitor.end_frame();
    }

    /// Presents without the wait, to time a frame. The card flips only at the next retrace, so what is
    /// drawn before then may flicker.
    pub fn present_now(mut self) {
        vga::show_now(self.flip.origin as u32);
        frames::end_now();
        self.finish();
    }

    fn finish(&mut self) {
        self.flip.is_done = true;
        if let Some((_, planar)) = self.surface.planar() {
            let (dirty, mut latches) =
                (&mut planar.dirty[Role::StatusBar as usize], Latches::new());
            let (shown, hidden) = (Page::at(0), Page::at(self.flip.hidden_bar()));
            dirty.each(self.flip.bar, |area| latches.copy_roughly(shown, hidden, area));
            dirty.clear();
        }
    }
}

impl<'a> Deref for PlanarFrame<'a, '_> {
    type Target = Surface<'a>;

    fn deref(&self) -> &Self::Target {
        &self.surface
    }
}

impl DerefMut for PlanarFrame<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.surface
    }
}
