//! Blends of RGB565 pixels, two to a register, and of indices through a table.
//!
//! A *kernel* blends the two pixels in EAX over the two in ECX, into EAX, and may change EBX and
//! ECX. It can read ECX's pixels again at `es:[di + \at]`, with `\over` or `\under`, which name as
//! much of EAX and ECX as holds pixels. For an odd pixel the top halves hold junk, which never
//! reaches the bottom. `host::blend` explains the arithmetic.

use core::arch::naked_asm;

use blit13_formats::Depth;

use super::{Entry, Loop};
use crate::colour::{Index, Rgb565};
use crate::sys::Far;
use crate::sys::LOAD_SEGMENT;

/// Assembly that leaves in EAX a mask of the channels whose sum is full, and in EBX the sums less
/// that mask. Adding 84210420h flips the bits that the shift keeps, so that a `lea` can subtract.
///
/// `$if_black` finds the zero flag set if EAX was zero, as it then still is.
#[rustfmt::skip]
macro_rules! sum_and_mask {
    ($($if_black:literal)?) => {
        concat!(
            r"
            lea ebx, [eax + ecx]
            xor eax, ecx
            xor eax, ebx
            cmp ebx, ecx
            ", $($if_black,)? r"
            rcr eax, 1
            and eax, 0x84108410
            lea ecx, [eax + eax * 2 - 0x7BDEFBE0]
            sar ecx, 5
            and ecx, 0x08210821
            lea eax, [ecx + eax * 2 - 0x08210821]
            sub ebx, eax
            "
        )
    };
}

macro_rules! add_kernel {
    ($($if_black:literal)?) => {
        concat!(sum_and_mask!($($if_black)?), "or eax, ebx")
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
        xor ecx, eax
        and \over, es:[di + \at]
        and ecx, 0xF7DEF7DE
        shr ecx, 1
        add eax, ecx
        "
    };
}

/// The alpha is at `[esp + 4]`, where `alpha_frame!` puts it.
macro_rules! alpha_kernel {
    () => {
        r"
        mov ebx, eax
        and eax, 0x07E0F81F
        xor ebx, eax
        and ecx, 0x07E0F81F
        sub eax, ecx
        imul eax, [esp + 4]
        shr eax, 5
        add eax, ecx
        and eax, 0x07E0F81F
        xor \under, es:[di + \at]
        sub ebx, ecx
        rcr ebx, 1
        sar ebx, 4
        imul ebx, [esp + 4]
        add ebx, ecx
        and ebx, 0xF81F07E0
        or eax, ebx
        "
    };
}

/// The frame of a blend that needs no number.
macro_rules! plain_frame {
    ($name:literal, $size:literal) => {
        unrolled_rows!($name, $size, 2, "")
    };
}

/// A frame that keeps the loop's number on the stack, above the entries.
macro_rules! alpha_frame {
    ($name:literal, $size:literal) => {
        unrolled_rows!($name, $size, 2, "pop eax\n shr ecx, 16\n push ecx\n push eax", "pop eax")
    };
}

/// Assembly for the steps of the loop `$name`, which load EAX and then do `$check_pair` or
/// `$check_one`. Those may jump over the kernel to `6f`.
#[rustfmt::skip]
macro_rules! steps {
    ($name:literal, $kernel:ident, $check_pair:expr, $check_one:expr) => {
        concat!(
            r"
            .macro ", $name, r"_step over, under, at
                mov \under, es:[di + \at]
                ", $kernel!(), r"
                mov es:[di + \at], \over
            6:
            .endm
            .macro ", $name, r"_dword at, slot
                mov eax, [si + \at]
                ", $check_pair, r"
                ", $name, r"_step eax, ecx, \at
            .endm
            .macro ", $name, r"_word at
                mov ax, [si + \at]
                ", $check_one, r"
                ", $name, r"_step ax, cx, \at
            .endm
            "
        )
    };
}

/// Defines a loop that blends every pixel.
macro_rules! plain_loop {
    ($function:ident, $name:literal, $size:literal, $frame:ident, $kernel:ident, $check:expr) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $function() {
            naked_asm!(
                steps!($name, $kernel, $check, ""),
                $frame!($name, $size),
                load_segment = sym LOAD_SEGMENT,
            )
        }
    };
}

/// Defines a loop that leaves out the key. In a pair with one key, that gives way to its half of
/// `$neutral`, a pixel that the kernel would change nothing with.
#[rustfmt::skip]
macro_rules! keyed_loop {
    ($function:ident, $name:literal, $frame:ident, $kernel:ident, $neutral:literal) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $function() {
            naked_asm!(
                steps!($name, $kernel, concat!(
                    r"
                    cmp ax, {key}
                    je .L", $name, r"_key_\slot
                    cmp word ptr [si + \at + 2], {key}
                    je .L", $name, r"_right_key_\slot
                .L", $name, r"_blend_\slot:
                    "
                ), "cmp ax, {key}\n je 6f"),
                concat!(
                    r"
                    .macro ", $name, r"_key at, slot
                        cmp eax, {key} * 0x10001
                        je .L", $name, r"_dword_after_\slot
                        mov ax, ", $neutral, r"
                        jmp .L", $name, r"_blend_\slot
                    .L", $name, r"_right_key_\slot:
                        mov eax, ", $neutral, r"
                        mov ax, [si + \at]
                        jmp .L", $name, r"_blend_\slot
                    .endm
                    "
                ),
                $frame!($name, 16),
                each_slot!(concat!($name, "_key"), 16),
                key = const Depth::Word.key(),
                load_segment = sym LOAD_SEGMENT,
            )
        }
    };
}

