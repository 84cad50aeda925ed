//! Drawing a patch of tiles. `blit13_formats::tile` has the code that draws whole ones.

use core::arch::{asm, naked_asm};
use core::mem::{MaybeUninit, offset_of};

use blit13_formats::level::row::END;
use blit13_formats::tile::tag;

use super::super::tiles::{Line, Part};
use super::super::{Patch, Tiles};
use super::{ONE_MORE, counted};
use crate::sys::{Far, Target};

pub fn segment(sheet: Far) -> u16 {
    sheet.segment()
}

/// What [`copy_tiles`] needs for all the lines of a patch, and room for it to work.
#[repr(C)]
pub struct Pen {
    cells: u32,
    mask: u32,
    width: u32,
    /// The canvas's pitch, counted.
    pitch: u32,
    table: u16,
    target: u16,
    /// The tags of the tiles that it copies, and of those that it stops at.
    copied: u16,
    stops: u16,
    line: MaybeUninit<Copying>,
}

/// What it works out for a line.
#[repr(C)]
struct Copying {
    /// Counted.
    cell_step: u32,
    /// From the end of one tile to the counted offset of the next, and from its start.
    step: u32,
    whole_step: u16,
    hidden: u16,
    /// Where it enters its row loop.
    entry: u16,
    /// Those of a row that is wider than 16.
    dwords: u16,
}

impl Pen {
    #[inline]
    pub fn new(target: &Target, tiles: &Tiles, patch: &Patch) -> Self {
        Self {
            cells: patch.words.as_ptr().expose_provenance() as u32,
            mask: tiles.mask,
            width: tiles.size.width,
            pitch: ONE_MORE + u32::from(target.pitch()),
            table: tiles.table.far().segment(),
            target: target.far().segment(),
            copied: tag::OPAQUE,
            stops: tag::KEYED,
            line: MaybeUninit::uninit(),
        }
    }

    /// From now on it passes over tiles that have none of some tags.
    pub fn take_only(&mut self, tags: u16) {
        (self.copied, self.stops) = (tags & tag::OPAQUE, tags & tag::KEYED);
    }

    /// Copies the opaque tiles of a line that has cells, up to any keyed one, and counts the cells
    /// that are left. The target, the tiles and the patch are those that it was made for.
    #[inline(always)]
    pub(in super::super) fn copy(
        &mut self,
        _: &mut Target,
        _: &Tiles,
        _: &Patch,
        line: Line,
    ) -> u32 {
        let rest;
        // SAFETY: the line lies within the patch and the canvas, and its rectangle within a tile.
        unsafe {
            asm!(
                "call {}",
                sym copy_tiles,
                inout("eax") line.along() => rest,
                in("ebx") self,
                inout("ecx") line.x => _,
                out("edx") _,
                inout("edi") line.y => _,
            );
        }
        rest
    }
}

