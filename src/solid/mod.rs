//! Filled 3D solids that put their own faces in order.
//!
//! A [`Mesh`] lists vertices and faces. Building it makes a [`Solid`]: with
//! [`solid!`](crate::solid!) while compiling, or with [`Solid::new`] while running. An [`Object`]
//! puts a solid somewhere, and a [`Camera`] looks at it.
//!
//! ```
//! use blit13::math::Angle;
//! use blit13::prelude::*;
//! use blit13::solid::{Camera, Face, Mesh, Object, Paint, Rotation, Solid, Vector};
//!
//! const GREY: Paint = Paint::ramp(18, 14);
//! static PYRAMID: Solid = blit13::solid!(Mesh::new(
//!     &[Vector::new(0, 9, 0), Vector::new(-9, -6, 5), Vector::new(9, -6, 5), Vector::new(0, -6, -9)],
//!     &[
//!         Face::new(&[0, 1, 2], GREY),
//!         Face::new(&[0, 2, 3], GREY),
//!         Face::new(&[0, 3, 1], GREY),
//!         Face::new(&[1, 3, 2], GREY),
//!     ],
//! ));
//!
//! let rotation = Rotation::new(Angle::degrees(20), Angle(0), Angle(0));
//! let object = Object { solid: &PYRAMID, position: Vector::new(0, 0, -40), rotation };
//! let mut picture = Bitmap::new(Size::new(320, 200))?;
//! picture.surface().solid(&object, &Camera::MODE_13H);
//! assert_ne!(picture.surface().pixel(Point::new(160, 100)), Some(Index(0)));
//! # Ok::<(), Error>(())
//! ```

mod camera;
mod lens;
mod order;
mod rotation;
mod styles;
mod view;

use alloc::borrow::Cow;
use alloc::vec::Vec;

#[doc(hidden)]
pub use blit13_formats::mesh::Baked;
use blit13_formats::mesh::words::{self, Parts};
use blit13_formats::mesh::{self, Fault, Problem};
pub use blit13_formats::mesh::{
    Face, MAX_COORDINATE, MAX_FACE_EDGES, MAX_FACES, MAX_VERTICES, Mesh, Paint, Vector,
};
pub use camera::Camera;
pub use rotation::Rotation;
pub use styles::{Glenz, HiColour, Wireframe};
pub use view::View;

use crate::error::{Error, ErrorKind};
use crate::surface::Surface;

/// A mesh that has been checked, and sorted into a BSP tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solid {
    shift: u32,
    vertices: Cow<'static, [words::Vertex]>,
    nodes: Cow<'static, [words::Node]>,
    faces: Cow<'static, [words::Face]>,
    edges: Cow<'static, [words::Edge]>,
}

/// A solid somewhere in the world.
#[derive(Clone, Copy, Debug)]
pub struct Object<'a> {
    /// Its shape and paint.
    pub solid: &'a Solid,
    /// Where its origin is.
    pub position: Vector,
    /// How it is turned about its origin.
    pub rotation: Rotation,
}

/// Builds a [`Solid`] from a constant [`Mesh`] while compiling, so that the program holds only the
/// result. A bad mesh stops the build with an error that names the face.
///
/// ```compile_fail,E0080
/// use blit13::solid::{Face, Mesh, Paint, Solid, Vector};
///
/// static BAD: Solid = blit13::solid!(Mesh::new(&[Vector::ZERO], &[Face::new(&[0, 0, 1], Paint::flat(1))]));
/// ```
#[macro_export]
macro_rules! solid {
    ($mesh:expr $(,)?) => {{
        #[allow(long_running_const_eval)]
        const BAKED_MESH: &$crate::solid::Baked = &$crate::solid::Baked::new(&$mesh);
        const BAKED_WORDS: &[i16; BAKED_MESH.length] = &BAKED_MESH.words();
        $crate::solid::Solid::from_words(BAKED_WORDS)
    }};
}

impl Solid {
    /// Builds a solid on the heap.
    ///
    /// # Errors
    /// If a face is bad, naming it; if the mesh passes a limit; or if the heap is too small.
    pub fn new(mesh: &Mesh) -> Result<Self, Error> {
        Self::build(mesh).map_err(|Fault { problem, face }| {
            let is_memory = problem == Problem::OutOfMemory;
            let kind = if is_memory { ErrorKind::OutOfMemory } else { ErrorKind::BadInput };
            Error::with_pair(kind, problem.template(), face, 0)
        })
    }

    fn build(mesh: &Mesh) -> Result<Self, Fault> {
        let words = mesh::build(mesh)?;
        let Parts { shift, vertices, nodes, faces, edges } = Parts::of(&words);
        let full = Fault { problem: Problem::OutOfMemory, face: mesh.faces().len() as u16 };
        Ok(Self {
            shift,
            vertices: owned(vertices).ok_or(full)?,
            nodes: owned(nodes).ok_or(full)?,
            faces: owned(faces).ok_or(full)?,
            edges: owned(edges).ok_or(full)?,
        })
    }

    /// A solid from what the builder wrote. Drawing any other words is still memory-safe.
    #[doc(hidden)]
    pub const fn from_words(words: &'static [i16]) -> Self {
        let Parts { shift, vertices, nodes, faces, edges } = Parts::of(words);
        Self {
            shift,
            vertices: Cow::Borrowed(vertices),
            nodes: Cow::Borrowed(nodes),
            faces: Cow::Borrowed(faces),
            edges: Cow::Borrowed(edges),
        }
    }

    /// How many faces it has, counting each piece of one that the tree has cut.
    pub fn face_count(&self) -> usize {
        self.faces.len()
    }
}

/// A copy on the heap, if there is room.
fn owned<T: Copy>(items: &[T]) -> Option<Cow<'static, [T]>> {
    let mut copy = Vec::new();
    copy.try_reserve_exact(items.len()).ok()?;
    copy.extend_from_slice(items);
    Some(Cow::Owned(copy))
}

impl Surface<'_> {
    /// Draws an object, shaded. A [`View`] has other styles, and gives its bounds.
    #[inline(never)]
    pub fn solid(&mut self, object: &Object, camera: &Camera) {
        self.draw(View::new().look(object, camera), camera.centre);
    }

    /// Sorts objects as [`Camera::sort`] does, and draws each.
    pub fn solids(&mut self, objects: &mut [Object], camera: &Camera) {
        camera.sort(objects);
        objects.iter().for_each(|object| self.solid(object, camera));
    }
}
