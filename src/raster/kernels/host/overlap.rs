//! Whether two pictures have a visible pixel in the same place.

use std::iter;
use std::ops::Range;

use blit13_formats::rle::{self, Run};

use super::super::{Picture, Piece};
use crate::colour::Index;
use crate::geometry::Place;
use crate::sys::Far;

pub fn pictures_meet(ours: &Picture<Index>, theirs: &Picture<Index>, by: Place) -> bool {
    let [our_runs, their_runs] =
        [ours, theirs].map(|picture| picture.only_piece().expect("the loop takes one piece"));
    let (ours, theirs) = (ours.area(), theirs.area().moved(by));
    ours.clip(&theirs).is_some_and(|shared| {
        runs_meet(
            (our_runs, shared.top - ours.top),
            (their_runs, shared.top - theirs.top),
            theirs.left - ours.left,
            shared.bottom - shared.top,
        )
    })
}

pub fn runs_meet(ours: (Piece, i32), theirs: (Piece, i32), shift: i32, rows: i32) -> bool {
    assert!(rows > 0 && shift.abs() < 0x4000, "a bad overlap");
    (0..rows).any(|row| {
        let mut theirs = columns(theirs.0, theirs.1 + row, shift).peekable();
        columns(ours.0, ours.1 + row, 0).any(|ours| {
            while theirs.next_if(|theirs| theirs.end <= ours.start).is_some() {}
            theirs.peek().is_some_and(|theirs| theirs.start < ours.end)
        })
    })
}

/// The columns of each run in a row that is not empty.
fn columns(piece: Piece<'_>, row: i32, shift: i32) -> impl Iterator<Item = Range<i32>> {
    let read = move |at| (at, Run::read(&piece.far(), at));
    let first = read(rle::row_start(&piece.far(), row as u16));
    let next =
        move |&(at, run): &(u32, Run)| (!run.is_last()).then(|| read(at + u32::from(run.stride())));
    iter::successors(Some(first), next)
        .map(move |(_, run)| i32::from(run.start) + shift..i32::from(run.end) + shift)
        .filter(|columns| !columns.is_empty())
}

pub fn pixels_meet(ours: Far, theirs: Far, count: u32) -> bool {
    iter::zip(ours.span(0, count), theirs.span(0, count)).any(|(&a, &b)| a != 0 && b != 0)
}
