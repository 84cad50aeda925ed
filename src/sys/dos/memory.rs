//! Far memory. No Rust reference points there, only these handles.

use core::arch::asm;
use core::marker::PhantomData;
use core::ptr;

use blit13_formats::{Bytes, Output, REACH, Store};

use super::interrupt::{Registers, near, near_segment};
use super::start::LOAD_SEGMENT;
use super::{Target, peak};
use crate::error::Error;

/// Runs instructions with FS and `{offset}`, which is under 16 and so cannot fault, at an address.
macro_rules! through_fs {
    ($far:expr, $instructions:literal, $($operands:tt)*) => {{
        let far: Far = $far;
        asm!(
            "mov fs, {segment:x}",
            $instructions,
            segment = in(reg) far.segment(),
            offset = in(reg) far.address() & 15,
            $($operands)*,
            options(nostack, preserves_flags),
        )
    }};
}

/// Far memory that starts on a paragraph.
#[derive(Debug)]
#[repr(C)] // The loops read it.
pub struct Block {
    /// A far address. It is a pointer so that the linker can fill it in for embedded data.
    /// Only [`Self::NONE`] is at 0, where the image starts.
    pub(super) address: *const u8,
    pub(super) size: u32,
}

// SAFETY: a block is the only owner of its memory, like a `Box<[u8]>`.
unsafe impl Sync for Block {}
// SAFETY: as above.
unsafe impl Send for Block {}

/// Far memory to read, from some byte on.
#[derive(Clone, Copy, Debug)]
pub struct Far<'a> {
    /// Bytes from the start of the image, modulo 1 MiB.
    address: *const u8,
    lent: PhantomData<&'a [u8]>,
}

// SAFETY: it only reads, like a `&[u8]`.
unsafe impl Sync for Far<'_> {}
// SAFETY: as above.
unsafe impl Send for Far<'_> {}

#[inline(always)]
pub(super) fn load_segment() -> u16 {
    // SAFETY: only start-up writes it.
    unsafe { LOAD_SEGMENT }
}

/// Asks DOS for memory. The error is the most paragraphs that it could give.
#[inline(always)]
fn allocate(paragraphs: u16) -> Result<u16, u16> {
    let (segment, most, has_failed): (u16, u16, u8);
    // SAFETY: takes no pointer. DOS may destroy the top halves of registers, so all are saved,
    // and the results go in the saved AX and BX.
    unsafe {
        asm!(
            r"
            pushad
            mov ah, 0x48
            int 0x21
            movzx esp, sp
            mov [esp + 28], ax
            mov [esp + 16], bx
            popad
            setc cl
            ",
            out("ax") segment,
            inout("bx") paragraphs => most,
            out("cl") has_failed,
        );
    }
    if has_failed == 0 { Ok(segment) } else { Err(most) }
}

/// The paragraphs of a block. Too many for DOS to count are too many for it to give.
#[inline(always)]
fn paragraphs(size: u32) -> u16 {
    ((size.saturating_sub(1) >> 4) + 1).min(u16::MAX.into()) as u16
}

/// The size in bytes of the largest block that could be allocated.
pub fn free_memory() -> u32 {
    allocate(u16::MAX).err().map_or(0, |paragraphs| u32::from(paragraphs) * 16)
}

impl Block {
    /// No memory at all.
    pub(crate) const NONE: Self = Self { address: ptr::null(), size: 0 };

    /// Allocates zeroed conventional memory.
    #[inline(never)]
    pub(crate) fn new(size: u32) -> Result<Self, Error> {
        let block = Self::uncleared(size)?;
        // SAFETY: clears the new block, in steps of 4 KiB, and puts ES back.
        unsafe {
            asm!(
                r"
            2:  mov es, dx
                mov cx, 256
                add dx, cx
                cmp cx, bx
                jbe 3f
                mov cx, bx
            3:  sub bx, cx
                lea cx, [ecx * 4]
                mov di, ax
                rep stosd
                jnz 2b
                push ss
                pop es
                ",
                in("eax") 0,
                inout("bx") paragraphs(size) => _,
                out("ecx") _,
                inout("dx") block.far().segment() => _,
                out("edi") _,
            );
        }
        Ok(block)
    }

