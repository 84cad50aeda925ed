//! Unpacking a patch of cells, and finding the opaque ones.

use core::arch::{asm, naked_asm};
use core::mem::{MaybeUninit, offset_of};

use blit13_formats::level::row::{GAP, GROUP};
use blit13_formats::tile::tag;

use super::super::{Patch, Rows, Tiles};
use super::{ONE_MORE, counted};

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
