//! The lists in a solid's shading, which are read in place from far memory.

use blit13_formats::REACH;
use blit13_formats::mesh::words::{self, SHADING_ALIGNMENT};

use super::parts::{Face, Items, Parts};
use crate::sys::Segment;

const SHADING: u32 = size_of::<words::Shading>() as u32;
const TRIANGLE: u32 = size_of::<words::Triangle>() as u32;
const CORNER: u32 = size_of::<words::Corner>() as u32;

/// A vertex, and then a normal or a texture point.
pub(super) type Corner = [i32; 4];

/// Where each list is.
pub(super) struct Shadings<'a> {
    segment: Segment<'a>,
    faces: Items<SHADING>,
    triangles: Items<TRIANGLE>,
    corners: Items<CORNER>,
}

/// How one face is filled.
pub(super) struct Shading {
    pub style: i16,
    pub textures: i16,
    pub triangles: Items<TRIANGLE>,
}

impl<'a> Shadings<'a> {
    /// Finds the lists, if the solid has them and one segment reaches them.
    pub fn of(parts: &Parts<'a>) -> Option<Self> {
        let words = parts.words?;
        let start = parts.end_of_edges()?.next_multiple_of(SHADING_ALIGNMENT as u32 * 2);
        let size =
            words.size().checked_sub(start).filter(|size| (CORNER..=REACH).contains(size))?;
        let segment = Segment::at(words.far().skip(start));
        let faces = Items::new(2, parts.face_count() as i32);
        let triangles = Items::new(faces.end, segment.one_word(0)[0]);
        let corners = Items::up_to(triangles.end, size)?;
        Some(Self { segment, faces, triangles, corners })
    }

    #[inline]
    pub fn of_face(&self, parts: &Parts, face: Face) -> Option<Shading> {
        let [first, end, style, textures] =
            self.segment.four_words(self.faces.get(parts.number(face))?);
        let triangles = self.triangles.between([first, end]);
        Some(Shading { style: style as i16, textures: textures as i16, triangles })
    }

    /// Takes the next of some triangles.
    #[inline(never)]
    pub fn pop(&self, triangles: &mut Items<TRIANGLE>, corners: &mut [Corner; 3]) -> Option<()> {
        let [a, b, c] = self.segment.three_words(triangles.pop()?);
        corners[0] = self.segment.four_words(self.corners.get(a as u32)?);
        corners[1] = self.segment.four_words(self.corners.get(b as u32)?);
        corners[2] = self.segment.four_words(self.corners.get(c as u32)?);
        Some(())
    }
}
