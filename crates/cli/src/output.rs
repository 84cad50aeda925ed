//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::{DataFile, Executable};

/// Writes a file by renaming a draft, so that a failure leaves an old one as it was and no reader
/// ever sees half of the new.
pub fn replace_file(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        // Unlike a plain temporary file, this has the user's usual permissions.
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.write_all(contents)?;
        draft.persist(path)?;
        Ok(())
    };
    write().with_context(|| {
        format!(
            "cannot write {}: it must be a file in a folder that you can write to",
            path.display()
        )
    })
}

/// The same for a zip or an image, which must not take the place of anything that it holds.
pub fn replace_bundle(
    path: &Path,
    contents: &[u8],
    program: &Executable,
    data: &[DataFile],
) -> Result<()> {
    for source in data.iter().map(|file| &file.path).chain([&program.path]) {
        ensure!(
            fs::canonicalize(path).ok() != Some(fs::canonicalize(source)?),
            "the output would replace {}, which goes in it: give --output another name",
            source.display()
        );
    }
    replace_file(path, contents)
}
