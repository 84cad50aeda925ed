//! File handles. The floppy is only ever read; a headless run also has the scratch disk.

use crate::fat::{Chain, Volume};
use crate::folders::folder_of;
use crate::layout::SECTOR;
use crate::layout::scratch_disk::{IS_FOLDER, SLOT_SECTORS};
use crate::scratch::Scratch;
use crate::sys::{self, Address};
use crate::{
    ACCESS_DENIED, BAD_HANDLE, FILE_NOT_FOUND, Failure, PATH_NOT_FOUND, TOO_MANY_FILES,
    WRITE_PROTECTED,
};

/// As in DOS, those below are the standard devices.
const FIRST_HANDLE: u32 = 5;
const HANDLES: usize = 15;

#[derive(Clone, Copy)]
#[repr(u8)]
enum Place {
    Closed,
    Floppy { chain: Chain, size: u32 },
    Scratch { slot: usize },
}

#[derive(Clone, Copy)]
struct File {
    place: Place,
    position: u32,
    is_writable: bool,
}

pub struct Files {
    pub volume: Volume,
    pub scratch: Scratch,
    pub has_scratch: bool,
    open: [File; HANDLES],
}

impl Files {
    pub const NONE: Self = Self {
        volume: Volume::UNMOUNTED,
        scratch: Scratch::EMPTY,
        has_scratch: false,
        open: [File { place: Place::Closed, position: 0, is_writable: false }; _],
    };

    #[inline(never)]
    pub fn open(&mut self, path: &[u8]) -> Result<u32, Failure> {
        let place = match (self.saved(path), self.size_at(path)?) {
            (_, None) => return Err(ACCESS_DENIED),
            (Ok(slot), _) => Place::Scratch { slot },
            (Err(_), Some(size)) => Place::Floppy { chain: self.volume.find(path)?.0, size },
        };
        let free = self.open.iter().position(|file| matches!(file.place, Place::Closed));
        let free = free.ok_or(TOO_MANY_FILES)?;
        self.open[free] = File { place, position: 0, is_writable: false };
        Ok(FIRST_HANDLE + free as u32)
    }

    /// The size of the file at a path, or `None` for a folder.
    #[inline(never)]
    pub fn size_at(&mut self, path: &[u8]) -> Result<Option<u32>, Failure> {
        if let Ok(slot) = self.saved(path) {
            return Ok(Some(self.scratch.size(slot)).filter(|&size| size != IS_FOLDER));
        }
        match self.volume.find(path) {
            Err(PATH_NOT_FOUND) if self.saved(folder_of(path)).is_ok() => Err(FILE_NOT_FOUND),
            found => found.map(|(_, size)| size),
        }
    }

    pub fn create(&mut self, path: &[u8]) -> Result<u32, Failure> {
        if let Ok(Some(_)) = self.size_at(path) {
            _ = self.remove(path);
        } else if self.has_scratch {
            self.check_free(path)?;
        }
        self.add(path, 0)?;
        let handle = self.open(path)?;
        self.open[self.index(handle)?].is_writable = true;
        Ok(handle)
    }

    /// Checks that a path leads into a folder, and to nothing yet.
    #[inline(never)]
    pub fn check_free(&mut self, path: &[u8]) -> Result<(), Failure> {
        match self.size_at(path) {
            Ok(_) => Err(ACCESS_DENIED),
            Err(FILE_NOT_FOUND) => Ok(()),
            // The tool's own files are on a drive of their own.
            Err(_) if path.starts_with(b"D:") => Ok(()),
            Err(failure) => Err(failure),
        }
    }

    #[inline(never)]
    pub fn add(&mut self, path: &[u8], size: u32) -> Result<(), Failure> {
        if !self.has_scratch {
            return Err(WRITE_PROTECTED);
        }
        let slot = self.scratch.find(b"").ok_or(ACCESS_DENIED)?;
        self.scratch.set_size(slot, size);
        self.scratch.set_name(slot, path)
    }

