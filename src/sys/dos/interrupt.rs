//! Calls to DOS and the BIOS, and the interrupt flag.

use core::arch::asm;

/// The registers that a software interrupt takes and returns.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Registers {
    pub ax: u16,
    pub bx: u16,
    pub cx: u16,
    pub dx: u16,
    pub di: u16,
    pub bp: u16,
    pub es: u16,
    /// Only returned.
    pub flags: u16,
}

impl Registers {
    /// A call with only AX set, and ES at the near segment.
    #[inline(never)]
    pub fn function(ax: u16) -> Self {
        Self { ax, es: near_segment(), ..Self::default() }
    }

    pub fn carry(&self) -> bool {
        self.flags & 1 != 0
    }

    pub fn zero(&self) -> bool {
        self.flags & 0x40 != 0
    }

    /// Raises interrupt `NUMBER`, with DS at the near segment.
    ///
    /// # Safety
    /// The service must touch no memory that Rust owns, but what the registers lend it.
    #[inline(never)]
    pub unsafe fn call<const NUMBER: u8>(&mut self) {
        // SAFETY: the caller vouches for the service. Some destroy the top halves of registers,
        // so all are saved whole, and SI, which points at `self`, is taken back from the stack.
        unsafe {
            asm!(
                r"
                pushad
                push ax
                mov si, ax
                mov ax, [si]
                mov bx, [si + 2]
                mov cx, [si + 4]
                mov dx, [si + 6]
                les di, [si + 10]
                mov bp, di
                mov di, [si + 8]
                int {number}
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
                pop word ptr [si + 14]
                push ss
                pop es
                movzx esp, sp
                cld
                popad
                ",
                number = const NUMBER,
                in("eax") self,
            );
        }
    }
}

/// Calls a DOS function that returns AX, or an error code there with the carry set.
///
/// # Safety
/// As for [`Registers::call`].
#[inline(never)]
pub unsafe fn dos(ax: u16, bx: u16, cx: u16, dx: u16) -> Result<u16, u16> {
    let mut registers = Registers { bx, cx, dx, ..Registers::function(ax) };
    // SAFETY: passed on to the caller.
    unsafe { registers.call::<0x21>() };
    if registers.carry() { Err(registers.ax) } else { Ok(registers.ax) }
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
