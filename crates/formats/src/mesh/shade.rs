//! Writing the shading of a built solid. It comes after the cuts, so the tree is that of the flat
//! solid, and each piece takes its values from the face that it was cut from.

use super::corners::{Patch, Value};
use super::fault::{Fault, Problem};
use super::shading::{MAX_REPEATS, Style};
use super::triangles::Figure;
use super::words::{self, Corner, ONE, Plane, SHADING_ALIGNMENT, style};
use super::workshop::{Piece, Workshop, put};
use super::{Face, MAX_FACE_EDGES};
use crate::REACH;

/// One segment must reach all of the shading.
pub const MOST_WORDS: usize = REACH as usize / 2;
/// A face whose normals are all this near its own, about a degree, is flat.
const LEAST_TILT: i32 = ONE / 64;

const SHADING: usize = size_of::<words::Shading>() / 2;
const TRIANGLE: usize = size_of::<words::Triangle>() / 2;
const CORNER: usize = size_of::<Corner>() / 2;

/// The words of the shading. The corners are gathered after the room for the triangles.
struct Section<'a> {
    words: &'a mut [i16],
    at_shading: usize,
    at_triangle: usize,
    triangles: i16,
    corners_start: usize,
    corners: usize,
}

impl Section<'_> {
    /// The number of a corner. Faces that agree at a vertex share one.
    #[inline(never)]
    const fn corner(&mut self, corner: Corner) -> i16 {
        let mut at = self.corners_start;
        each!(known in 0..self.corners => {
            let words = &self.words;
            if words[at] == corner[0]
                && words[at + 1] == corner[1]
                && words[at + 2] == corner[2]
                && words[at + 3] == corner[3]
            {
                return known as i16;
            }
            at += CORNER;
        });
        put(self.words, &mut at, &corner);
        self.corners += 1;
        self.corners as i16 - 1
    }

    /// Moves the corners up to the triangles, and returns the length.
    const fn close(mut self) -> usize {
        self.words[0] = self.triangles;
        each!(word in 0..self.corners * CORNER => {
            let word = self.words[self.corners_start + word];
            put(self.words, &mut self.at_triangle, &[word]);
        });
        self.at_triangle
    }
}

impl Face<'_> {
    const fn check_shading(&self, style: Style) -> Option<Problem> {
        let mut corners = 0;
        each!(ring in 0..self.holes.len() + 1 => { corners += self.ring(ring).len() });
        match style {
            Style::Normals(normals) if normals.len() != corners => Some(Problem::WrongCount),
            Style::Texture(_, points) if points.len() != corners => Some(Problem::WrongCount),
            Style::Texture(_, points) => {
                each!(pair in 0..corners * corners => {
                    let (a, b) = (points[pair / corners], points[pair % corners]);
                    let (u, v) = (a.u.to_bits(), a.v.to_bits());
                    if (u.abs_diff(b.u.to_bits()) > (MAX_REPEATS as u32) << 16)
                        || (v.abs_diff(b.v.to_bits()) > (MAX_REPEATS as u32) << 16)
                    {
                        return Some(Problem::TooManyRepeats);
                    }
                });
                None
            }
            _ => None,
        }
    }
}

