//! What the tool and the loader agree on. Both compile this file.

pub const SECTOR: usize = 512;

/// Where the boot sector's code starts, after the parameters of the file system.
pub const BOOT_CODE: usize = 0x3E;
/// Three words in the boot sector: the loader's first sector, its length in sectors, and the
/// offset of its data, which follows its code.
pub const LOADER_PLACE: usize = 0x1F8;

/// The file of settings, and the offset of each in it.
pub mod settings {
    pub const FILE: &str = "LOADER.DAT";
    /// Not 0 to dirty memory, and to spoil the top halves of registers in DOS and BIOS calls.
    pub const IS_HARSH: usize = 0;
    /// Not 0 where an emulator has a scratch disk, and is to be switched off at the end.
    pub const IS_HEADLESS: usize = 1;
    /// Words: the least segment that the program may get, and the first above those.
    pub const MEMORY_START: usize = 2;
    pub const MEMORY_END: usize = 4;
    /// The program's name, ended by a zero.
    pub const PROGRAM: usize = 0x10;
    /// The second half of the program segment prefix.
    pub const COMMAND_TAIL: usize = 0x20;
    pub const ENVIRONMENT: usize = 0xA0;
    pub const BYTES: usize = 0x200;
}

/// The hard disk that takes what a program writes in a headless run. It starts with an entry for
/// each file or folder: its path, padded with zeros, then its size as a dword. Each has a slot.
pub mod scratch_disk {
    pub const HEADS: u32 = 16;
    pub const TRACK_SECTORS: u32 = 63;
    pub const FILES: usize = 24;
    pub const ENTRY_BYTES: usize = 64;
    pub const NAME_BYTES: usize = 60;
    /// In place of a size.
    pub const IS_FOLDER: u32 = u32::MAX;
    pub const SLOT_SECTORS: u32 = 0x4000;

    pub const fn first_sector(slot: usize) -> u32 {
        (FILES * ENTRY_BYTES / super::SECTOR) as u32 + slot as u32 * SLOT_SECTORS
    }
}
