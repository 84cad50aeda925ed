//! Running compiled sprites. See `blit13_formats::compiled` for the code.

use core::arch::{asm, naked_asm};
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use blit13_formats::Bytes;
use blit13_formats::compiled::{COLUMN_ENTRY, PAIR_STORE, column_table};

use crate::sys::dos::start::LOAD_SEGMENT;
use crate::sys::{Code, Target};

/// `call far [esp]`, which the assembler would make 32 bits wide.
macro_rules! call_far_from_stack {
    () => {
        ".byte 0x67, 0xFF, 0x1C, 0x24"
    };
}

/// A far pointer to the start of some code, which its first draw works out. Embedded code cannot
/// know where DOS will load it.
#[derive(Debug)]
pub struct Start(AtomicU32);

impl Start {
    pub const fn unknown() -> Self {
        Self(AtomicU32::new(0))
    }

    #[cold]
    #[inline(always)]
    fn find(&self, code: &Code) {
        self.0
            .store(u32::from(code.far().segment()) << 16 | u32::from(code.far().word(0)), Relaxed);
    }
}

/// Runs all the code. `origin` is where the sprite's top left pixel goes. A start must only ever
/// be given with the same code.
#[inline(always)]
pub fn compiled_whole(target: &mut Target, origin: u16, code: &Code, start: &Start) {
    if start.0.load(Relaxed) == 0 {
        start.find(code);
    }
    // SAFETY: the compiler emits only stores at DS:DI and checks of CX, and the caller has found
    // the whole sprite to lie within the target.
    unsafe {
        asm!(
            r"
            mov ds, word ptr [{target:e}]
            .byte 0x36, 0xFF, 0x1F # call far ss:[bx]
            mov cx, ss
            mov ds, cx
            ",
            target = in(reg) target,
            in("ebx") start,
            inout("ecx") 0 => _,
            in("di") origin,
        );
    }
}

/// Runs the code from a row to its end, or to check number `checks` if that is not zero.
/// `origin` may have wrapped.
#[inline(always)]
pub fn compiled_rows(target: &mut Target, origin: u16, code: &Code, first_row: u32, checks: u32) {
    // SAFETY: as above, for the rows that the caller has chosen.
    unsafe {
        asm!(
            r"
            shr eax, 4
            add ax, word ptr [{load_segment}]
            mov ds, ax
            push ax
            mov ax, [bx]
            push ax
            mov ds, word ptr ss:[{target:e}]
            ",
            call_far_from_stack!(),
            r"
            pop eax
            mov ax, ss
            mov ds, ax
            ",
            load_segment = sym LOAD_SEGMENT,
            target = in(reg) target,
            inout("eax") code.far().address() => _,
            in("ebx") first_row * 2,
            inout("ecx") checks => _,
            in("di") origin,
        );
    }
}

/// Draws `count` whole columns from `first` on, of a sprite `height` rows tall.
#[inline(always)]
pub fn compiled_columns(
    target: &mut Target,
    origin: u16,
    code: &Code,
    height: u32,
    (first, count): (u32, u32),
) {
    let entry = u32::from(column_table(height as u16)) + first * u32::from(COLUMN_ENTRY);
    // SAFETY: as above, and the stores of each column stay in that column or its pair.
    unsafe { call_loop!(columns, code.far().address(), target, count, entry, origin) }
}

/// In: EAX = code, CX = columns, DX = the first one's table entry, DI = origin.
///
/// The entry of an odd column counts its pair's word stores. So the entry after the last column
/// has any whose left halves show, and the first has any whose right halves do.
#[unsafe(naked)]
unsafe extern "C" fn columns() {
    naked_asm!(
        r"
        # Draws one side of the BP word stores at SI, and moves SI past them.
        .macro half_stores side, count
            .set .Lhalf_store, 0
            .rept \count
            mov bx, [si + .Lhalf_store + 2]
            mov al, [si + .Lhalf_store + 4 + \side]
            mov es:[bx + di], al
            .set .Lhalf_store, .Lhalf_store + {store}
            .endr
            add si, \count * {store}
        .endm
        .macro half_column side
            .irp count, 1, 2
            shr bp, 1
            jnc 2f
            half_stores \side, \count
        2:
            .endr
            jmp 4f
        3:  half_stores \side, 4
        4:  dec bp
            jns 3b
        .endm

        mov es, [bx]
        shr eax, 4
        add ax, word ptr [{load_segment}]
        mov ds, ax
        push ax
        lea bx, [edx + ecx * {entry}]
        mov bp, [bx + 2]
        test bp, bp
        jnz 6f
    5:  mov bx, dx
        mov si, [bx]
        mov bp, [bx + 2]
        test bp, bp
        jnz 8f
    7:  push si
        mov ax, es
        mov ds, ax
        ",
        call_far_from_stack!(),
        r"
        pop eax
        ret

    6:  mov si, [bx]
        half_column 0
        jmp 5b
    8:  inc di
        half_column 1
        dec di
        jmp 7b
        ",
        load_segment = sym LOAD_SEGMENT,
        store = const PAIR_STORE,
        entry = const COLUMN_ENTRY,
    )
}
