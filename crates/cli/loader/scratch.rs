//! The disk that takes a program's output and files in a headless run. No other image uses it.

use crate::disk::{Direction, Drive};
use crate::layout::SECTOR;
use crate::layout::scratch_disk::{
    ENTRY_BYTES, FILES, HEADS, NAME_BYTES, TRACK_SECTORS, first_sector,
};
use crate::{Failure, PATH_NOT_FOUND, dword, until_zero};

const FIRST_HARD_DISK: u32 = 0x80;

pub struct Scratch {
    drive: Drive,
    entries: [[u8; ENTRY_BYTES]; FILES],
    /// The sector in `held`, or 0 for none.
    number: u32,
    held: [u8; SECTOR],
}

impl Scratch {
    pub const EMPTY: Self =
        Self { drive: Drive::UNKNOWN, entries: [[0; _]; _], number: 0, held: [0; _] };

    /// It is the first hard disk that the PC did not boot from.
    pub fn mount(&mut self, boot_drive: u32) {
        let number = FIRST_HARD_DISK + u32::from(boot_drive == FIRST_HARD_DISK);
        self.drive = Drive { number, heads: HEADS, track_sectors: TRACK_SECTORS };
    }

    pub fn name(&self, slot: usize) -> &[u8] {
        until_zero(&self.entries[slot][..NAME_BYTES])
    }

    /// The slot of a file. A free one has an empty name.
    #[inline(never)]
    pub fn find(&self, name: &[u8]) -> Option<usize> {
        (0..FILES).find(|&slot| self.name(slot) == name)
    }

    #[inline(never)]
    pub fn set_name(&mut self, slot: usize, name: &[u8]) -> Result<(), Failure> {
        if name.len() > NAME_BYTES {
            return Err(PATH_NOT_FOUND);
        }
        self.entries[slot][..NAME_BYTES].fill(0);
        self.entries[slot][..name.len()].copy_from_slice(name);
        Ok(())
    }

    pub fn size(&self, slot: usize) -> u32 {
        dword(&self.entries[slot], NAME_BYTES)
    }

    pub fn set_size(&mut self, slot: usize, size: u32) {
        self.entries[slot][NAME_BYTES..].copy_from_slice(&size.to_le_bytes());
    }

    /// A sector of a file, to read or to change.
    #[inline(never)]
    pub fn sector(&mut self, slot: usize, index: u32) -> Result<&mut [u8], Failure> {
        let number = first_sector(slot) + index;
        if number != self.number {
            self.write_back()?;
            self.number = number;
            if index * (SECTOR as u32) < self.size(slot) {
                self.drive.transfer(Direction::Read, number, &mut self.held)?;
            }
        }
        Ok(&mut self.held)
    }

    /// Brings the disk up to date.
    pub fn flush(&mut self) -> Result<(), Failure> {
        self.write_back()?;
        self.drive.transfer(Direction::Write, 0, self.entries.as_flattened_mut())
    }

    fn write_back(&mut self) -> Result<(), Failure> {
        match self.number {
            0 => Ok(()),
            number => self.drive.transfer(Direction::Write, number, &mut self.held),
        }
    }
}
