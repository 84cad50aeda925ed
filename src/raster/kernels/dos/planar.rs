//! The loops of Mode X: bytes to a plane, from one and through the latches, and a sprite in four.
//!
//! Each loop for bytes starts with [`load_walk!`]. Odd columns go as bytes, so that the words between them are
//! aligned in video memory.

use core::arch::{asm, naked_asm};

use blit13_formats::picture::HEADER;

use super::super::Picture;
use super::super::planar::Rows;
use super::Entry;
use crate::colour::Index;
use crate::geometry::Extent;
use crate::sys::{Far, Target, vga};

/// The most words in a row of straight code.
const WORDS: u32 = 41;

/// A first byte, as a segment over an offset, and the pitch.
#[derive(Clone, Copy)]
struct End(u32, u16);

impl End {
    fn new(segment: u16, Rows { offset, pitch }: Rows) -> Self {
        Self(u32::from(segment) << 16 | offset & 0xFFFF, pitch)
    }

    fn video(rows: Rows) -> Self {
        Self::new(vga::memory(0).far().segment(), rows)
    }

    fn skip(self, bytes: u32) -> Self {
        Self(self.0 + bytes, self.1)
    }
}

/// # Safety
/// The rows that it writes must lie within their segment, and be the caller's. There must be some.
#[inline(always)]
unsafe fn walk(entry: Entry, to: End, from: End, count: u32, rows: u32) {
    // SAFETY: passed on to the caller. Every register is put back.
    unsafe {
        asm!(
            "pushad",
            "call ebx",
            "popad",
            "push ss",
            "pop ds",
            "push ss",
            "pop es",
            in("eax") from.0,
            in("ebx") entry,
            in("ecx") rows << 16 | count,
            in("edx") u32::from(to.1) << 16 | u32::from(from.1),
            in("edi") to.0,
        );
    }
}

/// Assembly that leaves DS:SI = the source, DX = its pitch, ES:EDI = the counted offset, EBP = its
/// step and ECX = the count in a row.
macro_rules! load_walk {
    () => {
        r"
        mov si, ax
        shr eax, 16
        mov ds, ax
        mov ax, di
        shr edi, 16
        mov es, di
        mov di, cx
        xor cx, cx
        xchg ecx, edi
        neg edi
        mov di, ax
        mov ebp, 1
        shld ebp, edx, 16
        "
    };
}

/// Assembly that does `$row`, which is so many bytes long, for each row, and returns. It changes BX.
#[rustfmt::skip]
macro_rules! each_row {
    ($row:literal, $bytes:literal) => {
        concat!(
            r"
            shld ebx, edi, 16
            and bx, 7
            imul bx, bx, ", $bytes, r" + 5
            .byte 0x81, 0xC3 # add bx, the address of the first row
            .word 4f
            jmp bx
        4:  .rept 8
            ", $row, r"
            add si, dx
            add edi, ebp
            .endr
            jnc 4b
            ret
            "
        )
    };
}

/// Copies a byte at a time, as the latches need.
#[unsafe(naked)]
unsafe extern "C" fn bytes() {
    naked_asm!(
        load_walk!(),
        "sub dx, cx\n sub bp, cx\n mov ax, cx\n cmp cx, 1\n je 3f",
        each_row!("mov cx, ax\n rep movsb", 4),
        "3:",
        each_row!("movsb", 1),
    )
}

/// One column, from rows that are four bytes apart to those of a page. That is each plane's share of
/// the edge that scrolling sideways brings in.
#[unsafe(naked)]
unsafe extern "C" fn edge() {
    naked_asm!(
        load_walk!(),
        r"
        # CX = the turns of 16 rows, and BX = the rows that the first leaves out.
        shld ecx, edi, 16
        mov bx, cx
        and bx, 15
        sar cx, 4
        imul ax, bx, 4
        sub si, ax
        imul ax, bx, {pitch}
        sub di, ax
        imul bx, bx, 9
        .byte 0x81, 0xC3 # add bx, the address of the first row
        .word 2f
        jmp bx
        .set .Lrow, 0
    2:  .rept 16
        .byte 0x8A, 0x84 # mov al, [si + a word]
        .word .Lrow * 4
        .byte 0x26, 0x88, 0x85 # mov es:[di + a word], al
        .word .Lrow * {pitch}
        .set .Lrow, .Lrow + 1
        .endr
        add si, 16 * 4
        add di, 16 * {pitch}
        inc cx
        jnz 2b
        ret
        ",
        pitch = const vga::PITCH,
    )
}

