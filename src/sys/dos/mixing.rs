//! The loops of the [bus](crate::sys::bus), and the samples that the interrupt reads.

use core::arch::asm;
use core::mem::offset_of;

use super::start::LOAD_SEGMENT;
use super::{Block, Far, Target};
use crate::sys::ReadOnly;
use crate::sys::bus::{AT_REST, BLOCK, SILENCE, SUMS, Stride};

/// Bytes that an interrupt may read while their owner moves about.
#[derive(Debug)]
pub struct Lender(ReadOnly);

/// The interrupt's hold on them. The owner must end it before it drops them.
#[derive(Clone, Debug)]
pub struct Lent(Far<'static>);

impl Lender {
    pub const fn new(bytes: ReadOnly) -> Self {
        Self(bytes)
    }

    pub fn size(&self) -> u32 {
        self.0.size()
    }

    pub fn lend(&self) -> Lent {
        Lent(Far::absolute(self.0.far().segment(), 0))
    }

    pub fn has_lent(&self, lent: &Lent) -> bool {
        self.0.far().segment() == lent.0.segment()
    }
}

impl Lent {
    #[inline(always)]
    pub fn read<T>(&self, action: impl FnOnce(Far) -> T) -> T {
        action(self.0)
    }
}

/// Assembly that adds the four samples whose sums are at and under DI, less `.Lback`.
///
/// Each addition to ESI moves SI by the whole step, and leaves the fraction's carry for the next.
/// So the position is right once each has been made, and no addition to a sum can come between.
macro_rules! add_four {
    () => {
        r"
        add esi, ebp
        mov bl, fs:[si]
        adc esi, ebp
        mov eax, [ebx + ebx - 2]
        mov bl, fs:[si]
        adc esi, ebp
        mov ax, [ebx + ebx]
        mov bl, fs:[si]
        adc esi, ebp
        mov edx, [ebx + ebx - 2]
        mov bl, fs:[si]
        adc si, 0
        mov dx, [ebx + ebx]
        add [di - .Lback], eax
        add [di - .Lback - 4], edx
        "
    };
}

/// # Safety
/// The memory must be a bus's, the level not silent, and the samples within the block.
#[inline(always)]
pub unsafe fn add(bus: &mut Block, samples: Far, stride: &Stride, first: u8, count: u8) {
    // SAFETY: it writes only those samples' sums, and real mode can read any byte.
    // It takes the bus's far address in EAX, the samples' in EDX, and the stride at BX.
    // Then DS = the bus, DI = the next two sums, FS:SI = the samples with the fraction above SI,
    // EBP = the step in the same form, BH = the level, BL = a sample, CX = the samples left.
    // FS starts 256 bytes early, so that SI can start a step before the first byte.
    // EAX and EDX gather two entries each. ESI, EBP and DS are put back.
    unsafe {
        asm!(
            r"
            push esi
            push ebp
            mov ebp, [bx + {step}]
            rol ebp, 16
            mov esi, [bx + {fraction} - 2]
            mov si, dx
            and si, 15
            add si, 256
            sub si, bp
            mov bh, [bx + {level}]
            shr edx, 4
            add dx, word ptr [{load_segment}]
            sub dx, 16
            mov fs, dx
            shr eax, 4
            add ax, word ptr [{load_segment}]
            mov ds, ax
            sub cx, 16
            jb 3f
        2:  .set .Lback, 0
            .rept 4
            ",
            add_four!(),
            r"
            .set .Lback, .Lback + 8
            .endr
            sub di, 32
            sub cx, 16
            jae 2b
        3:  add cx, 12
            js 5f
        4:  .set .Lback, 0
            ",
            add_four!(),
            r"
            sub di, 8
            sub cx, 4
            jae 4b
        5:  and cx, 3
            jz 7f
        6:  add esi, ebp
            mov bl, fs:[si]
            adc si, 0
            mov ax, [ebx + ebx]
            add [di + 2], ax
            sub di, 2
            dec cx
            jnz 6b
        7:  push ss
            pop ds
            pop ebp
            pop esi
            ",
            step = const offset_of!(Stride, step),
            fraction = const offset_of!(Stride, fraction),
            level = const offset_of!(Stride, level),
            load_segment = sym LOAD_SEGMENT,
            inout("eax") bus.far().address() => _,
            inout("ebx") stride => _,
            inout("ecx") u32::from(count) => _,
            inout("edx") samples.address() => _,
            inout("edi") SUMS + 2 * (BLOCK - 2) - 2 * u32::from(first) => _,
        );
    }
}

/// # Safety
/// The memory must be a bus's, and the target must have room for a block.
pub unsafe fn drain(bus: &mut Block, out: &mut Target) {
    // SAFETY: it writes only the sums and the target's first block.
    // ES = the bus, BX = the next eight sums, DS:DI = their bytes, ECX = the bits that a sum in
    // range lacks. A turn that meets any other sum clips all eight, and starts again.
    // DS and ES are put back.
    unsafe {
        asm!(
            r"
            mov es, ax
            mov ds, dx
            mov ecx, 0xF000F000
            mov bx, {sums}
            mov di, {block} - 8
        2:  .set .Lpair, 0
            .rept 4
            mov eax, es:[bx + .Lpair * 4]
            test eax, ecx
            jnz 3f
            shr eax, 4
            mov [di + 7 - .Lpair * 2], al
            shr eax, 16
            mov [di + 6 - .Lpair * 2], al
            .set .Lpair, .Lpair + 1
            .endr
            add bx, 16
            sub di, 8
            jae 2b
            jmp 6f

        3:  mov dx, 8
        4:  mov ax, es:[bx]
            test ax, cx
            jz 5f
            sar ax, 15
            not ax
            shr ax, 4
            mov es:[bx], ax
        5:  add bx, 2
            dec dx
            jnz 4b
            sub bx, 16
            jmp 2b

        6:  mov di, {sums}
            mov eax, {at_rest}
            mov cx, {block} / 2
            rep stosd
            mov ax, ss
            mov ds, ax
            mov es, ax
            ",
            sums = const SUMS,
            block = const BLOCK,
            at_rest = const AT_REST,
            inout("ax") bus.far().segment() => _,
            out("ebx") _,
            out("ecx") _,
            inout("dx") out.far().segment() => _,
            out("edi") _,
            options(nostack),
        );
    }
}

/// # Safety
/// The target must have room for a block.
pub unsafe fn silence(out: &mut Target) {
    // SAFETY: it writes only that block, and puts ES back.
    unsafe {
        asm!(
            "mov es, {segment:x}",
            "rep stosd",
            "push ss",
            "pop es",
            segment = in(reg) out.far().segment(),
            in("eax") u32::from_le_bytes([SILENCE; 4]),
            inout("cx") BLOCK as u16 / 4 => _,
            inout("di") 0u16 => _,
        );
    }
}
