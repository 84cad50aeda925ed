//! A view of a world, which the card scrolls.

use super::ring::{Placed, Ring, SPARE_ROWS};
use super::{Height, PlanarFrame, PlanarScreen};
use crate::colour::{Index, Palette};
use crate::draw::level::{Level, Snapshot};
use crate::error::{Error, ErrorKind};
use crate::geometry::{Extent, Place, Point, Rect, Window};
use crate::pc::Video;
use crate::pc::monitor::deref_to;
use crate::raster::kernels::Latches;
use crate::raster::{Planar, Role, Strip, Surface};
use crate::sys::vga;

/// A screen in Mode X that shows a world of any size, and perhaps a status bar under it. It draws
/// only what comes into view or has changed, and restores behind whatever else is drawn on a frame.
/// It also does all that a [`PlanarScreen`] does.
#[derive(Debug)]
pub struct ScrollingScreen<'a> {
    screen: PlanarScreen<'a>,
    ring: Ring,
    /// The camera that the ring has scrolled to.
    camera: Place,
    front: Held,
    back: Held,
    /// This one has nothing drawn over the world.
    clean: Held,
    /// The pixels of the world that the program has asked to have drawn again.
    changed: Window,
    level: Snapshot,
}

/// What one copy of the view holds.
#[derive(Clone, Copy, Debug)]
struct Held {
    copy: u8,
    /// The camera that it was last drawn from, which its dirty rectangles count from.
    camera: Place,
    /// The pixels of the world that have been in view ever since.
    kept: Window,
}

/// Covers a strip with the world.
type World<'a> = &'a mut dyn FnMut(&mut Strip<Index>);
/// Hands over each part of a window in which the world has changed.
type Changes<'a> = &'a mut dyn FnMut(&Window, &mut dyn FnMut(&Window));

impl Video {
    /// Opens a black screen in Mode X that scrolls, above a status bar of some rows, or of none.
    ///
    /// # Errors
    /// If the bar would leave no row to scroll, or if memory runs out.
    pub fn mode_x_scrolling(
        &mut self,
        height: Height,
        bar_rows: u16,
        palette: &Palette,
    ) -> Result<ScrollingScreen<'_>, Error> {
        let Some(rows @ 1..) = (height as u16).checked_sub(bar_rows) else {
            let text = "A status bar of # rows leaves none of the screen's # to scroll.";
            return Err(Error::with_pair(ErrorKind::BadInput, text, bar_rows, height as u16));
        };
        let screen =
            PlanarScreen::open(height, bar_rows, bar_rows * 2 + (rows + SPARE_ROWS) * 3, palette)?;
        let start = screen.flip.hidden_bar() * 2;
        vga::show_now(start as u32);
        let [front, back, clean] =
            [0, 1, 2].map(|copy| Held { copy, camera: Place::ZERO, kept: Window::EMPTY });
        let (ring, camera, changed) = (Ring::new(start, screen.size), Place::ZERO, Window::EMPTY);
        Ok(ScrollingScreen {
            screen,
            ring,
            camera,
            front,
            back,
            clean,
            changed,
            level: Snapshot::default(),
        })
    }
}

impl<'a> ScrollingScreen<'a> {
    /// Starts a frame that holds a level, over its background colour, as [`Level::draw`] has it from a
    /// camera. Changed cells, animations and hidden objects are seen to.
    pub fn frame(&mut self, level: &Level, camera: Point) -> PlanarFrame<'_, 'a> {
        let mut snapshot = self.level;
        let world = &mut |strip: &mut Strip<Index>| {
            strip.clear(level.background().unwrap_or(Index(0)));
            level.draw(&mut strip.whole(), camera);
        };
        self.scroll(camera, world, &mut |view, visit| {
            level.each_change(&mut snapshot, camera, view, visit)
        });
        self.level = snapshot;
        self.back_frame()
    }

    /// The same for a world of the program's own. `draw` is called for each part that has come into view,
    /// and must cover its surface's clip window with the world as it looks from the camera.
    pub fn frame_with(
        &mut self,
        camera: Point,
        mut draw: impl FnMut(&mut Surface),
    ) -> PlanarFrame<'_, 'a> {
        let was_a_level = core::mem::take(&mut self.level) != Snapshot::default();
        self.scroll(camera, &mut |strip| draw(&mut strip.whole()), &mut |view, visit| {
            was_a_level.then_some(view).into_iter().for_each(visit)
        });
        self.back_frame()
    }

