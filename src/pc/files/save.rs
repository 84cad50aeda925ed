//! Saving a file so that neither a failure nor a power cut leaves less than one whole copy.
//!
//! DOS cannot rename over a file, so there is a moment with neither the old file nor the new. The
//! new one spends it under its own name in the folder [`WAITING`], where `open` looks second. It
//! gets there only once it is whole: until then it is a draft, which nothing reads.

use super::{File, Files, Path, folders, or_missing};
use crate::error::{Error, ErrorKind};
use crate::sys::dos_error::{DENIED, DISK_FULL, NO_FILE, NO_FOLDER};
use crate::sys::{Far, files, shared};

/// The extension of what a save makes for itself.
pub(super) const RESERVED: &[u8] = b".$$$";
pub(super) const WAITING: &[u8] = b"NEW.$$$";

shared!(static SAVES_UNDER_WAY: u8 = 0);

/// How many saves this one lies within, which tells its draft from theirs.
struct Depth(u8);

impl Depth {
    fn enter() -> Self {
        Self(SAVES_UNDER_WAY.update(|count| core::mem::replace(count, *count + 1)))
    }
}

impl Drop for Depth {
    fn drop(&mut self) {
        SAVES_UNDER_WAY.update(|count| *count = self.0);
    }
}

impl Files {
    /// Saves bytes as a file. Wherever that fails or the power goes, the old file or the new one is
    /// left, whole. The disk needs room for both.
    pub fn save(&self, path: &str, bytes: &[u8]) -> Result<(), Error> {
        save(path, &mut |file| file.write(bytes))
    }

    /// The same for whatever `write` writes. It may open the old file, and save others.
    pub fn save_with(
        &self,
        path: &str,
        write: &mut dyn FnMut(&mut File) -> Result<(), Error>,
    ) -> Result<(), Error> {
        save(path, write)
    }
}

#[inline(never)]
pub fn save(
    path: &str,
    write: &mut dyn FnMut(&mut File) -> Result<(), Error>,
) -> Result<(), Error> {
    let path = Path::new(path)?;
    if path.bytes().ends_with(RESERVED) {
        let text = "@ cannot be saved: the extension is kept for files that are half written.";
        return Err(path.error(ErrorKind::BadInput, text, 0));
    }
    // Refused now, and not only when there is an old file to replace.
    waiting(&path).check()?;
    // Each open draft takes a handle, so DOS runs out of those before this runs out of letters.
    let (depth, (mut draft, _)) = (Depth::enter(), path.split());
    draft.push(b"DRAFT");
    draft.push(&[b'A' + depth.0]);
    draft.push(RESERVED);

    // Its errors name the file that the program asked for.
    let mut file = File::new(files::create(draft.for_dos()), &path)?;
    let saved = write(&mut file)
        .and(file.close_as(&draft))
        .and_then(|()| replace(&path, &draft).map_err(|code| path.dos_error(code)));
    if saved.is_err() {
        _ = files::delete(draft.for_dos());
    }
    saved
}

/// Where the next copy of a file waits.
#[inline(never)]
fn waiting(path: &Path) -> Path {
    let (mut waiting, name) = path.split();
    waiting.push(WAITING);
    waiting.push(b"\\");
    waiting.push(name);
    waiting
}

/// Makes a call on the waiting copy of a file.
pub(super) fn at_waiting<T>(path: &Path, call: fn(Far) -> Result<T, u16>) -> Result<T, u16> {
    let waiting = waiting(path);
    match waiting.fits().then(|| call(waiting.for_dos())) {
        None | Some(Err(NO_FOLDER)) => Err(NO_FILE),
        Some(result) => result,
    }
}

/// Puts a whole draft in a file's place.
fn replace(path: &Path, draft: &Path) -> Result<(), u16> {
    let (waiting, (mut folder, _)) = (waiting(path), path.split());
    folder.push(WAITING);
    let (path, draft, waiting) = (path.for_dos(), draft.for_dos(), waiting.for_dos());
    let steps = || {
        // What an earlier save left waiting is the only copy, unless the file is there too.
        match files::open(path).and_then(files::close) {
            Ok(()) => or_missing(files::delete(waiting))?,
            Err(NO_FILE) => match files::rename(waiting, path) {
                Err(NO_FILE | NO_FOLDER) => return files::rename(draft, path),
                renamed => renamed?,
            },
            Err(code) => return Err(code),
        }
        // The draft was just made beside it, so only room can be lacking.
        folders::make(&folder).map_err(|code| if code == DENIED { DISK_FULL } else { code })?;
        files::rename(draft, waiting)?;
        or_missing(files::delete(path)).inspect_err(|_| _ = files::delete(waiting))?;
        files::rename(waiting, path)
    };
    let result = steps();
    // This fails while another file waits there.
    _ = files::remove_folder(folder.for_dos());
    result
}
