//! Blends of RGB565 pixels, two to a register, and of indices through a table.
//!
//! A *kernel* blends the two pixels in EAX over the two in EDX, into EAX, and may change EBX and
//! EDX. It can read EDX's pixels again at `es:[di + \at]`, with `\over` or `\under`, which name as
//! much of EAX and EDX as holds pixels. For an odd pixel the top halves hold junk, which never
//! reaches the bottom. `sys::host::loops::blend` explains the arithmetic.

use core::arch::naked_asm;

use blit13_formats::Depth;

use super::{Entry, Loop};
use crate::sys::Far;
use crate::sys::dos::start::LOAD_SEGMENT;

/// Assembly that leaves in EAX a mask of the channels whose sum is full, and in EBX the sums less
/// that mask. Adding 84210420h flips the bits that the shift keeps, so that a `lea` can subtract.
macro_rules! sum_and_mask {
    () => {
        r"
        lea ebx, [eax + edx]
        xor eax, edx
        xor eax, ebx
        cmp ebx, edx
        rcr eax, 1
        and eax, 0x84108410
        lea edx, [eax + eax * 2 - 0x7BDEFBE0]
        sar edx, 5
        and edx, 0x08210821
        lea eax, [edx + eax * 2 - 0x08210821]
        sub ebx, eax
        "
    };
}

macro_rules! add_kernel {
    () => {
        concat!(sum_and_mask!(), "or eax, ebx")
    };
}

macro_rules! subtract_kernel {
    () => {
        concat!("not eax", sum_and_mask!(), "and eax, ebx")
    };
}

macro_rules! average_kernel {
    () => {
        r"
        xor edx, eax
        and \over, es:[di + \at]
        and edx, 0xF7DEF7DE
        shr edx, 1
        add eax, edx
        "
    };
}

/// The alpha is at `[bp + 14]`, where `with_alpha!` puts it.
macro_rules! alpha_kernel {
    () => {
        r"
        mov ebx, eax
        and eax, 0x07E0F81F
        xor ebx, eax
        and edx, 0x07E0F81F
        sub eax, edx
        imul eax, [bp + 14]
        shr eax, 5
        add eax, edx
        and eax, 0x07E0F81F
        xor \under, es:[di + \at]
        sub ebx, edx
        rcr ebx, 1
        sar ebx, 4
        imul ebx, [bp + 14]
        add ebx, edx
        and ebx, 0xF81F07E0
        or eax, ebx
        "
    };
}

/// Assembly that calls the loop after it with the top of ECX on the stack, above its frame.
macro_rules! with_alpha {
    () => {
        r"
        mov esi, ecx
        shr esi, 16
        push esi
        call 5f
        pop eax
        ret
    5:
        "
    };
}

/// Assembly for the loop `$name`, whose steps load EAX and then do `$check_pair` or `$check_one`,
/// which may jump over the kernel to `6f`.
#[rustfmt::skip]
macro_rules! pairs {
    ($name:literal, $size:literal, $kernel:expr, $check_pair:expr, $check_one:expr) => {
        concat!(
            r"
            .macro ", $name, r"_step over, under, at
                mov \under, es:[di + \at]
                ", $kernel, r"
                mov es:[di + \at], \over
            6:
            .endm
            .macro ", $name, r"_dword at
                mov eax, [si + \at]
                ", $check_pair, r"
                ", $name, r"_step eax, edx, \at
            .L", $name, r"_after_\at:
            .endm
            .macro ", $name, r"_word at
                mov ax, [si + \at]
                ", $check_one, r"
                ", $name, r"_step ax, dx, \at
            .endm
            .macro ", $name, r"_byte at
            .endm
            ",
            unrolled_rows!($name, $size, ""),
        )
    };
}

/// Defines a loop that blends every pixel.
macro_rules! plain_loop {
    ($function:ident, $name:literal, $size:literal, $entry:expr, $kernel:expr, $check:expr) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $function() {
            naked_asm!($entry, pairs!($name, $size, $kernel, $check, ""), load_segment = sym LOAD_SEGMENT)
        }
    };
}

/// Defines a loop that leaves out the key. In a pair with one key, that gives way to its half of
/// `$neutral`, a pixel that the kernel would change nothing with.
#[rustfmt::skip]
macro_rules! keyed_loop {
    ($function:ident, $name:literal, $entry:expr, $kernel:expr, $neutral:literal) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $function() {
            naked_asm!(
                $entry,
                pairs!($name, 16, $kernel, concat!(
                    r"
                    cmp ax, {key}
                    je .L", $name, r"_key_\at
                    cmp word ptr [si + \at + 2], {key}
                    je .L", $name, r"_key_\at
                .L", $name, r"_blend_\at:
                    "
                ), "cmp ax, {key}\n je 6f"),
                concat!(
                    r"
                    .irp at, 0, 4, 8, 12
                .L", $name, r"_key_\at:
                    cmp eax, {key} * 0x10001
                    je .L", $name, r"_after_\at
                    mov edx, ", $neutral, r"
                    cmp ax, {key}
                    je 2f
                    xchg eax, edx
                2:  mov ax, dx
                    jmp .L", $name, r"_blend_\at
                    .endr
                    "
                ),
                key = const Depth::Word.key(),
                load_segment = sym LOAD_SEGMENT,
            )
        }
    };
}

