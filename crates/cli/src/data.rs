//! A program's data files, which the harness lists for the tool and the simulator alike.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::{Executable, Project};

/// A file that a program opens as it runs, or an empty folder that it expects.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataFile {
    /// Where it is on the host.
    pub path: PathBuf,
    /// Its folders below the program's, then its own name: upper-case 8.3 names.
    pub dos_path: Vec<String>,
}

impl DataFile {
    /// Its path as a zip lists it: with `/` between the names, and after a folder's.
    pub(crate) fn entry_name(&self) -> String {
        self.dos_path.join("/") + if self.path.is_dir() { "/" } else { "" }
    }

    /// Its bytes. A folder has none.
    pub(crate) fn contents(&self) -> Result<Vec<u8>> {
        if self.path.is_dir() {
            return Ok(Vec::new());
        }
        fs::read(&self.path).with_context(|| format!("cannot read {}", self.path.display()))
    }
}

impl Project {
    /// The files and the contents of the folders that the program's package lists in
    /// `package.metadata.dos.data`, or else the contents of any `data` folder, in order of name.
    /// Hidden files are left out. A folder is listed itself only if nothing in it is.
    ///
    /// # Errors
    /// When one is missing, or DOS could not open it by its name.
    pub fn data_files(&self, program: &Executable) -> Result<Vec<DataFile>> {
        self.package_of(program)?;
        // The program shares the folder, so it takes part in the check for namesakes.
        let exe = vec![program.name.with_extension("EXE")];
        let files = [(exe.clone(), program.path.clone())].into();
        let mut files = blit13_harness::data::list(&program.package_folder, files)?;
        files.remove(&exe);
        Ok(files.into_iter().map(|(dos_path, path)| DataFile { path, dos_path }).collect())
    }
}
