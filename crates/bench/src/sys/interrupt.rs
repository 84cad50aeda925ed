//! Calls to DOS and the BIOS.

use core::arch::asm;

/// What a service takes and gives. DS is the near segment.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(super) struct Registers {
    pub ax: u16,
    pub bx: u16,
    pub cx: u16,
    pub dx: u16,
    pub di: u16,
    pub bp: u16,
    /// 0 going in means the near segment.
    pub es: u16,
    flags: u16,
}

impl Registers {
    pub fn new(ax: u16, bx: u16) -> Self {
        Self { ax, bx, ..Self::default() }
    }

    pub fn carry(self) -> bool {
        self.flags & 1 != 0
    }

    /// Raises an interrupt.
    ///
    /// # Safety
    /// The service must write only to memory that the caller has lent it.
    #[inline(never)]
    pub unsafe fn call<const NUMBER: u8>(mut self) -> Self {
        // SAFETY: SI = `self`. A service need not keep the high half of any register.
        unsafe {
            asm!(
                r"
                pushad
                mov si, ax
                push si
                cmp word ptr [si + 12], 0
                je 2f
                mov es, [si + 12]
            2:  mov ax, [si]
                mov bx, [si + 2]
                mov cx, [si + 4]
                mov dx, [si + 6]
                mov di, [si + 8]
                int {number}
                movzx esp, sp
                pop si
                mov [si], ax
                mov [si + 2], bx
                mov [si + 6], dx
                mov [si + 10], bp
                mov [si + 12], es
                setc byte ptr [si + 14]
                push ss
                pop es
                popad
                ",
                number = const NUMBER,
                in("eax") &raw mut self,
            );
        }
        self
    }
}