// Lights and smoke are black round the edges, and adding or taking away black changes nothing.
plain_loop!(add_rows, "add", 16, "", add_kernel!(), "test eax, eax\n jz 6f");
plain_loop!(subtract_rows, "subtract", 16, "", subtract_kernel!(), "test eax, eax\n jz 6f");
plain_loop!(average_rows, "average", 32, "", average_kernel!(), "");
plain_loop!(alpha_rows, "alpha", 16, with_alpha!(), alpha_kernel!(), "");
keyed_loop!(keyed_add_rows, "keyed_add", "", add_kernel!(), "0");
keyed_loop!(keyed_subtract_rows, "keyed_subtract", "", subtract_kernel!(), "0");
keyed_loop!(keyed_average_rows, "keyed_average", "", average_kernel!(), r"es:[di + \at]");
keyed_loop!(keyed_alpha_rows, "keyed_alpha", with_alpha!(), alpha_kernel!(), r"es:[di + \at]");

#[inline(always)]
pub fn add(is_keyed: bool) -> Loop {
    Loop(if is_keyed { keyed_add_rows } else { add_rows }, 0)
}

#[inline(always)]
pub fn subtract(is_keyed: bool) -> Loop {
    Loop(if is_keyed { keyed_subtract_rows } else { subtract_rows }, 0)
}

#[inline(always)]
pub fn average(is_keyed: bool) -> Loop {
    Loop(if is_keyed { keyed_average_rows } else { average_rows }, 0)
}

/// The source's share is `steps`, at most 32, in 32.
#[inline(always)]
pub fn alpha(is_keyed: bool, steps: u8) -> Loop {
    Loop(if is_keyed { keyed_alpha_rows } else { alpha_rows }, steps.into())
}

/// A way to use a table.
#[derive(Clone, Copy, Debug)]
pub struct Lookup(Entry);

impl Lookup {
    /// The source picks one of 256 rows, and the target the entry. Row 0 must change nothing.
    pub const MIX: Self = Self(mix_rows);
    /// Where the source is not 0, the target picks one of 256 entries.
    pub const SHADE: Self = Self(shade_rows);

    /// The table must start on a paragraph.
    #[inline(always)]
    pub fn through(self, table: Far) -> Loop {
        Loop(self.0, table.segment())
    }
}

/// Defines a loop that passes over each dword of zeros, and has the rest looked up by the
/// assembler macros `$name_word` and `$name_byte`. FS holds the table, and EAX and EBX start at 0.
#[rustfmt::skip]
macro_rules! table_loop {
    ($function:ident, $name:literal, $steps:literal) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $function() {
            naked_asm!(
                $steps,
                concat!(
                    r"
                    .macro ", $name, r"_dword at
                        cmp dword ptr [si + \at], 0
                        je 5f
                        ", $name, r"_word \at
                        ", $name, r"_word (\at+2)
                    5:
                    .endm
                    "
                ),
                unrolled_rows!($name, 16, "shld eax, ecx, 16\n mov fs, ax\n xor eax, eax\n xor bx, bx"),
                load_segment = sym LOAD_SEGMENT,
            )
        }
    };
}

// One exchange turns two pixels of each side into two offsets. The top of EAX stays zero.
table_loop!(
    mix_rows,
    "mix",
    r"
    .macro mix_word at
        mov ax, [si + \at]
        mov bx, es:[di + \at]
        xchg al, bh
        mov dl, fs:[bx]
        mov dh, fs:[eax]
        mov es:[di + \at], dx
    .endm
    .macro mix_byte at
        mov bh, [si + \at]
        mov bl, es:[di + \at]
        mov dl, fs:[bx]
        mov es:[di + \at], dl
    .endm
    "
);

// BH stays zero.
table_loop!(
    shade_rows,
    "shade",
    r"
    .macro shade_byte at
        cmp [si + \at], bh
        je 6f
        mov bl, es:[di + \at]
        mov al, fs:[bx]
        mov es:[di + \at], al
    6:
    .endm
    .macro shade_word at
        shade_byte \at
        shade_byte (\at+1)
    .endm
    "
);
