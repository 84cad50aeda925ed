//! Sectors, through the BIOS.

use crate::layout::SECTOR;
use crate::{Failure, NOT_READY, READ_FAULT, sys};

/// A floppy's first tries may fail while its motor starts.
const TRIES: u32 = 5;
const TIMED_OUT: u8 = 0x80;

#[derive(Clone, Copy)]
pub enum Direction {
    Read = 0x0200,
    Write = 0x0300,
}

#[derive(Clone, Copy)]
pub struct Drive {
    pub number: u32,
    pub heads: u32,
    pub track_sectors: u32,
}

impl Drive {
    pub const UNKNOWN: Self = Self { number: 0, heads: 0, track_sectors: 0 };

    /// Moves whole sectors of one track. The loader lies in the first 64 KiB of memory, so no
    /// buffer of its own crosses a DMA boundary.
    #[inline(never)]
    pub fn transfer(&self, way: Direction, first: u32, buffer: &mut [u8]) -> Result<(), Failure> {
        let (track, sector) = (first / self.track_sectors, first % self.track_sectors + 1);
        let (cylinder, head) = (track / self.heads, track % self.heads);
        let request = way as u32 | (buffer.len() / SECTOR) as u32;
        let place = (cylinder & 0xFF) << 8 | cylinder >> 8 << 6 | sector;
        let mut failure = READ_FAULT;
        for _ in 0..TRIES {
            match sys::disk_service(request, buffer, place, head << 8 | self.number) {
                Ok(()) => return Ok(()),
                Err(status) => failure = if status == TIMED_OUT { NOT_READY } else { READ_FAULT },
            }
            _ = sys::disk_service(0, &mut [], 0, self.number);
        }
        Err(failure)
    }
}

/// The floppy, read a track at a time: sector by sector, each would cost a turn of the disk.
pub struct Floppy {
    pub drive: Drive,
    first_held: u32,
    count_held: u32,
    held: [u8; 18 * SECTOR],
}

impl Floppy {
    pub const UNKNOWN: Self =
        Self { drive: Drive::UNKNOWN, first_held: 0, count_held: 0, held: [0; _] };

    #[inline(never)]
    pub fn sector(&mut self, number: u32) -> Result<&[u8], Failure> {
        if number.wrapping_sub(self.first_held) >= self.count_held {
            let count = self.drive.track_sectors;
            // A bad sector elsewhere on the track need not cost this one.
            self.hold(number - number % count, count).or_else(|_| self.hold(number, 1))?;
        }
        Ok(&self.held[(number - self.first_held) as usize * SECTOR..][..SECTOR])
    }

    fn hold(&mut self, first: u32, count: u32) -> Result<(), Failure> {
        self.count_held = 0;
        self.drive.transfer(Direction::Read, first, &mut self.held[..count as usize * SECTOR])?;
        (self.first_held, self.count_held) = (first, count);
        Ok(())
    }
}
