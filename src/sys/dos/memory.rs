//! Far memory. No Rust reference points there, only these handles.

use core::arch::asm;
use core::marker::PhantomData;
use core::ptr;

use blit13_formats::{Bytes, Depth, Store};

use super::interrupt::{Registers, near, near_segment};
use super::loops;
use super::start::LOAD_SEGMENT;
use crate::error::Error;
use crate::sys::Area;

/// Far memory that starts on a paragraph.
#[derive(Debug)]
pub struct Block {
    /// A far address. It is a pointer so that the linker can fill it in for embedded data.
    address: *const u8,
    size: u32,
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

/// A segment to draw in. The loops read these fields.
#[derive(Debug)]
#[repr(C)]
pub struct Target<'a> {
    segment: u16,
    /// 1 in video memory, where a word at an odd address takes the bus twice.
    misaligned_bit: u16,
    /// The pitch, with a 1 in the top half that counts rows in the same addition.
    step: u32,
    lent: PhantomData<&'a mut [u8]>,
}

#[inline(always)]
pub(super) fn load_segment() -> u16 {
    // SAFETY: only start-up writes it.
    unsafe { LOAD_SEGMENT }
}

/// Asks DOS for memory. The error is the most paragraphs that it could give.
fn allocate(paragraphs: u16) -> Result<u16, u16> {
    let mut registers = Registers { bx: paragraphs, ..Registers::function(0x4800) };
    // SAFETY: takes no pointer.
    unsafe { registers.call::<0x21>() };
    if registers.carry() { Err(registers.bx) } else { Ok(registers.ax) }
}

/// The size in bytes of the largest block that could be allocated.
pub fn free_memory() -> u32 {
    allocate(u16::MAX).err().map_or(0, |paragraphs| u32::from(paragraphs) * 16)
}

impl Block {
    /// Allocates zeroed conventional memory.
    pub(crate) fn new(size: u32) -> Result<Self, Error> {
        const ROW: u16 = 16;
        let paragraphs = size.div_ceil(ROW.into()).clamp(1, u16::MAX.into()) as u16;
        let segment = allocate(paragraphs)
            .map_err(|free| Error::out_of_memory(size, u32::from(free) * 16))?;
        let mut block = Self::device(segment, size);
        let mut done = 0;
        while done < paragraphs {
            let rows = (paragraphs - done).min(0x1000);
            let mut whole = block.target(ROW);
            let (mut target, offset) = whole.skip(u32::from(done) * 16);
            loops::fill(Area { target: &mut target, offset, bytes: ROW, rows }, 0);
            done += rows;
        }
        Ok(block)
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
    pub(crate) fn target(&mut self, pitch: u16) -> Target<'_> {
        Target::new(self.far().segment(), pitch)
    }
}

impl Drop for Block {
    #[inline(never)]
    fn drop(&mut self) {
        let mut registers = Registers { es: self.far().segment(), ..Registers::function(0x4900) };
        // SAFETY: DOS allocated the block, and nothing borrows it.
        unsafe { registers.call::<0x21>() };
    }
}

impl Store for Block {
    #[inline(never)]
    fn set(&mut self, at: u32, byte: u8) {
        if at < self.size {
            let mut whole = self.target(0);
            let (mut target, offset) = whole.skip(at);
            loops::pixel(&mut target, offset, byte.into(), Depth::Byte);
        }
    }
}

/// Defines a method that reads one value through FS.
macro_rules! far_read {
    ($name:ident, $load:literal, $type:ty) => {
        #[inline(always)]
        fn $name(&self, at: u32) -> $type {
            let far = self.skip(at);
            let value: u32;
            // SAFETY: real mode can read any address, and an offset under 16 cannot fault.
            unsafe {
                asm!(
                    "mov fs, {segment:x}",
                    $load,
                    segment = in(reg) far.segment(),
                    offset = in(reg) far.address() & 15,
                    value = lateout(reg) value,
                    options(readonly, nostack, preserves_flags),
                );
            }
            value as $type
        }
    };
}

impl Bytes for Far<'_> {
    far_read!(byte, "movzx {value:e}, byte ptr fs:[{offset:e}]", u8);
    far_read!(word, "movzx {value:e}, word ptr fs:[{offset:e}]", u16);
    far_read!(dword, "mov {value:e}, dword ptr fs:[{offset:e}]", u32);
}

impl<'a> Far<'a> {
    /// Data that [`far_static!`](crate::far_static) has put in the image.
    pub const fn embedded(bytes: *const [u8]) -> Self {
        Self { address: bytes.cast(), lent: PhantomData }
    }

    /// Bytes in the near segment.
    pub fn near(bytes: &'a [u8]) -> Self {
        Self::absolute(near_segment(), near(bytes))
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
    pub(super) fn address(self) -> u32 {
        self.address.addr() as u32
    }

    #[inline(always)]
    pub(super) fn segment(self) -> u16 {
        ((self.address() >> 4) as u16).wrapping_add(load_segment())
    }
}

impl<'a> Target<'a> {
    #[inline(always)]
    fn new(segment: u16, pitch: u16) -> Self {
        let misaligned_bit = u16::from(segment >= 0xA000);
        Self { segment, misaligned_bit, step: 0x1_0000 | u32::from(pitch), lent: PhantomData }
    }

    /// Bytes in the near segment, and their offset.
    pub fn near(bytes: &'a mut [u8], pitch: u16) -> (Self, u16) {
        (Self::new(near_segment(), pitch), near(ptr::from_mut(bytes)))
    }

    #[inline(always)]
    pub fn pitch(&self) -> u16 {
        self.step as u16
    }

    #[inline(always)]
    pub(super) fn segment(&self) -> u16 {
        self.segment
    }

    /// The last segment that holds a byte, and the byte's offset in it.
    #[inline(always)]
    pub fn skip(&mut self, bytes: u32) -> (Target<'_>, u16) {
        let segment = self.segment.wrapping_add((bytes >> 4) as u16);
        (Target { segment, lent: PhantomData, ..*self }, bytes as u16 & 15)
    }

    /// The segment that starts a whole number of paragraphs further on.
    pub fn into_rest(mut self, bytes: u32) -> Self {
        Self { segment: self.skip(bytes).0.segment, ..self }
    }

    /// What has been drawn, from an offset on.
    #[inline(always)]
    pub fn far(&self, offset: u16) -> Far<'_> {
        Far::absolute(self.segment, offset)
    }
}

/// Defines a static array of bytes that the linker puts in far memory. Only take its address.
#[doc(hidden)]
#[macro_export]
macro_rules! far_static {
    ($name:ident: [u8; $size:expr] = $bytes:expr) => {
        #[unsafe(link_section = concat!(".far.", module_path!(), ".", stringify!($name)))]
        static $name: [u8; $size] = $bytes;
    };
}
