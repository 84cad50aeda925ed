//! A page of Mode X as a surface.
//!
//! A draw with no path of its own is painted on a strip of RAM, between a read from the planes and a
//! write back. So every draw gives the pixels that it does anywhere else.

use core::mem::MaybeUninit;

use super::dirty::DirtyRects;
use super::kernels::{Canvas, Latches, Page, PlanarPicture, Plane, Source, TilePlanes, Tiles};
use super::{Blank, Pages, Paint, Primitive, Strip, Surface, TileGrid};
use crate::colour::Index;
use crate::error::Error;
use crate::geometry::{Extent, Place, Point, Size, Window};
use crate::sys::Target;

/// Fifty rows of the screen.
const STRIP_BYTES: u32 = 16_000;
/// The pixels that pass through the stack at a time.
const PIECE: u32 = 320;

/// What a page is for, which says where its changes are listed.
#[derive(Clone, Copy, Debug)]
pub enum Role {
    Back,
    Front,
    StatusBar,
}

#[derive(Debug)]
pub struct Planar {
    pub plane: Plane,
    pub strip: Strip<Index>,
    /// One for each role.
    pub dirty: [DirtyRects; 3],
    role: Role,
    size: Extent,
}

impl Planar {
    pub fn new() -> Result<Self, Error> {
        let dirty = [DirtyRects::new()?, DirtyRects::new()?, DirtyRects::new()?];
        let (size, strip) = (Extent::new(Size::default()), Strip::new(STRIP_BYTES)?);
        Ok(Self { plane: Plane::new(0, size), strip, dirty, role: Role::Back, size })
    }

    /// The page at a pixel address.
    pub fn surface(&mut self, origin: i32, size: Size, role: Role) -> Surface<'_> {
        let size = Extent::new(size);
        (self.plane, self.role, self.size) = (Plane::new(origin, size), role, size);
        Surface::paged(self, &Window::whole(size))
    }

    #[inline]
    fn soil(&mut self, area: &Window) {
        self.dirty[self.role as usize].add(area);
    }

    fn through_strip(&mut self, mut area: Window, reads: bool, paint: &dyn Paint<Index>) {
        let page = self.plane.page();
        while self.strip.take_from(&mut area) {
            let mut band = self.strip.whole();
            if reads {
                page.read(&mut band.canvas);
            }
            paint.on(&mut band);
            page.write(&self.strip.source(), &self.strip.area);
        }
    }

    fn outline(&mut self, all: &Window, area: &Window, colour: Index) {
        area.each_outside(&all.grown(-1), &mut |side| {
            self.soil(side);
            self.plane.fill(side, colour);
        });
    }

    fn plot(&mut self, points: &[(Point, Index)], area: &Window) {
        for &(at, colour) in points {
            let at = Place::new(at);
            if area.contains(at) {
                self.soil(&Extent { width: 1, height: 1 }.at(at));
                self.plane.page().set_pixel(at, colour);
            }
        }
    }
}

impl Pages<Index> for Planar {
    fn paint(&mut self, area: &Window, paint: &dyn Paint<Index>, kind: &Primitive<Index>) {
        match *kind {
            Primitive::Compound => return paint.on(&mut Surface::paged(self, area)),
            Primitive::Outline(all, colour) => {
                return self.outline(&Window::new(*all), area, colour);
            }
            Primitive::Points(points) => return self.plot(points, area),
            _ if area.size() == self.size => self.dirty[self.role as usize].add_all(),
            _ => self.soil(area),
        }
        match *kind {
            Primitive::Fill(colour) => self.plane.fill(area, colour),
            Primitive::Line(start, end, colour) if start.x == end.x || start.y == end.y => {
                self.plane.fill(area, colour)
            }
            Primitive::Line(start, end, colour) => {
                let (page, start, end) = (self.plane.page(), Place::new(start), Place::new(end));
                area.each_on_line(start, end, |at| page.set_pixel(at, colour));
            }
            Primitive::Blit(source, at, inner) if inner.is_copy() => {
                self.plane.page().write(&source.moved(at), area)
            }
            Primitive::Polygon(outline, holes, at, brush)
                if let Some(colour) = brush.opaque_colour() =>
            {
                self.plane.polygon([core::slice::from_ref(outline), holes], at, area, colour);
            }
            _ if area.size().width == 1 => {
                paint.on(&mut Surface::in_reach(self.plane.page().column(area)))
            }
            _ => self.through_strip(*area, !matches!(kind, Primitive::Opaque), paint),
        }
    }

