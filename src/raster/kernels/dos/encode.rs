//! Measuring and encoding a picture, byte for byte as `blit13_formats::rle` and `compiled` do for
//! the build and the host. Compiled for DOS, those take several times the code, and are slower.

use core::arch::asm;
use core::mem::offset_of;

use blit13_formats::compiled::{
    COLUMN_ENTRY, MAX_COLUMNS, PAIR_CHECK, PAIR_STORE, ROW_ENTRY, STORE_BYTES, opcode,
};
use blit13_formats::form::Form;
use blit13_formats::picture::{HEADER, Layout, Totals, field};
use blit13_formats::{Image, rle, scan};

use crate::colour::Pixel;
use crate::sys::{Block, Far, LOAD_SEGMENT};

/// Counting the stores takes time, so it may leave them out unless they are wanted.
pub fn measure<P: Pixel, const STORES: bool>(image: &Image<Far>, piece_rows: u16) -> Totals {
    let mut totals = Totals::default();
    // SAFETY: with no segment it writes nothing.
    unsafe { runs::<P>(image, u32::from(STORES) << 16 | u32::from(piece_rows), 0, &mut totals) };
    totals
}

/// # Safety
/// The block must have room for the layout, which must have runs and be measured from the image.
/// If that has code, the block must start with its header.
pub unsafe fn encode<P: Pixel, const PITCH: u16>(
    block: &mut Block,
    image: &Image<Far>,
    layout: &Layout,
) {
    let segment = block.far().segment();
    // SAFETY: the layout has room for what was measured, and the image is borrowed throughout.
    unsafe {
        runs::<P>(
            image,
            layout.piece_rows().into(),
            segment + (layout.data_start() / 16) as u16,
            &mut Totals::default(),
        );
        if layout.form() < Form::Rle {
            compile::<PITCH>(segment, layout.band_rows());
        }
    }
}

