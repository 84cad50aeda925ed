//! `memcpy` and `memset` on the string instructions. They take the place of the weak ones in
//! `compiler_builtins`, which are five times the size and slower.
//!
//! Both ends lie in the near segment, so offsets and counts fit 16 bits. Rotating the count parks
//! its odd bytes in the top of ECX, which `rep` does not look at.

use core::arch::naked_asm;
use core::ffi::{c_int, c_void};

#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn memcpy(to: *mut c_void, from: *const c_void, count: usize) -> *mut c_void {
    naked_asm!(
        r"
        push si
        push di
        mov di, sp
        mov eax, [di + 8]
        mov si, [di + 12]
        mov ecx, [di + 16]
        mov di, ax
        ror ecx, 2
        rep movsd
        rol ecx, 2
        rep movsb
        pop di
        pop si
        ret
        "
    )
}

#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn memset(to: *mut c_void, byte: c_int, count: usize) -> *mut c_void {
    naked_asm!(
        r"
        push di
        mov di, sp
        mov edx, [di + 6]
        movzx eax, byte ptr [di + 10]
        mov ecx, [di + 14]
        mov di, dx
        imul eax, eax, 0x01010101
        ror ecx, 2
        rep stosd
        rol ecx, 2
        rep stosb
        mov eax, edx
        pop di
        ret
        "
    )
}
