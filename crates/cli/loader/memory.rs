//! Conventional memory, in paragraphs. As in DOS, a header paragraph comes before each block.

use crate::{BAD_BLOCK, Failure, sys, word};

pub struct Arena {
    start: u32,
    end: u32,
}

/// The size of the block after a header, and whether it is in use.
fn header(segment: u32) -> (u32, bool) {
    let mut bytes = [0; 3];
    sys::read(segment * 16, &mut bytes);
    (word(&bytes, 0), bytes[2] != 0)
}

fn set_header(segment: u32, size: u32, is_used: bool) {
    sys::write(segment * 16, &[size as u8, (size >> 8) as u8, is_used.into()]);
}

impl Arena {
    pub const EMPTY: Self = Self { start: 0, end: 0 };

    pub fn new(start: u32, end: u32) -> Self {
        set_header(start, end.saturating_sub(start + 1), false);
        Self { start, end }
    }

    /// The segment of the first block that fits, or else the size of the largest.
    #[inline(never)]
    pub fn allocate(&mut self, wanted: u32) -> Result<u32, u32> {
        let (mut at, mut free_from, mut largest) = (self.start, self.start, 0);
        while at < self.end {
            let (size, is_used) = header(at);
            at += 1 + size;
            if is_used {
                free_from = at;
                continue;
            }
            // Free neighbours count as one block.
            let room = at - free_from - 1;
            if room >= wanted {
                set_header(free_from, wanted, true);
                if room > wanted {
                    set_header(free_from + 1 + wanted, room - wanted - 1, false);
                }
                return Ok(free_from + 1);
            }
            largest = largest.max(room);
        }
        Err(largest)
    }

    pub fn free(&mut self, segment: u32) -> Result<(), Failure> {
        let mut at = self.start;
        while at < self.end {
            let (size, is_used) = header(at);
            if is_used && at + 1 == segment {
                set_header(at, size, false);
                return Ok(());
            }
            at += 1 + size;
        }
        Err(BAD_BLOCK)
    }
}