    /// Allocates memory that holds whatever it did before, for an owner that will set all of it.
    #[inline]
    pub(crate) fn uncleared(size: u32) -> Result<Self, Error> {
        match allocate(paragraphs(size)) {
            Ok(segment) => {
                peak::record_block(segment + paragraphs(size));
                Ok(Self::device(segment, size))
            }
            Err(free) => Err(Error::out_of_memory(paragraphs(size), free)),
        }
    }

    /// Changes its size where it lies, if there is room. New bytes hold whatever they did before.
    pub(crate) fn resize(&mut self, size: u32) -> bool {
        if self.address.is_null() {
            return false;
        }
        let resize = |size| {
            let (bx, es) = (paragraphs(size), self.far().segment());
            let mut registers = Registers { ax: 0x4A00, bx, es, ..Registers::default() };
            // SAFETY: DOS allocated the block, and nothing borrows it.
            unsafe { registers.call::<0x21>() };
            !registers.carry()
        };
        let has_room = resize(size);
        if has_room {
            self.size = size;
            peak::record_block(self.far().segment() + paragraphs(size));
        } else {
            // A failure leaves the block with all the room that there was.
            resize(self.size);
        }
        has_room
    }

    /// Data in the image, which must never be dropped or written.
    pub(in crate::sys) const fn embedded(bytes: *const [u8]) -> Self {
        Self { address: bytes.cast(), size: bytes.len() as u32 }
    }

    /// The memory at a segment. Unless DOS allocated it, the block must never be dropped.
    pub(super) fn device(segment: u16, size: u32) -> Self {
        Self { address: Far::absolute(segment, 0).address, size }
    }

    pub(crate) fn size(&self) -> u32 {
        self.size
    }

    #[inline(always)]
    pub(crate) fn far(&self) -> Far<'_> {
        Far { address: self.address, lent: PhantomData }
    }

    #[inline(always)]
    fn has_room(&self, at: u32, bytes: u32) -> bool {
        at.checked_add(bytes).is_some_and(|end| end <= self.size)
    }

    #[inline(always)]
    pub(crate) fn target(&mut self, pitch: u16) -> Target<'_> {
        Target::new(self.far().segment(), self.size, pitch)
    }
}

impl Drop for Block {
    #[inline(never)]
    fn drop(&mut self) {
        if self.address.is_null() {
            return;
        }
        // SAFETY: DOS allocated the block, and nothing borrows it. All registers are put back.
        unsafe {
            asm!(
                r"
                pushad
                mov es, ax
                mov ah, 0x49
                int 0x21
                movzx esp, sp
                popad
                push ss
                pop es
                ",
                in("ax") self.far().segment(),
            );
        }
    }
}

/// Defines a method that writes one value, if it lies within the block.
macro_rules! far_write {
    ($name:ident, $store:literal, $type:ty) => {
        #[inline(always)]
        fn $name(&mut self, at: u32, value: $type) {
            if self.has_room(at, size_of::<$type>() as u32) {
                // SAFETY: the bytes are the block's own.
                unsafe { through_fs!(self.far().skip(at), $store, value = in(reg_abcd) u32::from(value)) };
            }
        }
    };
}

impl Store for Block {
    far_write!(set, "mov fs:[{offset:e}], {value:l}", u8);
    far_write!(set_word, "mov fs:[{offset:e}], {value:x}", u16);
    far_write!(set_dword, "mov fs:[{offset:e}], {value:e}", u32);
}

impl Output<Far<'_>> for Block {
    #[inline(always)]
    fn set_and_copy<const N: usize>(
        &mut self,
        at: u32,
        head: &[u8; N],
        source: &Far,
        from: u32,
        count: u32,
    ) {
        if !self.has_room(at, N as u32 + count) {
            return;
        }
        // SAFETY: the bytes are the block's own, and one segment reaches them. EDI and EDX are
        // far addresses, EAX points at the head and then keeps ESI, and DS and ES are put back.
        unsafe {
            asm!(
                r"
                xchg eax, esi
                mov ebx, edi
                shr ebx, 4
                add bx, word ptr [{load_segment}]
                mov es, bx
                and di, 15
                .rept {head} / 4
                movsd
                .endr
                .rept {head} & 3
                movsb
                .endr
                mov si, dx
                and si, 15
                shr edx, 4
                add dx, word ptr [{load_segment}]
                mov ds, dx
                ror ecx, 2
                rep movsd
                rol ecx, 2
                rep movsb
                mov esi, eax
                mov ax, ss
                mov ds, ax
                mov es, ax
                ",
                head = const N,
                load_segment = sym LOAD_SEGMENT,
                inout("eax") head => _,
                out("ebx") _,
                inout("ecx") count => _,
                inout("edx") source.skip(from).address() => _,
                inout("edi") self.far().skip(at).address() => _,
                options(nostack),
            );
        }
    }
}

