//! Making and listing folders.

use alloc::vec::Vec;

use arrayvec::ArrayString;
use blit13_formats::dos_path::{self, is_slash};

use super::save::{RESERVED, WAITING};
use super::{Files, Path, or_missing};
use crate::error::{Error, ErrorKind};
use crate::sys::dos_error::{DENIED, NO_ROOM};
use crate::sys::files;

/// A file or a folder, as [`Files::list`] found it.
#[derive(Clone, Debug)]
pub struct Entry {
    name: ArrayString<{ dos_path::NAME }>,
    /// `None` for a folder.
    size: Option<u32>,
}

impl Entry {
    /// Its name in upper case, such as `ONE.SAV`.
    pub fn name(&self) -> &str {
        self.name.as_str()
    }

    /// Whether it is a folder.
    pub fn is_folder(&self) -> bool {
        self.size.is_none()
    }

    /// The bytes in a file, or 0 for a folder.
    pub fn size(&self) -> u32 {
        self.size.unwrap_or(0)
    }
}

impl Files {
    /// Makes a folder, and any on the way to it. One that is there already is left as it is.
    pub fn create_folder(&self, path: &str) -> Result<(), Error> {
        let path = folder(path)?;
        let bytes = path.bytes();
        for end in dos_path::root_length(bytes)..bytes.len() {
            // Only `.` and `..` end in a dot.
            if is_slash(bytes[end]) && !bytes[..end].ends_with(b".") {
                let folder = path.start(end);
                make(&folder).map_err(|code| match code {
                    DENIED => {
                        let text =
                            "Cannot make the folder @: a file has its name, or no room is left.";
                        folder.error(ErrorKind::File, text, code)
                    }
                    _ => folder.dos_error(code),
                })?;
            }
        }
        Ok(())
    }

    /// What a folder holds, in order of name. `"."` is the current one. Hidden files are left out,
    /// and so are names that could not be opened.
    ///
    /// ```
    /// use blit13::prelude::*;
    ///
    /// fn slots(pc: &mut Pc) -> Result<(), Error> {
    ///     pc.files.create_folder("SAVES")?;
    ///     pc.files.save("SAVES/ONE.SAV", b"level 3")?;
    ///     for entry in pc.files.list("SAVES")? {
    ///         blit13::println!("{} {}", entry.name(), entry.size());
    ///     }
    ///     Ok(())
    /// }
    /// # assert_eq!(blit13::simulator::Simulator::new().play(slots).output, "ONE.SAV 7\n");
    /// ```
    pub fn list(&self, path: &str) -> Result<Vec<Entry>, Error> {
        let (path, mut entries) = (folder(path)?, Vec::new());
        let mut waiting = path.clone();
        waiting.push(WAITING);
        waiting.push(b"\\");
        let listed = add_entries(path.clone(), &mut entries).and_then(|()| {
            if waiting.fits() { or_missing(add_entries(waiting, &mut entries)) } else { Ok(()) }
        });
        listed.map(|()| entries).map_err(|code| match code {
            NO_ROOM => {
                path.error(ErrorKind::OutOfMemory, "The heap has no room to list all of @.", code)
            }
            _ => path.dos_error(code),
        })
    }
}

/// The path of a folder, ready for a name to follow.
fn folder(text: &str) -> Result<Path, Error> {
    let mut path = Path::new(text)?;
    if !path.split().1.is_empty() {
        path.push(b"\\");
    }
    path.check().map(|()| path)
}

pub(super) fn make(folder: &Path) -> Result<(), u16> {
    if files::is_folder(folder.for_dos()) { Ok(()) } else { files::make_folder(folder.for_dos()) }
}

/// Keeps the entries in order, since each DOS has an order of its own.
fn add_entries(mut pattern: Path, entries: &mut Vec<Entry>) -> Result<(), u16> {
    pattern.push(b"*.*");
    files::each_entry(pattern.for_dos(), &mut |name, size| {
        if dos_path::check_name(name).is_ok()
            && !name.ends_with(RESERVED)
            && let Err(place) = entries.binary_search_by(|entry| entry.name().as_bytes().cmp(name))
        {
            let mut entry = Entry { name: ArrayString::new(), size };
            name.iter().for_each(|&byte| _ = entry.name.try_push(byte.into()));
            entries.try_reserve(1).map_err(|_| NO_ROOM)?;
            entries.insert(place, entry);
        }
        Ok(())
    })
}
