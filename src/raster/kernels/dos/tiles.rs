//! The loops of a grid of tiles. `blit13_formats::tile` has the code that draws whole ones.

use core::arch::{asm, naked_asm};
use core::mem::{MaybeUninit, offset_of};

use blit13_formats::level::row::{END, GAP, GROUP};
use blit13_formats::tile::tag;

use super::super::tiles::{Line, Part, Patch, Rows, Tiles};
use crate::sys::{Far, Target};

/// Added to a register, it counts in the top half. See the [module above](super).
const ONE_MORE: u32 = 0x1_0000;

/// An offset with minus a count above it.
fn counted(offset: u32, count: u32) -> u32 {
    offset.wrapping_sub(count << 16)
}

pub fn segment(sheet: Far) -> u16 {
    sheet.segment()
}

/// What [`unpack_rows`] reads. Columns and groups count bytes.
#[repr(C)]
struct Unpacking {
    stored: u32,
    changed: u32,
    /// The first column, in its row and in its group.
    column: u32,
    in_group: u32,
    width: u32,
    /// The first group, the one after the last, and their entries if all are dense.
    first: u32,
    end: u32,
    all: u32,
    /// It goes down for each row that has nothing there.
    rows_with_cells: u32,
}

/// Sets every word of the patch's rows, and gives `false` only if all its cells are empty.
#[inline]
pub fn unpack(patch: &mut Patch, from: &Rows, left: u32, top: u32) -> bool {
    let (first, end) = (left / GROUP, (left + patch.columns).div_ceil(GROUP));
    let mut job = Unpacking {
        stored: from.stored.segment().into(),
        changed: from.changed.segment().wrapping_sub(Rows::CHANGED).into(),
        column: left * 2,
        in_group: left % GROUP * 2,
        width: patch.columns * 2,
        first: first * 2,
        end: end * 2,
        all: (end - first) * GROUP,
        rows_with_cells: patch.rows,
    };
    let directory = from.directory.skip(top * 2);
    // SAFETY: the patch has room for its rows. Every register is put back.
    unsafe {
        asm!(
            "pushad",
            "mov fs, cx",
            "mov ebp, eax",
            "call {}",
            "popad",
            "push ss",
            "pop ds",
            sym unpack_rows,
            in("eax") counted(directory.address() & 15, patch.rows),
            in("ebx") &raw mut job,
            in("cx") directory.segment(),
            in("edx") patch.stride / 2,
            in("edi") patch.words.as_mut_ptr(),
        );
    }
    job.rows_with_cells != 0
}

/// In: BX = the job, FS:EBP = the directory, counted, DX = the dwords in a row, ES:DI = the patch.
///
/// What is stored only chooses where it reads, at even offsets under 36 KiB. A sparse group's
/// entries are tested against the width one by one: BP is then the column, from the patch's first,
/// and DX the group.
#[unsafe(naked)]
unsafe extern "C" fn unpack_rows() {
    naked_asm!(
        r"
    .Lunpack_row:
        mov cx, dx
        mov ax, fs:[bp]
        test ax, ax
        jns 3f
        add ax, ss:[bx + {changed}]
        mov ds, ax
        mov si, ss:[bx + {column}]
    2:  rep movsd
    .Lunpack_next:
        add ebp, {one_more} + 2
        jnc .Lunpack_row
        ret

    3:  jz 4f
        add ax, ss:[bx + {stored}]
        mov ds, ax
        mov si, ss:[bx + {end}]
        mov ax, [si]
        mov si, ss:[bx + {first}]
        mov si, [si]
        sub ax, si
        jz 4f
        cmp ax, ss:[bx + {all}]
        jne 5f
        and si, 0x3FFF
        add si, si
        add si, ss:[bx + {in_group}]
        jmp 2b
    4:  dec word ptr ss:[bx + {rows_with_cells}]
        xor eax, eax
        rep stosd
        jmp .Lunpack_next

    5:  xor eax, eax
        pushad
        push di
        rep stosd
        pop di
        mov dx, ss:[bx + {first}]
    .Lunpack_group:
        mov bp, dx
        sub bp, ss:[bx + {first}]
        shl bp, 5
        sub bp, ss:[bx + {in_group}]
        mov si, dx
        mov cx, [si + 2]
        mov si, [si]
        sub cx, si
        jz 9f
        and si, 0x3FFF
        add si, si
        cmp cx, {group}
        jae 8f
        sub bp, 2
    6:  lodsw
        and ax, {gap}
        lea bp, [ebp + eax * 2 + 2]
        cmp bp, ss:[bx + {width}]
        jae 7f
        mov ax, [si - 2]
        mov [bp + di], ax
        dec cx
        jnz 6b
        jmp 9f
    7:  jge 9f
        dec cx
        jnz 6b
        jmp 9f
    8:  mov cx, ss:[bx + {width}]
        sub cx, bp
        cmp cx, {group} * 2
        jbe 2f
        mov cx, {group} * 2
    2:  test bp, bp
        jns 3f
        add cx, bp
        sub si, bp
        xor bp, bp
    3:  shr cx, 1
        push di
        add di, bp
        rep movsw
        pop di
    9:  add dx, 2
        cmp dx, ss:[bx + {end}]
        jb .Lunpack_group
        popad
        shl cx, 2
        add di, cx
        jmp .Lunpack_next
        ",
        stored = const offset_of!(Unpacking, stored),
        changed = const offset_of!(Unpacking, changed),
        column = const offset_of!(Unpacking, column),
        in_group = const offset_of!(Unpacking, in_group),
        width = const offset_of!(Unpacking, width),
        first = const offset_of!(Unpacking, first),
        end = const offset_of!(Unpacking, end),
        all = const offset_of!(Unpacking, all),
        rows_with_cells = const offset_of!(Unpacking, rows_with_cells),
        one_more = const ONE_MORE,
        group = const GROUP,
        gap = const GAP,
    )
}

