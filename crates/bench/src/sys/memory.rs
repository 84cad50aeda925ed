//! Far memory whose segment the textbook's routines can be told.

use core::arch::asm;

use blit13::prelude::*;

/// Up to a segment of conventional memory, with no set contents.
#[derive(Debug)]
#[repr(C)]
pub struct Memory {
    /// It comes first, so that a routine finds it at the offset of a [`Job`](super::Job)'s field.
    pub(super) segment: u16,
    pub(super) size: u16,
}

impl Memory {
    /// Asks DOS for the bytes.
    #[inline(never)]
    pub fn new(size: u16) -> Result<Self, Error> {
        let (segment, failed): (u16, u8);
        // SAFETY: takes no pointer. DOS need not keep the high half of any register.
        unsafe {
            asm!(
                "push esi\n push ebp\n int 0x21\n movzx esp, sp\n pop ebp\n pop esi",
                "setc cl",
                inout("ax") 0x4800u16 => segment,
                inout("bx") size / 16 + 1 => _,
                out("cl") failed,
                out("edx") _,
                out("edi") _,
            );
        }
        if failed != 0 {
            return Err(Error::new("Out of memory for a baseline. Unload resident programs."));
        }
        Ok(Self { segment, size })
    }

    /// Copies bytes in.
    #[inline(never)]
    pub fn write(&mut self, offset: u16, bytes: &[u8]) {
        self.check(offset, bytes);
        // SAFETY: ES:DI is within the block, and DS:SI within the slice.
        unsafe {
            asm!(
                "xchg esi, eax\n mov es, dx\n rep movsb\n push ss\n pop es\n mov esi, eax",
                inout("eax") bytes.as_ptr() => _,
                inout("ecx") bytes.len() => _,
                in("dx") self.segment,
                inout("di") offset => _,
            );
        }
    }

    /// Copies bytes out.
    #[inline(never)]
    pub fn read(&self, offset: u16, bytes: &mut [u8]) {
        self.check(offset, bytes);
        // SAFETY: DS:SI is within the block, and ES:DI within the slice.
        unsafe {
            asm!(
                "xchg esi, eax\n mov ds, dx\n rep movsb\n push ss\n pop ds\n mov esi, eax",
                inout("eax") u32::from(offset) => _,
                inout("ecx") bytes.len() => _,
                in("dx") self.segment,
                inout("edi") bytes.as_mut_ptr() => _,
            );
        }
    }

    /// Whether it has these bytes, which are whole dwords, at an offset.
    #[inline(never)]
    pub fn holds(&self, offset: u16, bytes: &[u8]) -> bool {
        self.check(offset, bytes);
        let same: u32;
        // SAFETY: only reads.
        unsafe {
            asm!(
                "xchg esi, eax\n mov es, dx\n repe cmpsd\n sete cl\n push ss\n pop es\n mov esi, eax",
                inout("eax") bytes.as_ptr() => _,
                inout("ecx") bytes.len() / 4 => same,
                in("dx") self.segment,
                inout("di") offset => _,
            );
        }
        same as u8 != 0
    }

    fn check(&self, offset: u16, bytes: &[u8]) {
        assert!(usize::from(offset) + bytes.len() <= self.size.into(), "far memory overrun");
    }
}

impl Drop for Memory {
    #[inline(never)]
    fn drop(&mut self) {
        // SAFETY: DOS allocated the block.
        unsafe {
            asm!(
                "pushad\n mov es, dx\n int 0x21\n movzx esp, sp\n push ss\n pop es\n popad",
                in("ax") 0x4900u16,
                in("dx") self.segment,
            );
        }
    }
}
