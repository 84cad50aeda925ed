//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::signals::Delay;
use crate::{DataFile, Executable};

/// A whole file, beside the path that it is meant for. Dropping it removes it.
pub(crate) struct Draft<'a> {
    file: NamedTempFile,
    path: &'a Path,
    _signals: Delay,
}

impl<'a> Draft<'a> {
    /// Refuses a path that is one of the `inputs` that the contents were made from.
    pub fn new(path: &'a Path, contents: &[u8], inputs: &[&PathBuf]) -> Result<Self> {
        let write = || {
            ensure!(!path.is_dir(), "it is a folder: name a file");
            if let Ok(real) = path.canonicalize() {
                let is_input = inputs.iter().flat_map(fs::canonicalize).any(|input| input == real);
                ensure!(!is_input, "it is one of the inputs: name another file");
            }
            let folder = path.with_file_name(".");
            ensure!(folder.is_dir(), "its folder does not exist: make the folder first");
            let signals = Delay::begin();
            // Unlike a plain temporary file, this has the user's usual permissions.
            let mut file =
                tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
            file.write_all(contents)?;
            Ok(Self { file, path, _signals: signals })
        };
        write().with_context(|| cannot_write(path))
    }

    /// Takes the place of any old file, so that no reader ever sees half of the new.
    pub fn finish(self) -> Result<()> {
        let renamed = self.file.persist(self.path).map_err(|failure| failure.error);
        renamed.map(drop).with_context(|| cannot_write(self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Writes a file, so that a failure leaves an old one as it was.
pub fn replace_file(path: &Path, contents: &[u8]) -> Result<()> {
    Draft::new(path, contents, &[])?.finish()
}

/// Fails if [`replace_file`] would, and changes nothing.
pub fn check_replaceable(path: &Path) -> Result<()> {
    Draft::new(path, &[], &[]).map(drop)
}

/// Writes a zip or an image in that way. It must not take the place of anything that it holds.
pub fn replace_bundle(
    path: &Path,
    contents: &[u8],
    program: &Executable,
    data: &[DataFile],
) -> Result<()> {
    let inputs = Vec::from_iter(data.iter().map(|file| &file.path).chain([&program.path]));
    Draft::new(path, contents, &inputs)?.finish()
}
