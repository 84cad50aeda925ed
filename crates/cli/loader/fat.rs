//! Finding and reading the files of a FAT12 floppy, whatever wrote them there.

use crate::disk::{Drive, Floppy};
use crate::layout::SECTOR;
use crate::{FILE_NOT_FOUND, Failure, PATH_NOT_FOUND, READ_FAULT, dword, sys, until_zero, word};

const ENTRY_BYTES: usize = 32;
const DELETED: u8 = 0xE5;
/// Long names have this bit too.
const LABEL: u8 = 0x08;
pub const FOLDER: u8 = 0x10;
const HIDDEN_OR_SYSTEM: u8 = 0x06;
const CLUSTERS: core::ops::Range<u32> = 2..0xFF0;

/// The clusters of a file or a folder, and the last one visited. The root has none.
#[derive(Clone, Copy)]
pub struct Chain {
    first: u32,
    index: u32,
    cluster: u32,
}

impl Chain {
    const ROOT: Self = Self::starting_at(0);

    const fn starting_at(first: u32) -> Self {
        Self { first, index: 0, cluster: first }
    }
}

/// A file or a folder, as its folder lists it.
pub struct Entry([u8; ENTRY_BYTES]);

impl Entry {
    pub fn chain(&self) -> Chain {
        Chain::starting_at(word(&self.0, 0x1A))
    }

    /// `None` for a folder.
    pub fn size(&self) -> Option<u32> {
        (self.0[11] & FOLDER == 0).then(|| dword(&self.0, 0x1C))
    }

    pub fn is_hidden(&self) -> bool {
        self.0[11] & HIDDEN_OR_SYSTEM != 0
    }

    /// Its name as a path has it, with zeros after it.
    #[inline(never)]
    pub fn name(&self) -> [u8; 13] {
        let (mut name, mut length) = ([0; _], 0);
        for (at, &byte) in self.0[..11].iter().enumerate().filter(|(_, byte)| **byte != b' ') {
            for byte in [b'.', byte].into_iter().skip(usize::from(at != 8)) {
                name[length] = byte;
                length += 1;
            }
        }
        name
    }
}

pub struct Volume {
    floppy: Floppy,
    cluster_sectors: u32,
    root_start: u32,
    data_start: u32,
    table: [u8; 9 * SECTOR],
}

impl Volume {
    pub const UNMOUNTED: Self = Self {
        floppy: Floppy::UNKNOWN,
        cluster_sectors: 0,
        root_start: 0,
        data_start: 0,
        table: [0; _],
    };

    /// `boot` is the start of the boot sector.
    pub fn mount(&mut self, number: u32, boot: &[u8]) -> Result<(), Failure> {
        let (table_start, table_sectors) = (word(boot, 0x0E), word(boot, 0x16));
        let track_sectors = word(boot, 0x18);
        sys::set_track_length(track_sectors as u8);
        self.floppy.drive = Drive { number, heads: word(boot, 0x1A), track_sectors };
        self.cluster_sectors = boot[0x0D].into();
        self.root_start = table_start + table_sectors * u32::from(boot[0x10]);
        self.data_start = self.root_start + word(boot, 0x11) / (SECTOR / ENTRY_BYTES) as u32;
        for (index, part) in (0..table_sectors).zip(self.table.as_chunks_mut::<SECTOR>().0) {
            part.copy_from_slice(self.floppy.sector(table_start + index)?);
        }
        Ok(())
    }

    /// The chain of what is at a plain path, and its size unless it is a folder.
    #[inline(never)]
    pub fn find(&mut self, mut path: &[u8]) -> Result<(Chain, Option<u32>), Failure> {
        let (mut chain, mut size) = (Chain::ROOT, None);
        while !path.is_empty() {
            let length = path.iter().position(|&byte| byte == b'\\').unwrap_or(path.len());
            let (name, mut next) = (&path[..length], 0);
            path = path.get(length + 1..).unwrap_or_default();
            if size.is_some() {
                return Err(PATH_NOT_FOUND);
            }
            let missing = if path.is_empty() { FILE_NOT_FOUND } else { PATH_NOT_FOUND };
            (chain, size) = loop {
                let entry = self.next_entry(&mut chain, &mut next)?.ok_or(missing)?;
                if until_zero(&entry.name()) == name {
                    break (entry.chain(), entry.size());
                }
            };
        }
        Ok((chain, size))
    }

    /// The first entry of a folder from an index on, which moves past it.
    #[inline(never)]
    pub fn next_entry(
        &mut self,
        folder: &mut Chain,
        next: &mut u32,
    ) -> Result<Option<Entry>, Failure> {
        const A_SECTOR: u32 = (SECTOR / ENTRY_BYTES) as u32;
        // The bound ends the search in a chain that loops.
        while *next < CLUSTERS.end * A_SECTOR
            && let Some(number) = self.locate(folder, *next / A_SECTOR)
        {
            let entry = self.floppy.sector(number)?.as_chunks().0[(*next % A_SECTOR) as usize];
            if entry[0] == 0 {
                break;
            }
            *next += 1;
            if entry[0] != DELETED && entry[11] & LABEL == 0 {
                return Ok(Some(Entry(entry)));
            }
        }
        Ok(None)
    }

    /// A sector of a file, counted from its start.
    pub fn sector(&mut self, file: &mut Chain, index: u32) -> Result<&[u8], Failure> {
        let number = self.locate(file, index).ok_or(READ_FAULT)?;
        self.floppy.sector(number)
    }

    #[inline(never)]
    fn locate(&self, chain: &mut Chain, index: u32) -> Option<u32> {
        if chain.first == 0 {
            return Some(self.root_start + index).filter(|&number| number < self.data_start);
        }
        let wanted = index / self.cluster_sectors;
        if wanted < chain.index {
            *chain = Chain::starting_at(chain.first);
        }
        while CLUSTERS.contains(&chain.cluster) {
            if chain.index == wanted {
                let start = (chain.cluster - CLUSTERS.start) * self.cluster_sectors;
                return Some(self.data_start + start + index % self.cluster_sectors);
            }
            let pair = word(&self.table, chain.cluster as usize * 3 / 2);
            chain.cluster = pair >> (chain.cluster % 2 * 4) & 0xFFF;
            chain.index += 1;
        }
        None
    }
}
