//! The loop of a CRC-32. Compiled, it must be unrolled to be nearly as fast.

use core::arch::asm;

/// Adds some bytes to a reflected CRC, with its table.
#[inline]
pub fn crc32(table: &[u32; 256], mut sum: u32, bytes: &[u8]) -> u32 {
    // SAFETY: reads the bytes, which are near and so fewer than 65,536, and entry AL of the table.
    // EDX = the sum, DI = the bytes, which change places with SI, and CX = their count.
    unsafe {
        asm!(
            r"
            jcxz 3f
            xchg si, di
        2:  lodsb
            xor al, dl
            shr edx, 8
            xor edx, [ebx + eax * 4]
            loop 2b
            xchg si, di
        3:
            ",
            inout("eax") 0 => _,
            in("ebx") table,
            inout("cx") bytes.len() as u16 => _,
            inout("edx") sum,
            inout("edi") bytes.as_ptr() => _,
            options(pure, readonly, nostack),
        );
    }
    sum
}
