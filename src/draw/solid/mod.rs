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
mod fills;
mod lens;
mod order;
mod parts;
mod perspective;
mod projected;
mod radius;
mod rotation;
mod shading;
mod styles;
mod view;

use core::fmt;

use blit13_formats::Bytes;
use blit13_formats::mesh::{self, Fault, Problem};
pub use blit13_formats::mesh::{
    Face, MAX_COORDINATE, MAX_FACE_EDGES, MAX_FACES, MAX_REPEATS, MAX_VERTICES, Mesh, Paint, Uv,
    Vector,
};
pub use camera::Camera;
pub use fills::{Smooth, Textured};
use parts::Parts;
pub use projected::Projected;
use radius::Radius;
pub use rotation::Rotation;
pub use styles::{Glenz, HiColour, Wireframe};
pub use view::View;

use crate::error::{Error, ErrorKind};
use crate::raster::Surface;
use crate::sys::{Block, Embedded, Far, ReadOnly};

/// A mesh that has been checked, and sorted into a BSP tree. It is in far memory.
pub struct Solid {
    words: ReadOnly,
    /// No vertex is further from its origin.
    radius: Radius,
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
        const BAKED_MESH: &$crate::Baked = &$crate::Baked::new(&$mesh);
        $crate::far_solid!(BAKED_MESH)
    }};
}

impl Solid {
    /// Builds a solid, with the near heap to work in.
    ///
    /// # Errors
    /// If a face is bad, naming it; if the mesh passes a limit; or if memory runs out.
    pub fn new(mesh: &Mesh) -> Result<Self, Error> {
        let words = mesh::build(mesh).map_err(|Fault { problem, face }| {
            let is_memory = problem == Problem::OutOfMemory;
            let kind = if is_memory { ErrorKind::OutOfMemory } else { ErrorKind::BadInput };
            Error::with_pair(kind, problem.template(), face, 0)
        })?;
        let bytes: &[u8] = bytemuck::cast_slice(&words);
        let mut block = Block::uncleared(bytes.len() as u32)?;
        block.write(0, Far::near(bytes), bytes.len() as u32);
        Ok(Self::owning(block))
    }

    fn owning(words: Block) -> Self {
        let words = ReadOnly::owning(words);
        Self { radius: Radius::of(&Parts::of(&words).unwrap_or(Parts::NONE)), words }
    }

    #[doc(hidden)]
    pub const fn embedded(words: Embedded) -> Self {
        Self { words: words.read_only(), radius: Radius::embedded(&words) }
    }

    /// A solid from stored words, unless drawing them could overflow or never end.
    pub(crate) fn from_stored(words: Block) -> Option<Self> {
        let solid = Self::owning(words);
        solid.parts()?.are_sound().then_some(solid)
    }

    /// How many faces it has, counting each piece of one that the tree has cut.
    pub fn face_count(&self) -> usize {
        self.parts().map_or(0, |parts| parts.face_count() as usize)
    }

    fn parts(&self) -> Option<Parts<'_>> {
        Parts::of(&self.words)
    }
}

/// One that is built in shares its memory. Any other panics if there is no room for a copy.
impl Clone for Solid {
    fn clone(&self) -> Self {
        let words = self.words.try_clone().unwrap_or_else(|error| panic!("{error}"));
        Self { words, radius: self.radius }
    }
}

impl PartialEq for Solid {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs, size) = (self.words.far(), other.words.far(), self.words.size());
        size == other.words.size() && (0..size).all(|at| ours.byte(at) == theirs.byte(at))
    }
}

impl Eq for Solid {}

impl fmt::Debug for Solid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Solid").field("faces", &self.face_count()).finish_non_exhaustive()
    }
}

impl Surface<'_> {
    /// Draws an object, shaded. A [`View`] has other styles, and gives its bounds.
    #[inline(never)]
    pub fn solid(&mut self, object: &Object, camera: &Camera) {
        if camera.may_show(object, self.clip()) {
            self.draw(View::new().look(object, camera), camera.centre);
        }
    }

    /// Sorts objects as [`Camera::sort`] does, and draws each.
    pub fn solids(&mut self, objects: &mut [Object], camera: &Camera) {
        camera.sort(objects);
        objects.iter().for_each(|object| self.solid(object, camera));
    }
}