/// Defines a method that reads one value.
macro_rules! far_read {
    ($name:ident, $load:literal, $type:ty) => {
        #[inline(always)]
        fn $name(&self, at: u32) -> $type {
            let value: u32;
            // SAFETY: real mode can read any address.
            unsafe { through_fs!(self.skip(at), $load, value = lateout(reg) value) };
            value as $type
        }
    };
}

impl Bytes for Far<'_> {
    far_read!(byte, "movzx {value:e}, byte ptr fs:[{offset:e}]", u8);
    far_read!(word, "movzx {value:e}, word ptr fs:[{offset:e}]", u16);
    far_read!(dword, "mov {value:e}, dword ptr fs:[{offset:e}]", u32);

    #[inline(always)]
    fn dwords(&self, at: u32) -> [u32; 2] {
        let (first, second);
        // SAFETY: real mode can read any address.
        unsafe {
            through_fs!(
                self.skip(at),
                "mov {first:e}, fs:[{offset:e}]\n mov {second:e}, fs:[{offset:e} + 4]",
                first = out(reg) first,
                second = lateout(reg) second
            );
        }
        [first, second]
    }

    #[inline]
    fn bytes_before(&self, at: u32, count: u16, is_zero: bool) -> u16 {
        let (from, count) = (self.skip(at), count.min(REACH as u16));
        let left: u16;
        // SAFETY: real mode can read any address, and the offset starts under 16. ES is put back.
        // CX = the bytes left, which count the one that stopped the search.
        unsafe {
            asm!(
                r"
                mov es, ax
                jcxz 4f
                mov al, 0
                test dl, dl
                jz 2f
                repne scasb
                jne 4f
                jmp 3f
            2:  repe scasb
                je 4f
            3:  inc cx
            4:  push ss
                pop es
                ",
                inout("ax") from.segment() => _,
                inout("cx") count => left,
                in("dl") u8::from(is_zero),
                inout("di") from.address() as u16 & 15 => _,
                options(readonly),
            );
        }
        count - left
    }
}

impl<'a> Far<'a> {
    pub(super) const NOWHERE: Self = Self { address: ptr::null(), lent: PhantomData };

    /// Data in the image.
    pub(in crate::sys) const fn embedded(bytes: *const [u8]) -> Self {
        Self { address: bytes.cast(), lent: PhantomData }
    }

    /// Bytes in the near segment.
    #[inline(never)]
    pub fn near(bytes: &'a [u8]) -> Self {
        Self::absolute(near_segment(), near(bytes))
    }

    /// Bytes in the near segment, for DOS to write.
    pub(super) fn lent(bytes: &'a mut [u8]) -> Self {
        Self::absolute(near_segment(), near(ptr::from_mut(bytes)))
    }

    #[inline(always)]
    pub(super) fn absolute(segment: u16, offset: u16) -> Self {
        let address = usize::from(segment.wrapping_sub(load_segment())) * 16 + usize::from(offset);
        Self { address: ptr::without_provenance(address), lent: PhantomData }
    }

    #[inline(always)]
    pub fn skip(self, bytes: u32) -> Self {
        Self { address: self.address.wrapping_add(bytes as usize), lent: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn address(self) -> u32 {
        self.address.addr() as u32
    }

    #[inline(always)]
    pub(crate) fn segment(self) -> u16 {
        Self::segment_of(self.address())
    }

    #[inline(always)]
    pub(crate) fn segment_of(address: u32) -> u16 {
        ((address >> 4) as u16).wrapping_add(load_segment())
    }
}
