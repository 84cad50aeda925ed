//! An object as a camera sees it: its vertices on the screen, and its faces filled.

use core::fmt;

use arrayvec::ArrayVec;
use blit13_formats::mesh::words;

use super::lens::{Lens, Seen};
use super::order::Order;
use super::parts::{Edge, Face, Parts, Plane, Vertex};
use super::{Camera, MAX_FACE_EDGES, MAX_VERTICES, Object};
use crate::colour::{Index, Pixel};
use crate::draw::shape::polygon::{self, Bounds};
use crate::geometry::{Place, Point, Rect, Window};
use crate::raster::kernels::Band;
use crate::raster::kernels::sweep::{Brush, Edges, Outline, nearest_corner};
use crate::raster::{Draw, Surface};

/// The column of a vertex that is too near, or too far to one side, to be kept as a point.
const ASTRAY: i16 = i16::MIN;

// The near plane can add an edge for every two that a face has.
const _: () = assert!(MAX_FACE_EDGES * 3 / 2 <= polygon::MAX_VERTICES);

/// An object as a camera sees it. Draw it at the camera's [`centre`](Camera::centre), shaded as it
/// is or in another style. It takes 4 KiB, so keep one and have it [`look`](Self::look) again.
///
/// ```
/// # use blit13::prelude::*;
/// # use blit13::solid::{Camera, Object, View};
/// fn draw_outlined(surface: &mut Surface, object: &Object, camera: &Camera) -> Rect {
///     let mut view = View::new();
///     let wireframe = view.look(object, camera).wireframe(Index(15), Index(0));
///     surface.draw(&wireframe, camera.centre);
///     wireframe.bounds(camera.centre)
/// }
/// ```
#[repr(C)]
pub struct View<'a> {
    pub(super) lens: Lens,
    pub(super) parts: Parts<'a>,
    bounds: Bounds,
    /// The fine place of each vertex. Whole pixels would let hidden faces show through at seams.
    /// It comes last, so that the rest have short offsets.
    points: ArrayVec<Point, MAX_VERTICES>,
}

/// Where the near plane has cut the edges of a face.
pub(super) type Cuts = ArrayVec<Place, MAX_FACE_EDGES>;

