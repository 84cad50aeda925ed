//! The smooth and textured styles. Each is linked only into a program that uses it.
//!
//! A triangle that is small, or square to the eye, is filled evenly between its corners on the screen. Any
//! other is filled in perspective.

use blit13_formats::mesh::words::{self, ONE, style};

use super::parts::{Edge, Face};
use super::shading::{Corner, Shading, Shadings};
use super::view::{Cuts, close};
use super::{View, perspective};
use crate::colour::Index;
use crate::draw::shape::polygon::Bounds;
use crate::draw::texture::Texture;
use crate::geometry::{Place, Point, Rect};
use crate::raster::kernels::sweep::{Brush, Edges, FINE, Outline, nearest_corner};
use crate::raster::kernels::{Band, Gradient, Perspective, Texels, Triangle};
use crate::raster::{Draw, Surface};

/// How far an even fill may move a texel, in fine steps. With [`DRIFT`] it comes to under 2 pixels.
const TEXEL_SLACK: u32 = FINE as u32 * 5 / 4;
/// An even fill may stray by this for each pixel of a span, so it must not be used where texels are large.
const DRIFT: u32 = Gradient::ONE / 512;
/// The pixels after which it starts afresh.
const DRIFTING: i32 = 64;
/// How far an even fill may move a shade.
const SHADE_SLACK: u32 = FINE as u32 * 8;
/// The longest side of an even fill in fine steps, and the most that its values may differ by, which keep
/// their product within 32 bits.
const LONGEST_SIDE: u32 = 1 << 13;
const WIDEST_RANGE: u32 = 1 << 18;
/// The bits of fraction in the shades and the texels at an even fill's corners.
const FRACTION: u32 = 8;

/// A view whose smooth faces have Gouraud shading. [`View::smooth`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Smooth<'a> {
    view: &'a View<'a>,
}

/// A view with its textures. [`View::textured`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Textured<'a> {
    view: &'a View<'a>,
    textures: &'a [Texture],
}

impl View<'_> {
    /// Runs the shades across each face that has normals or a smoothing group. The rest are flat.
    pub fn smooth(&self) -> Smooth<'_> {
        Smooth { view: self }
    }

    /// Fills each face that has one of some textures with it, and draws the rest as
    /// [`smooth`](Self::smooth) does.
    pub fn textured<'a>(&'a self, textures: &'a [Texture]) -> Textured<'a> {
        Textured { view: self, textures }
    }

    /// `texture` fills a face that has one, if it can.
    #[inline]
    fn paint_faces(
        &self,
        surface: &mut Surface,
        at: Point,
        texture: impl Fn(&mut Filler, Face, Shading) -> Option<()>,
    ) {
        let (shadings, place) = (Shadings::of(&self.parts), Place::new(at));
        let fill = |band: &mut Band<Index>| {
            for face in self.faces(true) {
                let filled = shadings.as_ref().and_then(|shadings| {
                    let shading = shadings.of_face(&self.parts, face)?;
                    let filler = &mut Filler { view: self, shadings, band, at: place };
                    match shading.style {
                        style::FLAT => None,
                        style::SMOOTH => {
                            filler.smooth(face, shading);
                            Some(())
                        }
                        _ => texture(filler, face, shading),
                    }
                });
                if filled.is_none() {
                    self.fill(face, band, place, &Brush::solid(self.colour(face)));
                }
            }
        };
        if self.reaches(surface, at) {
            surface.trace(|| self.area(at), fill);
        }
    }
}

impl Draw for Smooth<'_> {
    fn bounds(&self, at: Point) -> Rect {
        self.view.bounds(at)
    }

    fn paint(&self, surface: &mut Surface, at: Point) {
        self.view.paint_faces(surface, at, |_, _, _| None);
    }
}

impl Draw for Textured<'_> {
    fn bounds(&self, at: Point) -> Rect {
        self.view.bounds(at)
    }

    fn paint(&self, surface: &mut Surface, at: Point) {
        self.view.paint_faces(surface, at, |filler, face, shading| {
            let number = words::shade(shading.textures, self.view.light_on(face));
            filler.texture(face, shading, &self.textures.get(usize::from(number))?.0);
            Some(())
        });
    }
}