/// In: BX = the pen, CX and DI = the parts across and down, and AX = the one that is counted. Out:
/// EAX = the cells that are left. It keeps EBX, ESI, EBP, DS and ES.
///
/// It first passes any empty cells. As it copies, EBP is the cell, counted, DS:SI its pixels, ES:EDI the counted offset, DX the gap
/// between a tile's rows, and EAX that of the canvas, counted.
///
/// There is a row loop for each width up to 16, four for the wider, and two for the usual widths with
/// no gap. It draws four rows a turn, and is entered part way.
#[unsafe(naked)]
unsafe extern "C" fn copy_tiles() {
    naked_asm!(
        r"
        push esi
        push ebp
        mov si, cx
        mov bp, ax
        mov ecx, [bp + {part_cell_step}]
        lea ecx, [ecx * 2 + {one_more}]
        mov eax, [bp + {part_step}]
        imul ebp, [bp + {count}], -{one_more}
        mov bp, [si + {cell}]
        add bp, [di + {cell}]
        add bp, bp
        add bp, [bx + {cells}]
        mov dx, [si + {start}]
    2:  cmp word ptr [bp], 0
        jne 3f
        add dx, ax
        add ebp, ecx
        jnc 2b
        xor eax, eax
        pop ebp
        pop esi
        ret
    3:  mov gs, [bx + {table}]
        mov es, [bx + {target}]
        mov [bx + {cell_step}], ecx
        mov [bx + {whole_step}], ax
        mov ecx, [di + {shown}]
        imul ecx, [bx + {pitch}]
        sub eax, ecx
        mov [bx + {step}], eax
        mov ax, [si + {part_hidden}]
        add ax, [di + {part_hidden}]
        mov [bx + {hidden}], ax
        add dx, [di + {start}]
        imul edi, [di + {shown}], -{one_more}
        mov di, dx
        mov ecx, [si + {shown}]
        mov eax, [bx + {pitch}]
        sub eax, ecx
        mov dx, [bx + {width}]
        sub dx, cx
        cmp cx, 16
        ja 8f
        test dx, dx
        jz 9f
    2:  mov esi, edi
        shl esi, 14
        shld ecx, esi, 2
        mov cx, word ptr [ecx * 2 + .Ltile_rows - 8]
        mov [bx + {entry}], cx
    .Ltile_cell:
        mov si, [bp]
        and si, ss:[bx + {mask}]
        lds si, gs:[si + 4]
        test si, ss:[bx + {copied}]
        jz 3f
        mov si, ss:[bx + {hidden}]
        jmp word ptr ss:[bx + {entry}]
    3:  test si, ss:[bx + {stops}]
        jnz .Ltile_end
    4:  add di, ss:[bx + {whole_step}]
        add ebp, ss:[bx + {cell_step}]
        jc .Ltile_end
        cmp word ptr [bp], 0
        je 4b
        jmp .Ltile_cell
    .Ltile_end:
        mov ax, ss
        mov ds, ax
        mov es, ax
        mov eax, ebp
        sar eax, 16
        neg eax
        pop ebp
        pop esi
        ret
    8:  mov si, cx
        shr si, 2
        mov [bx + {dwords}], si
        and cx, 3
        add cx, 17
        jmp 2b
    9:  test cl, 7
        jnz 2b
        shr cx, 3
        add cx, 20
        jmp 2b

        .macro tile_row_loop width, gap
    5:
        .rept 4
        .if \width > 16
        mov cx, ss:[bx + {dwords}]
        rep movsd
        .set .Ltile_odd, \width - 17
        .else
        .rept \width / 4
        movsd
        .endr
        .set .Ltile_odd, \width & 3
        .endif
        .if .Ltile_odd & 2
        movsw
        .endif
        .if .Ltile_odd & 1
        movsb
        .endif
        .if \gap
        add si, dx
        .endif
        add edi, eax
        .endr
    6:  jnc 5b
        add edi, ss:[bx + {step}]
        add ebp, ss:[bx + {cell_step}]
        jnc .Ltile_cell
        jmp .Ltile_end
        .pushsection .rodata.tile_rows
        .irp row, 0, 1, 2, 3
        .word 5b + (6b - 5b) / 4 * \row
        .endr
        .popsection
        .endm

        .pushsection .rodata.tile_rows
        .balign 2
    .Ltile_rows:
        .popsection
        .irp width, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20
        tile_row_loop \width, 1
        .endr
        tile_row_loop 8, 0
        tile_row_loop 16, 0
        ",
        cells = const offset_of!(Pen, cells),
        mask = const offset_of!(Pen, mask),
        width = const offset_of!(Pen, width),
        pitch = const offset_of!(Pen, pitch),
        table = const offset_of!(Pen, table),
        target = const offset_of!(Pen, target),
        copied = const offset_of!(Pen, copied),
        stops = const offset_of!(Pen, stops),
        cell_step = const offset_of!(Pen, line) + offset_of!(Copying, cell_step),
        step = const offset_of!(Pen, line) + offset_of!(Copying, step),
        whole_step = const offset_of!(Pen, line) + offset_of!(Copying, whole_step),
        hidden = const offset_of!(Pen, line) + offset_of!(Copying, hidden),
        entry = const offset_of!(Pen, line) + offset_of!(Copying, entry),
        dwords = const offset_of!(Pen, line) + offset_of!(Copying, dwords),
        count = const offset_of!(Part, count),
        shown = const offset_of!(Part, shown),
        cell = const offset_of!(Part, cell),
        start = const offset_of!(Part, offset),
        part_hidden = const offset_of!(Part, hidden),
        part_cell_step = const offset_of!(Part, cell_step),
        part_step = const offset_of!(Part, step),
        one_more = const ONE_MORE,
    )
}

/// Draws the whole tiles that have code, in some columns and rows. It says if any has none.
pub(in super::super) fn run_code(
    target: &mut Target,
    tiles: &Tiles,
    patch: &mut Patch,
    across: &Part,
    down: &Part,
) -> bool {
    let (offset, rows) = (across.offset + down.offset, down.count);
    let mut job = [across.count * 2, offset, down.step, ONE_MORE + patch.stride * 2];
    let cells = patch.words.as_mut_ptr().expose_provenance() as u32 + (across.cell + down.cell) * 2;
    let mask: u32;
    // SAFETY: the cells lie within the patch, which has a word after each row for its `END`, and
    // on a canvas of the code's pitch. BX is the job and EBP the row, counted; the rest is as the
    // code wants it. An `END` among the cells only cuts its row short.
    unsafe {
        asm!(
            r"
            push esi
            push ebp
            mov ebp, edi
            mov gs, ax
            mov ds, cx
        2:  mov si, ss:[bx]
            mov word ptr [bp + si], {end}
            mov di, ss:[bx + 4]
            mov ax, ss:[bx + 8]
            add ss:[bx + 4], ax
            mov ax, [bp]
            lea si, [bp + 2]
            and ax, dx
            .byte 0x65, 0x67, 0xFF, 0x18 # call far gs:[eax]
            add ebp, ss:[bx + 12]
            jnc 2b
            push ss
            pop ds
            pop ebp
            pop esi
            ",
            end = const END,
            inout("eax") u32::from(tiles.table.far().segment()) => _,
            in("ebx") &raw mut job,
            inout("cx") target.far().segment() => _,
            inout("edx") tiles.mask => mask,
            inout("edi") counted(cells, rows) => _,
        );
    }
    mask >= ONE_MORE
}
