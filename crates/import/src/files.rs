//! Reading the files of a set.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use blit13_formats::text::decode as text;

use crate::error::{Error, Result, refuse};

/// Room for the largest picture, uncompressed.
const MAX_MIB: u64 = 80;

/// Reads files by their paths from a folder, and remembers which, so that a build can watch them.
pub struct Files {
    folder: PathBuf,
    pub seen: Vec<PathBuf>,
    /// What was wrong with them but did not stop the conversion.
    pub warnings: Vec<Error>,
}

impl Files {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), seen: Vec::new(), warnings: Vec::new() }
    }

    /// Tells the user something about the item that is being read.
    pub fn warn(&mut self, message: impl std::fmt::Display) {
        self.warnings.push(Error::new(message));
    }

    pub fn resolve(&self, path: &Path) -> PathBuf {
        self.folder.join(path)
    }

    pub fn bytes(&mut self, path: &Path) -> Result<Vec<u8>> {
        let path = self.resolve(path);
        let unreadable = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => Error::new(format_args!(
                "there is no such file. Check its name and its case: it was looked for at {}.",
                std::path::absolute(&path).as_ref().unwrap_or(&path).display()
            )),
            _ => Error::new(format_args!("{error}. Name a file that you may read.")),
        };
        let file = File::open(&path).map_err(unreadable)?;
        if file.metadata().map_err(unreadable)?.len() > MAX_MIB << 20 {
            refuse!("it is larger than the limit of {MAX_MIB} MiB. Split it or scale it down.");
        }
        let mut bytes = Vec::new();
        file.take(MAX_MIB << 20).read_to_end(&mut bytes).map_err(unreadable)?;
        self.seen.push(path);
        Ok(bytes)
    }

    pub fn text(&mut self, path: &Path) -> Result<String> {
        self.bytes(path).map(|bytes| text(&bytes))
    }

    /// The path of a file that another names, if it is there. Files made on Windows pay no heed
    /// to case, and may name a folder of the machine that made them.
    pub fn beside(&self, owner: &Path, name: &str) -> Option<PathBuf> {
        let path = owner.with_file_name("").join(name.replace('\\', "/"));
        let find = |path: PathBuf| {
            if self.resolve(&path).is_file() {
                return Some(path);
            }
            let folder = fs::read_dir(self.resolve(&path).with_file_name(".")).ok()?;
            let (names, wanted) =
                (folder.flatten().map(|entry| entry.file_name()), path.file_name()?);
            Some(path.with_file_name(names.filter(|name| name.eq_ignore_ascii_case(wanted)).min()?))
        };
        find(path.clone()).or_else(|| find(owner.with_file_name(path.file_name()?)))
    }
}

pub fn json(text: &str) -> Result<serde_json::Value> {
    serde_json::from_str(text).map_err(|error| match error.is_eof() {
        true => Error::cut_short(),
        false => Error::new(format_args!("it is not JSON: {error}. Correct it there.")),
    })
}

/// A path's extension in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
