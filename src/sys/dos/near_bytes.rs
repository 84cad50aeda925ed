//! The `memcpy`, `memmove` and `memset` that the compiler calls, a dword at a time. They take the
//! place of the weak ones in `compiler_builtins`.
//!
//! Each has its three arguments on the stack, and returns the first. It may change EAX, ECX and EDX,
//! so EDX keeps the caller's EDI. Every slice lies within the near segment, so no offset wraps.

use core::arch::naked_asm;
use core::ffi::c_void;

/// Assembly that runs a string instruction over ECX bytes, which are under 65,536. The rotation
/// parks the count's two low bits at the top of ECX.
#[rustfmt::skip]
macro_rules! dwords_then_bytes {
    ($string:literal) => {
        concat!("ror ecx, 2\n rep ", $string, "d\n rol ecx, 2\n rep ", $string, "b")
    };
}

/// Assembly that starts a copy. DI is where to, and SI where from. EAX keeps the caller's ESI.
macro_rules! start_copy {
    () => {
        r"
        mov eax, esi
        mov edx, edi
        mov di, [esp + 4]
        mov si, [esp + 8]
        mov ecx, [esp + 12]
        "
    };
}

#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn memcpy(to: *mut c_void, from: *const c_void, count: usize) -> *mut c_void {
    naked_asm!(
        start_copy!(),
        dwords_then_bytes!("movs"),
        r"
        mov esi, eax
        mov edi, edx
        mov eax, [esp + 4]
        ret
        ",
    )
}

/// It goes backwards if the copy starts within its source. SI and DI then start at the last
/// byte, and step back to the start of the last dword once the odd bytes are done.
#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn memmove(to: *mut c_void, from: *const c_void, count: usize) -> *mut c_void {
    naked_asm!(
        start_copy!(),
        r"
        sub di, si
        cmp di, cx
        mov di, [esp + 4]
        jb 3f
        ",
        dwords_then_bytes!("movs"),
        r"
    2:  mov esi, eax
        mov edi, edx
        mov eax, [esp + 4]
        ret
    3:  lea si, [esi + ecx - 1]
        lea di, [edi + ecx - 1]
        and cx, 3
        std
        rep movsb
        sub si, 3
        sub di, 3
        mov cx, [esp + 12]
        shr cx, 2
        rep movsd
        cld
        jmp 2b
        ",
    )
}

/// DI is where to, and EAX the byte four times.
#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn memset(to: *mut c_void, byte: i32, count: usize) -> *mut c_void {
    naked_asm!(
        r"
        mov edx, edi
        mov di, [esp + 4]
        movzx eax, byte ptr [esp + 8]
        imul eax, eax, 0x01010101
        mov ecx, [esp + 12]
        ",
        dwords_then_bytes!("stos"),
        r"
        mov edi, edx
        mov eax, [esp + 4]
        ret
        ",
    )
}
