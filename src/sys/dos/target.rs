//! Far memory to write.

use core::arch::asm;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

use blit13_formats::Store;

use super::Far;

/// Borrowed bytes that start on a paragraph, in rows. The loops read these fields.
#[derive(Debug)]
#[repr(C)]
pub struct Target<'a> {
    segment: u16,
    /// 1 in video memory, where a word at an odd address takes the bus twice.
    misaligned_bit: u16,
    /// The pitch, with a 1 in the top half that counts rows in the same addition.
    step: u32,
    size: u32,
    lent: PhantomData<&'a mut [u8]>,
}

impl<'a> Target<'a> {
    /// The first bytes of some near memory that start on a paragraph, cleared. It must have 15 more.
    pub fn scratch<const N: usize>(
        room: &'a mut MaybeUninit<[u8; N]>,
        size: u32,
        pitch: u16,
    ) -> Self {
        assert!(size as usize + 15 <= N);
        let start = room.as_mut_ptr().cast::<u8>().map_addr(|address| address.next_multiple_of(16));
        // SAFETY: the bytes are the room's.
        unsafe { start.write_bytes(0, size as usize) };
        Self::new(super::near_segment() + (start.expose_provenance() >> 4) as u16, size, pitch)
    }

    pub(super) fn new(segment: u16, size: u32, pitch: u16) -> Self {
        let (misaligned_bit, step) = (u16::from(segment >= 0xA000), 0x1_0000 | u32::from(pitch));
        Self { segment, misaligned_bit, step, size, lent: PhantomData }
    }

    pub fn none() -> Self {
        Self::new(0, 0, 0)
    }

    pub fn pitch(&self) -> u16 {
        self.step as u16
    }

    pub fn size(&self) -> u32 {
        self.size
    }

    pub fn lend(&mut self) -> Target<'_> {
        Target { ..*self }
    }

    /// Gives up its first bytes, which must be a whole number of paragraphs.
    pub fn advance(&mut self, bytes: u32) {
        self.segment = self.segment.wrapping_add((bytes >> 4) as u16);
        self.size = self.size.saturating_sub(bytes);
    }

    pub fn far(&self) -> Far<'_> {
        Far::absolute(self.segment, 0)
    }
}

/// Defines a method that writes one value, if it lies within the target.
macro_rules! store {
    ($name:ident, $store:literal, $type:ty) => {
        #[inline(always)]
        fn $name(&mut self, at: u32, value: $type) {
            if at < self.size.saturating_sub(size_of::<$type>() as u32 - 1) {
                // SAFETY: the bytes are the target's own.
                unsafe {
                    asm!(
                        "mov fs, {segment:x}",
                        $store,
                        segment = in(reg) self.segment.wrapping_add((at >> 4) as u16),
                        offset = in(reg) at & 15,
                        value = in(reg_abcd) u32::from(value),
                        options(nostack, preserves_flags),
                    );
                }
            }
        }
    };
}

impl Store for Target<'_> {
    store!(set, "mov fs:[{offset:e}], {value:l}", u8);
    store!(set_word, "mov fs:[{offset:e}], {value:x}", u16);
    store!(set_dword, "mov fs:[{offset:e}], {value:e}", u32);
}
