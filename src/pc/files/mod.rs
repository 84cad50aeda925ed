//! The disks.

mod file;
mod folders;
mod path;
mod save;

pub use file::File;
pub use folders::Entry;
use path::Path;
pub(super) use save::save;

use crate::error::Error;
use crate::sys::dos_error::{NO_FILE, NO_FOLDER};
use crate::sys::files;

/// The disks. A path is as DOS takes it, such as `LEVEL1.DAT` or `A:\SAVES\ONE.SAV`, in either case
/// and with either slash. A name that DOS would cut, change or take for a device is an error.
///
/// ```
/// use blit13::prelude::*;
///
/// fn first_level(pc: &mut Pc) -> Result<(), Error> {
///     let mut cells = [0; 4];
///     pc.files.open("LEVEL1.DAT")?.read_exact(&mut cells)?;
///     # assert_eq!(cells, [1, 2, 3, 4]);
///     Ok(())
/// }
/// # let disk = blit13::simulator::Simulator::new().file("LEVEL1.DAT", [1, 2, 3, 4]);
/// # assert_eq!(disk.play(first_level).exit_code, 0);
/// ```
#[derive(Debug)]
pub struct Files(pub(super) ());

impl Files {
    /// Opens a file to read.
    #[inline(never)]
    pub fn open(&self, path: &str) -> Result<File, Error> {
        let path = Path::new(path)?;
        let handle = match files::open(path.for_dos()) {
            Err(NO_FILE) => save::at_waiting(&path, files::open),
            opened => opened,
        };
        File::new(handle, &path)
    }

    /// Creates a file to write, or empties one that exists.
    pub fn create(&self, path: &str) -> Result<File, Error> {
        let path = Path::new(path)?;
        File::new(files::create(path.for_dos()), &path)
    }

    /// Deletes a file.
    pub fn delete(&self, path: &str) -> Result<(), Error> {
        let path = Path::new(path)?;
        // A copy that a save left waiting would take the file's place.
        let deleted = match save::at_waiting(&path, files::delete) {
            Ok(()) => or_missing(files::delete(path.for_dos())),
            Err(_) => files::delete(path.for_dos()),
        };
        deleted.map_err(|code| path.dos_error(code))
    }
}

/// Counts a call on a file that is not there as done.
fn or_missing(result: Result<(), u16>) -> Result<(), u16> {
    if let Err(NO_FILE | NO_FOLDER) = result { Ok(()) } else { result }
}
