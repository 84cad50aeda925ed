//! Finding where runs of pixels end, for the encoders.

use core::arch::asm;

use blit13_formats::Depth;

use crate::sys::Far;

/// How many of `most` pixels in a row are visible, or else are not.
#[inline(always)]
pub fn count_pixels(row: Far, most: u16, depth: Depth, visible: bool) -> u16 {
    let left: u16;
    #[rustfmt::skip]
    macro_rules! scan {
        ($repeat:literal, $ran_to_the_end:literal) => {
            asm!(
                concat!(
                    r"
                    jcxz 4f
                    mov es, dx
                    test ax, ax
                    jnz 2f
                    ", $repeat, r" scasb
                    jmp 3f
                2:  ", $repeat, r" scasw
                3:  push ss
                    pop es
                    ", $ran_to_the_end, r" 4f
                    inc cx
                4:
                    "
                ),
                in("ax") depth.key(),
                inout("cx") most => left,
                in("dx") row.segment(),
                inout("di") row.address() as u16 & 15 => _,
                options(readonly),
            )
        };
    }
    // SAFETY: only reads, within a row of at most 8 KiB. Only the key of bytes is zero.
    unsafe { if visible { scan!("repne", "jne") } else { scan!("repe", "je") } }
    most - left
}
