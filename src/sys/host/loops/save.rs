//! Copying a rectangle out of a target.

use blit13_formats::REACH;

use crate::sys::{Area, Block};

pub fn save(mut from: Area, store: &mut Block, start: u32) {
    assert!(from.bytes * from.rows <= REACH, "a write passes the end of its segment");
    let mut whole = store.target(0);
    let (mut to, offset) = whole.skip(start);
    for row in from.each_row() {
        to.span(u32::from(offset) + row * from.bytes, from.bytes).copy_from_slice(from.row(row));
    }
}
