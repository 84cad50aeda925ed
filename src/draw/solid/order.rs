//! The walk through a solid's tree, from the back to the front.

use core::mem::{replace, swap};

use blit13_formats::mesh::words::NO_NODE;

use super::View;
use super::parts::{Face, Faces};

/// The faces that show one of their sides, each before any that hides it. It needs no stack: where
/// it has come from says what is left to do at a node.
pub(super) struct Order<'a> {
    view: &'a View<'a>,
    wants_fronts: bool,
    node: i32,
    came_from: i32,
    /// What is left of the last node's.
    faces: Faces,
}

impl<'a> Order<'a> {
    #[inline(always)]
    pub fn new(view: &'a View<'a>, wants_fronts: bool) -> Self {
        Self { view, wants_fronts, node: 0, came_from: NO_NODE.into(), faces: Faces::NONE }
    }

    /// Moves on to a child or to the parent, and takes up the node's faces if their turn has come.
    #[inline(never)]
    fn step(&mut self) -> Option<()> {
        let parts = &self.view.parts;
        let node = parts.node(self.node as u32)?;
        let [mut far, mut near, parent] = parts.links(node);
        if far != near && !self.view.is_ahead_of(node.plane()) {
            swap(&mut far, &mut near);
        }
        let came_from = replace(&mut self.came_from, self.node);
        self.node = if came_from == parent && far >= 0 {
            far
        } else if came_from != parent && came_from == near {
            parent
        } else {
            self.faces = parts.faces(node);
            if near >= 0 { near } else { parent }
        };
        Some(())
    }
}

impl Iterator for Order<'_> {
    type Item = Face;

    #[inline(always)]
    fn next(&mut self) -> Option<Face> {
        loop {
            for face in &mut self.faces {
                if self.view.is_ahead_of(face.plane()) == self.wants_fronts {
                    return Some(face);
                }
            }
            self.step()?;
        }
    }
}
