//! The walk through a solid's tree, from the back to the front.

use core::mem::{replace, swap};

use blit13_formats::mesh::words::{Face, NO_NODE};

use super::View;

/// The faces that show one of their sides, each before any that hides it. It needs no stack: where
/// it has come from says what is left to do at a node.
pub(super) struct Order<'a> {
    view: &'a View<'a>,
    wants_fronts: bool,
    node: i16,
    came_from: i16,
    /// What is left of the last node's.
    faces: core::slice::Iter<'a, Face>,
}

impl<'a> Order<'a> {
    #[inline(always)]
    pub fn new(view: &'a View<'a>, wants_fronts: bool) -> Self {
        Self { view, wants_fronts, node: 0, came_from: NO_NODE, faces: [].iter() }
    }

    /// Moves on to a child or to the parent, and takes up the node's faces if their turn has come.
    #[inline(never)]
    fn step(&mut self) -> Option<()> {
        let View { lens, solid, .. } = self.view;
        let node = solid.nodes.get(self.node as usize)?;
        let [.., behind, ahead, parent, first, end] = node;
        let (mut far, mut near) = (behind, ahead);
        if far != near && !lens.is_ahead_of(node.first_chunk()?) {
            swap(&mut far, &mut near);
        }
        let came_from = replace(&mut self.came_from, self.node);
        self.node = *if came_from == *parent && *far >= 0 {
            far
        } else if came_from != *parent && came_from == *near {
            parent
        } else {
            self.faces = solid.faces.get(*first as usize..*end as usize)?.iter();
            if *near >= 0 { near } else { parent }
        };
        Some(())
    }
}

impl<'a> Iterator for Order<'a> {
    type Item = &'a Face;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a Face> {
        loop {
            for face in &mut self.faces {
                if self.view.lens.is_ahead_of(face.first_chunk()?) == self.wants_fronts {
                    return Some(face);
                }
            }
            self.step()?;
        }
    }
}