/// The two values at each corner of a triangle.
type Values = [[i32; 2]; 3];

/// What fills the faces of a view on a band.
struct Filler<'a, 'b> {
    view: &'a View<'a>,
    shadings: &'a Shadings<'a>,
    band: &'a mut Band<'b, Index>,
    at: Place,
}

/// A triangle that can be filled evenly.
struct Even {
    places: [Place; 3],
    /// In fine steps.
    width: i32,
}

impl Filler<'_, '_> {
    #[inline(never)]
    fn smooth(&mut self, face: Face, Shading { mut triangles, .. }: Shading) {
        let [darkest, steps] = self.view.parts.paint(face).to_le_bytes().map(i32::from);
        let mut corners = [[0; 4]; 3];
        while self.shadings.pop(&mut triangles, &mut corners).is_some() {
            let mut shades = [0; 3];
            for (shade, &[_, x, y, z]) in shades.iter_mut().zip(&corners) {
                let light = self.view.lens.light_on([x, y, z]) >> ONE.ilog2();
                let step = (light * (steps + 1)) >> (ONE.ilog2() - FRACTION);
                // The margins keep rounding from leaving the ramp.
                *shade = (darkest << FRACTION) + step.min((steps << FRACTION) + 0xC0).max(0x40);
            }
            if self.gouraud_evenly(&corners, shades).is_none() {
                let values = shades.map(|shade| [shade, 0]);
                self.correct(None, &corners, &values, NO_RANGES, &|outline, perspective| {
                    outline.gouraud_in_perspective(perspective);
                });
            }
        }
    }

    #[inline(never)]
    fn gouraud_evenly(
        &mut self,
        corners: &[Corner; 3],
        shades @ [a, b, c]: [i32; 3],
    ) -> Option<()> {
        let (even, mut edges) = (self.even(corners, SHADE_SLACK)?, Edges::new());
        let outline = even.outline(&mut edges, self.band, self.at);
        if ((a ^ b) | (a ^ c)) >> FRACTION == 0 {
            outline.fill(&Brush::solid(Index((a >> FRACTION) as u8)));
        } else if let Some(triangle) = Triangle::new(even.places, FINE as u32) {
            outline.gouraud(&triangle.gradient(shades, Gradient::ONE >> FRACTION));
        }
        Some(())
    }

    #[inline(never)]
    fn texture(&mut self, face: Face, shading: Shading, texels: &Texels) {
        let Shading { mut triangles, style, .. } = shading;
        let fill =
            |outline: Outline<Index>, it: &Perspective| outline.texture_in_perspective(texels, it);
        let (mut corners, mut may_be_whole) = ([[0; 4]; 3], style == style::MAPPED);
        while self.shadings.pop(&mut triangles, &mut corners).is_some() {
            let points = texture_points(&corners);
            if self.texture_evenly(&corners, &points, texels).is_some() {
                may_be_whole = false;
                continue;
            }
            let (mut ranges, mut others) = (NO_RANGES, [[0; 4]; 3]);
            while may_be_whole && self.shadings.pop(&mut triangles, &mut others).is_some() {
                widen(&mut ranges, &texture_points(&others));
            }
            self.correct(may_be_whole.then_some(face), &corners, &points, ranges, &fill);
        }
    }

    #[inline(never)]
    fn texture_evenly(
        &mut self,
        corners: &[Corner; 3],
        points: &Values,
        texels: &Texels,
    ) -> Option<()> {
        let (even, size) = (self.even(corners, TEXEL_SLACK)?, texels.size());
        let triangle = Triangle::new(even.places, FINE as u32)?;
        // The drift may move a texel by half a pixel.
        let least_step = 2 * DRIFT * (even.width / FINE).min(DRIFTING) as u32;
        let gradient = |axis: usize, side: u32| {
            let texel =
                |corner: usize| ((points[corner][axis] as u32 * side) >> (16 - FRACTION)) as i32;
            let [a, b, c] = [texel(0), texel(1), texel(2)];
            if a.abs_diff(b) | a.abs_diff(c) >= WIDEST_RANGE {
                return None;
            }
            let gradient = triangle.gradient([a, b, c], Gradient::ONE >> FRACTION);
            let is_steep = |step: u32| (step as i32).unsigned_abs() > least_step;
            (is_steep(gradient.across) || is_steep(gradient.down)).then_some(gradient)
        };
        let gradients = [gradient(0, size.width)?, gradient(1, size.height)?];
        even.outline(&mut Edges::new(), self.band, self.at).texture(texels, &gradients);
        Some(())
    }