/// Adds an image's bytes to some totals. Unless the segment is 0, it writes the runs there. If it
/// is 0, a 1 in the top half of `piece_rows` has the stores counted too.
///
/// # Safety
/// The segment must have room for the runs, and one segment must reach each piece.
#[inline(never)]
unsafe fn runs<P: Pixel>(image: &Image<Far>, piece_rows: u32, segment: u16, totals: &mut Totals) {
    // SAFETY: it reads only the image's rows, each from an offset under 16. It changes only EDI.
    //
    // ES:DI = the next pixel, CX = those left in its row, AX = the key; SI = a stretch, DX = its
    // bytes; DS:EBX = the next run. BP points at the saved registers, and the rest are under them.
    // With CX = 0, a `scas` leaves the flags as they were.
    unsafe {
        asm!(
            r"
            .set .Lencode_row, 0         # dword: the far address of the next row
            .set .Lencode_segment, 16
            .set .Lencode_piece_rows, 20
            .set .Lencode_totals, 28
            .set .Lencode_rows, -2       # those that no piece has yet
            .set .Lencode_pitch, -6      # dword
            .set .Lencode_row_bytes, -8
            .set .Lencode_reached, -10   # the column where the last run ended
            .set .Lencode_left, -12      # the rows left in this piece
            .set .Lencode_entry, -14     # this row's, in the piece's table
            .set .Lencode_origin, -16    # the offset of this row's column 0
            .set .Lencode_last, -18      # byte: 1 if this stretch ends its row
            .macro encode_scan prefix
                .if {size} == 1
                \prefix scasb
                .else
                \prefix scasw
                .endif
            .endm
            .macro encode_find           # the next pixel that shows, from DI on
                mov cx, [bp + .Lencode_origin]
                add cx, [bp + .Lencode_row_bytes]
                sub cx, di
                .if {size} == 2
                shr cx, 1
                .endif
                cmp ax, ax
                encode_scan repe
                setz byte ptr [bp + .Lencode_last]
            .endm
            .macro encode_swap_segments
                push ds
                push es
                pop ds
                pop es
            .endm

            pushad
            mov bp, sp
            mov si, cx
            push word ptr [si + {height}]
            xor di, di
            push di
            push word ptr [si + {pitch}]
            imul ax, word ptr [si + {width}], {size}
            push ax
            push di
            sub sp, 8
            mov ds, bx
            jmp 29f

        20: mov ax, [bp + .Lencode_rows]
            cmp ax, [bp + .Lencode_piece_rows]
            jbe 2f
            mov ax, [bp + .Lencode_piece_rows]
        2:  sub [bp + .Lencode_rows], ax
            mov [bp + .Lencode_left], ax
            add ax, ax
            add ax, {row_table} + 3
            and al, -4
            movzx ebx, ax
            mov word ptr [bp + .Lencode_entry], {row_table}

        21: cmp word ptr [bp + .Lencode_segment], 0
            je 2f
            mov si, [bp + .Lencode_entry]
            mov [si], bx
            add word ptr [bp + .Lencode_entry], 2
        2:  mov eax, [bp + .Lencode_pitch]
            xchg eax, [bp + .Lencode_row]
            add [bp + .Lencode_row], eax
            mov di, ax
            and di, 15
            mov [bp + .Lencode_origin], di
            shr eax, 4
            add ax, word ptr ss:[{load_segment}]
            mov es, ax
            mov si, di
            xor dx, dx
            mov ax, {key}
            encode_find
            jz 23f

        22: lea si, [di - {size}]
            encode_scan repne
            mov dx, di
            jne 2f
            sub dx, {size}
        2:  sub dx, si
            cmp dx, {most}
            jbe 2f
            mov dx, {most}
        2:  mov di, si
            add di, dx
            encode_find

        23: push cx
            push di
            mov ax, si
            sub ax, [bp + .Lencode_origin]
            mov cx, dx
            shr cx, 2
            cmp word ptr [bp + .Lencode_segment], 0
            je 24f
            mov [bx + 4], ax
            mov di, ax
            add di, dx
            mov [bx + 6], di
            xchg di, [bp + .Lencode_reached]
            sub ax, di
            mov [bx], ax
            mov al, cl
            cmp al, {bulk}
            jb 2f
            cmp al, {aligned_bulk}
            mov al, {bulk} + 1
            sbb al, 0
        2:  mov ah, dl
            shl ah, 6
            xchg al, ah
            shr ax, 5
            or al, [bp + .Lencode_last]
            add al, al
            mov ah, cl
            mov [bx + 2], ax
            lea di, [bx + {header}]
            encode_swap_segments
            rep movsd
            mov cl, dl
            and cl, 3
            rep movsb
            encode_swap_segments
            jmp 25f

        24: .if {size} == 1
            cmp byte ptr [bp + .Lencode_piece_rows + 2], 0
            je 25f
            mov si, [bp + .Lencode_totals]
            and eax, 1                   # A stretch that starts on an odd column has a lone byte.
            mov di, dx
            sub di, ax
            inc di
            shr di, 1
            imul di, di, {pair_store}
            imul ax, ax, {byte_store}
            add ax, di
            add ss:[si + {stores} + 4], eax
            imul ax, cx, {dword_store}
            test dl, 1
            jz 2f
            add ax, {byte_store}
        2:  test dl, 2
            jz 3f
            add ax, {pair_store}
            jcxz 3f
            test dl, 1
            jz 3f
            sub ax, {byte_store} + {pair_store} - {dword_store}
        3:  add ss:[si + {stores}], eax
            .endif

        25: and edx, 0xFFFC
            lea ebx, [ebx + edx + {header} + 4]
            pop di
            pop cx
            mov ax, {key}
            cmp byte ptr [bp + .Lencode_last], 1
            jne 22b
            mov ax, [bp + .Lencode_row_bytes]
            sub [bp + .Lencode_reached], ax
            dec word ptr [bp + .Lencode_left]
            jnz 21b

            mov si, [bp + .Lencode_totals]
            mov eax, ss:[si]
            add eax, 15
            and al, -16
            lea eax, [eax + ebx + 4]
            mov ss:[si], eax
            cmp word ptr [bp + .Lencode_segment], 0
            je 29f
            mov dword ptr [bx], {end} << 16
            lea ax, [bx + 4 + 15]
            shr ax, 4
            mov word ptr [0], ax
            mov bx, ds
            add ax, bx
            mov ds, ax
        29: cmp word ptr [bp + .Lencode_rows], 0
            jne 20b

            mov sp, bp
            popad
            push ss
            pop ds
            push ss
            pop es
            .purgem encode_scan
            .purgem encode_find
            .purgem encode_swap_segments
            ",
            size = const P::DEPTH as u16,
            key = const P::DEPTH.key(),
            width = const offset_of!(Image<Far>, width),
            height = const offset_of!(Image<Far>, height),
            pitch = const offset_of!(Image<Far>, pitch),
            stores = const offset_of!(Totals, stores),
            most = const scan::MAX_BYTES,
            row_table = const rle::ROW_TABLE,
            header = const rle::HEADER,
            bulk = const rle::BULK,
            aligned_bulk = const rle::ALIGNED_BULK,
            end = const rle::END,
            byte_store = const STORE_BYTES[1],
            pair_store = const STORE_BYTES[2],
            dword_store = const STORE_BYTES[4],
            load_segment = sym LOAD_SEGMENT,
            in("eax") totals,
            in("bx") segment,
            in("ecx") image,
            in("edx") piece_rows,
            inout("edi") image.bytes.address() => _,
        );
    }
}

