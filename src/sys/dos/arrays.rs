//! Items and stretches of far memory, in and out. Like the loops, these check nothing: the caller
//! keeps each access within its block, and a stretch within `REACH` bytes.
//!
//! An access that is marked `nomem` touches no memory that Rust can: only far memory, and the load
//! segment, which never changes. It is not `pure`, so it keeps its order among all the others.

use core::arch::asm;
use core::hint::assert_unchecked;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

use bytemuck::{Pod, bytes_of, pod_read_unaligned};

use super::start::LOAD_SEGMENT;
use super::{Block, Far};

/// The largest item that is copied by moves in line, which beat setting up a `rep`.
const MOST_IN_LINE: usize = 64;

/// Runs instructions with FS and `{at}` at a far address. `{at}` is then under 16, so that no item
/// can reach the end of the segment. It is clobbered, as is `{spare}`.
macro_rules! at_address {
    ($far:expr, $instructions:expr, $($operands:tt)*) => {
        asm!(
            "shld {spare:e}, {at:e}, 28",
            "add {spare:x}, word ptr [{load_segment}]",
            "mov fs, {spare:x}",
            "and {at:e}, 15",
            $instructions,
            at = inout(reg) $far.address() => _,
            load_segment = sym LOAD_SEGMENT,
            $($operands)*
        )
    };
}

/// Assembly that copies `{size}` bytes through `{spare}`, between two addresses with no `]`.
#[rustfmt::skip]
macro_rules! moves_in_line {
    ($from:literal, $to:literal) => {
        concat!(
            ".set .Ldone, 0\n",
            ".rept {size} / 4\n",
            "mov {spare:e}, ", $from, " + .Ldone]\n mov ", $to, " + .Ldone], {spare:e}\n",
            ".set .Ldone, .Ldone + 4\n",
            ".endr\n",
            ".if {size} & 2\n",
            "mov {spare:x}, ", $from, " + .Ldone]\n mov ", $to, " + .Ldone], {spare:x}\n",
            ".endif\n",
            ".if {size} & 1\n",
            "mov {spare:l}, ", $from, " + {size} - 1]\n mov ", $to, " + {size} - 1], {spare:l}\n",
            ".endif",
        )
    };
}

impl Far<'_> {
    /// The item at an offset.
    #[inline(always)]
    pub(crate) fn item<T: Pod>(self, at: u32) -> T {
        let far = self.skip(at);
        let bits: u32;
        macro_rules! load {
            ($load:literal, $most:expr) => {
                // SAFETY: real mode can read any address, and the load clears the bits above the item.
                unsafe {
                    at_address!(far, $load, spare = out(reg) bits, options(nomem, nostack));
                    assert_unchecked(bits <= $most.into());
                }
            };
        }
        match size_of::<T>() {
            1 => load!("movzx {spare:e}, byte ptr fs:[{at:e}]", u8::MAX),
            2 => load!("movzx {spare:e}, word ptr fs:[{at:e}]", u16::MAX),
            4 => load!("mov {spare:e}, fs:[{at:e}]", u32::MAX),
            ..=MOST_IN_LINE => {
                let mut item = MaybeUninit::<T>::uninit();
                // SAFETY: `{item}` points at the item. All of it is written, and any bytes are one.
                return unsafe {
                    at_address!(
                        far,
                        moves_in_line!("fs:[{at:e}", "[{item:e}"),
                        spare = out(reg_abcd) _,
                        item = in(reg) item.as_mut_ptr(),
                        size = const in_line::<T>(),
                        options(nostack),
                    );
                    item.assume_init()
                };
            }
            _ => {
                let mut item = T::zeroed();
                far.read_stretch(bytemuck::bytes_of_mut(&mut item));
                return item;
            }
        }
        pod_read_unaligned(&bits.to_le_bytes()[..size_of::<T>()])
    }

    /// Copies its first bytes to near memory.
    pub(in crate::sys) fn read_stretch(self, to: &mut [u8]) {
        let count = to.len() as u32;
        // SAFETY: it writes just the slice.
        unsafe { copy(Far::lent(to), self, count, false) };
    }
}

/// The size of an item, for assembly that is left out of the program if that is too large.
const fn in_line<T>() -> usize {
    if size_of::<T>() <= MOST_IN_LINE { size_of::<T>() } else { 0 }
}

impl Block {
    /// Sets the item at an offset.
    #[inline(always)]
    pub(crate) fn set_item<T: Pod>(&mut self, at: u32, item: T) {
        let (far, bytes) = (self.far().skip(at), bytes_of(&item));
        macro_rules! store {
            ($store:literal, $class:ident, $type:ty) => {{
                let bits = pod_read_unaligned::<$type>(bytes);
                // SAFETY: the bytes are the block's own.
                unsafe {
                    at_address!(
                        far,
                        $store,
                        spare = out(reg) _,
                        bits = in($class) bits,
                        options(nomem, nostack),
                    )
                }
            }};
        }
        match size_of::<T>() {
            1 => store!("mov fs:[{at:e}], {bits}", reg_byte, u8),
            2 => store!("mov fs:[{at:e}], {bits:x}", reg, u16),
            4 => store!("mov fs:[{at:e}], {bits:e}", reg, u32),
            // SAFETY: the bytes are the block's own, and `{item}` points at the item.
            ..=MOST_IN_LINE => unsafe {
                at_address!(
                    far,
                    moves_in_line!("[{item:e}", "fs:[{at:e}"),
                    spare = out(reg_abcd) _,
                    item = in(reg) bytes.as_ptr(),
                    size = const in_line::<T>(),
                    options(nostack),
                );
            },
            _ => self.write_stretch(at, Far::near(bytes), bytes.len() as u32),
        }
    }

