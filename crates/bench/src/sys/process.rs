//! Running a program that lies inside another file, which DOS's own call cannot do.

use core::arch::asm;
use core::array;
use core::mem::ManuallyDrop;
use core::ops::Range;

use blit13::prelude::*;

use super::Memory;
use super::interrupt::{near_segment, raise, request};

const HEADER_BYTES: usize = 32;
/// The program segment prefix, which DOS keeps in front of every program.
const PREFIX_PARAGRAPHS: u16 = 16;
const ENVIRONMENT: u16 = 0x2C;
const COMMAND_TAIL: u16 = 0x80;

fn own_prefix() -> u16 {
    // SAFETY: takes no pointer.
    unsafe { raise::<0x21>(request(0x6200, 0)) }.bx
}

/// The path of this program's file, which DOS puts after the environment.
pub fn own_path(path: &mut [u8; 128]) -> Result<&str, Error> {
    let word = |segment, offset| {
        let mut bytes = [0; 2];
        Memory::view(segment).read(offset, &mut bytes);
        u16::from_le_bytes(bytes)
    };
    let environment = word(own_prefix(), ENVIRONMENT);
    // Two zeros end the variables, and a count of the strings follows.
    let end = (0..0x8000).find(|&at| word(environment, at) == 0);
    let start = end.filter(|end| word(environment, end + 2) == 1).map(|end| end + 4);
    let lost = "BENCH.EXE cannot find its own file. Start it under DOS 3.0 or later.";
    Memory::view(environment).read(start.ok_or(Error::new(lost))?, path);
    let path = path.split(|&byte| byte == 0).next().unwrap_or_default();
    let odd = "BENCH.EXE cannot open a path with accents. Move it to another folder.";
    str::from_utf8(path).map_err(|_| Error::new(odd))
}

/// The header of an `.EXE` as `cargo dos` packs them, with no relocations.
#[derive(Clone, Copy, Debug)]
pub struct Header {
    image_paragraphs: u16,
    extra_paragraphs: u16,
    /// SP, SS, IP and CS. The segments count from the image.
    start: [u16; 4],
}

impl Header {
    pub fn parse(bytes: &[u8; HEADER_BYTES]) -> Option<Self> {
        let [magic, last, pages, relocations, header, extra, _, ss, sp, _, ip, cs] =
            array::from_fn(|word| u16::from_le_bytes([bytes[word * 2], bytes[word * 2 + 1]]));
        let paragraphs = pages.checked_mul(32)?.checked_sub(last.wrapping_neg() % 512 / 16)?;
        let is_ours =
            magic.to_le_bytes() == *b"MZ" && (relocations, header, last % 16) == (0, 2, 0);
        is_ours.then_some(Self {
            image_paragraphs: paragraphs.checked_sub(header)?,
            extra_paragraphs: extra,
            start: [sp, ss, ip, cs],
        })
    }

    /// The bytes of the file that follow it.
    pub fn image_bytes(self) -> u32 {
        u32::from(self.image_paragraphs) * 16
    }
}

/// A program on its way into memory.
pub struct Image {
    header: Header,
    memory: Memory,
    /// The paragraphs of the image that are still to come, and the end of the program's memory.
    missing: Range<u16>,
    end: u16,
}

impl Image {
    pub fn new(header: Header) -> Result<Self, Error> {
        let loaded = header.image_paragraphs.saturating_add(PREFIX_PARAGRAPHS);
        let paragraphs = loaded.saturating_add(header.extra_paragraphs);
        let memory = Memory::of_paragraphs(paragraphs)?;
        let first = memory.segment;
        let (missing, end) = (first + PREFIX_PARAGRAPHS..first + loaded, first + paragraphs);
        Ok(Self { header, memory, missing, end })
    }

    /// Adds whole paragraphs to the image.
    pub fn append(&mut self, bytes: &[u8]) {
        assert!(bytes.len() <= self.missing.len() * 16);
        Memory::view(self.missing.start).write(0, bytes);
        self.missing.start += (bytes.len() / 16) as u16;
    }

    /// Runs it as a child with this program's arguments and open files, and returns its exit code.
    /// DOS frees what it leaves allocated or open, however it ends.
    #[inline(never)]
    pub fn run(self) -> u8 {
        assert!(self.missing.is_empty());
        let (prefix, [sp, ss, ip, cs]) = (self.memory.segment, self.header.start);
        let image = prefix + PREFIX_PARAGRAPHS;
        let start =
            [sp, image.wrapping_add(ss), ip, image.wrapping_add(cs), self.end, own_prefix()];
        // SAFETY: BX = `start`, DX = the child's prefix. Call 55h fills that in and makes it the
        // current one. When the child ends, DOS takes up the stack as it was at that call, and
        // jumps to the address at 0Ah in the prefix, just as it ends a call to EXEC.
        unsafe {
            asm!(
                r"
                pushad
                mov si, [bx + 8]
                mov ah, 0x55
                int 0x21
                mov es, dx
                lea ax, [2f]
                mov es:[0x0A], ax
                mov es:[0x0C], cs
                mov ds, [bx + 10]
                mov si, {tail}
                mov di, si
                mov cx, 0x100 - {tail}
                rep movsb
                mov ds, dx
                mov ecx, ss:[bx + 4]
                cli
                mov ax, ss:[bx]
                mov ss, ss:[bx + 2]
                mov sp, ax
                sti
                push ecx
                # A far return of 16 bits.
                .byte 0xCB
            2:  movzx esp, sp
                mov ax, ss
                mov ds, ax
                mov es, ax
                cld
                sti
                popad
                ",
                tail = const COMMAND_TAIL,
                in("ebx") start.as_ptr(),
                in("dx") prefix,
            );
            raise::<0x21>(request(0x4D00, 0)).ax as u8
        }
    }
}

unsafe extern "C" {
    /// The end of the statics in the near segment, from `link.ld`.
    static __bss_end: u8;
}

/// The part of the near segment that a heap would take, given back to DOS for the children.
/// The stack's guard lies above it, so the program must not wait for a retrace meanwhile.
pub struct SpareRoom {
    guard: [u8; Self::GUARD_BYTES],
}

impl SpareRoom {
    const GUARD_BYTES: usize = 1024;

    pub fn lend() -> Self {
        let mut room = Self { guard: [0; _] };
        Self::guard().read(0, &mut room.guard);
        resize((&raw const __bss_end).addr().div_ceil(16) as u16);
        room
    }

    fn guard() -> ManuallyDrop<Memory> {
        Memory::view(near_segment() + 0x1000 - Self::GUARD_BYTES as u16 / 16)
    }
}

impl Drop for SpareRoom {
    fn drop(&mut self) {
        assert!(resize(0x1000), "a part has stayed in memory");
        Self::guard().write(0, &self.guard);
    }
}

/// Ends this program's memory some paragraphs into the near segment, if DOS can.
fn resize(paragraphs: u16) -> bool {
    let mut call = request(0x4A00, 0);
    call.es = own_prefix();
    call.bx = near_segment() - call.es + paragraphs;
    // SAFETY: the stack and the statics stay, and the runner has no heap.
    !unsafe { raise::<0x21>(call) }.carry()
}
