//! The usual loops on one plane of Mode X, which is a canvas a quarter as wide.

use blit13_formats::form::{Recipe, default_budget};
use blit13_formats::picture::tag;
use blit13_formats::tile::{self, USUAL_BUDGET};

use super::loops::planar::Entries;
use super::sweep::{Brush, Edges, Outline};
use super::{Band, Canvas, Page, Picture, SheetMaker, Source, Tiles, loops};
use crate::colour::Index;
use crate::error::Error;
use crate::geometry::{Extent, Grid, Place, Point, Rect, Size, Window};
use crate::raster::{Blank, Surface, TileGrid};
use crate::sys::vga::{self, PITCH};

/// A sprite as four, one for each `x & 3`. Their code is for a plane's pitch, so only a [`Plane`] sees them.
#[derive(Debug)]
pub struct PlanarPicture {
    planes: [Picture<Index>; 4],
    /// If each has code.
    entries: Option<Entries>,
}

/// The addresses of a page, which the map mask makes any of its planes. It takes areas that are on
/// the page and not empty.
#[derive(Debug)]
pub struct Plane {
    /// It never draws an ordinary sprite, and between draws its clip window is open.
    surface: Surface<'static>,
    page: Page,
    /// The plane of the page's first column.
    phase: i32,
}

impl PlanarPicture {
    pub fn new(pixels: &Source<Index>) -> Result<Self, Error> {
        let Size { width, height } = pixels.area().size().size();
        let plane = |first: u16| {
            let size = Size::new(width.saturating_sub(first).div_ceil(4), height);
            let mut columns = Picture::<Index>::pixels(size, 1, false)?;
            columns.canvas(0).take_plane(pixels, first.into());
            let recipe = Recipe::within(default_budget(size.width, height));
            Picture::sprite_of::<PITCH>(&columns.source().image(), &recipe)
        };
        let planes = [plane(0)?, plane(1)?, plane(2)?, plane(3)?];
        let is_code = planes.iter().all(|it| it.tags() & u32::from(tag::CODE) != 0);
        Ok(Self { entries: is_code.then(|| Entries::of(&planes)), planes })
    }

    pub fn bytes(&self) -> u32 {
        self.planes.iter().map(Picture::bytes).sum()
    }
}

impl Tiles {
    /// Every fourth column of each tile from one on, for a plane. None has a picture yet.
    pub fn plane(&self, first: i32) -> Result<Self, Error> {
        let size = Extent { width: self.size.width / 4, ..self.size }.size();
        let entries = (0..self.sheet.count()).map(|it| (it, self.sheet.entry(it.into())));
        let present = entries.filter(|(_, (_, tags))| *tags != 0);
        let (count, budget) = (present.clone().count() as u16, USUAL_BUDGET / 4);
        let mut maker = SheetMaker::for_pitch(PITCH, size, self.sheet.count(), count, budget)?;
        let mut columns = Picture::<Index>::pixels(size, 1, false)?;
        // Those that have code are the most used, so they come first again.
        for kind in [tile::tag::CODE, tile::tag::PLAIN] {
            for (number, (paragraph, tags)) in present.clone().filter(|it| it.1.1 & kind != 0) {
                let pixels = self.sheet.far().skip(u32::from(paragraph) * 16);
                let pixels = Source::new(pixels, &Window::whole(self.size), self.size.width);
                columns.canvas(0).take_plane(&pixels, first);
                maker.add(number, &columns.source(), tags & tile::tag::OPAQUE != 0);
            }
        }
        Self::new(maker.finish(), self.count())
    }
}

impl Plane {
    pub fn new(origin: i32, Extent { width, height }: Extent) -> Self {
        let phase = origin & 3;
        let whole = Window::whole(Extent { width: (phase as u32 + width).div_ceil(4), height });
        let mut canvas = Canvas::new(vga::memory(PITCH), origin >> 2, &whole);
        canvas.takes.code = if canvas.is_in_reach() { loops::takes_code() } else { 0 };
        Self { surface: Surface::in_reach(canvas), page: Page::at(origin), phase }
    }

    pub fn page(&self) -> Page {
        self.page
    }

    /// Hands over each of the four columns from one on, with its plane chosen and clipped to an area.
    #[inline(always)]
    fn each_clipped(
        &mut self,
        x: i32,
        area: &Window,
        mut paint: impl FnMut(&mut Surface, usize, i32),
    ) {
        for index in 0..4 {
            let first = x + index as i32;
            let column = (first + self.phase) >> 2;
            vga::write_planes(1 << self.page.plane(first));
            let edge = |x: i32| column + ((x - first + 3) >> 2);
            self.surface.set_window(&Window {
                left: edge(area.left),
                right: edge(area.right),
                ..*area
            });
            if !self.surface.window().is_empty() {
                paint(&mut self.surface, index, column);
            }
        }
        self.surface.reset_clip();
    }

    pub fn fill(&mut self, area: &Window, colour: Index) {
        self.page.each_masked(area, |Place { x, y }, size| {
            let corner = Place { x: (x + self.phase) >> 2, y };
            self.surface.fill(Rect::at(corner.point(), size.size()), colour);
        });
    }

    /// Draws a sprite with its corner at a place, if it is all code, and says whether it is.
    #[inline]
    pub fn whole_sprite(&mut self, picture: &PlanarPicture, at: Place) -> bool {
        let Some(entries) = &picture.entries else { return false };
        let pixel = self.page.origin + at.x + at.y * 4 * i32::from(PITCH);
        // SAFETY: only pictures with code have entries.
        unsafe { loops::planar::sprite(&picture.planes, entries, pixel as u32) };
        true
    }

    /// Draws what any sprite has in an area.
    #[inline(never)]
    pub fn sprite(&mut self, picture: &PlanarPicture, Place { x, y }: Place, area: &Window) {
        self.each_clipped(x, area, |plane, index, x| {
            loops::sprite::<PITCH>(plane, &picture.planes[index], Place { x, y });
        });
    }

    /// Draws what an area has of a grid, given as four: one for each `x & 3` of its tiles.
    pub fn tiles(
        &mut self,
        grids: &[TileGrid; 4],
        corner: Place,
        area: &Window,
        blank: Option<Blank>,
    ) {
        self.each_clipped(corner.x, area, |plane, index, x| {
            let widened = |patch: &mut _, at: &Grid| {
                let mut at = *at;
                (at.corner.x, at.cell.width) =
                    (corner.x + (at.corner.x - x) * 4, at.cell.width * 4);
                blank.inspect(|blank| blank(patch, &at));
            };
            plane.tiles(&grids[index], Place { x, ..corner }, blank.map(|_| &widened as _));
        });
    }

    /// Fills what an area has of some rings of pixel corners, which count from a place.
    #[inline(never)] // Its edges would be on the stack under every other draw.
    pub fn polygon(&mut self, rings: [&[&[Point]]; 2], at: Place, area: &Window, colour: Index) {
        // The sweep counts pixels from the window's left edge, and the brush turns those to addresses.
        let origin = self.page.rows(Place { x: area.left, y: 0 }).offset as i32 - area.left;
        let (target, pixel) = (vga::memory(PITCH), Default::default());
        let (mut band, mut edges) = (Band { target, origin, window: *area, pixel }, Edges::new());
        let mut outline = Outline::new(&mut edges, &mut band, at);
        rings.into_iter().flatten().for_each(|ring| outline.add_corners(ring));
        outline.fill(&Brush::planar(colour, self.page.plane(area.left)));
    }
}
