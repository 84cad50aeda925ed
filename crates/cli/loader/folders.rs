//! Paths, and the folders of the floppy and the scratch disk as one tree.

use crate::fat::{Chain, FOLDER};
use crate::files::Files;
use crate::layout::scratch_disk::{FILES, IS_FOLDER};
use crate::sys::{self, Address};
use crate::{ACCESS_DENIED, Failure, NO_MORE_FILES, PATH_NOT_FOUND, until_zero};

const LONGEST_PATH: usize = 80;

/// A program's path made plain: from the root, in upper case, with no `.` or `..`.
#[inline(never)]
pub fn plain_path(at: Address, buffer: &mut [u8; LONGEST_PATH]) -> &[u8] {
    let mut text = [0; LONGEST_PATH];
    sys::read(at, &mut text);
    let (mut start, mut length) = (0, 0);
    for byte in text.into_iter().map(|byte| byte.to_ascii_uppercase()) {
        if !matches!(byte, 0 | b'/' | b'\\') {
            buffer[length] = byte;
            length += 1;
            // The program's own drive is the floppy here, and C: under DOS.
            if let b"A:" | b"C:" = &buffer[..length] {
                length = 0;
            }
            continue;
        }
        let before = &buffer[..start.max(1) - 1];
        length = match &buffer[start..length] {
            b"" | b"." => before.len(),
            b".." => folder_of(before).len(),
            _ => length,
        };
        if byte == 0 {
            break;
        }
        buffer[length] = b'\\';
        length += usize::from(length > 0);
        start = length;
    }
    &buffer[..length]
}

#[inline(never)]
pub fn folder_of(path: &[u8]) -> &[u8] {
    &path[..path.iter().rposition(|&byte| byte == b'\\').unwrap_or(0)]
}

/// A search of one folder: first the scratch disk's slots, and then the floppy's entries.
pub struct Search {
    /// Where the program wants each match.
    pub reply: Address,
    folder: [u8; LONGEST_PATH],
    slot: usize,
    entry: u32,
}

impl Search {
    pub const NONE: Self = Self { reply: 0, folder: [0; _], slot: 0, entry: 0 };

    /// Every pattern is taken for `*.*`.
    pub fn first(&mut self, files: &mut Files, pattern: &[u8]) -> Result<(), Failure> {
        let folder = folder_of(pattern);
        *self = Self { reply: self.reply, ..Self::NONE };
        self.folder[..folder.len()].copy_from_slice(folder);
        if files.size_at(folder) == Ok(None) { self.next(files) } else { Err(PATH_NOT_FOUND) }
    }

    #[inline(never)]
    pub fn next(&mut self, files: &mut Files) -> Result<(), Failure> {
        let folder = until_zero(&self.folder);
        if let Some(slot) = files.next_in(folder, self.slot) {
            self.slot = slot + 1;
            let name = &files.scratch.name(slot)[folder.len() + usize::from(!folder.is_empty())..];
            return self.report(name, files.scratch.size(slot));
        }
        let mut chain: Chain = files.volume.find(folder).map_err(|_| NO_MORE_FILES)?.0;
        loop {
            let entry =
                files.volume.next_entry(&mut chain, &mut self.entry)?.ok_or(NO_MORE_FILES)?;
            if !entry.is_hidden() {
                return self.report(&entry.name(), entry.size().unwrap_or(IS_FOLDER));
            }
        }
    }

    #[inline(never)]
    fn report(&self, name: &[u8], size: u32) -> Result<(), Failure> {
        sys::write(self.reply + 0x15, &[0; 22]);
        match size {
            IS_FOLDER => sys::write(self.reply + 0x15, &[FOLDER]),
            _ => sys::write(self.reply + 0x1A, &size.to_le_bytes()),
        }
        sys::write(self.reply + 0x1E, name);
        Ok(())
    }
}

impl Files {
    pub fn make_folder(&mut self, path: &[u8]) -> Result<(), Failure> {
        self.check_free(path)?;
        self.add(path, IS_FOLDER)
    }

    pub fn remove_folder(&mut self, path: &[u8]) -> Result<(), Failure> {
        let is_empty = self.size_at(path)?.is_none() && self.next_in(path, 0).is_none();
        if is_empty { self.remove(path) } else { Err(ACCESS_DENIED) }
    }

    /// The first slot of the scratch disk, from one on, that is in a folder.
    #[inline(never)]
    fn next_in(&self, folder: &[u8], first: usize) -> Option<usize> {
        (first..FILES).find(|&slot| {
            let path = self.scratch.name(slot);
            !path.is_empty() && folder_of(path) == folder
        })
    }
}
