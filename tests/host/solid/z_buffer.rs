//! A renderer that shares nothing with the library: floats, a ray for each pixel, and no tree.

use std::f64::consts::TAU;

use blit13::prelude::*;

use super::{SCREEN, picture};
use crate::picture::{Picture, points};

pub type Float3 = [f64; 3];

/// A position, and a yaw, a pitch and a roll.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pose(pub Vector, pub [Angle; 3]);

/// An object's pose, and a camera's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shot {
    pub object: Pose,
    pub eye: Pose,
    /// Its position and rotation are the eye's.
    pub lens: Camera,
}

/// A face in the eye's space.
pub struct Facet {
    normal: Float3,
    edges: Vec<[Float3; 2]>,
}

pub fn floats(vector: Vector) -> Float3 {
    vector.to_bits().map(|bits| f64::from(bits) / 65536.0)
}

pub fn dot(a: Float3, b: Float3) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// Its length is twice the area of an outline.
pub fn normal_of(corners: &[Float3]) -> Float3 {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    [(1, 2), (2, 0), (0, 1)]
        .map(|(u, v)| edges.clone().map(|(a, b)| a[u] * b[v] - a[v] * b[u]).sum())
}

impl Pose {
    pub fn random(random: &mut Random, position: Vector) -> Self {
        Self(position, [(); 3].map(|()| Angle(random.bits() as u16)))
    }

    pub fn rotation(self) -> Rotation {
        Rotation::new(self.1[0], self.1[1], self.1[2])
    }

    /// Turns about an axis, by that axis's angle or by minus it.
    fn turn(self, point: &mut Float3, axis: usize, sign: f64) {
        let (sine, cosine) =
            (sign * TAU * f64::from(self.1[[1, 0, 2][axis]].0) / 65536.0).sin_cos();
        let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
        (point[u], point[v]) =
            (point[u] * cosine - point[v] * sine, point[u] * sine + point[v] * cosine);
    }
}

impl Shot {
    /// An object that is turned at random, some way in front of the camera.
    pub fn tumbled(seed: u32, distance: i16) -> Self {
        let object = Pose::random(&mut Random::new(seed), Vector::new(0, 0, -distance));
        Self { object, ..Self::default() }
    }

