//! Finding the visible pixels of an image, for the encoders. The twin is the search that
//! [`Bytes::find_stretches`](blit13_formats::Bytes::find_stretches) has by default.

use core::arch::asm;

use blit13_formats::scan::{Batch, Cursor, Stretch};
use blit13_formats::{Depth, Image, REACH};

use crate::sys::Far;

/// Searches until the batch is full or the rows in reach of one segment run out.
#[inline(always)]
pub fn find_stretches(image: &Image<Far>, cursor: &mut Cursor, batch: &mut Batch) -> usize {
    let (pitch, size) = (u32::from(image.pitch), image.depth as u32);
    let row = image.bytes.skip(cursor.y * pitch);
    let rows = (u32::from(image.height) - cursor.y).min(REACH / pitch.max(1));
    let batch = batch.as_mut_ptr_range();
    let shape = [row.segment(), image.width, image.pitch, batch.end.addr() as u16];
    let (end, rows_left, x): (usize, u32, u16);
    // SAFETY: reads rows that the segment reaches, and writes a stretch only while there is room.
    //
    // ES:DI = the next pixel, CX = those left in its row, AX = the key, DX = rows left, BX = the
    // next stretch, BP = `shape`. SI is one pixel past the row's start, so that after a `scas`
    // DI - SI is the column that stopped it. With CX = 0 a `scas` leaves the flags as they were.
    unsafe {
        asm!(
            r"
            .macro find_stretches scan, size
                lea si, [di + \size]
                add di, cx
                shr cx, \size - 1
                neg cx
                add cx, [bp + 2]
                jmp 3f
            2:  lea di, [si - \size]
                mov cx, [bp + 2]
            3:  cmp ax, ax
                repe \scan
                je 7f
            4:  mov [bx], di
                sub [bx], si
                add bx, 4
                repne \scan
                jne 5f
                mov [bx - 2], di
                sub [bx - 2], si
                cmp ax, ax
                repe \scan
                je 6f
                cmp bx, [bp + 6]
                jne 4b
                sub di, si
                jmp 9f
            7:  mov word ptr [bx], 0
                add bx, 4
                lea di, [si - \size]
            5:  add di, \size
                sub di, si
                mov [bx - 2], di
            6:  or byte ptr [bx - 1], {last}
                add si, [bp + 4]
                dec dx
                jz 8f
                cmp bx, [bp + 6]
                jne 2b
            .endm

            push esi
            push ebp
            mov bp, ax
            mov es, [bp]
            btr ecx, 16
            jc 20f
            xor ax, ax
            find_stretches scasb, 1
        8:  xor di, di
            jmp 9f
        20: mov ax, {key}
            find_stretches scasw, 2
        8:  xor di, di
        9:  push ss
            pop es
            pop ebp
            pop esi
            .purgem find_stretches
            ",
            key = const Depth::Word.key(),
            last = const Stretch::LAST >> 24,
            inout("eax") &shape => _,
            inout("ebx") batch.start.expose_provenance() => end,
            inout("ecx") (size - 1) << 16 | cursor.x => _,
            inout("edx") rows => rows_left,
            inout("di") row.address() as u16 & 15 => x,
        );
    }
    *cursor = Cursor { x: x.into(), y: cursor.y + rows - rows_left };
    (end - batch.start.addr()) / size_of::<Stretch>()
}
