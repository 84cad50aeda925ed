//! Finding and reading the files of a FAT12 floppy, whatever wrote them there.

use crate::disk::{Drive, Floppy};
use crate::layout::SECTOR;
use crate::{ACCESS_DENIED, FILE_NOT_FOUND, Failure, PATH_NOT_FOUND, READ_FAULT, dword, sys, word};

const ENTRY_BYTES: usize = 32;
/// Long names have this bit too.
const LABEL: u8 = 0x08;
const FOLDER: u8 = 0x10;
const CLUSTERS: core::ops::Range<u32> = 2..0xFF0;

/// The clusters of a file or a folder, and the last one visited. The root has none.
#[derive(Clone, Copy)]
pub struct Chain {
    first: u32,
    index: u32,
    cluster: u32,
}

impl Chain {
    pub const ROOT: Self = Self::starting_at(0);

    const fn starting_at(first: u32) -> Self {
        Self { first, index: 0, cluster: first }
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

    /// The chain and the size of the file at an upper-case path.
    #[inline(never)]
    pub fn find(&mut self, path: &[u8]) -> Result<(Chain, u32), Failure> {
        let path = path.strip_prefix(b"A:").unwrap_or(path);
        let (mut chain, mut size, mut is_folder) = (Chain::ROOT, 0, true);
        let mut names = path.split(|&byte| byte == b'\\').peekable();
        while let Some(name) = names.next() {
            if matches!(name, [] | [b'.']) {
                continue;
            }
            let entry = if is_folder { self.entry(chain, &padded(name))? } else { None };
            let missing = if names.peek().is_some() { PATH_NOT_FOUND } else { FILE_NOT_FOUND };
            let entry = entry.ok_or(missing)?;
            chain = Chain::starting_at(word(&entry, 0x1A));
            (size, is_folder) = (dword(&entry, 0x1C), entry[11] & FOLDER != 0);
        }
        if is_folder { Err(ACCESS_DENIED) } else { Ok((chain, size)) }
    }

    fn entry(
        &mut self,
        mut folder: Chain,
        name: &[u8; 11],
    ) -> Result<Option<[u8; ENTRY_BYTES]>, Failure> {
        // The bound ends the search in a chain that loops.
        for index in 0..CLUSTERS.end {
            let Some(number) = self.locate(&mut folder, index) else { break };
            for entry in self.floppy.sector(number)?.as_chunks::<ENTRY_BYTES>().0 {
                if entry[0] == 0 {
                    return Ok(None);
                } else if entry.starts_with(name) && entry[11] & LABEL == 0 {
                    return Ok(Some(*entry));
                }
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

/// A name as a folder holds it. Like DOS, this cuts a long part short.
fn padded(name: &[u8]) -> [u8; 11] {
    let (mut padded, mut at, mut end) = ([b' '; 11], 0, 8);
    for &byte in name {
        if byte == b'.' && name[0] != b'.' {
            (at, end) = (8, 11);
        } else if at < end {
            padded[at] = byte;
            at += 1;
        }
    }
    padded
}