    /// Copies bytes from outside the block to an offset.
    pub(in crate::sys) fn write_stretch(&mut self, at: u32, from: Far, count: u32) {
        // SAFETY: the bytes that it writes are the block's own.
        unsafe { copy(self.far().skip(at), from, count, false) };
    }

    /// Copies bytes from one offset to another. They may overlap.
    pub(in crate::sys) fn move_stretch(&mut self, to: u32, from: u32, count: u32) {
        let is_backwards = to.wrapping_sub(from) < count;
        // SAFETY: the bytes are the block's own.
        unsafe { copy(self.far().skip(to), self.far().skip(from), count, is_backwards) };
    }

    /// Repeats the bytes of a dword from an offset on. An odd count takes four equal bytes.
    pub(in crate::sys) fn fill_stretch(&mut self, at: u32, pattern: u32, count: u32) {
        let to = self.far().skip(at);
        // SAFETY: the bytes are the block's own, and ES:DI reaches them all from under 16. EAX is
        // the pattern, and ECX the count, whose two low bits wait at its top. ES is put back.
        unsafe {
            asm!(
                r"
                mov es, {segment:x}
                ror ecx, 2
                rep stosd
                add ecx, ecx
                jnc 2f
                stosw
            2:  jz 3f
                stosb
            3:  push ss
                pop es
                ",
                segment = in(reg) to.segment(),
                in("eax") pattern,
                inout("ecx") count => _,
                inout("edi") to.address() & 15 => _,
            );
        }
    }
}

/// Copies at most `REACH` bytes, from the last to the first if it is backwards.
///
/// # Safety
/// The bytes at `to` must be the caller's to change.
unsafe fn copy(to: Far, from: Far, count: u32, is_backwards: bool) {
    // SAFETY: EDI and EAX are the two far addresses. They become ES:DI and DS:SI, under 16, so one
    // segment reaches all of each. EDX keeps ESI, BL is the direction, and ECX the count, whose two
    // low bits wait at its top. Backwards, the odd bytes come first. DS and ES are put back.
    unsafe {
        asm!(
            r"
            shld edx, edi, 28
            add dx, word ptr [{load_segment}]
            mov es, dx
            and di, 15
            mov edx, esi
            mov si, ax
            and si, 15
            shr eax, 4
            add ax, word ptr [{load_segment}]
            mov ds, ax
            test bl, bl
            jnz 2f
            ror ecx, 2
            rep movsd
            rol ecx, 2
            rep movsb
            jmp 3f
        2:  lea si, [esi + ecx - 1]
            lea di, [edi + ecx - 1]
            mov ax, cx
            and cx, 3
            std
            rep movsb
            sub si, 3
            sub di, 3
            mov cx, ax
            shr cx, 2
            rep movsd
            cld
        3:  mov esi, edx
            mov ax, ss
            mov ds, ax
            mov es, ax
            ",
            load_segment = sym LOAD_SEGMENT,
            inout("eax") from.address() => _,
            in("bl") u8::from(is_backwards),
            inout("ecx") count => _,
            out("edx") _,
            inout("edi") to.address() => _,
            options(nostack),
        );
    }
}

/// Far memory to read that starts on a paragraph, as far as one segment reaches. A read from it
/// takes one instruction more than from near memory.
#[derive(Clone, Copy, Debug)]
pub struct Segment<'a>(u32, PhantomData<&'a [u8]>);

/// Defines a method that reads signed words in a row, each into a register of its own.
macro_rules! read_words {
    ($name:ident, $count:literal, $($word:ident at $offset:literal),*; $last:literal) => {
        #[inline(always)]
        pub fn $name(self, at: u32) -> [i32; $count] {
            let ($($word,)* last,): ($(read_words!(@type $word),)* i32,);
            // SAFETY: only reads, at offsets that the caller keeps within the segment. The last
            // word takes the register of the offset.
            unsafe {
                asm!(
                    "mov fs, {segment:x}",
                    $(concat!("movsx {", stringify!($word), ":e}, word ptr fs:[{at:e} + ", $offset, "]"),)*
                    concat!("movsx {at:e}, word ptr fs:[{at:e} + ", $last, "]"),
                    segment = in(reg) self.0,
                    $($word = lateout(reg) $word,)*
                    at = inout(reg) at => last,
                    options(nomem, nostack, preserves_flags),
                );
            }
            [$($word,)* last]
        }
    };
    (@type $word:ident) => { i32 };
}

impl<'a> Segment<'a> {
    /// One with nothing to read.
    pub const NOWHERE: Self = Self(0, PhantomData);

    #[inline(always)]
    pub fn at(start: Far<'a>) -> Self {
        Self(start.segment().into(), PhantomData)
    }

    #[inline(always)]
    pub fn byte(self, at: u16) -> u8 {
        let byte;
        // SAFETY: real mode can read any byte of a segment.
        unsafe {
            asm!(
                "mov fs, {segment:x}",
                "mov {byte}, fs:[{at:e}]",
                segment = in(reg) self.0,
                at = in(reg) u32::from(at),
                byte = lateout(reg_byte) byte,
                options(nomem, nostack, preserves_flags),
            );
        }
        byte
    }

    read_words!(one_word, 1, ; 0);
    read_words!(two_words, 2, first at 0; 2);
    read_words!(three_words, 3, first at 0, second at 2; 4);
    read_words!(four_words, 4, first at 0, second at 2, third at 4; 6);
}