impl<'a> View<'a> {
    /// A view of nothing.
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            lens: Lens::BLANK,
            parts: Parts::NONE,
            bounds: Bounds::EMPTY,
            points: ArrayVec::new(),
        }
    }

    /// Turns, moves and projects an object's vertices, in place of those that it held.
    #[inline(never)]
    pub fn look(&mut self, object: &Object<'a>, camera: &Camera) -> &Self {
        self.parts = object.solid.parts().unwrap_or(Parts::NONE);
        self.lens.aim(object, self.parts.shift, camera);
        self.project_vertices();
        self
    }

    #[inline(never)]
    fn project_vertices(&mut self) {
        self.points.clear();
        self.bounds = Bounds::EMPTY;
        let (mut seen, mut near_count) = ([0; 3], 0);
        for vertex in self.parts.vertices() {
            self.see(vertex, &mut seen);
            let mut point = Point::new(ASTRAY, 0);
            if self.lens.is_beyond_near(&seen) {
                let place = self.lens.project(&seen);
                self.bounds.include(nearest_corner(place));
                if ((place.x + 0x8000) | (place.y + 0x8000)) >> 16 == 0 {
                    point = Point::new(place.x as i16, place.y as i16);
                }
            } else {
                near_count += 1;
            }
            _ = self.points.try_push(point);
        }
        if near_count > 0 && near_count < self.points.len() {
            self.bounds = Bounds::EVERYWHERE;
        }
    }

    #[inline(never)]
    pub(super) fn see(&self, vertex: Vertex, seen: &mut Seen) {
        self.lens.see(self.parts.position(vertex), seen);
    }

    /// Whether the eye is ahead of a plane.
    #[inline(always)]
    pub(super) fn is_ahead_of(&self, plane: Plane) -> bool {
        self.lens.is_ahead_of(self.parts.equation(plane))
    }

    /// How many faces are turned towards the camera, counting each piece of one that is cut.
    pub fn faces_showing(&self) -> usize {
        self.faces(true).count()
    }

    pub(super) fn area(&self, at: Point) -> Window {
        self.bounds.area(Place::new(at))
    }

    /// Whether a surface may show any of it.
    pub(super) fn reaches<P: Pixel>(&self, surface: &Surface<P>, at: Point) -> bool {
        self.bounds.touches(surface.window(), Place::new(at))
    }

    /// Fills the faces that are turned one way, each with its brush.
    pub(super) fn fill_all<P: Pixel>(
        &self,
        surface: &mut Surface<P>,
        at: Point,
        wants_fronts: bool,
        brush: impl Fn(Index) -> Brush<P>,
    ) {
        let fill = |band: &mut Band<P>| {
            for face in self.faces(wants_fronts) {
                self.fill(face, band, Place::new(at), &brush(self.colour(face)));
            }
        };
        if self.reaches(surface, at) {
            surface.trace(|| self.area(at), fill);
        }
    }

    #[inline(always)]
    pub(super) fn faces(&self, wants_fronts: bool) -> Order<'_> {
        Order::new(self, wants_fronts)
    }

    #[inline(always)]
    pub(super) fn colour(&self, face: Face) -> Index {
        let light = self.light_on(face);
        Index(words::shade(self.parts.paint(face), light))
    }

    #[inline(always)]
    pub(super) fn light_on(&self, face: Face) -> i32 {
        self.lens.light_on(self.parts.normal(face))
    }

    /// The fine place of a vertex from the camera's centre, and its depth, unless it is astray.
    #[inline(always)]
    pub(super) fn place_and_depth(&self, index: u32) -> Option<(Place, u32)> {
        let point = self.points.get(index as usize).filter(|point| point.x != ASTRAY)?;
        Some((Place::new(*point), self.lens.depth(self.parts.position(self.parts.vertex(index)?))))
    }

    /// The fine ends of what the near plane leaves of an edge, from the camera's centre.
    #[inline(always)]
    pub(super) fn ends(&self, [from, to]: Edge, cuts: &mut Cuts) -> Option<[Place; 2]> {
        let (from, to) = (from as usize, to as usize);
        let indices = [from, to.min(!to)];
        let points = &self.points;
        let mut ends = [Place::new(*points.get(indices[0])?), Place::new(*points.get(indices[1])?)];
        if ends[0].x == ASTRAY.into() || ends[1].x == ASTRAY.into() {
            self.stray_ends(indices, cuts, &mut ends)?;
        }
        Some(ends)
    }

    /// The result is the same from either end, so the faces that share an edge still meet.
    #[cold]
    #[inline(never)]
    fn stray_ends(
        &self,
        indices: [usize; 2],
        cuts: &mut Cuts,
        ends: &mut [Place; 2],
    ) -> Option<()> {
        let mut seen: [Seen; 2] = [[0; 3]; 2];
        for (seen, &index) in seen.iter_mut().zip(&indices) {
            self.see(self.parts.vertex(index as u32)?, seen);
        }
        let [first, second] = &mut seen;
        let (far, near) = if first[2] < second[2] { (first, second) } else { (second, first) };
        if !self.lens.is_beyond_near(far) {
            return None;
        }
        let is_cut = !self.lens.is_beyond_near(near);
        if is_cut {
            self.lens.cut(near, far);
        }
        for (end, seen) in ends.iter_mut().zip([far, near]) {
            *end = self.lens.project(seen);
        }
        if is_cut {
            _ = cuts.try_push(ends[1]);
        }
        Some(())
    }

    #[inline(never)]
    pub(super) fn fill<P: Pixel>(
        &self,
        face: Face,
        band: &mut Band<P>,
        at: Place,
        brush: &Brush<P>,
    ) {
        let (mut edges, mut cuts) = (Edges::new(), Cuts::new());
        let mut outline = Outline::new(&mut edges, band, at);
        for edge in self.parts.edges(face) {
            if let Some([from, to]) = self.ends(edge, &mut cuts) {
                outline.add(from, to);
            }
        }
        close(&mut cuts, &mut outline);
        outline.fill(brush);
    }
}

/// Joins the points where the near plane has cut a face, in pairs from the top. They lie on one
/// line, and a concave face may leave it and come back.
#[inline(always)]
pub(super) fn close<P: Pixel>(mut cuts: &mut [Place], outline: &mut Outline<P>) {
    let mut start = None;
    while let Some((highest, rest)) = cuts.split_first_mut() {
        for other in rest.iter_mut() {
            if other.y < highest.y {
                core::mem::swap(highest, other);
            }
        }
        match start.take() {
            Some(start) => outline.add(start, *highest),
            None => start = Some(*highest),
        }
        cuts = rest;
    }
}

/// Shaded.
impl Draw for View<'_> {
    fn bounds(&self, at: Point) -> Rect {
        self.area(at).rect()
    }

    fn paint(&self, surface: &mut Surface, at: Point) {
        self.fill_all(surface, at, true, Brush::solid);
    }
}

impl Default for View<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("View").field("points", &self.points).finish_non_exhaustive()
    }
}
