//! Clipping a compiled sprite, by choosing where its code starts and stops. See
//! `blit13_formats::compiled` for the code.

use core::arch::{asm, naked_asm};
use core::mem::offset_of;

use blit13_formats::compiled::{COLUMN_ENTRY, PAIR_STORE, ROW_ENTRY};
use blit13_formats::picture::tag;

use super::super::{Canvas, Picture};
use super::mark::mark_cells;
use super::rle::{counted_runs, located_runs};
use crate::colour::Index;
use crate::geometry::Place;
use crate::raster::Surface;
use crate::sys::Far;

const _: () = assert!(ROW_ENTRY == 2 && tag::PIXELS + tag::RUNS < tag::CODE);

/// Assembly that starts to turn the sprite's row, in EAX, into its offset. Mode 13h's pitch needs no
/// multiplication.
macro_rules! scale_row {
    () => {
        r"
        .if {pitch} == 5 << 6
        lea edi, [eax + eax * 4 - 0x100000]
        .else
        lea edi, [eax - 0x100000]
        .endif
        "
    };
}

/// Assembly that makes that the offset of the sprite's corner, whose column is in DX. It may wrap.
///
/// The same addition carries out of the top half only if the canvas is tracked. If not, it sets the sign flag and no other that a check reads, so that none is met.
#[rustfmt::skip]
macro_rules! add_origin {
    () => {
        concat!(
            r"
            .if {pitch} == 5 << 6
            shl di, 6
            .else
            imul di, di, {pitch}
            .endif
            add di, dx
            add edi, [bx", at!(origin_and_tracking), "\n"
        )
    };
}

/// Assembly that runs the code from its start. It leaves DS at the canvas's pixels.
#[rustfmt::skip]
macro_rules! run_rows {
    () => {
        concat!(
            "\n mov [bx", at!(code_segment), ", fs",
            "\n mov ds, [bx", at!(segment),
            "\n.byte 0x36, 0xFF, 0x5F, {door} # call far ss:[bx + door]\n"
        )
    };
}

/// Assembly that runs the code from the offset at an address. The assembler would make the call 32
/// bits wide.
#[rustfmt::skip]
macro_rules! run_from {
    ($entry:literal) => {
        concat!(
            "\n push fs\n push ", $entry,
            "\n.byte 0x67, 0xFF, 0x1C, 0x24 # call far [esp]",
            "\n pop eax\n"
        )
    };
}

/// Assembly that marks what shows, once `$area` has put that in place, and goes back.
#[rustfmt::skip]
macro_rules! mark_and_resume {
    ($name:literal, $area:expr) => {
        concat!(
            "\n.Lcode{pitch}_mark_", $name, ":\n pushad\n", $area,
            "\n call {mark}\n popad\n or dl, 0x80\n jmp .Lcode{pitch}_marked_", $name, "\n"
        )
    };
}

/// What a canvas that takes code adds to a handle whose tags are on top. That makes its paragraph a
/// segment, and carries only if it has code.
pub fn takes_code() -> u32 {
    u32::from(tag::CODE).wrapping_neg() << 28 | u32::from(Far::segment_of(0))
}

/// Draws a sprite by its code, or hands it back to the surface. Doing that here keeps each caller small.
#[inline]
pub fn sprite<const PITCH: u16>(surface: &mut Surface, picture: &Picture<Index>, at: Place) {
    // SAFETY: a surface starts with its canvas. If that takes the picture, the compiler has emitted only
    // stores within its frame, and checks.
    unsafe {
        asm!(
            "call {}",
            sym clip_code::<PITCH>,
            inout("eax") at.y => _,
            in("ebx") surface,
            inout("edx") at.x => _,
            inout("edi") picture.tags().rotate_right(4) => _,
        );
    }
}

extern "C" fn without_code(surface: &mut Surface, picture: &Picture<Index>, x: i32, y: i32) {
    surface.sprite_without_code(picture, Place { x, y });
}

/// In: EDI = the picture's handle with its tags on top, EDX and EAX = the point. It changes only those and FS.
///
/// Once columns are cut, ESI is the first that shows and ECX the one after the last. The runs draw a
/// corner, what is cut at both ends, and the rows after the last check that shows.
#[unsafe(naked)]
#[allow(named_asm_labels, reason = "each name has the pitch in it")]
unsafe extern "C" fn clip_code<const PITCH: u16>() {
    naked_asm!(
        concat!(
            r"
            add edi, [bx + {takes_code}]
            jnc .Lcode{pitch}_refused
            mov fs, di
            ",
            fit!("code{pitch}_x", x, "fs:[0", "[bx"),
            fit!("code{pitch}_y", y, "fs:[0", "[bx", "eax"),
            scale_row!(), add_origin!(), r"
            jc .Lcode{pitch}_mark_whole
        .Lcode{pitch}_marked_whole:
            ", run_rows!(), r"
            mov ds, ss:[bx", at!(near_segment), r"
        .Lcode{pitch}_hidden:
            ret
            # The handle is all of a picture, so its copy on the stack serves as one.
        .Lcode{pitch}_refused:
            sub edi, [bx + {takes_code}]
            rol edi, 4
            push ecx
            push edi
            mov ecx, esp
            push eax
            push edx
            push ecx
            push ebx
            call {without_code}
            add sp, 20
            pop ecx
            ret
            ",
            mark_and_resume!("whole", concat!(
                "mov di, ax\n mov cx, fs:[0", at!(size x), "\n mov bp, fs:[0", at!(size y))),
        ),
        concat!(
            r"
        .Lcode{pitch}_y_low:
            ", scale_row!(), r"
            sub eax, [bx", at!(low y), r"
            add eax, fs:[0", at!(size y), r"
            jle .Lcode{pitch}_hidden
            add ax, ax
            add ax, fs:[0", at!(row_table),
            add_origin!(), r"
            jc .Lcode{pitch}_mark_top
        .Lcode{pitch}_marked_top:
            mov ds, [bx", at!(segment),
            run_from!("word ptr fs:[eax]"), r"
            mov ds, ss:[bx", at!(near_segment), r"
            ret
            ",
            mark_and_resume!("top", concat!(
                "sub ax, fs:[0", at!(row_table), "\n shr ax, 1\n mov bp, ax",
                "\n mov di, [bx", at!(low y), "\n mov cx, fs:[0", at!(size x))),
        ),
        concat!(
            r"
        .Lcode{pitch}_y_high:
            sub eax, fs:[0", at!(size y), r"
            cmp eax, [bx", at!(high y), r"
            jge .Lcode{pitch}_hidden
            pushad
            mov ecx, fs:[0", at!(size x), r"
            cmp eax, [bx", at!(low y), r"
            jl 3f
            mov ebp, [bx", at!(high y), r"
            sub bp, ax
            ", scale_row!(), add_origin!(), r"
            jc .Lcode{pitch}_mark_bottom
        .Lcode{pitch}_marked_bottom:
            mov ax, bp
            cwd
            mov si, fs:[0", at!(row_table), r"
            div word ptr fs:[si]
            sub bp, dx
            jz 2f
            mov al, [eax + {stops} - 1]
            add al, 0xC0
            ", run_rows!(), r"
            # BP = the rows that are drawn, and DX = those that are left.
        2:  neg dx
            jz 4f
            imul ax, bp, {pitch}
            add di, ax
            call {counted_runs}
        4:  popad
            ", restore_segments!(), r"
            ret
        3:  add eax, fs:[0", at!(size y), r"
            xor esi, esi
            jmp .Lcode{pitch}_corner_high
            ",
            mark_and_resume!("bottom", "mov di, ax"),
        ),
        concat!(
            r"
        .Lcode{pitch}_x_high:
            sub edx, fs:[0", at!(size x), r"
            mov edi, [bx", at!(high x), r"
            sub edi, edx
            jle .Lcode{pitch}_hidden
            pushad
            mov ecx, edi
            xor esi, esi
            cmp edx, [bx", at!(low x), r"
            jge 2f
            mov esi, [bx", at!(low x), r"
            sub esi, edx
            jmp 2f
        .Lcode{pitch}_x_low:
            mov edi, [bx", at!(low x), r"
            sub edi, edx
            cmp edi, fs:[0", at!(size x), r"
            jge .Lcode{pitch}_hidden
            pushad
            mov esi, edi
            mov ecx, fs:[0", at!(size x), r"
        2:  ", fit!("code{pitch}_corner", y, "fs:[0", "[bx", "eax"), r"
            movzx ebp, word ptr fs:[0", at!(column_table), r"
            test bp, bp
            jz .Lcode{pitch}_no_columns
            ", scale_row!(), add_origin!(), r"
            jc .Lcode{pitch}_mark_columns
        .Lcode{pitch}_marked_columns:
            mov ds, [bx", at!(segment), r"
            shr cx, 1
            jc .Lcode{pitch}_left_of_pair
        3:  mov dx, fs:[ebp + esi * {column_entry}]
            shr si, 1
            jc .Lcode{pitch}_right_of_pair
        4:  sub cx, si
            jz 5f
            ", run_from!("dx"), r"
        5:  popad
            mov ds, ss:[bx", at!(near_segment), r"
            ret
            ",
            mark_and_resume!("columns", concat!(
                "add dx, si\n sub cx, si\n mov di, ax\n mov bp, fs:[0", at!(size y))),
        ),
        // An edge that cuts a pair has the visible side of its stores read out of them.
        r"
        # Draws one side of the DX word stores at SI, and moves SI past them.
        .macro half_stores side, count
            .set .Lhalf_store, 0
            .rept \count
            mov bx, fs:[si + .Lhalf_store + 2]
            mov al, fs:[si + .Lhalf_store + 4 + \side]
            mov [bx + di], al
            .set .Lhalf_store, .Lhalf_store + {store}
            .endr
            add si, \count * {store}
        .endm
        .macro half_column side
            sub dx, 4
            jb 8f
        7:  half_stores \side, 4
            sub dx, 4
            jae 7b
        8:  .irp count, 2, 1
            test dl, \count
            jz 6f
            half_stores \side, \count
        6:
            .endr
        .endm

    .Lcode{pitch}_left_of_pair:
        push si
        mov si, fs:[ebp + ecx * {pair_entry}]
        mov dx, fs:[ebp + ecx * {pair_entry} + 2]
        half_column 0
        pop si
        jmp 3b
    .Lcode{pitch}_right_of_pair:
        sub cx, si
        mov ax, fs:[ebp + esi * {pair_entry} + {column_entry} + 2]
        mov si, dx
        mov dx, ax
        inc di
        half_column 1
        dec di
        mov dx, si
        xor si, si
        jmp 4b
        .purgem half_column
        .purgem half_stores
        ",
        concat!(
            r"
            .macro as_for_runs
                add edx, esi
                sub ecx, esi
                mov edi, eax
                mov eax, esi
            .endm
            ",
            cut!("code{pitch}_corner", y, "fs:[0", "[bx", "as_for_runs", "shl edi, 16\n sub eax, edi",
                ".Lcode{pitch}_corner", ".Lcode{pitch}_done"), r"
        .Lcode{pitch}_no_columns:
            as_for_runs
            mov ebp, fs:[0", at!(size y), r"
        .Lcode{pitch}_corner:
            ", mark!("[bx"), locate!("[bx"), r"
            mov si, fs
            add si, fs:[0", at!(data), r"
            call {runs}
        .Lcode{pitch}_done:
            popad
            ", restore_segments!(), r"
            ret
            .purgem as_for_runs
            "
        ),
        pitch = const PITCH,
        door = const offset_of!(Canvas<Index>, door),
        takes_code = const offset_of!(Canvas<Index>, takes.code),
        without_code = sym without_code,
        mark = sym mark_cells,
        runs = sym located_runs,
        counted_runs = sym counted_runs,
        stops = sym STOPS,
        column_entry = const COLUMN_ENTRY,
        pair_entry = const COLUMN_ENTRY * 2,
        store = const PAIR_STORE,
    )
}

/// Added to C0h, each sets the flags so that its check between bands is the first to be met.
static STOPS: [u8; 4] = [0x40, 0x80, 0x41, 0xFF];
