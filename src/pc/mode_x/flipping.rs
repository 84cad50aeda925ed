//! Two pages, of which one shows while the other is drawn.

use super::screen::ROW;
use super::{Height, PlanarFrame, PlanarScreen, VideoPicture};
use crate::colour::{Index, Palette};
use crate::error::Error;
use crate::geometry::{Extent, Window};
use crate::pc::Video;
use crate::pc::monitor::deref_to;
use crate::raster::Role;
use crate::raster::kernels::{Latches, Page, Plane};

/// A screen in Mode X with two pages. It also does all that a [`PlanarScreen`] does.
#[derive(Debug)]
pub struct FlippingScreen<'a> {
    screen: PlanarScreen<'a>,
    back: Side,
    front: Side,
    /// Whether a frame has been started since the last flip.
    is_started: bool,
}

#[derive(Clone, Copy, Debug)]
struct Side {
    page: Page,
    /// What it holds, but for its dirty rectangles.
    base: Base,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Base {
    FrameBefore,
    Picture(u32),
    Unknown,
}

impl Video {
    /// Opens a black screen in Mode X, with two pages to flip between.
    pub fn mode_x(
        &mut self,
        height: Height,
        palette: &Palette,
    ) -> Result<FlippingScreen<'_>, Error> {
        let screen = PlanarScreen::open(height, 0, height as u16 * 2, palette)?;
        let side = |origin| Side { page: Page::at(origin), base: Base::FrameBefore };
        Ok(FlippingScreen {
            screen,
            back: side(height as i32 * ROW),
            front: side(0),
            is_started: false,
        })
    }
}

impl<'a> FlippingScreen<'a> {
    /// Starts a frame that holds the one before, as in mode 13h. The card copies what was drawn on that.
    pub fn frame(&mut self) -> PlanarFrame<'_, 'a> {
        let (was_started, base) = self.start(Base::FrameBefore);
        if !was_started || base != Base::FrameBefore {
            let (size, [back, front, _]) = (self.screen.size, &mut self.screen.planar.dirty);
            back.add_all();
            let is_one_behind = !was_started && self.front.base == Base::FrameBefore;
            let (stale, mut latches) =
                (if is_one_behind { front } else { &mut *back }, Latches::new());
            stale.each(size, |area| latches.copy_roughly(self.back.page, self.front.page, area));
            back.clear();
        }
        self.screen.frame_at(self.back.page.origin)
    }

    /// Starts a frame that holds just a background, with index 0 where that does not reach. The card
    /// restores only what has been drawn over it.
    pub fn frame_over(&mut self, background: &VideoPicture) -> PlanarFrame<'_, 'a> {
        let (picture, covered) = background.page().unwrap_or((self.back.page, Window::EMPTY));
        let wanted =
            if covered.is_empty() { Base::Unknown } else { Base::Picture(background.number) };
        let (_, base) = self.start(wanted);
        let (size, page) = (self.screen.size, self.back.page);
        let planar = &mut self.screen.planar;
        let dirty = &mut planar.dirty[Role::Back as usize];
        if base != wanted || base == Base::Unknown {
            dirty.add_all();
        }
        let mut latches = Latches::new();
        dirty.each(size, |area| {
            covered.clip(area).iter().for_each(|it| latches.copy_roughly(page, picture, it))
        });
        drop(latches);
        if !covered.holds(&Window::whole(Extent::new(size))) {
            // That also blanks the pixels that share an address with the picture's right edge.
            let mut plane = Plane::new(page.origin, Extent::new(size));
            let wide = |it: &Window| Window { right: (it.right + 3) & !3, ..*it };
            dirty.each(size, |area| {
                wide(area).each_outside(&covered, &mut |it| plane.fill(it, Index(0)))
            });
        }
        dirty.clear();
        self.screen.frame_at(page.origin)
    }

    /// Starts a frame that the program will cover. Nothing is copied, so it holds some older frame.
    pub fn frame_to_cover(&mut self) -> PlanarFrame<'_, 'a> {
        self.start(Base::Unknown);
        self.screen.frame_at(self.back.page.origin)
    }

    /// Says whether the back page had been started already, and on what base it was.
    fn start(&mut self, base: Base) -> (bool, Base) {
        if self.screen.take_flip() {
            (self.back, self.front, self.is_started) = (self.front, self.back, false);
        }
        (
            core::mem::replace(&mut self.is_started, true),
            core::mem::replace(&mut self.back.base, base),
        )
    }
}

deref_to!(FlippingScreen.screen: PlanarScreen);