/// A loop whose row is straight code, from its last word to its first. `$word` moves the one that
/// `.Lword` counts.
macro_rules! words {
    ($name:ident, $word:literal) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $name() {
            naked_asm!(
                load_walk!(),
                concat!(
                    "neg cx\n add cx, {words}\n mov cx, ss:[ecx * 2 + .L", stringify!($name), "]
                    jmp cx
                    .pushsection .rodata.", stringify!($name), "
                    .balign 2
                .L", stringify!($name), ":
                    .popsection
                    .set .Lword, {words}
                    .rept {words}
                    .set .Lword, .Lword - 1
                5:  ", $word, "
                    .pushsection .rodata.", stringify!($name), "
                    .word 5b
                    .popsection
                    .endr
                    add si, dx
                    add edi, ebp
                    jc 2f
                    jmp cx
                2:  ret"
                ),
                words = const WORDS,
            )
        }
    };
}

words!(
    scatter_words,
    "mov al, [si + .Lword * 8]\n mov ah, [si + .Lword * 8 + 4]\n mov es:[di + .Lword * 2], ax"
);
words!(
    gather_words,
    "mov ax, [si + .Lword * 2]\n mov es:[di + .Lword * 8], al\n mov es:[di + .Lword * 8 + 4], ah"
);

/// Cuts a plane's columns from an offset on into upright strips, and hands over the loop, the first
/// column and the count of each.
#[inline(always)]
fn each_strip(offset: u32, columns: u32, words: Entry, mut visit: impl FnMut(Entry, u32, u32)) {
    let mut done = 0;
    while done < columns {
        let pairs =
            if (offset + done).is_multiple_of(2) { ((columns - done) / 2).min(WORDS) } else { 0 };
        visit(if pairs == 0 { bytes } else { words }, done, pairs.max(1));
        done += (pairs * 2).max(1);
    }
}

/// Copies every fourth byte of some rows, which one segment reaches.
///
/// # Safety
/// The size is not empty, and its bytes lie within the target and its segment.
#[inline(always)]
pub unsafe fn scatter(to: &mut Target, offset: u32, from: Far, pitch: u16, size: Extent) {
    let to = End::new(to.far().segment(), Rows { offset, pitch: to.pitch() });
    let from = End::new(from.segment(), Rows { offset: from.address() % 16, pitch });
    if (size.width, from.1, to.1) == (1, 4, vga::PITCH) {
        // SAFETY: passed on to the caller.
        return unsafe { walk(edge, to, from, 1, size.height) };
    }
    // SAFETY: passed on to the caller.
    each_strip(offset, size.width, scatter_words, |entry, first, count| unsafe {
        walk(entry, to.skip(first), from.skip(first * 4), count, size.height);
    });
}

/// The reverse, from the chosen plane. The size counts the plane's columns.
///
/// # Safety
/// As for [`scatter`].
pub unsafe fn gather(to: &mut Target, offset: u32, from: Rows, size: Extent) {
    let to = End::new(to.far().segment(), Rows { offset, pitch: to.pitch() });
    // SAFETY: passed on to the caller.
    each_strip(from.offset, size.width, gather_words, |entry, first, count| unsafe {
        walk(entry, to.skip(first * 4), End::video(from).skip(first), count, size.height);
    });
}

/// Reads and writes each address in turn. The size is not empty.
#[inline]
pub fn latch(to: Rows, from: Rows, size: Extent) {
    // SAFETY: bytes cannot leave the segment, all of which is video memory.
    unsafe { walk(bytes, End::video(to), End::video(from), size.width, size.height) }
}

/// The far address of each plane's code.
#[derive(Debug)]
pub struct Entries([u32; 4]);

impl Entries {
    pub fn of(pictures: &[Picture<Index>; 4]) -> Self {
        Self(pictures.each_ref().map(|it| u32::from(it.0.far().segment()) << 16 | HEADER))
    }
}

/// Runs the code of four pictures, each on the next plane, from a pixel address on.
///
/// # Safety
/// Each has code, and the entries are theirs.
#[inline]
pub unsafe fn sprite(_: &[Picture<Index>; 4], entries: &Entries, pixel: u32) {
    // SAFETY: the code only stores at DI, in a segment that is all video memory. AH is the map mask in
    // both its halves, so that it carries from the last plane. With just the sign flag set, no check is met.
    unsafe {
        asm!(
            r"
            mov cx, 0xA000
            mov ds, cx
            .irp entry, 0, 4, 8, 12
            out dx, ax
            or cl, 0x80
            .byte 0x36, 0xFF, 0x5F, \entry # call far ss:[bx + entry]
            rol ah, 1
            adc di, 0
            .endr
            mov cx, ss
            mov ds, cx
            ",
            inout("eax") 0x1100 << (pixel % 4) | u32::from(vga::MAP_MASK.1) => _,
            in("ebx") &entries.0,
            out("ecx") _,
            in("edx") u32::from(vga::MAP_MASK.0),
            inout("edi") pixel / 4 => _,
        );
    }
}
