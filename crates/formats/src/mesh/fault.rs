//! Why a mesh cannot be built.

use core::fmt;

/// What is wrong with a mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// A face names a vertex that does not exist.
    BadIndex,
    /// An outline or a hole has under three vertices.
    TooFewVertices,
    /// A face has more than [`MAX_FACE_EDGES`](super::MAX_FACE_EDGES).
    TooManyEdges,
    /// A coordinate is past [`MAX_COORDINATE`](super::MAX_COORDINATE).
    TooFar,
    /// A face has more or fewer normals or texture points than corners.
    WrongCount,
    /// A texture repeats across a face more than [`MAX_REPEATS`](super::MAX_REPEATS) times.
    TooManyRepeats,
    /// The solid would pass a limit on its size.
    TooComplex,
    /// The heap cannot hold the work.
    OutOfMemory,
}

/// A problem, and where it showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What is wrong.
    pub problem: Problem,
    /// The face's place in the mesh, from 0. Where the whole mesh is at fault, its count of faces.
    pub face: u16,
}

impl Problem {
    /// The message, in which `#` stands for the fault's face.
    pub const fn template(self) -> &'static str {
        match self {
            Self::BadIndex => "Face # of a mesh names a vertex past the last. Indices start at 0.",
            Self::TooFewVertices => {
                "Face # of a mesh has an outline or a hole of under 3 vertices. Remove it."
            }
            Self::TooManyEdges => "Face # of a mesh has over 64 edges, with its cuts. Divide it.",
            Self::TooFar => "Face # of a mesh has a coordinate beyond 8191. Scale the mesh down.",
            Self::WrongCount => {
                "Face # of a mesh needs a normal or a texture point for each corner, holes included."
            }
            Self::TooManyRepeats => {
                "Face # of a mesh repeats its texture over 255 times. Divide it."
            }
            Self::TooComplex => {
                "A mesh of # faces passes 1024 vertices, 1024 faces or 4096 edges, with its cuts. \
                 Simplify it."
            }
            Self::OutOfMemory => {
                "The heap is too small to build a mesh of # faces. Build it ahead with solid!."
            }
        }
    }

    pub(super) const fn at(self, face: usize) -> Fault {
        Fault { problem: self, face: if face > 0xFFFF { 0xFFFF } else { face as u16 } }
    }
}

impl Fault {
    /// Writes the message without `core`'s formatting, which a constant cannot use.
    pub(super) const fn message(self, buffer: &mut [u8; 128]) -> &str {
        let (template, mut length) = (self.problem.template().as_bytes(), 0);
        each!(index in 0..template.len() => {
            let is_number = template[index] == b'#';
            let digits = if is_number && self.face > 0 { self.face.ilog10() + 1 } else { 1 };
            each!(place in 0..digits => {
                let digit = self.face / 10u16.pow(digits - 1 - place) % 10;
                buffer[length] = if is_number { b'0' + digit as u8 } else { template[index] };
                length += 1;
            });
        });
        match str::from_utf8(buffer.split_at(length).0) {
            Ok(message) => message,
            Err(_) => self.problem.template(),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.message(&mut [0; _]))
    }
}

impl core::error::Error for Fault {}
