//! Calls to DOS and the BIOS, and the interrupt flag.

use core::arch::{asm, naked_asm};

/// The registers that a software interrupt takes and returns.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(4))]
pub struct Registers {
    pub ax: u16,
    pub bx: u16,
    pub cx: u16,
    pub dx: u16,
    pub di: u16,
    pub bp: u16,
    pub es: u16,
    pub ds: u16,
    /// Only returned, as DS is only taken.
    pub flags: u16,
}

impl Registers {
    pub fn carry(&self) -> bool {
        self.flags & 1 != 0
    }

    pub fn zero(&self) -> bool {
        self.flags & 0x40 != 0
    }

    /// Raises interrupt `NUMBER`.
    ///
    /// # Safety
    /// The service must touch no memory that Rust owns, but what the registers lend it.
    #[inline(always)]
    pub unsafe fn call<const NUMBER: u8>(&mut self) {
        #[unsafe(naked)]
        unsafe extern "C" fn raise<const NUMBER: u8>() {
            naked_asm!("int {}", "ret", const NUMBER)
        }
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
                mov ds, [si + 14]
                call dword ptr [esp]
                pop esi
                pop si
                push ss
                pop ds
                mov [si], ax
                mov [si + 2], bx
                mov [si + 4], cx
                mov [si + 6], dx
                mov [si + 8], di
                mov [si + 10], bp
                mov [si + 12], es
                pushf
                pop word ptr [si + 16]
                push ss
                pop es
                movzx esp, sp
                cld
                popad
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
#[inline(never)]
pub unsafe fn service<const NUMBER: u8>(ax: u16, bx: u16) -> Registers {
    let mut registers = Registers { ax, bx, ..Registers::default() };
    // SAFETY: passed on to the caller.
    unsafe { registers.call::<NUMBER>() };
    registers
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