    /// A triangle's places, if an even fill would move nothing by more than some fine steps.
    ///
    /// Each side has its length times its change of depth. No point moves by more than a third of the
    /// greatest of those, over the least depth.
    #[inline(never)]
    fn even(&self, corners: &[Corner; 3], slack: u32) -> Option<Even> {
        let (mut places, mut depths) = ([Place { x: 0, y: 0 }; 3], [0; 3]);
        for ((place, depth), corner) in places.iter_mut().zip(&mut depths).zip(corners) {
            (*place, *depth) = self.view.place_and_depth(corner[0] as u32)?;
        }
        let limit = u64::from(depths[0].min(depths[1]).min(depths[2])) * u64::from(3 * slack);
        let (mut last, mut width) = ((places[2], depths[2]), 0);
        for (&place, &depth) in places.iter().zip(&depths) {
            let (x, y) = (place.x.abs_diff(last.0.x), place.y.abs_diff(last.0.y));
            let length = x.max(y) + x.min(y) / 2;
            if length >= LONGEST_SIDE
                || u64::from(length) * u64::from(depth.abs_diff(last.1)) > limit
            {
                return None;
            }
            (last, width) = ((place, depth), width.max(x as i32));
        }
        Some(Even { places, width })
    }

    /// Fills a triangle in perspective, or else all of the face that it is part of.
    #[inline(never)]
    fn correct(
        &mut self,
        whole: Option<Face>,
        corners: &[Corner; 3],
        values: &Values,
        mut ranges: [[i32; 2]; 2],
        fill: &dyn Fn(Outline<Index>, &Perspective),
    ) -> Option<()> {
        let (view, mut edges, mut cuts, mut bounds) =
            (self.view, Edges::new(), Cuts::new(), Bounds::EMPTY);
        let mut outline = Outline::new(&mut edges, self.band, self.at);
        let add: &mut dyn FnMut(Edge) = &mut |edge| {
            if let Some([from, to]) = view.ends(edge, &mut cuts) {
                bounds.include(nearest_corner(from));
                bounds.include(nearest_corner(to));
                outline.add(from, to);
            }
        };
        let [a, b, c] = [corners[0][0], corners[1][0], corners[2][0]];
        match whole {
            Some(face) => view.parts.edges(face).for_each(add),
            None => [[a, b], [b, c], [c, a]].into_iter().for_each(add),
        }
        close(&mut cuts, &mut outline);
        let area = outline.window().clip(&bounds.area(Place { x: 0, y: 0 }))?;
        let mut points = [[0; 3]; 3];
        for (point, corner) in points.iter_mut().zip(corners) {
            view.see(view.parts.vertex(corner[0] as u32)?, point);
        }
        widen(&mut ranges, values);
        fill(outline, &perspective::through(&view.lens, &points, values, ranges, &area));
        Some(())
    }
}

impl Even {
    #[inline(always)]
    fn outline<'a, 'b>(
        &self,
        edges: &'a mut Edges,
        band: &'a mut Band<'b, Index>,
        at: Place,
    ) -> Outline<'a, 'b, Index> {
        let (mut outline, [a, b, c]) = (Outline::new(edges, band, at), self.places);
        outline.add(a, b);
        outline.add(b, c);
        outline.add(c, a);
        outline
    }
}

const NO_RANGES: [[i32; 2]; 2] = [[i32::MAX, 0]; 2];

#[inline(never)]
fn widen(ranges: &mut [[i32; 2]; 2], values: &Values) {
    for values in values {
        for ([least, most], &value) in ranges.iter_mut().zip(values) {
            (*least, *most) = (value.min(*least), value.max(*most));
        }
    }
}

#[inline(never)]
fn texture_points([a, b, c]: &[Corner; 3]) -> Values {
    let point = |&[_, u, v, sides]: &Corner| words::texture_point([u, v, sides]);
    [point(a), point(b), point(c)]
}
