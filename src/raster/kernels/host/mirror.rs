//! Copying a picture mirrored.

use blit13_formats::picture::HEADER;

use super::super::Picture;
use super::super::source::Frame;
use crate::colour::Pixel;
use crate::sys::{Block, Far};

/// # Safety
/// The picture must be plain pixels with no gap between their rows, and the block must have room for it.
pub unsafe fn mirror<P: Pixel>(block: &mut Block, picture: &Picture<P>, [across, down]: [bool; 2]) {
    let (Frame { bytes, rows, .. }, far) = (picture.frame(), picture.0.far());
    assert_eq!(block.size(), HEADER + bytes * rows, "the copy is not the picture's size");
    block.write(0, far, HEADER);
    for y in 0..rows {
        let from = HEADER + if down { rows - 1 - y } else { y } * bytes;
        let mut row = far.skip(from).span(0, bytes).to_vec();
        if across {
            row.reverse();
            row.chunks_mut(P::DEPTH as usize).for_each(<[u8]>::reverse);
        }
        block.write(HEADER + y * bytes, Far::near(&row), bytes);
    }
}
