//! A picture at an angle. It is the polygon that it covers, filled from its pixels.

use arrayvec::ArrayVec;

use super::Styled;
use super::art::{Art, Stored};
use crate::colour::Index;
use crate::draw::shape::polygon::Bounds;
use crate::geometry::{Extent, Place, Point, Rect, Window};
use crate::math::{Angle, Fixed};
use crate::raster::kernels::sweep::{Edges, FINE, Outline, nearest_corner};
use crate::raster::kernels::{Band, Gradient, Pen, Source, scale};
use crate::raster::{Draw, Surface};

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
const MOST_REACH: u32 = 1 << 23;
/// So many clear pixels take as long to pass as an edge takes to set up.
const PIXELS_AN_EDGE: u32 = 60;

/// Fine places from the point.
type Corners = ArrayVec<Place, 8>;

/// What a draw works out once.
struct Turn {
    /// Where a step across the picture goes on the surface, and a step down, with 16 bits of fraction.
    forwards: [[i32; 2]; 2],
    /// What a step across the surface adds to the picture's column, and a step down; then the same for its row.
    backwards: [[i32; 2]; 2],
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
        let (whole, mut pivot) = (art.whole(), self.pivot);
        if flips[0] {
            pivot.x = art.mirror()[0] * 2 - pivot.x;
        }
        if flips[1] {
            pivot.y = art.mirror()[1] * 2 - pivot.y;
        }
        let furthest =
            |low: i32, high: i32, pivot: i32| (pivot - low * 2).max(high * 2 - pivot) as u32;
        let distance = (furthest(whole.left, whole.right, pivot.x)
            + furthest(whole.top, whole.bottom, pivot.y))
            / 2
            + 1;
        let reach = (u64::from(distance) * u64::from(zoom)) >> 16;
        if zoom < 1 << 8 || !(1..MOST_REACH.into()).contains(&reach) {
            return None;
        }
        let reach = reach as u32;
        if window.misses(
            &Window { left: at.x, top: at.y, right: at.x, bottom: at.y }.grown(reach as i32 + 1),
        ) {
            return None;
        }

        // A phase, a corner rounded to a fine place, and what the sine and the steps lack, in 65536ths.
        let phases = zoom.div_ceil(1 << 16).clamp(3, 32);
        let rounding = (3500 + distance * 3) / (zoom >> 8) * 256;
        let margin = 0x8000 / phases + rounding + distance * 8 + reach.min(1 << 16) * 4;
        let margin = (margin / 256) as i32 + 3;

        let (cos, sin) = (self.angle.cos(), self.angle.sin());
        let axes = |cos: i32, sin: i32| [[cos, sin], [sin.wrapping_neg(), cos]];
        let forwards = axes((cos * self.zoom).to_bits(), (sin * self.zoom).to_bits());
        let unzoomed = |it: Fixed| scale(it.to_bits(), 1 << 16, self.zoom.to_bits());
        let backwards = axes(unzoomed(cos), unzoomed(sin));
        let mut turn = Turn { forwards, backwards, pivot, zoom, phases, margin };
        if *flips != [false; 2] {
            turn.mirror(*flips);
        }
        Some(turn)
    }
}

impl Turn {
    #[cold]
    fn mirror(&mut self, flips: [bool; 2]) {
        for axis in (0..2).filter(|&axis| flips[axis]) {
            self.forwards[axis] = self.forwards[axis].map(i32::wrapping_neg);
            self.backwards[axis] = self.backwards[axis].map(i32::wrapping_neg);
        }
    }

    /// How far so many [`PARTS`] go, in those of a pixel of the surface, across the picture and down it.
    #[inline]
    fn along(&self, across: i32, down: i32) -> [Place; 2] {
        let times = |parts: i32, step: i32| ((i64::from(parts) * i64::from(step)) >> 16) as i32;
        let along = |parts: i32, [x, y]: [i32; 2]| Place { x: times(parts, x), y: times(parts, y) };
        [along(across, self.forwards[0]), along(down, self.forwards[1])]
    }

    /// The corners of a rectangle that is in [`PARTS`]. Each is cut off so many pixels along its sides, if that
    /// is more than the least.
    #[inline]
    fn corners(&self, area: &Window, cuts: &[i32; 4], least: i32, corners: &mut Corners) {
        let Place { x, y } = self.pivot;
        let [left, top] = self.along(area.left - x * (PARTS / 2), area.top - y * (PARTS / 2));
        let [right, bottom] =
            self.along(area.right - x * (PARTS / 2), area.bottom - y * (PARTS / 2));
        let mut add = |corner: Place, cut: i32, inwards: [i32; 2]| match cut > least {
            true => self.cut_off(corner, inwards[0] * cut, inwards[1] * cut, corners),
            false => _ = corners.try_push(fine(corner)),
        };
        add(left + top, cuts[0], [PARTS, PARTS]);
        add(right + top, cuts[1], [-PARTS, PARTS]);
        add(right + bottom, cuts[2], [-PARTS, -PARTS]);
        add(left + bottom, cuts[3], [PARTS, -PARTS]);
    }

