//! A picture at an angle. It is the polygon that it covers, filled from its pixels.

use arrayvec::ArrayVec;

use super::Styled;
use super::art::{Art, Stored};
use crate::colour::Index;
use crate::draw::shape::polygon::Bounds;
use crate::geometry::{Place, Point, Rect, Window};
use crate::math::{Angle, Fixed};
use crate::raster::kernels::sweep::{Edges, FINE, Outline, nearest_corner};
use crate::raster::kernels::{Gradient, Pen, Source};
use crate::raster::{Draw, Surface, effects};

/// A picture turned and zoomed. [`Style::rotated`](super::Style::rotated) makes one.
///
/// Each pixel of the surface takes the picture's pixel that is under its centre, give or take a fifth of
/// one and a tenth of its own. Up to a zoom of 32, that is at most about half of its own.
#[derive(Clone, Copy, Debug)]
pub struct Rotated<'a> {
    picture: Styled<'a>,
    angle: Angle,
    zoom: Fixed,
    /// What lands on the point, in half pixels of the picture as it is mirrored.
    pivot: Place,
}

/// The steps in a pixel of the picture, for its corners.
const PARTS: i32 = 256;
/// The furthest that any of it can land from the point.
const MOST_REACH: u32 = 1 << 24;
/// So many clear pixels take as long to pass as an edge takes to set up.
const PIXELS_AN_EDGE: u32 = 45;

/// Fine places from the point.
type Corners = ArrayVec<Place, 8>;

/// What a draw works out once.
struct Turn {
    /// Where a step across the picture goes on the surface, and a step down, with 16 bits of fraction.
    forwards: [[i32; 2]; 2],
    /// The picture's column and row, likewise.
    backwards: [Gradient; 2],
    /// In half pixels of the picture as it is stored.
    pivot: Place,
    zoom: u32,
    phases: u32,
    /// How many [`PARTS`] past its polygon a pixel can be read.
    margin: i32,
}

impl<'a> Rotated<'a> {
    #[inline]
    pub(super) fn new(picture: Styled<'a>, angle: Angle, zoom: Fixed) -> Self {
        Self { picture, angle, zoom, pivot: Place::ZERO }
    }

    /// Turns it about its very middle, which lands on the point.
    #[inline]
    #[must_use]
    pub fn centred(self) -> Self {
        let whole = self.picture.art.mirrored(&self.picture.art.whole(), self.picture.flips);
        Self { pivot: Place { x: whole.left + whole.right, y: whole.top + whole.bottom }, ..self }
    }

    /// Turns it about the top left corner of another pixel, counted from its hot spot.
    #[inline]
    #[must_use]
    pub fn about(self, pivot: Point) -> Self {
        Self { pivot: Place::new(pivot) + Place::new(pivot), ..self }
    }

    /// There is none if it is too small or too large to draw, or is wholly outside a window.
    #[inline]
    fn turn(&self, window: &Window, at: Place) -> Option<Turn> {
        let (Styled { art, flips, .. }, zoom) = (&self.picture, self.zoom.to_bits().unsigned_abs());
        let (whole, [x, y]) = (art.whole(), art.mirror());
        let pivot = Place {
            x: if flips[0] { x * 2 - self.pivot.x } else { self.pivot.x },
            y: if flips[1] { y * 2 - self.pivot.y } else { self.pivot.y },
        };
        let furthest =
            |low: i32, high: i32, pivot: i32| (pivot - low * 2).max(high * 2 - pivot) as u32;
        let distance = (furthest(whole.left, whole.right, pivot.x)
            + furthest(whole.top, whole.bottom, pivot.y))
            / 2
            + 1;
        let reach = (u64::from(distance) * u64::from(zoom)) >> 16;
        let nearby = Window { left: at.x, top: at.y, right: at.x, bottom: at.y }
            .grown(reach as i32 & (MOST_REACH as i32 - 1));
        if !(1..MOST_REACH.into()).contains(&reach) || window.misses(&nearby.grown(1)) {
            return None;
        }

        let (cos, sin) = (self.angle.cos(), self.angle.sin());
        let axes = |cos: Fixed, sin: Fixed| {
            let signed = |it: Fixed, is_negated: bool| if is_negated { -it } else { it }.to_bits();
            [
                [signed(cos, flips[0]), signed(sin, flips[0])],
                [signed(sin, !flips[1]), signed(cos, flips[1])],
            ]
        };
        let forwards = axes(cos * self.zoom, sin * self.zoom);
        let backwards = axes(cos / self.zoom, sin / self.zoom);
        let gradient = |[across, down]: [i32; 2], pivot: i32| Gradient {
            value: (pivot << 15).wrapping_add((across >> 1).wrapping_add(down >> 1)) as u32,
            across: across as u32,
            down: down as u32,
        };
        let backwards = [gradient(backwards[0], pivot.x), gradient(backwards[1], pivot.y)];

        // A phase, a corner rounded to a fine place, and what the sine and the steps lack, in 65536ths.
        let phases = zoom.div_ceil(1 << 16).clamp(3, 32);
        let rounding = (3000 + distance * 3) / (zoom >> 8).max(1) * 256;
        let margin = 0x8000 / phases + rounding + distance * 8 + (reach as u32).min(1 << 16) * 4;
        let margin = if zoom < 1 << 8 { return None } else { (margin / 256) as i32 + 3 };
        Some(Turn { forwards, backwards, pivot, zoom, phases, margin })
    }
}