    pub fn object<'a>(&self, solid: &'a Solid) -> Object<'a> {
        Object { solid, position: self.object.0, rotation: self.object.rotation() }
    }

    pub fn camera(&self) -> Camera {
        Camera { position: self.eye.0, rotation: self.eye.rotation(), ..self.lens }
    }

    pub fn draw(&self, solid: &Solid) -> Picture<Index> {
        picture(|surface| surface.solid(&self.object(solid), &self.camera()))
    }

    /// From the object's space to the eye's.
    pub fn see(&self, mut point: Float3) -> Float3 {
        [2, 0, 1].into_iter().for_each(|axis| self.object.turn(&mut point, axis, 1.0));
        point = [0, 1, 2].map(|i| point[i] + floats(self.object.0)[i] - floats(self.eye.0)[i]);
        [1, 0, 2].into_iter().for_each(|axis| self.eye.turn(&mut point, axis, -1.0));
        point
    }

    /// The point of the object's space where a pixel's ray meets a facet's plane.
    pub fn hit(&self, facet: &Facet, at: Point) -> Float3 {
        let ray = self.ray(at);
        let mut point =
            ray.map(|part| part * dot(facet.normal, facet.edges[0][0]) / dot(facet.normal, ray));
        [2, 0, 1].into_iter().for_each(|axis| self.eye.turn(&mut point, axis, 1.0));
        point = [0, 1, 2].map(|i| point[i] - floats(self.object.0)[i] + floats(self.eye.0)[i]);
        [1, 0, 2].into_iter().for_each(|axis| self.object.turn(&mut point, axis, -1.0));
        point
    }

    fn zoom(&self) -> [f64; 2] {
        let across = f64::from(self.lens.focal_length);
        [across, -across * f64::from(self.lens.pixel_aspect.to_bits()) / 65536.0]
    }

    fn near(&self) -> f64 {
        f64::from(self.lens.near.to_bits()) / 65536.0
    }

    pub fn project(&self, [x, y, z]: Float3) -> [f64; 2] {
        let ([across, down], centre) = (self.zoom(), self.lens.centre);
        [f64::from(centre.x) + across * x / -z, f64::from(centre.y) + down * y / -z]
    }

    /// The point at a depth of 1 that is seen at a pixel's centre.
    fn ray(&self, at: Point) -> Float3 {
        let ([across, down], Point { x, y }) = (self.zoom(), at - self.lens.centre);
        [(f64::from(x) + 0.5) / across, (f64::from(y) + 0.5) / down, -1.0]
    }

    /// From corners in the object's space.
    pub fn facet(&self, corners: &[Float3]) -> Facet {
        let corners = Vec::from_iter(corners.iter().map(|&corner| self.see(corner)));
        let edges = (0..corners.len()).map(|at| [corners[at], corners[(at + 1) % corners.len()]]);
        Facet { normal: normal_of(&corners), edges: edges.collect() }
    }

    pub fn facets(&self, mesh: &Mesh) -> Vec<Facet> {
        let ring = |ring: &[u16]| {
            self.facet(&Vec::from_iter(
                ring.iter().map(|&at| floats(mesh.vertices()[usize::from(at)])),
            ))
        };
        let facet = |face: &Face| {
            let mut facet = ring(face.outline());
            facet.edges.extend(face.holes().iter().flat_map(|hole| ring(hole).edges));
            facet
        };
        mesh.faces().iter().map(facet).collect()
    }

    /// For each pixel, the number from 1 of the nearest face that shows its front, or else its back.
    pub fn render(&self, facets: &[Facet], wants_fronts: bool) -> Picture<Index> {
        let mut nearest = vec![(f64::MAX, Index(0)); SCREEN.area() as usize];
        for (facet, number) in facets.iter().zip(1..=255) {
            let offset = dot(facet.normal, facet.edges[0][0]);
            let area = self.area(facet);
            for at in points(area.size()).map(|at| at + area.corner()) {
                let ray = self.ray(at);
                let depth = offset / dot(facet.normal, ray);
                let pixel = &mut nearest[at.y as usize * 320 + at.x as usize];
                if (offset < 0.0) == wants_fronts
                    && (self.near()..pixel.0).contains(&depth)
                    && facet.holds(ray.map(|part| part * depth))
                {
                    *pixel = (depth, Index(number));
                }
            }
        }
        Picture { size: SCREEN, pixels: nearest.into_iter().map(|(_, number)| number).collect() }
    }

    /// The pixels that a facet might cover.
    fn area(&self, facet: &Facet) -> Rect {
        let screen = Rect::at(Point::ZERO, SCREEN);
        if facet.edges.iter().any(|[from, _]| -from[2] < self.near()) {
            return screen;
        }
        let corners = facet.edges.iter().map(|[from, _]| self.project(*from));
        let least = |axis: usize| corners.clone().map(|at| (at[axis] - 1.0) as i16).min().unwrap();
        let most = |axis: usize| corners.clone().map(|at| (at[axis] + 1.0) as i16).max().unwrap();
        Rect::new(least(0), least(1), most(0), most(1)).intersection(screen)
    }

    /// The distance from a pixel's centre to the nearest edge of a facet, in pixels.
    pub fn distance_to_edge(&self, facet: &Facet, at: Point) -> f64 {
        let (x, y, near) = (f64::from(at.x) + 0.5, f64::from(at.y) + 0.5, -self.near());
        let end = |a: Float3, b: Float3| {
            let part = if a[2] > near { (near - a[2]) / (b[2] - a[2]) } else { 0.0 };
            self.project([0, 1, 2].map(|axis| a[axis] + (b[axis] - a[axis]) * part))
        };
        let distance = |&[a, b]: &[Float3; 2]| {
            let ([x0, y0], [x1, y1]) = (end(a, b), end(b, a));
            let (dx, dy) = (x1 - x0, y1 - y0);
            let part = (((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
            (x0 + dx * part - x).hypot(y0 + dy * part - y)
        };
        let edges = facet.edges.iter().filter(|[a, b]| a[2].min(b[2]) <= near);
        edges.map(distance).fold(f64::MAX, f64::min)
    }

    /// Whether a pixel's centre is within a pixel of the line where the planes of two facets meet.
    /// `None` is the near plane.
    pub fn is_at_crossing(&self, pair: [Option<&Facet>; 2], at: Point) -> bool {
        // One over a plane's depth is linear on the screen.
        let [a, b] = pair.map(|facet| match facet {
            Some(Facet { normal, edges }) => normal.map(|part| part / dot(*normal, edges[0][0])),
            None => [0.0, 0.0, -1.0 / self.near()],
        });
        let (gap, [across, down]) = ([0, 1, 2].map(|axis| a[axis] - b[axis]), self.zoom());
        dot(gap, self.ray(at)).abs() < (gap[0] / across).hypot(gap[1] / down)
    }

    /// The pixels where two pictures of face numbers differ, more than a pixel from the edges of
    /// both faces in question.
    pub fn errors(&self, facets: &[Facet], pictures: [&Picture<Index>; 2]) -> Vec<Point> {
        let is_at_edge = |number: &Index, at| {
            number.0 > 0 && self.distance_to_edge(&facets[usize::from(number.0) - 1], at) <= 1.0
        };
        let pairs = points(SCREEN).zip(pictures[0].pixels.iter().zip(&pictures[1].pixels));
        let wrong =
            pairs.filter(|&(at, (a, b))| a != b && !is_at_edge(a, at) && !is_at_edge(b, at));
        wrong.map(|(at, _)| at).collect()
    }
}

impl Facet {
    /// Whether a point in its plane is inside it.
    fn holds(&self, point: Float3) -> bool {
        let size = |axis: &usize| self.normal[*axis].abs();
        let flat = (0..3).max_by(|a, b| size(a).total_cmp(&size(b))).unwrap();
        let (u, v) = ((flat + 1) % 3, (flat + 2) % 3);
        let is_left = |[a, b]: &&[Float3; 2]| {
            (a[v] > point[v]) != (b[v] > point[v])
                && a[u] + (b[u] - a[u]) * (point[v] - a[v]) / (b[v] - a[v]) < point[u]
        };
        self.edges.iter().filter(is_left).count() % 2 == 1
    }

    /// The cosine of its angle to a light.
    pub fn light(&self, towards: Vector) -> f64 {
        dot(self.normal, floats(towards)) / dot(self.normal, self.normal).sqrt()
    }
}

/// A mesh's faces, each painted with its number from 1.
pub fn numbered<'a>(mesh: &Mesh<'a>) -> Vec<Face<'a>> {
    let repaint = |(face, number): (&Face<'a>, u8)| {
        Face::new(face.outline(), Paint::flat(number)).with_holes(face.holes())
    };
    mesh.faces().iter().zip(1..=255).map(repaint).collect()
}

pub fn numbered_solid(mesh: &Mesh) -> Solid {
    Solid::new(&Mesh::new(mesh.vertices(), &numbered(mesh))).unwrap()
}