    /// Adds the places that are so far across and down from a corner, in clockwise order.
    #[inline(never)]
    fn cut_off(&self, corner: Place, across: i32, down: i32, corners: &mut Corners) {
        let [first, second] = self.along(across, down);
        let (first, second) = if across == down { (second, first) } else { (first, second) };
        _ = corners.try_extend_from_slice(&[fine(corner + first), fine(corner + second)]);
    }

    /// What an area of the picture covers.
    #[inline(never)]
    fn cover(&self, area: &Window, at: Place) -> Window {
        let mut corners = Corners::new();
        self.corners(&in_parts(area), &[0; 4], 0, &mut corners);
        around(&corners, at).grown(1)
    }

    /// Draws an area of a source. Where no pixels lie past it, it is drawn a little smaller.
    #[inline(never)]
    fn paint(
        &self,
        surface: &mut Surface,
        at: Place,
        source: &Source<Index>,
        area: &Window,
        pen: &Pen,
    ) {
        if let Some(inside) = in_parts(area).clip(&in_parts(&source.area()).grown(-self.margin)) {
            self.paint_inside(surface, at, (source, &inside), &[0; 4], pen);
        }
    }

    /// Draws a rectangle that is in [`PARTS`] and within the margin. It cuts off those clear corners that are
    /// worth an edge.
    #[inline(never)]
    fn paint_inside(
        &self,
        surface: &mut Surface,
        at: Place,
        (source, inside): (&Source<Index>, &Window),
        cuts: &[i32; 4],
        pen: &Pen,
    ) {
        let (sixteenths, Extent { width, height }) = ((self.zoom >> 12).min(1 << 8), inside.size());
        let longest = width.max(height) / PARTS as u32 * sixteenths * 9 / (16 * 8) + 2;
        let least_cut = (PIXELS_AN_EDGE * 2).isqrt() * 16 / sixteenths.max(1);
        let mut polygon = Polygon { turn: self, corners: Corners::new(), at, source, pen, longest };
        self.corners(inside, cuts, least_cut as i32, &mut polygon.corners);
        let (polygon, area) = (&polygon, || around(&polygon.corners, at));
        if surface.window().contains(at) || !surface.window().misses(&area()) {
            surface.trace(area, move |band| polygon.fill(band));
        }
    }
}

/// What a source covers, ready to fill.
struct Polygon<'a> {
    turn: &'a Turn,
    corners: Corners,
    at: Place,
    source: &'a Source<'a, Index>,
    pen: &'a Pen<'a>,
    /// A guess at the widest span.
    longest: u32,
}

impl Polygon<'_> {
    #[inline(never)]
    fn fill(&self, band: &mut Band<Index>) {
        let mut edges = Edges::new();
        let mut outline = Outline::new(&mut edges, band, self.at);
        outline.add_ring(self.corners.iter().copied());
        let (Turn { backwards, pivot, phases, .. }, corner) =
            (self.turn, self.source.area().corner());
        let gradient = |[across, down]: [i32; 2], halves: i32| Gradient {
            value: (halves << 15).wrapping_add((across >> 1).wrapping_add(down >> 1)) as u32,
            across: across as u32,
            down: down as u32,
        };
        let columns = gradient(backwards[0], pivot.x - corner.x * 2);
        let rows = gradient(backwards[1], pivot.y - corner.y * 2);
        outline.turn(self.source, *self.pen, &[columns, rows], *phases, self.longest);
    }
}

/// The nearest fine place to one that is in [`PARTS`], and was rounded down twice.
fn fine(Place { x, y }: Place) -> Place {
    const STEP: i32 = PARTS / FINE;
    Place { x: (x + STEP / 2 + 1) >> STEP.ilog2(), y: (y + STEP / 2 + 1) >> STEP.ilog2() }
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
        let at = Place::new(at);
        let Some(turn) = self.turn(surface.window(), at) else { return };
        self.picture.with_pen(|pen| match self.picture.art {
            // Its border holds the margin.
            Art::Rotatable(picture)
                if turn.margin <= PARTS
                    && let source = picture.source()
                    && source.is_one_band() =>
            {
                let inside = (&source, &in_parts(&picture.shown));
                turn.paint_inside(surface, at, inside, &picture.clear_corners, &pen);
            }
            _ => self.paint_in_parts(surface, at, &turn, &pen),
        });
    }
}

impl Rotated<'_> {
    #[inline(never)]
    fn paint_in_parts(&self, surface: &mut Surface, at: Place, turn: &Turn, pen: &Pen) {
        let (window, stored) = (*surface.window(), self.picture.art.stored());
        let is_whole = |area: &Window| matches!(stored, Stored::Runs(runs) if *area == runs.area());
        stored.each_source(
            &|area| is_whole(area) || !window.misses(&turn.cover(area, at)),
            // A rotatable's border lies outside its bounds.
            &mut |source, area| {
                if let Some(area) = area.clip(&self.picture.art.whole()) {
                    turn.paint(surface, at, source, &area, pen);
                }
            },
        );
    }
}
