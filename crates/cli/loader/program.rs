//! Loading the program, as DOS would.

use crate::dos::{Dos, OUTPUT, decimal};
use crate::layout::{BOOT_CODE, SECTOR, settings};
use crate::memory::Arena;
use crate::sys::{self, Entry};
use crate::{FILE_NOT_FOUND, Failure, READ_FAULT, until_zero, word};

const PREFIX_PARAGRAPHS: u32 = 16;
const HEADER_BYTES: usize = 0x1C;
/// `int 3`, and an implausible value of any width.
const DIRT: u8 = 0xCC;

/// Loads the program that the settings name, or says why not and stops.
pub fn start(dos: &mut Dos, drive: u32) -> Entry {
    let mut settings = [0; settings::BYTES];
    let mut name = settings::FILE.as_bytes();
    let entry = read_settings(dos, drive, &mut settings).and_then(|()| {
        name = until_zero(&settings[settings::PROGRAM..]);
        prepare(dos, drive, &settings)?;
        load(dos, name, &settings)
    });
    entry.unwrap_or_else(|failure| {
        dos.print(name);
        dos.print(match failure {
            FILE_NOT_FOUND => b" is not on the disk: write its image again.\r\n",
            _ => b" cannot be read: write the image to another disk.\r\n",
        });
        dos.end(1)
    })
}

fn read_settings(dos: &mut Dos, drive: u32, settings: &mut [u8]) -> Result<(), Failure> {
    let mut parameters = [0; BOOT_CODE];
    sys::read(sys::BOOT_SECTOR, &mut parameters);
    dos.files.volume.mount(drive, &parameters)?;
    let file = dos.files.open(settings::FILE.as_bytes())?;
    read_into(dos, file, settings)?;
    dos.files.close(file)
}

fn read_into(dos: &mut Dos, file: u32, buffer: &mut [u8]) -> Result<(), Failure> {
    read_all(dos, file, sys::address_of(buffer.as_mut_ptr()), buffer.len() as u32)
}

fn read_all(dos: &mut Dos, file: u32, to: sys::Address, count: u32) -> Result<(), Failure> {
    if dos.files.read(file, to, count)? == count { Ok(()) } else { Err(READ_FAULT) }
}

fn prepare(dos: &mut Dos, drive: u32, settings: &[u8]) -> Result<(), Failure> {
    let start = sys::first_free_segment().max(word(settings, settings::MEMORY_START));
    let end = sys::end_of_memory().min(word(settings, settings::MEMORY_END));
    sys::take_vectors();
    if settings[settings::IS_HARSH] != 0 {
        sys::spoil_registers();
        (start..end - 15).step_by(16).for_each(|segment| sys::write(segment * 16, &[DIRT; 256]));
    }
    dos.memory = Arena::new(start, end);
    if settings[settings::IS_HEADLESS] != 0 {
        dos.files.has_scratch = true;
        dos.files.scratch.mount(drive);
        dos.transcript = dos.files.create(OUTPUT.as_bytes())?;
    }
    Ok(())
}

/// The packer's programs want no more memory than they need.
fn load(dos: &mut Dos, name: &[u8], settings: &[u8]) -> Result<Entry, Failure> {
    let (file, mut header) = (dos.files.open(name)?, [0; HEADER_BYTES]);
    read_into(dos, file, &mut header)?;
    let field = |at| word(&header, at);
    // Only the packer asks for just as much as it needs.
    if !header.starts_with(b"MZ") || field(0x0A) != field(0x0C) {
        dos.print(name);
        dos.print(b" was not built by cargo dos, so it needs DOS.\r\n");
        dos.end(1);
    }
    let unused = field(0x02).wrapping_neg() % SECTOR as u32;
    let image_start = field(0x08) * 16;
    let bytes =
        (field(0x04) * SECTOR as u32).checked_sub(unused + image_start).ok_or(READ_FAULT)?;

    let variables = &settings[settings::ENVIRONMENT..];
    let environment = allocate(dos, variables.len() as u32 / 16);
    sys::write(environment * 16, variables);
    let paragraphs = PREFIX_PARAGRAPHS + bytes.div_ceil(16) + field(0x0A);
    let prefix = allocate(dos, paragraphs);
    let mut start = [0; 0x80];
    start[0x02..0x04].copy_from_slice(&((prefix + paragraphs) as u16).to_le_bytes());
    start[0x2C..0x2E].copy_from_slice(&(environment as u16).to_le_bytes());
    sys::write(prefix * 16, &start);
    sys::write(prefix * 16 + 0x80, &settings[settings::COMMAND_TAIL..settings::ENVIRONMENT]);

    let image = prefix + PREFIX_PARAGRAPHS;
    dos.files.seek(file, 0, image_start)?;
    read_all(dos, file, image * 16, bytes)?;
    dos.files.seek(file, 0, field(0x18))?;
    for _ in 0..field(0x06) {
        let (mut relocation, mut segment) = ([0; 4], [0; 2]);
        read_into(dos, file, &mut relocation)?;
        let at = (image + word(&relocation, 2)) * 16 + word(&relocation, 0);
        sys::read(at, &mut segment);
        sys::write(at, &((word(&segment, 0) + image) as u16).to_le_bytes());
    }
    dos.files.close(file)?;
    Ok(Entry {
        code: (image + field(0x16)) << 16 | field(0x14),
        stack_segment: image + field(0x0E),
        stack_pointer: field(0x10),
        prefix,
    })
}

fn allocate(dos: &mut Dos, paragraphs: u32) -> u32 {
    dos.memory.allocate(paragraphs).unwrap_or_else(|free| {
        dos.print(b"Out of memory: loading the program needs ");
        dos.print(decimal(paragraphs.div_ceil(64), &mut [0; _]));
        dos.print(b" KiB and ");
        dos.print(decimal(free / 64, &mut [0; _]));
        dos.print(b" are free.\r\n");
        dos.end(1)
    })
}
