//! Running compiled sprites. See `blit13_formats::compiled` for the code.

use core::arch::{asm, naked_asm};

use blit13_formats::compiled::PAIR_STORE;

use crate::sys::dos::start::LOAD_SEGMENT;
use crate::sys::{Code, Target};

/// Runs code from `entry` to its end, or to check number `checks` if that is not zero.
/// `origin` is where the sprite's top left pixel would go, and may have wrapped.
#[inline(always)]
pub fn compiled(target: &mut Target, origin: u16, code: &Code, entry: u16, checks: u16) {
    // SAFETY: the compiler emits only stores at DS:DI and checks of CX, and the caller has chosen
    // the entry and the checks so that those which run lie within the target.
    unsafe {
        asm!(
            r"
            push {code:x}
            push {entry:x}
            mov ds, {target:x}
            # call far [esp]
            .byte 0x67, 0xFF, 0x1C, 0x24
            pop {code:e}
            mov {code:x}, ss
            mov ds, {code:x}
            ",
            code = inout(reg) u32::from(code.far().segment()) => _,
            entry = in(reg) entry,
            target = in(reg) target.segment(),
            in("di") origin,
            inout("cx") checks => _,
        );
    }
}

/// Draws only the left (0) or right (1) pixels of `pairs` word stores, from `entry` on.
#[inline(always)]
pub fn compiled_half_column(
    target: &mut Target,
    origin: u16,
    code: &Code,
    entry: u16,
    pairs: u16,
    side: u16,
) {
    let stores = code.far().skip(entry.into()).address();
    // SAFETY: the table gave the entry and the count, and that column lies within the target.
    unsafe { call_loop!(half_column, stores, target, pairs, side, origin.wrapping_add(side)) }
}

/// In: EAX = the first store, CX = stores, DX = side, DI = origin plus side.
#[unsafe(naked)]
unsafe extern "C" fn half_column() {
    naked_asm!(
        r"
        .macro half_store at
            mov bx, [si + \at + 2]
            mov al, ds:[bp + si + \at + 4]
            mov es:[bx + di], al
        .endm

        mov es, [bx]
        ",
        split_address!(),
        r"
        mov ds, ax
        mov bp, dx
        .irp count, 1, 2, 4
        shr cx, 1
        jnc 2f
        .irp index, 0, 1, 2, 3
        .if \index < \count
        half_store (\index*{size})
        .endif
        .endr
        lea si, [si + \count * {size}]
    2:
        .endr
        jz 4f
    3:  .irp index, 0, 1, 2, 3, 4, 5, 6, 7
        half_store (\index*{size})
        .endr
        add si, 8 * {size}
        dec cx
        jnz 3b
    4:  ret
        ",
        load_segment = sym LOAD_SEGMENT,
        size = const PAIR_STORE,
    )
}
