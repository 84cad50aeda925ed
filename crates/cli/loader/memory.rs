//! Conventional memory, in paragraphs. As in DOS, a header paragraph comes before each block.

use crate::{BAD_BLOCK, Failure, OUT_OF_MEMORY, sys, word};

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

/// Uses the start of the room after a header, and leaves the rest free.
fn take(segment: u32, wanted: u32, room: u32) {
    set_header(segment, wanted, true);
    if room > wanted {
        set_header(segment + 1 + wanted, room - wanted - 1, false);
    }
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
                take(free_from, wanted, room);
                return Ok(free_from + 1);
            }
            largest = largest.max(room);
        }
        Err(largest)
    }

    pub fn free(&mut self, segment: u32) -> Result<(), Failure> {
        self.size_of(segment).map(|size| set_header(segment - 1, size, false))
    }

    /// Resizes a block where it lies. As in MS-DOS, one that cannot have all that it wants gets
    /// all that there is, and is told how much that is.
    pub fn resize(&mut self, segment: u32, paragraphs: &mut u16) -> Result<(), Failure> {
        let (wanted, mut room) = (u32::from(*paragraphs), self.size_of(segment)?);
        while segment + room < self.end
            && let (size, false) = header(segment + room)
        {
            room += 1 + size;
        }
        *paragraphs = wanted.min(room) as u16;
        take(segment - 1, wanted.min(room), room);
        if wanted <= room { Ok(()) } else { Err(OUT_OF_MEMORY) }
    }

    /// The size of a block that is in use.
    fn size_of(&self, segment: u32) -> Result<u32, Failure> {
        let mut at = self.start;
        while at < self.end {
            let (size, is_used) = header(at);
            if is_used && at + 1 == segment {
                return Ok(size);
            }
            at += 1 + size;
        }
        Err(BAD_BLOCK)
    }
}
