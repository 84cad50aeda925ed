//! The border between the heap and the stack, and the check that keeps the stack above it.
//!
//! The packer gives the stack a share, and puts a comparison in front of each function that could
//! pass it. Only a call that fails that comes here, and may then take what the heap has not.

use core::arch::naked_asm;
use core::ptr::NonNull;

use blit13_formats::memory::STACK_RESERVE;
use volatile::VolatilePtr;

use super::{faults, handlers};

/// Offsets in the near segment.
#[derive(Clone, Copy)]
#[repr(C, align(4))]
pub struct Split {
    pub heap_end: u16,
    /// The lowest byte that the stack has been promised, which the heap must stay under.
    pub ceiling: u16,
}

/// The packer fills this in, so it must not be among the zeroed statics.
#[unsafe(export_name = "__blit13_split")]
static mut SPLIT: Split = Split { heap_end: 1, ceiling: 1 };

pub fn split() -> VolatilePtr<'static, Split> {
    // SAFETY: only this and the check reach it, and the check of a handler leaves it alone.
    unsafe { VolatilePtr::new(NonNull::new_unchecked(&raw mut SPLIT)) }
}

/// A far call enters it. The return address points at the function's need, a word, and the function
/// starts eight bytes on. It changes only the flags.
///
/// AX is the stack pointer as the function would start, less what has been allowed for.
#[unsafe(naked)]
#[unsafe(export_name = "__blit13_check_stack")]
#[unsafe(link_section = ".text.check_stack")]
unsafe extern "C" fn check() {
    naked_asm!(
        r"
        push bp
        mov bp, sp
        push ax
        push si
        push ds
        lds si, [bp + 2]
        lea ax, [bp + 6]
        cmp ax, word ptr ss:[{split}]
        jb 3f
        sub ax, [si]
        jb 4f
        sub ax, {reserve}
        jb 4f
        cmp ax, word ptr ss:[{split}]
        jb 4f
        cmp ax, word ptr ss:[{split} + 2]
        jae 2f
        mov word ptr ss:[{split} + 2], ax
    2:  add word ptr [bp + 2], 8
        pop ds
        pop si
        pop ax
        pop bp
        # retf
        .byte 0xCB

        # It is the handlers' stack, or else one of the program's own, of which nothing is known.
    3:  sub ax, offset {handler_stack}
        cmp ax, {handler_bytes}
        ja 2b
        sub ax, [si]
        jb 4f
        cmp ax, {own_bytes}
        jae 2b
    4:  lea sp, [bp + 2]
        jmp {overflow}
        ",
        split = sym SPLIT,
        reserve = const STACK_RESERVE,
        handler_stack = sym handlers::STACK,
        handler_bytes = const handlers::STACK_BYTES,
        own_bytes = const 16,
        overflow = sym faults::on_stack_overflow,
    )
}
