//! A program's data files: those that must travel with it.
//!
//! `cargo dos run` makes the package's folder the program's current one. A data file keeps its path
//! from that folder wherever it is copied, so the program opens it by one name everywhere.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use blit13::simulator::Simulator;
use blit13_formats::dos_path::check_name;
use toml::de::{DeTable, DeValue};
use walkdir::{DirEntry, WalkDir};

const SETTING: &str = "`data` under [package.metadata.dos] in Cargo.toml";
const DEFAULT_FOLDER: &str = "data";
/// DOS keeps 64 characters of a folder's path, with its first backslash and a final zero.
const LONGEST_FOLDER_PATH: usize = 62;

/// Where each file or empty folder is on the host, by the upper-case names on its path in DOS.
pub type Listing = BTreeMap<Vec<String>, PathBuf>;

/// The data files of a [`Simulator`].
pub trait ProjectData {
    /// Puts the package's data files on the disk: the same that `cargo dos dist` puts in its zip.
    ///
    /// # Panics
    /// If one is missing, or DOS could not open it by its name.
    #[must_use]
    #[track_caller]
    fn project_data(self) -> Self;
}

impl ProjectData for Simulator {
    fn project_data(self) -> Self {
        let root = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| ".".into());
        match mount(self, root.as_ref()) {
            Ok(simulator) => simulator,
            Err(error) => panic!("{error:#}"),
        }
    }
}

/// Puts the data files of the package in a folder on a simulator's disk.
pub fn mount(simulator: Simulator, root: &Path) -> Result<Simulator> {
    list(root, Listing::new())?.into_iter().try_fold(simulator, |simulator, (names, path)| {
        if path.is_dir() {
            return Ok(simulator.folder(&names.join("\\")));
        }
        Ok(simulator.file(&names.join("\\"), read(&path)?))
    })
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Adds to `files` the files and the contents of the folders that a package lists in
/// `package.metadata.dos.data`, or else the contents of any `data` folder. Hidden files are left
/// out. A folder is listed itself only if nothing in it is.
///
/// # Errors
/// When one is missing, or DOS could not open it by its name.
pub fn list(root: &Path, mut files: Listing) -> Result<Listing> {
    for listed in setting(root)? {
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
    let parents = files.keys().map(|dos_path| dos_path[..dos_path.len() - 1].to_vec());
    let parents = BTreeSet::from_iter(parents);
    files.retain(|dos_path, path| !(path.is_dir() && parents.contains(dos_path)));
    Ok(files)
}

fn setting(root: &Path) -> Result<Vec<String>> {
    let text = String::from_utf8(read(&root.join("Cargo.toml"))?)?;
    let manifest = DeValue::Table(DeTable::parse(&text)?.into_inner());
    let mut keys = ["package", "metadata", "dos", "data"].into_iter();
    let Some(setting) = keys.try_fold(&manifest, |table, key| Some(table.get(key)?.get_ref()))
    else {
        return Ok(Vec::from_iter(
            root.join(DEFAULT_FOLDER).is_dir().then(|| DEFAULT_FOLDER.into()),
        ));
    };
    let paths = setting.as_array().map(|paths| paths.iter().map(|path| path.get_ref().as_str()));
    paths.and_then(|paths| paths.map(|path| path.map(String::from)).collect()).with_context(|| {
        format!(r#"{SETTING} must be a list of paths, such as ["LEVEL1.PAK", "music"]"#)
    })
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
            check_name(name.as_bytes()).is_ok(),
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
