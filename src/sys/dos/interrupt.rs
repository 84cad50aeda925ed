//! Calls to DOS and the BIOS, and the interrupt flag.

use core::arch::{asm, naked_asm};

pub use crate::sys::Registers;

#[unsafe(naked)]
unsafe extern "C" fn raise<const NUMBER: u8>() {
    naked_asm!("int {}", "ret", const NUMBER)
}

impl Registers {
    /// Raises interrupt `NUMBER`.
    ///
    /// # Safety
    /// The service must touch no memory that Rust owns, but what the registers lend it.
    #[inline(always)]
    pub(super) unsafe fn call<const NUMBER: u8>(&mut self) {
        // SAFETY: passed on to the caller.
        unsafe { self.call_through(raise::<NUMBER>) }
    }

    #[inline(never)]
    unsafe fn call_through(&mut self, raise: unsafe extern "C" fn()) {
        // SAFETY: the caller vouches for the service. Some destroy the top halves of registers,
        // so all are saved whole, and SI, which points at `self`, is taken back from the stack.
        unsafe {
            asm!(
                r"
                pushad
                push ax
                push ecx
                mov si, ax
                mov ax, [si]
                mov bx, [si + 2]
                mov cx, [si + 4]
                mov dx, [si + 6]
                mov di, [si + 8]
                les bp, [si + 10]
                lds si, [si + 14]
                call dword ptr [esp]
                movzx esp, sp
                push ds
                push si
                mov si, [esp + 8]
                push ss
                pop ds
                pop dword ptr [si + 14]
                mov [si], ax
                mov [si + 2], bx
                mov [si + 4], cx
                mov [si + 6], dx
                mov [si + 8], di
                mov [si + 10], bp
                mov [si + 12], es
                pushf
                pop word ptr [si + 18]
                add sp, 6
                push ss
                pop es
                cld
                popad
                nop
                ",
                in("ecx") raise,
                in("eax") self,
            );
        }
    }
}

/// Raises interrupt `NUMBER` for a service that takes AX and BX, and no pointer.
///
/// # Safety
/// As for [`Registers::call`].
#[inline(always)]
pub unsafe fn service<const NUMBER: u8>(ax: u16, bx: u16) -> Registers {
    #[inline(never)]
    unsafe fn through(ax: u16, bx: u16, raise: unsafe extern "C" fn()) -> Registers {
        let mut registers = Registers { ax, bx, ..Registers::default() };
        // SAFETY: passed on to the caller.
        unsafe { registers.call_through(raise) };
        registers
    }
    // SAFETY: passed on to the caller.
    unsafe { through(ax, bx, raise::<NUMBER>) }
}

pub fn near_segment() -> u16 {
    let segment: u16;
    // SAFETY: only reads SS.
    unsafe { asm!("mov {:x}, ss", out(reg) segment, options(pure, nomem, nostack)) };
    segment
}

/// The offset of something in the near segment, for a service that will read or write it.
pub fn near<T: ?Sized>(pointer: *const T) -> u16 {
    pointer.cast::<u8>().expose_provenance() as u16
}

struct InterruptsOff;
critical_section::set_impl!(InterruptsOff);

// SAFETY: there is one processor, so nothing else runs while interrupts are off.
unsafe impl critical_section::Impl for InterruptsOff {
    unsafe fn acquire() -> u16 {
        let flags: u16;
        // SAFETY: changes only the interrupt flag.
        unsafe { asm!("pushf", "pop {:x}", "cli", out(reg) flags) };
        flags
    }

    unsafe fn release(flags: u16) {
        // SAFETY: puts back the flags that `acquire` saw.
        unsafe { asm!("push {:x}", "popf", in(reg) flags) };
    }
}
