//! Reading the files of a set.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, refuse};

/// Room for the largest picture, uncompressed.
const MAX_MIB: u64 = 80;

/// Reads files by their paths from a folder, and remembers which, so that a build can watch them.
pub struct Files {
    folder: PathBuf,
    pub seen: Vec<PathBuf>,
}

impl Files {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), seen: Vec::new() }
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

    /// Its lines end in `\n`. Only names and comments can be outside ASCII, so their encoding
    /// does not matter.
    pub fn text(&mut self, path: &Path) -> Result<String> {
        let text = String::from_utf8_lossy(&self.bytes(path)?).replace("\r\n", "\n");
        Ok(text.trim_start_matches('\u{FEFF}').replace('\r', "\n"))
    }
}

/// A path's extension in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