    fn read(&mut self, area: &Window, visit: &mut dyn FnMut(&Source<Index>)) {
        each_piece(self.plane.page(), area, visit);
    }

    fn planar(&mut self) -> Option<&mut Planar> {
        Some(self)
    }
}

/// Hands over the pixels of an area of a page, each at its own place. If it is no wider than the screen,
/// they come in reading order.
pub fn each_piece(page: Page, area: &Window, visit: &mut dyn FnMut(&Source<Index>)) {
    let mut room = MaybeUninit::<[u8; PIECE as usize + 16]>::uninit();
    for left in (area.left..area.right).step_by(PIECE as usize) {
        let width = PIECE.min((area.right - left) as u32);
        for top in (area.top..area.bottom).step_by((PIECE / width) as usize) {
            let size = Extent { width, height: (PIECE / width).min((area.bottom - top) as u32) };
            let target = Target::scratch(&mut room, width * size.height, width as u16);
            let (mut piece, corner) = (Canvas::small(target, size), Place { x: left, y: top });
            page.moved(Place::ZERO - corner).read(&mut piece);
            visit(&Source::new(piece.far(), &size.at(corner), width));
        }
    }
}

impl Surface<'_> {
    /// Its clip window and its page, if it is in Mode X.
    #[inline]
    pub(crate) fn planar(&mut self) -> Option<(&Window, &mut Planar)> {
        Some((self.canvas.window(), self.pages.as_deref_mut()?.planar()?))
    }

    /// Draws a sprite that covers an area, if it is in Mode X, and says whether it is.
    #[inline]
    pub(crate) fn planar_sprite(&mut self, picture: &PlanarPicture, area: &Window) -> bool {
        let Some((window, planar)) = self.planar() else { return false };
        if window.holds(area) && planar.plane.whole_sprite(picture, area.corner()) {
            planar.soil(area);
        } else if let Some(shown) = window.clip(area) {
            planar.soil(&shown);
            planar.plane.sprite(picture, area.corner(), &shown);
        }
        true
    }

    /// Draws an area of another page at the same place: through the latches if the planes line up.
    pub(crate) fn copy_from_page(&mut self, from: Page, area: &Window) {
        let Some(area) = self.window().clip(area) else { return };
        match self.planar() {
            Some((_, planar)) if planar.plane.page().plane(0) == from.plane(0) => {
                planar.soil(&area);
                Latches::new().copy(planar.plane.page(), from, &area);
            }
            _ => {
                let copy =
                    |band: &mut Surface| band.canvas.each_band(&area, |mut it| from.read(&mut it));
                self.in_bands_as(&area, &copy, &Primitive::Opaque);
            }
        }
    }
}

impl TilePlanes for [Tiles; 4] {
    fn show(&mut self, tile: u32, picture: u32) {
        self.iter_mut().for_each(|plane| plane.show(tile, picture));
    }

    fn draw(
        &self,
        surface: &mut Surface,
        grid: &TileGrid,
        corner: Place,
        blank: Option<Blank>,
    ) -> bool {
        let Some((window, planar)) = surface.planar() else { return false };
        if let Some(area) = window.clip(&grid.extent().at(corner)) {
            planar.soil(&area);
            planar.plane.tiles(
                &self.each_ref().map(|tiles| TileGrid { tiles, ..*grid }),
                corner,
                &area,
                blank,
            );
        }
        true
    }
}
