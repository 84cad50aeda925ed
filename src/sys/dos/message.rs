//! The text of an error, kept small.

use core::arch::asm;
use core::num::NonZeroU32;
use core::{ptr, slice};

/// A static string and a tag under 16, in one register: its near offset, its length, the tag.
///
/// With tag 0 the length also has the tag's lowest bit, so tag 1 means the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Message(NonZeroU32);

// A result is returned in two registers only if its error fits them.
const _: () = assert!(size_of::<Result<(), crate::error::Error>>() == 8);

impl Message {
    /// No screen holds a text of 4 KiB. It is cut there, or at 8 KiB with tag 0.
    #[inline(always)]
    pub fn new(text: &'static str, tag: u8) -> Self {
        let length = text.floor_char_boundary(most_bytes(tag)) as u32;
        let mut start = text.as_ptr().expose_provenance() as u32;
        // LLVM would fold the sum into a 16-bit `lea`, which the packer can only mend with a call.
        // SAFETY: does nothing.
        unsafe {
            asm!("/* {:e} */", inout(reg) start, options(pure, nomem, nostack, preserves_flags))
        };
        let packed = start | length << 16 | u32::from(tag) << 28;
        // SAFETY: a reference is never null, and a near one is under 10000h.
        Self(unsafe { NonZeroU32::new_unchecked(packed) })
    }

    #[inline(always)]
    pub fn text(self) -> &'static str {
        let packed = self.0.get() as usize;
        let start = ptr::with_exposed_provenance(packed & 0xFFFF);
        let length = packed >> 16 & most_bytes(self.tag());
        // SAFETY: these are the bytes of a static string, up to a character's edge.
        unsafe { str::from_utf8_unchecked(slice::from_raw_parts(start, length)) }
    }

    #[inline(always)]
    pub fn tag(self) -> u8 {
        (self.0.get() >> 28) as u8
    }
}

const fn most_bytes(tag: u8) -> usize {
    if tag < 2 { 0x1FFF } else { 0xFFF }
}