    /// One of the floppy's files stays, so the new one only hides it.
    pub fn rename(&mut self, path: &[u8], new_path: &[u8]) -> Result<(), Failure> {
        let slot = self.saved(path)?;
        if self.saved(new_path).is_ok() || self.volume.find(new_path).is_err() {
            self.check_free(new_path)?;
        }
        self.scratch.set_name(slot, new_path)
    }

    pub fn delete(&mut self, path: &[u8]) -> Result<(), Failure> {
        self.size_at(path)?.ok_or(ACCESS_DENIED)?;
        self.remove(path)
    }

    #[inline(never)]
    pub fn remove(&mut self, path: &[u8]) -> Result<(), Failure> {
        self.scratch.set_name(self.saved(path)?, b"")
    }

    #[inline(never)]
    fn saved(&self, path: &[u8]) -> Result<usize, Failure> {
        let missing = if self.has_scratch { FILE_NOT_FOUND } else { WRITE_PROTECTED };
        self.scratch.find(path).filter(|_| !path.is_empty()).ok_or(missing)
    }

    pub fn close(&mut self, handle: u32) -> Result<(), Failure> {
        self.open[self.index(handle)?].place = Place::Closed;
        Ok(())
    }

    /// Moves from the start, the present place or the end, for an `origin` of 0, 1 or 2.
    pub fn seek(&mut self, handle: u32, origin: u8, distance: u32) -> Result<u32, Failure> {
        let index = self.index(handle)?;
        let from = match origin {
            0 => 0,
            1 => self.open[index].position,
            _ => self.size(index),
        };
        self.open[index].position = from.wrapping_add(distance);
        Ok(self.open[index].position)
    }

    #[inline(never)]
    pub fn read(&mut self, handle: u32, to: Address, count: u32) -> Result<u32, Failure> {
        let index = self.index(handle)?;
        let count = count.min(self.size(index).saturating_sub(self.open[index].position));
        let (file, mut done) = (&mut self.open[index], 0);
        while done < count {
            let number = file.position / SECTOR as u32;
            let sector = match &mut file.place {
                Place::Floppy { chain, .. } => self.volume.sector(chain, number)?,
                Place::Scratch { slot } => self.scratch.sector(*slot, number)?,
                Place::Closed => break,
            };
            let part = &sector[file.advance(count - done)];
            sys::write(to + done, part);
            done += part.len() as u32;
        }
        Ok(done)
    }

    /// As in DOS, a full disk takes fewer bytes than it was given.
    #[inline(never)]
    pub fn write(&mut self, handle: u32, from: Address, count: u32) -> Result<u32, Failure> {
        let index = self.index(handle)?;
        let (file, mut done) = (&mut self.open[index], 0);
        let (Place::Scratch { slot }, true) = (file.place, file.is_writable) else {
            return Err(ACCESS_DENIED);
        };
        while done < count && file.position < SLOT_SECTORS * SECTOR as u32 {
            let sector = self.scratch.sector(slot, file.position / SECTOR as u32)?;
            let part = &mut sector[file.advance(count - done)];
            sys::read(from + done, part);
            done += part.len() as u32;
            self.scratch.set_size(slot, file.position.max(self.scratch.size(slot)));
        }
        Ok(done)
    }

    fn index(&self, handle: u32) -> Result<usize, Failure> {
        let index = handle.wrapping_sub(FIRST_HANDLE) as usize;
        let file = self.open.get(index).filter(|file| !matches!(file.place, Place::Closed));
        file.map(|_| index).ok_or(BAD_HANDLE)
    }

    fn size(&self, index: usize) -> u32 {
        match self.open[index].place {
            Place::Floppy { size, .. } => size,
            Place::Scratch { slot } => self.scratch.size(slot),
            Place::Closed => 0,
        }
    }
}

impl File {
    /// Passes over as many bytes as lie in the present sector, and returns their place in it.
    fn advance(&mut self, most: u32) -> core::ops::Range<usize> {
        let start = self.position as usize % SECTOR;
        let count = (SECTOR - start).min(most as usize);
        self.position += count as u32;
        start..start + count
    }
}
