//! Far memory whose segment the textbook's routines can be told.

use core::arch::asm;
use core::mem::ManuallyDrop;

use blit13::prelude::*;

use super::interrupt::{raise, request};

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
    pub fn new(size: u16) -> Result<Self, Error> {
        // SAFETY: takes no pointer.
        let answer = unsafe { raise::<0x21>(request(0x4800, paragraphs(size))) };
        if answer.carry() {
            return Err(Error::new("Out of memory for the benchmark. Unload resident programs."));
        }
        Ok(Self { segment: answer.ax, size })
    }

    /// Memory that has another owner.
    pub(super) fn view(segment: u16) -> ManuallyDrop<Self> {
        ManuallyDrop::new(Self { segment, size: u16::MAX })
    }

    /// Gives DOS back all but some bytes.
    pub fn shrink(&mut self, size: u16) {
        self.size = self.size.min(size);
        let mut call = request(0x4A00, paragraphs(self.size));
        call.es = self.segment;
        // SAFETY: DOS allocated the block. If it refuses, the block is only larger than its size.
        unsafe { raise::<0x21>(call) };
    }

    /// Copies bytes in.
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

/// DOS has no block of none.
fn paragraphs(bytes: u16) -> u16 {
    bytes / 16 + 1
}

impl Drop for Memory {
    fn drop(&mut self) {
        let mut call = request(0x4900, 0);
        call.es = self.segment;
        // SAFETY: DOS allocated the block.
        unsafe { raise::<0x21>(call) };
    }
}
