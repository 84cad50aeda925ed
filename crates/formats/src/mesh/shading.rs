//! What a face can have besides its paint: a texture, or normals at its corners.

use alloc::vec::Vec;

use super::fault::Fault;
use super::workshop::Workshop;
use super::{Face, Mesh, Paint, Vector, build};
use crate::fixed::Fixed;

/// The most times that a texture can repeat across a face.
pub const MAX_REPEATS: i16 = 255;

/// A place on a texture, from its top left corner. 1 is a whole side, and beyond that it repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Uv {
    /// Rightwards.
    pub u: Fixed,
    /// Downwards.
    pub v: Fixed,
}

impl Uv {
    /// All of a texture, upright on a face that starts at its top left corner.
    pub const SQUARE: [Self; 4] =
        [Self::new(0, 0), Self::new(0, 1), Self::new(1, 1), Self::new(1, 0)];

    /// A place in whole sides.
    pub const fn new(u: i16, v: i16) -> Self {
        Self { u: Fixed::new(u), v: Fixed::new(v) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Style<'a> {
    /// The number of a smoothing group.
    Group(u16),
    Normals(&'a [Vector]),
    /// The light picks from a run of textures as it does from a run of the palette.
    Texture(Paint, &'a [Uv]),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Shading<'a> {
    pub style: Style<'a>,
    /// Named only here, so that a program whose meshes are all flat does not link it.
    pub append: fn(&Workshop, &mut Vec<i16>) -> Result<(), Fault>,
}

impl<'a> Style<'a> {
    const fn shading(self) -> Option<Shading<'a>> {
        Some(Shading { style: self, append: build::append_shading })
    }
}

impl<'a> Mesh<'a> {
    /// The same mesh with smoothing group 0 for each face that has no group, normals or texture.
    #[must_use]
    pub const fn smooth(self) -> Self {
        Self { shading: Style::Group(0).shading(), ..self }
    }

    pub(super) const fn shading_of(&self, face: &Face<'a>) -> Option<Shading<'a>> {
        if face.shading.is_some() { face.shading } else { self.shading }
    }
}

impl<'a> Face<'a> {
    /// The same face in a smoothing group. The normal at each of its corners is the mean for the
    /// group's faces that have that vertex.
    #[must_use]
    pub const fn smooth(self, group: u16) -> Self {
        Self { shading: Style::Group(group).shading(), ..self }
    }

    /// The same face, smooth, with a normal of any length for each corner: those of its outline,
    /// and then those of each hole.
    #[must_use]
    pub const fn with_normals(self, normals: &'a [Vector]) -> Self {
        Self { shading: Style::Normals(normals).shading(), ..self }
    }

    /// The same face with a texture, by its place among those that the solid is drawn with. Each
    /// corner has a point: those of its outline, and then those of each hole.
    #[must_use]
    pub const fn with_texture(self, texture: u8, points: &'a [Uv]) -> Self {
        self.with_lit_texture(texture, 1, points)
    }

    /// The same with some textures in a row: the first for when the light misses the face, and the
    /// last for when it faces the light.
    #[must_use]
    pub const fn with_lit_texture(self, darkest: u8, levels: u8, points: &'a [Uv]) -> Self {
        Self { shading: Style::Texture(Paint::ramp(darkest, levels), points).shading(), ..self }
    }
}