    /// Has the next frame draw a rectangle of the world again, because it has changed.
    pub fn redraw(&mut self, area: Rect) {
        let (new, old) = (Window::new(area), self.changed);
        if !new.is_empty() {
            self.changed = if old.is_empty() { new } else { old.union(&new) };
        }
    }

    /// The status bar, which keeps what is drawn on it. That shows when the next frame is presented.
    pub fn status_bar(&mut self) -> Surface<'_> {
        let PlanarScreen { planar, flip, .. } = &mut self.screen;
        planar.surface(flip.hidden_bar(), flip.bar, Role::StatusBar)
    }

    /// Brings both hidden copies up to date.
    fn scroll(&mut self, camera: Point, world: World, changes: Changes) {
        if self.screen.take_flip() {
            core::mem::swap(&mut self.front, &mut self.back);
        }
        let (camera, size) = (Place::new(camera), self.screen.size);
        let view = Window::whole(Extent::new(size));
        let mut in_view = view.moved(camera);
        if Ring::allows(camera - self.front.camera) {
            self.ring.scroll(camera - self.camera);
        } else {
            // After a jump everything is drawn, so the copies may as well stay where the front one is.
            self.ring.scroll(self.front.camera - self.camera);
            (self.front.camera, in_view) = (camera, Window::EMPTY);
        }
        self.camera = camera;
        let [clean_kept, back_kept, _] =
            [&mut self.clean, &mut self.back, &mut self.front].map(|it| {
                it.kept = in_view.clip(&it.kept).unwrap_or(Window::EMPTY);
                it.kept.moved(Place::ZERO - camera)
            });

        let (clean, back) = (self.ring.place(self.clean.copy), self.ring.place(self.back.copy));
        let (planar, shifts) =
            (&mut self.screen.planar, [self.back, self.front].map(|it| camera - it.camera));
        view.each_outside(&clean_kept, &mut |area| paint(planar, &clean, *area, world));
        let changed =
            core::mem::replace(&mut self.changed, Window::EMPTY).moved(Place::ZERO - camera);
        let repaint = &mut |area: &Window| {
            if let Some(area) = clean_kept.clip(area) {
                paint(planar, &clean, area, world);
                for (dirty, shift) in planar.dirty.iter_mut().zip(shifts) {
                    view.clip(&area.moved(shift)).inspect(|area| dirty.add(area));
                }
            }
        };
        changes(&view, repaint);
        repaint(&changed);

        let (seamed, mut latches) = (if back.is_whole() { clean } else { back }, Latches::new());
        let restore = &mut |area: &Window| {
            seamed.each_piece(area, |piece, is_past| {
                latches.copy_roughly(back.page(is_past), clean.page(is_past), piece)
            });
        };
        view.each_outside(&back_kept, restore);
        let dirty = &mut planar.dirty[Role::Back as usize];
        dirty.each(size, |area| {
            back_kept.clip(&area.moved(Place::ZERO - shifts[0])).iter().for_each(&mut *restore)
        });
        dirty.clear();

        for held in [&mut self.clean, &mut self.back] {
            (held.camera, held.kept) = (camera, view.moved(camera));
        }
        if !back.is_whole() {
            core::mem::swap(&mut self.back, &mut self.clean);
        }
    }

    fn back_frame(&mut self) -> PlanarFrame<'_, 'a> {
        self.screen.frame_at(self.ring.place(self.back.copy).origin)
    }
}

/// Draws an area of the world in RAM, and writes it to a copy.
fn paint(planar: &mut Planar, copy: &Placed, mut area: Window, world: World) {
    let strip = &mut planar.strip;
    while strip.take_from(&mut area) {
        world(strip);
        let pixels = strip.source();
        copy.each_piece(&strip.area, |piece, is_past| copy.page(is_past).write(&pixels, piece));
    }
}

deref_to!(ScrollingScreen.screen: PlanarScreen);
