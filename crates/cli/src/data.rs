//! A program's data files: those that must travel with it.
//!
//! `cargo dos run` makes the package's folder the program's current one. A data file keeps its path
//! from that folder wherever it is copied, so the program opens it by one name everywhere.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::{DirEntry, WalkDir};

use crate::name::is_dos_file_name;
use crate::{Executable, Project};

const SETTING: &str = "`data` under [package.metadata.dos] in Cargo.toml";
const DEFAULT_FOLDER: &str = "data";
/// DOS keeps 64 characters of a folder's path, with its first backslash and a final zero.
const LONGEST_FOLDER_PATH: usize = 62;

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
        let root = &program.package_folder;
        let setting = &self.package_of(program)?.metadata["dos"]["data"];
        let listed = if setting.is_null() {
            Some(Vec::from_iter(root.join(DEFAULT_FOLDER).is_dir().then_some(DEFAULT_FOLDER)))
        } else {
            setting.as_array().and_then(|paths| paths.iter().map(|path| path.as_str()).collect())
        };
        let listed = listed.with_context(|| {
            format!(r#"{SETTING} must be a list of paths, such as ["LEVEL1.PAK", "music"]"#)
        })?;

        // The program shares the folder, so it takes part in the check for namesakes.
        let exe = vec![program.name.with_extension("EXE")];
        let mut files = BTreeMap::from([(exe.clone(), program.path.clone())]);
        for listed in listed {
            for path in entries_at(root, listed.as_ref())? {
                let dos_path = dos_path(root, &path)?;
                let first = files.entry(dos_path.clone()).or_insert_with(|| path.clone());
                ensure!(
                    *first == path || (first.is_dir() && path.is_dir()),
                    "{} and {} are both {} to DOS: rename one",
                    first.display(),
                    path.display(),
                    dos_path.join("\\")
                );
            }
        }
        files.remove(&exe);
        let parents = files.keys().map(|dos_path| dos_path[..dos_path.len() - 1].to_vec());
        let parents = BTreeSet::from_iter(parents);
        files.retain(|dos_path, path| !(path.is_dir() && parents.contains(dos_path)));
        Ok(files.into_iter().map(|(dos_path, path)| DataFile { path, dos_path }).collect())
    }
}

/// The file or the folder that `listed` names, and all that lie within it.
fn entries_at(root: &Path, listed: &Path) -> Result<Vec<PathBuf>> {
    let mut parts = listed.components().filter(|part| *part != Component::CurDir).peekable();
    ensure!(
        parts.peek().is_some() && parts.all(|part| matches!(part, Component::Normal(_))),
        "{listed:?} is not below the package's folder, where the program will look: move it \
         there, and correct {SETTING}"
    );
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut entries = Vec::new();
    for entry in
        WalkDir::new(root.join(listed)).follow_links(true).into_iter().filter_entry(is_shown)
    {
        match entry {
            Ok(entry) if entry.file_type().is_file() || entry.file_type().is_dir() => {
                entries.push(entry.into_path())
            }
            Ok(_) => {}
            Err(error) => bail!("cannot read a data file ({error}): mend it, or correct {SETTING}"),
        }
    }
    Ok(entries)
}

fn dos_path(root: &Path, path: &Path) -> Result<Vec<String>> {
    let (kind, example) = if path.is_dir() { ("folder", "LEVELS") } else { ("file", "LEVEL1.DAT") };
    let mut names = Vec::new();
    for name in path.strip_prefix(root)?.iter().map(|name| name.to_string_lossy()) {
        ensure!(
            is_dos_file_name(&name),
            "DOS cannot open the data {kind} {}: rename `{name}` to an 8.3 name such as {example}",
            path.display()
        );
        names.push(name.to_ascii_uppercase());
    }
    let folders = if path.is_dir() { &names[..] } else { &names[..names.len() - 1] };
    ensure!(
        folders.join("\\").len() <= LONGEST_FOLDER_PATH,
        "DOS cannot open the data {kind} {}: shorten its folders' path to {LONGEST_FOLDER_PATH} \
         characters",
        path.display()
    );
    Ok(names)
}