impl Workshop<'_> {
    /// Checks each face's shading. Returns where the corners can start, and the most words needed.
    pub(super) const fn shading_room(&self) -> Result<[usize; 2], Fault> {
        each!(number in 0..self.mesh.faces.len() => {
            let face = &self.mesh.faces[number];
            if let Some(shading) = self.mesh.shading_of(face)
                && let Some(problem) = face.check_shading(shading.style)
            {
                return Err(problem.at(number));
            }
        });
        let (mut start, mut corners) = (1 + self.pieces.count * SHADING, 0);
        each!(piece in 0..self.pieces.count => {
            let piece = &self.pieces.items[piece].item;
            if self.mesh.shading_of(&self.mesh.faces[piece.face as usize]).is_some() {
                let mut figure = Figure::new(piece.plane);
                self.divide_piece(piece, &mut figure);
                start += figure.triangle_count * TRIANGLE;
                corners += figure.corner_count;
            }
        });
        match start + corners * CORNER {
            most @ ..=MOST_WORDS => Ok([start, most]),
            _ => Err(Problem::TooComplex.at(self.mesh.faces.len())),
        }
    }

    /// Adds the shading after the first `length` words, if any face needs it. Returns the new length.
    pub(super) const fn write_shading(&self, out: &mut [i16], length: usize, room: usize) -> usize {
        let start = length.next_multiple_of(SHADING_ALIGNMENT);
        let mut section = Section {
            words: out.split_at_mut(start).1,
            at_shading: 1,
            at_triangle: 1 + self.pieces.count * SHADING,
            triangles: 0,
            corners_start: room,
            corners: 0,
        };
        each!(node in 0..self.nodes.count => {
            along!(piece in self.pieces, self.nodes.items[node].pieces => {
                let first = section.triangles;
                let [style, textures] = self.shade(&self.pieces.items[piece].item, &mut section);
                let shading = [first, section.triangles, style, textures];
                put(section.words, &mut section.at_shading, &shading);
            });
        });
        if section.triangles == 0 { length } else { start + section.close() }
    }

    /// Returns the vertex at each corner.
    #[inline(never)]
    const fn divide_piece(&self, piece: &Piece, figure: &mut Figure) -> [u16; MAX_FACE_EDGES] {
        let mut vertices = [0; _];
        along!(edge in self.edges, piece.edges => {
            let edge = self.edges.items[edge].item;
            let from = figure.corner_at(self.vertex(edge.from));
            let to = figure.corner_at(self.vertex(edge.end()));
            (vertices[from as usize], vertices[to as usize]) = (edge.from, edge.end());
            figure.toggle(from, to);
        });
        figure.divide();
        vertices
    }

    /// Adds a piece's triangles. Returns its style and its textures.
    #[inline(never)]
    const fn shade(&self, piece: &Piece, section: &mut Section) -> [i16; 2] {
        let face = &self.mesh.faces[piece.face as usize];
        let Some(shading) = self.mesh.shading_of(face) else { return [style::FLAT, 0] };
        let (mut whole, mut part) = (Patch::new(piece.plane), Patch::new(piece.plane));
        self.trace(face, shading.style, piece.plane, &mut whole);
        let is_texture = matches!(shading.style, Style::Texture(..));
        if !is_texture && (face.paint.steps == 0 || is_flat(&whole, piece.plane)) {
            return [style::FLAT, 0];
        }
        whole.figure.divide();
        let (vertices, mut numbers) =
            (self.divide_piece(piece, &mut part.figure), [0; MAX_FACE_EDGES]);
        let least = [whole.range(0)[0], whole.range(1)[0]];
        each!(corner in 0..part.figure.corner_count => {
            let value @ [x, y, z] = whole.value_at(part.figure.corners[corner]);
            let [a, b, c] =
                if is_texture { texture_words(value, least) } else { [x as i16, y as i16, z as i16] };
            part.values[corner] = value;
            numbers[corner] = section.corner([vertices[corner] as i16, a, b, c]);
        });
        each!(triangle in 0..part.figure.triangle_count => {
            let [a, b, c] = part.figure.triangles[triangle];
            let corners = [numbers[a as usize], numbers[b as usize], numbers[c as usize]];
            put(section.words, &mut section.at_triangle, &corners);
            section.triangles += 1;
        });
        match shading.style {
            Style::Texture(textures, _) => {
                let style = if part.is_one_mapping() { style::MAPPED } else { style::TEXTURED };
                [style, words::paint_word(textures)]
            }
            _ => [style::SMOOTH, 0],
        }
    }
}

const fn is_flat(patch: &Patch, plane: Plane) -> bool {
    each!(axis in 0..3 => {
        let [least, most] = patch.range(axis);
        if least < plane[axis] as i32 - LEAST_TILT || most > plane[axis] as i32 + LEAST_TILT {
            return false;
        }
    });
    true
}

/// Whole sides count from the face's least, since a texture repeats.
const fn texture_words([u, v, _]: Value, least: [i32; 2]) -> [i16; 3] {
    let sides = [((u >> 16) - (least[0] >> 16)) as u8, ((v >> 16) - (least[1] >> 16)) as u8];
    [u as i16, v as i16, i16::from_le_bytes(sides)]
}