const _: () = assert!(rle::LAST == 2 && ROW_ENTRY == 2 && offset_of!(Totals, runs) == 0);

/// Compiles a sprite from its own runs.
///
/// # Safety
/// The segment must hold a header with a compiled form, and its runs, and have room for its code.
#[inline(never)]
unsafe fn compile<const PITCH: u16>(segment: u16, band_rows: u32) {
    let places = &mut [0u16; MAX_COLUMNS as usize * 2 + 1];
    // SAFETY: the stores are those that were measured. It keeps every register.
    //
    // DS:SI = a run or its pixels, ES:DI = the code, BX = the row.
    unsafe {
        asm!(
            r"
            .macro compile_store opcode, move
                mov ax, {di_plus_offset} << 8 | \opcode
                stosw
                mov ax, dx
                stosw
                \move
            .endm
            .macro compile_next_run again
                pop si
                mov ax, [si + 2]
                movzx cx, ah
                shl cx, 2
                add si, cx
                add si, {run_header} + 4
                test al, {last}
                jz \again
                inc bx
                cmp bx, es:[{rows}]
            .endm

            # The rows. DX = a store's offset, CX = the pixels left, BP = the rows left in the band.
            # On the stack are the conditions of the checks that are left.
            pushad
            mov es, ax
            add ax, es:[{data}]
            mov ds, ax
            mov si, word ptr [{first_row}]
            mov di, {header}
            mov bx, es:[{row_table}]
            mov es:[bx], cx
            mov bp, cx
            xor bx, bx
            mov eax, {conditions}
            push eax
        20: mov ax, es:[{rows}]
            sub ax, bx
            add ax, ax
            add ax, es:[{row_table}]
            xchg ax, di
            mov es:[di], ax
            xchg ax, di
        21: push si
            imul dx, bx, {pitch}
            add dx, [si + 4]
            mov cx, [si + 6]
            sub cx, [si + 4]
            add si, {run_header}
            jmp 3f
        2:  mov al, {wide}
            stosb
            compile_store {store_word}, movsd
            add dx, 4
            sub cx, 4
            cmp cx, 3
            jne 3f
            dec si
            dec dx
            inc cx
        3:  cmp cx, 4
            jae 2b
            test cl, 2
            jz 2f
            compile_store {store_word}, movsw
            inc dx
            inc dx
        2:  test cl, 1
            jz 2f
            compile_store {store_byte}, movsb
        2:  compile_next_run 21b
            je 22f
            dec bp
            jnz 20b
            mov al, {jump}
            mov ah, [esp]
            shr dword ptr [esp], 8
            stosw
            mov bp, es:[{row_table}]
            lea ax, [bp - 3]
            sub ax, di
            stosw
            mov bp, es:[bp]
            jmp 20b
        22: mov al, {far_return}
            stosb
            pop eax
            cmp word ptr es:[{column_table}], 0
            je 29f

            # The columns. BP points at two words for each: for its lone pixels and for the pairs
            # that start there. A first pass adds up their bytes, and a second finds their places.
            # After those is a word that is set for the second. DX = a column, CX = its run's end.
        23: mov bp, [esp + 20]
            mov si, word ptr [{first_row}]
            xor bx, bx
        24: push si
            mov dx, [si + 4]
            mov cx, [si + 6]
            add si, {run_header}
            jmp 5f
        2:  imul di, dx, 4
            mov ax, {byte_store} << 8 | {store_byte}
            inc dx
            test dl, 1
            jz 3f
            mov ah, {pair_store}
            cmp dx, cx
            je 3f
            mov al, {store_word}
            inc di
            inc di
        3:  push word ptr [bp + di]
            add [bp + di], ah
            adc byte ptr [bp + di + 1], 0
            pop di
            cmp word ptr [bp + {columns} * 4], 0
            je 4f
            push ax
            mov ah, {di_plus_offset}
            stosw
            imul ax, bx, {pitch}
            add ax, dx
            dec ax
            stosw
            movsb
            pop ax
            cmp ah, {pair_store}
            jne 5f
            mov byte ptr es:[di], {filler}
            cmp al, {store_word}
            jne 5f
            movsb
        4:  sub al, {store_word}
            cmp al, 1
            adc dx, 0
        5:  cmp dx, cx
            jb 2b
            compile_next_run 24b
            jne 24b
            xor word ptr [bp + {columns} * 4], 1
            jz 29f

            # Between the passes: SI = an entry of the table, BP = its words, CX = the pairs left.
            mov si, es:[{column_table}]
            mov cx, es:[{row_bytes}]
            inc cx
            shr cx, 1
            imul di, cx, {entry} * 2
            add di, si
            mov bx, {pair_store}
        2:  mov es:[si], di
            mov ax, di
            xchg ax, [bp]
            add di, ax
            mov es:[si + {entry}], di
            mov dx, di
            xchg dx, [bp + 2]
            add di, dx
            add ax, dx
            push dx
            xor dx, dx
            div bx
            mov es:[si + 2], ax
            pop ax
            div bx
            mov es:[si + {entry} + 2], ax
            mov ax, di
            xchg ax, [bp + 4]
            add di, ax
            mov ax, {check}
            stosw
            mov al, {far_return}
            stosb
            add bp, 8
            add si, {entry} * 2
            loop 2b
            jmp 23b

        29: popad
            push ss
            pop ds
            push ss
            pop es
            .purgem compile_store
            .purgem compile_next_run
            ",
            header = const HEADER,
            row_bytes = const field::SIZE,
            rows = const field::SIZE + 4,
            data = const field::DATA,
            row_table = const field::ROW_TABLE,
            column_table = const field::COLUMN_TABLE,
            first_row = const rle::ROW_TABLE,
            run_header = const rle::HEADER,
            last = const rle::LAST,
            pitch = const PITCH,
            columns = const MAX_COLUMNS,
            entry = const COLUMN_ENTRY,
            byte_store = const STORE_BYTES[1],
            pair_store = const PAIR_STORE,
            wide = const opcode::WIDE,
            store_byte = const opcode::STORE_BYTE,
            store_word = const opcode::STORE_WORD,
            di_plus_offset = const opcode::DI_PLUS_OFFSET,
            filler = const opcode::FILLER,
            jump = const opcode::JUMP,
            far_return = const opcode::RETURN,
            conditions = const u32::from_le_bytes(opcode::BAND_CONDITIONS),
            check = const u16::from_le_bytes([PAIR_CHECK[0], PAIR_CHECK[1]]),
            in("ax") segment,
            in("ecx") band_rows,
            in("edx") places,
        );
    }
}
