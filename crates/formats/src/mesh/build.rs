//! The two ways to find the builder its memory: on the heap, and in the compiler.

use alloc::vec::Vec;

use super::fault::{Fault, Problem};
use super::words::{SHADING_ALIGNMENT, Vertex};
use super::workshop::{Edge, Linked, Node, Piece, Pool, Workshop};
use super::{MAX_FACES, MAX_VERTICES, Mesh, shade};

/// The room for edges, for each face that there is room for.
const EDGES_A_FACE: usize = 4;
const MOST_EDGES: usize = MAX_FACES * EDGES_A_FACE;
/// Enough for every pool to be full.
const MOST_WORDS: usize = 28 * MAX_FACES + shade::MOST_WORDS;

const _: () = assert!(MAX_VERTICES == MAX_FACES, "one figure sizes both pools");

/// Checks a mesh and returns its built form.
///
/// # Errors
/// If the mesh is bad or too complex, or if the heap is too small.
pub fn build(mesh: &Mesh) -> Result<Vec<i16>, Fault> {
    let shift = mesh.check()?;
    let mut room = mesh.faces.len();
    loop {
        room = (room + room / 2 + 16).min(MAX_FACES);
        match build_within(mesh, shift, room) {
            Err(Fault { problem: Problem::TooComplex, .. }) if room < MAX_FACES => {}
            result => return result,
        }
    }
}

fn build_within(mesh: &Mesh, shift: u32, room: usize) -> Result<Vec<i16>, Fault> {
    let no_memory = Problem::OutOfMemory.at(mesh.faces.len());
    let mut vertices = filled([0; 3], room).ok_or(no_memory)?;
    let mut edges = filled(Edge::BLANK, room * EDGES_A_FACE).ok_or(no_memory)?;
    let mut pieces = filled(Piece::BLANK, room).ok_or(no_memory)?;
    let mut nodes = filled(Node::BLANK, room).ok_or(no_memory)?;
    let mut workshop =
        Workshop::new(mesh, shift, (&mut vertices, &mut edges, &mut pieces, &mut nodes));
    workshop.run()?;
    let mut words = filled(0, workshop.most_words()).ok_or(no_memory)?;
    let length = workshop.write(&mut words)?;
    words.truncate(length);
    if let Some(shading) = mesh.faces.iter().find_map(|face| mesh.shading_of(face)) {
        (shading.append)(&workshop, &mut words)?;
    }
    Ok(words)
}

pub(super) fn append_shading(workshop: &Workshop, words: &mut Vec<i16>) -> Result<(), Fault> {
    let ([room, most], length) = (workshop.shading_room()?, words.len());
    if words.try_reserve_exact(SHADING_ALIGNMENT + most).is_err() {
        return Err(Problem::OutOfMemory.at(workshop.mesh.faces.len()));
    }
    words.resize(length + SHADING_ALIGNMENT + most, 0);
    let length = workshop.write_shading(&mut words[..], length, room);
    words.truncate(length);
    Ok(())
}

fn filled<T: Copy>(item: T, count: usize) -> Option<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).ok()?;
    items.resize(count, item);
    Some(items)
}

type Memory<'a> =
    (&'a mut [Vertex], &'a mut [Linked<Edge>], &'a mut [Linked<Piece>], &'a mut [Node]);

impl<'a> Workshop<'a> {
    const fn new(mesh: &'a Mesh<'a>, shift: u32, memory: Memory<'a>) -> Self {
        let (vertices, edges) = (Pool::new(memory.0), Pool::new(memory.1));
        Self {
            mesh,
            shift,
            vertices,
            edges,
            pieces: Pool::new(memory.2),
            nodes: Pool::new(memory.3),
        }
    }

    const fn run(&mut self) -> Result<(), Fault> {
        match self.load_and_grow() {
            Ok(()) => Ok(()),
            Err(full) => Err(full.problem.at(self.mesh.faces.len())),
        }
    }

    const fn load_and_grow(&mut self) -> Result<(), Fault> {
        let pieces = attempt!(self.load());
        attempt!(self.nodes.push(Node { pieces, ..Node::BLANK }));
        if self.mesh.keeps_order { Ok(()) } else { self.grow() }
    }
}

/// A built form that the compiler has worked out. It is far too large for a running program.
pub struct Baked {
    words: [i16; MOST_WORDS],
    /// How many of the words are in use.
    length: usize,
}

impl Baked {
    /// Builds a mesh just as [`build`] does.
    ///
    /// # Panics
    /// With the message of any fault, which in a constant stops the compiler.
    pub const fn new(mesh: &Mesh) -> Self {
        let mut words = [0; _];
        match Self::write(mesh, &mut words) {
            Ok(length) => Self { words, length },
            Err(fault) => panic!("{}", fault.message(&mut [0; _])),
        }
    }

    const fn write(mesh: &Mesh, words: &mut [i16]) -> Result<usize, Fault> {
        let shift = attempt!(mesh.check());
        let (mut vertices, mut edges) = ([[0; 3]; MAX_VERTICES], [Edge::BLANK; MOST_EDGES]);
        let (mut pieces, mut nodes) = ([Piece::BLANK; MAX_FACES], [Node::BLANK; MAX_FACES]);
        let mut workshop =
            Workshop::new(mesh, shift, (&mut vertices, &mut edges, &mut pieces, &mut nodes));
        attempt!(workshop.run());
        let length = attempt!(workshop.write(words));
        let [room, _] = attempt!(workshop.shading_room());
        Ok(workshop.write_shading(words, length, room))
    }

    /// What was built.
    pub const fn words(&self) -> &[i16] {
        self.words.split_at(self.length).0
    }
}