impl Turn {
    /// The fine place of one in the picture, which is in [`PARTS`].
    #[inline(never)]
    fn place(&self, x: i32, y: i32) -> Place {
        const SHIFT: u32 = 16 + (PARTS / FINE).ilog2();
        let (x, y) = (x - self.pivot.x * (PARTS / 2), y - self.pivot.y * (PARTS / 2));
        let [across, down] = self.forwards;
        let along = |axis: usize| {
            let sum = i64::from(x) * i64::from(across[axis]) + i64::from(y) * i64::from(down[axis]);
            ((sum >> (SHIFT - 1)) as i32 + 1) >> 1
        };
        Place { x: along(0), y: along(1) }
    }

    /// The corners of a rectangle that is in [`PARTS`], with each cut off so many pixels along its sides.
    #[inline]
    fn corners(
        &self,
        &Window { left, top, right, bottom }: &Window,
        cuts: [i32; 4],
        corners: &mut Corners,
    ) {
        let mut add = |x: i32, y: i32| _ = corners.try_push(self.place(x, y));
        // Each corner has the way that the outline comes to it.
        let mut corner = |x: i32, y: i32, (across, down): (i32, i32), cut: i32| {
            if cut > 0 {
                add(x - across * cut * PARTS, y - down * cut * PARTS);
            }
            add(x - down * cut * PARTS, y + across * cut * PARTS);
        };
        corner(left, top, (0, -1), cuts[0]);
        corner(right, top, (1, 0), cuts[1]);
        corner(right, bottom, (0, 1), cuts[2]);
        corner(left, bottom, (-1, 0), cuts[3]);
    }

    /// What an area of the picture covers.
    #[inline(never)]
    fn cover(&self, area: &Window, at: Place) -> Window {
        let mut corners = Corners::new();
        self.corners(&in_parts(area), [0; 4], &mut corners);
        around(&corners, at).grown(1)
    }

    /// Draws an area of a source. Where no pixels lie past it, it is drawn a little smaller.
    #[inline(never)]
    fn paint(
        &self,
        surface: &mut Surface,
        at: Place,
        (source, area): (&Source<Index>, &Window),
        cuts: &[i32; 4],
        pen: &Pen,
    ) {
        let all = source.area();
        let Some(inside) = in_parts(area).clip(&in_parts(&all).grown(-self.margin)) else { return };
        let (mut corners, scale) = (Corners::new(), (self.zoom >> 12).min(1 << 8));
        let least_cut = if self.margin <= PARTS { (PIXELS_AN_EDGE * 2).isqrt() * 16 } else { !0 };
        let cut =
            |corner: usize| if cuts[corner] as u32 * scale > least_cut { cuts[corner] } else { 0 };
        self.corners(&inside, [cut(0), cut(1), cut(2), cut(3)], &mut corners);

        if !surface.window().contains(at) && surface.window().misses(&around(&corners, at)) {
            return;
        }

        let [mut columns, mut rows] = self.backwards;
        columns.value = columns.value.wrapping_sub((all.left as u32) << 16);
        rows.value = rows.value.wrapping_sub((all.top as u32) << 16);
        let longest = area.size().width.max(area.size().height) * scale * 9 / (16 * 8) + 2;
        surface.trace(
            || around(&corners, at),
            |band| {
                let mut edges = Edges::new();
                let mut outline = Outline::new(&mut edges, band, at);
                outline.add_ring(corners.iter().copied());
                outline.turn(source, *pen, &[columns, rows], self.phases, longest);
            },
        );
    }
}

fn in_parts(&Window { left, top, right, bottom }: &Window) -> Window {
    Window { left: left * PARTS, top: top * PARTS, right: right * PARTS, bottom: bottom * PARTS }
}

#[inline(never)]
fn around(corners: &[Place], at: Place) -> Window {
    let mut bounds = Bounds::EMPTY;
    corners.iter().for_each(|&corner| bounds.include(nearest_corner(corner)));
    bounds.area(at)
}

impl Draw for Rotated<'_> {
    fn bounds(&self, at: Point) -> Rect {
        let (at, everywhere) = (Place::new(at), Window::POINTS.grown(0x8000));
        let turn = self.turn(&everywhere, at);
        turn.map_or(Window::EMPTY, |turn| turn.cover(&self.picture.art.whole(), at)).rect()
    }

    #[inline(never)]
    fn paint(&self, surface: &mut Surface, at: Point) {
        let (window, at) = (*surface.window(), Place::new(at));
        let Some(turn) = self.turn(&window, at) else { return };
        self.picture.with_pen(|pen| {
            if let Art::Rotatable(picture) = self.picture.art {
                return effects::each_band(&picture.source(), |source, area| {
                    if let Some(area) = area.clip(&picture.shown) {
                        turn.paint(surface, at, (source, &area), &picture.clear_corners, &pen);
                    }
                });
            }
            let visit: effects::Visit =
                &mut |source, area| turn.paint(surface, at, (source, area), &[0; 4], &pen);
            match self.picture.art.stored() {
                Stored::Pixels(source) => effects::each_band(&source, visit),
                Stored::Runs(picture) => {
                    let is_whole = |area: &Window| *area == picture.area();
                    effects::each_tile(
                        picture,
                        &|area| is_whole(area) || !window.misses(&turn.cover(area, at)),
                        visit,
                    )
                }
            }
        });
    }
}
