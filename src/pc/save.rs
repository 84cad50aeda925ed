//! Saving a file so that a failure never costs the old one.

use super::files::Path;
use super::{File, Files};
use crate::error::{Error, ErrorKind};
use crate::sys::files;

const NOT_FOUND: u16 = 2;

impl Files {
    /// Saves bytes as a file. Any old file stays as it was until the new one is whole.
    pub fn save(&self, path: &str, bytes: &[u8]) -> Result<(), Error> {
        self.save_with(path, &mut |file| file.write(bytes))
    }

    /// The same for whatever `write` writes. It goes first to the same name with the extension
    /// `$$$`, so the disk needs room for both.
    #[inline(never)]
    pub fn save_with(
        &self,
        path: &str,
        write: &mut dyn FnMut(&mut File) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let is_a_draft = path.as_bytes().ends_with(b".$$$");
        let path = Path::new(path)?;
        let mut draft = path.clone();
        draft.set_extension(*b"$$$")?;
        if is_a_draft {
            let text = "@ cannot be saved: the extension is kept for files that are half written.";
            return Err(path.error(ErrorKind::BadInput, text, 0));
        }
        let handle = files::create(draft.for_dos()).map_err(|code| path.dos_error(code))?;
        // Its errors name the file that the program asked for.
        let mut file = File::from_handle(handle, path.clone());
        let replaced = write(&mut file).and(file.close()).and_then(|()| {
            // DOS cannot rename over a file.
            match files::delete(path.for_dos()) {
                Ok(()) | Err(NOT_FOUND) => Ok(()),
                Err(code) => Err(path.dos_error(code)),
            }
        });
        if replaced.is_err() {
            _ = files::delete(draft.for_dos());
            return replaced;
        }
        files::rename(draft.for_dos(), path.for_dos()).map_err(|code| {
            draft.error(ErrorKind::File, "The file is saved, but only as @: DOS error #.", code)
        })
    }

    /// Deletes a file.
    pub fn delete(&self, path: &str) -> Result<(), Error> {
        let path = Path::new(path)?;
        files::delete(path.for_dos()).map_err(|code| path.dos_error(code))
    }
}