const _: () = assert!(GROUP == 1 << 5);

/// Finds the first word and the length of each run, for as long as there is room, and counts them.
pub fn opaque_runs(patch: &mut Patch, tiles: &Tiles, least: u32, runs: &mut [[u16; 2]]) -> usize {
    let (columns, stride) = (patch.columns as usize, patch.stride as usize);
    let (cells, end) = (patch.words.as_mut_ptr(), patch.rows as usize * stride);
    let (room, mut count) = (runs.len() as u32, 0);
    let first = cells.expose_provenance() as u32;
    let job = [first, first + (end as u32).saturating_sub(least) * 2, least * 2 - 2, room];
    // SAFETY: the spare words are the patch's own, and empty ones end each run with its row. It
    // reads only within the rows, and writes at most as many runs as there is room for.
    //
    // It looks at the cell where the shortest run would end, and only if that is opaque at those
    // on either side. SI is the next cell, BP a run's first, DX the mask, DI the next run, CX their
    // count and BX the job.
    unsafe {
        for row in (0..patch.rows as usize).map(|row| cells.add(row * stride)) {
            row.add(columns).write(MaybeUninit::new(0));
            row.add(stride - 1).write(MaybeUninit::new(0));
        }
        asm!(
            r"
            push esi
            push ebp
            mov gs, ax
            mov si, [bx]
        2:  cmp si, [bx + 4]
            jae 4f
            add si, [bx + 8]
            lodsw
            and ax, dx
            test byte ptr gs:[eax + 4], {opaque}
            jz 2b
            mov bp, si
        5:  sub bp, 2
            cmp bp, [bx]
            je 3f
            mov ax, [bp - 2]
            and ax, dx
            test byte ptr gs:[eax + 4], {opaque}
            jnz 5b
        3:  lodsw
            and ax, dx
            test byte ptr gs:[eax + 4], {opaque}
            jnz 3b
            lea ax, [si - 2]
            sub ax, bp
            cmp ax, [bx + 8]
            jbe 2b
            cmp cx, [bx + 12]
            jae 4f
            sub bp, [bx]
            shr bp, 1
            shr ax, 1
            mov [di], bp
            mov [di + 2], ax
            add di, 4
            inc cx
            jmp 2b
        4:  pop ebp
            pop esi
            ",
            opaque = const tag::OPAQUE,
            inout("eax") u32::from(tiles.table.far().segment()) => _,
            in("ebx") &job,
            inout("ecx") count,
            in("edx") tiles.mask,
            inout("edi") runs.as_mut_ptr() => _,
        );
    }
    count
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
