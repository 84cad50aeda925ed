//! Copies and fills of any length, cut into stretches that one segment reaches. The caller keeps
//! them within their blocks.

use blit13_formats::REACH;

use super::{Block, Far};

/// Hands over the bytes before each stretch, and its own. All but the last are whole dwords.
#[inline(always)]
fn each_stretch(bytes: u32, mut visit: impl FnMut(u32, u32)) {
    let mut done = 0;
    while done < bytes {
        let count = (bytes - done).min(REACH);
        visit(done, count);
        done += count;
    }
}

impl Far<'_> {
    /// Copies its first bytes to near memory.
    pub(crate) fn read(self, to: &mut [u8]) {
        each_stretch(to.len() as u32, |done, count| {
            self.skip(done).read_stretch(&mut to[done as usize..][..count as usize]);
        });
    }
}

impl Block {
    /// Copies bytes from outside the block to an offset.
    pub(crate) fn write(&mut self, at: u32, from: Far, bytes: u32) {
        each_stretch(bytes, |done, count| self.write_stretch(at + done, from.skip(done), count));
    }

    /// Copies bytes from one offset to another. They may overlap.
    pub(crate) fn move_bytes(&mut self, to: u32, from: u32, bytes: u32) {
        each_stretch(bytes, |done, count| {
            let skipped = if to > from { bytes - done - count } else { done };
            self.move_stretch(to + skipped, from + skipped, count);
        });
    }

    /// Fills some bytes, from an offset on, with a whole number of copies of an item's.
    pub(crate) fn fill(&mut self, at: u32, item: &[u8], bytes: u32) {
        let pattern = match *item {
            [a] => [a; 4],
            [a, b] => [a, b, a, b],
            [a, b, c, d] => [a, b, c, d],
            _ => return self.fill_by_doubling(at, item, bytes),
        };
        let pattern = u32::from_le_bytes(pattern);
        each_stretch(bytes, |done, count| self.fill_stretch(at + done, pattern, count));
    }

    fn fill_by_doubling(&mut self, at: u32, item: &[u8], bytes: u32) {
        let mut done = bytes.min(item.len() as u32);
        self.write(at, Far::near(item), done);
        while done < bytes {
            let count = done.min(bytes - done);
            self.move_bytes(at + done, at, count);
            done += count;
        }
    }
}