/// Lights are black round the edges, and adding black changes nothing. So a row starts in a line of slots that
/// passes over it, in which EAX stays zero.
#[unsafe(naked)]
#[rustfmt::skip]
unsafe extern "C" fn add_rows() {
    naked_asm!(
        concat!(
            r"
            .macro add_word at
                mov ax, [si + \at]
                mov cx, es:[di + \at]
                ", add_kernel!(), r"
                mov es:[di + \at], ax
                xor eax, eax
            .endm
            .macro add_dword at, slot
                or eax, [si + \at]
                jnz .Ladd_loaded_\slot
            .endm
            .macro add_lit at, slot
                mov eax, [si + \at]
            .Ladd_loaded_\slot:
                mov ecx, es:[di + \at]
                ", add_kernel!(r"jz .Ladd_dword_after_\slot"), r"
                mov es:[di + \at], eax
            .endm
            "
        ),
        unrolled_rows!("add", 64, 2, "xor eax, eax"),
        each_slot!("add_lit", 64),
        "xor eax, eax",
        next_row!(),
        load_segment = sym LOAD_SEGMENT,
    )
}

// Smoke is black round the edges too.
plain_loop!(subtract_rows, "subtract", 16, plain_frame, subtract_kernel, "test eax, eax\n jz 6f");
plain_loop!(average_rows, "average", 64, plain_frame, average_kernel, "");
plain_loop!(alpha_rows, "alpha", 16, alpha_frame, alpha_kernel, "");
keyed_loop!(keyed_add_rows, "keyed_add", plain_frame, add_kernel, "0");
keyed_loop!(keyed_subtract_rows, "keyed_subtract", plain_frame, subtract_kernel, "0");
keyed_loop!(keyed_average_rows, "keyed_average", plain_frame, average_kernel, r"es:[di + \at]");
keyed_loop!(keyed_alpha_rows, "keyed_alpha", alpha_frame, alpha_kernel, r"es:[di + \at]");

#[inline(always)]
pub fn add(is_keyed: bool) -> Loop<'static, Rgb565> {
    Loop::new(if is_keyed { keyed_add_rows } else { add_rows }, 0)
}

#[inline(always)]
pub fn subtract(is_keyed: bool) -> Loop<'static, Rgb565> {
    Loop::new(if is_keyed { keyed_subtract_rows } else { subtract_rows }, 0)
}

#[inline(always)]
pub fn average(is_keyed: bool) -> Loop<'static, Rgb565> {
    Loop::new(if is_keyed { keyed_average_rows } else { average_rows }, 0)
}

/// The source's share is `steps`, at most 32, in 32.
#[inline(always)]
pub fn alpha(is_keyed: bool, steps: u8) -> Loop<'static, Rgb565> {
    Loop::new(if is_keyed { keyed_alpha_rows } else { alpha_rows }, steps.into())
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
    pub fn through(self, table: Far<'_>) -> Loop<'_, Index> {
        Loop::new(self.0, table.segment())
    }
}

/// FS holds the table. One exchange turns two pixels of each side into two offsets, of which one is
/// in EAX, whose top stays zero.
#[unsafe(naked)]
unsafe extern "C" fn mix_rows() {
    naked_asm!(
        r"
        .macro mix_byte at
            mov bh, [si + \at]
            mov bl, es:[di + \at]
            mov cl, fs:[bx]
            mov es:[di + \at], cl
        .endm
        .macro mix_word at
            mov ax, [si + \at]
            mov bx, es:[di + \at]
            xchg al, bh
            mov cl, fs:[bx]
            mov ch, fs:[eax]
            mov es:[di + \at], cx
        .endm
        .macro mix_dword at, slot
            cmp dword ptr [si + \at], 0
            je 6f
            mix_word \at
            mix_word (\at+2)
        6:
        .endm
        ",
        unrolled_rows!("mix", 16, 1, "shr ecx, 16\n mov fs, cx\n xor eax, eax"),
        load_segment = sym LOAD_SEGMENT,
    )
}

/// FS holds the table, and BH stays zero. After a dword that ends clear, a second line of slots
/// passes over whole dwords.
#[unsafe(naked)]
unsafe extern "C" fn shade_rows() {
    naked_asm!(
        r"
        .macro shade_byte at, if_clear=6f
            cmp [si + \at], bh
            je \if_clear
            mov bl, es:[di + \at]
            mov al, fs:[bx]
            mov es:[di + \at], al
        6:
        .endm
        .macro shade_word at
            shade_byte \at
            shade_byte (\at+1)
        .endm
        .macro shade_dword at, slot
            shade_word \at
            shade_byte (\at+2)
            shade_byte (\at+3), .Lshade_clear_after_\slot
        .endm
        .macro shade_clear at, slot
            cmp dword ptr [si + \at], 0
            jne .Lshade_dword_\slot
        .endm
        ",
        unrolled_rows!("shade", 16, 1, "shr ecx, 16\n mov fs, cx\n xor bx, bx"),
        each_slot!("shade_clear", 16),
        next_row!(),
        load_segment = sym LOAD_SEGMENT,
    )
}
