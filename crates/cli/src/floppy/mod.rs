//! Floppy images that DOS can read, and that also boot with no DOS.

pub(crate) mod fat;
#[path = "../../loader/layout.rs"]
pub(crate) mod layout;
mod loader;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use fatfs::{FatType, FormatVolumeOptions};

use crate::emulator::{code_page_437, command_tail};
use crate::{DataFile, DosName};
use layout::{SECTOR, settings};
pub use loader::Loader;

const ENTRY_BYTES: usize = 32;

/// The capacity of a 3.5-inch disk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Capacity {
    /// 1.44 MB
    #[default]
    #[value(name = "1440")]
    High,
    /// 720 KB
    #[value(name = "720")]
    Double,
}

/// How DOS formats such a disk.
struct Format {
    name: &'static str,
    track_sectors: usize,
    cluster_bytes: usize,
    root_entries: usize,
    media: u8,
}

impl Format {
    fn of(capacity: Capacity) -> Self {
        let (name, track_sectors, cluster_bytes, root_entries, media) = match capacity {
            Capacity::High => ("1.44 MB", 18, SECTOR, 224, 0xF0),
            Capacity::Double => ("720 KB", 9, 2 * SECTOR, 112, 0xF9),
        };
        Self { name, track_sectors, cluster_bytes, root_entries, media }
    }

    fn bytes(&self) -> usize {
        80 * 2 * self.track_sectors * SECTOR
    }

    fn options(&self) -> FormatVolumeOptions {
        FormatVolumeOptions::new()
            .fat_type(FatType::Fat12)
            .bytes_per_cluster(self.cluster_bytes as u32)
            .max_root_dir_entries(self.root_entries as u16)
            .media(self.media)
            .sectors_per_track(self.track_sectors as u16)
            .heads(2)
            .drive_num(0)
    }
}

/// What the loader does for a run in an emulator, and never on a user's disk.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub is_headless: bool,
    /// The segments that the program may have.
    pub memory: Range<u16>,
    /// Each is `NAME=value`.
    pub variables: Vec<String>,
}

/// What goes on a floppy.
#[derive(Clone, Debug)]
pub struct Floppy {
    program: String,
    /// By path, with `/` between the names, and after an empty folder's.
    files: BTreeMap<String, Vec<u8>>,
    args: Vec<String>,
    pub(crate) trial: Option<Trial>,
}

impl Floppy {
    /// A program and its data files. Booting the disk starts the program with `args`.
    pub fn new(exe: &Path, data: &[DataFile], args: &[String]) -> Result<Self> {
        let program = DosName::of_exe(exe);
        let exe = DataFile { path: exe.to_owned(), dos_path: vec![program.clone()] };
        let mut files = BTreeMap::new();
        for file in data.iter().chain([&exe]) {
            let path = &file.path;
            let context = || format!("cannot read {}", path.display());
            let (size, most) = (fs::metadata(path).with_context(context)?.len(), Self::most());
            ensure!(
                size <= most,
                "{} takes {size} bytes, but no floppy holds more than {most}: shrink it",
                path.display()
            );
            files.insert(file.entry_name(), file.contents()?);
        }
        Ok(Self { program, files, args: args.to_vec(), trial: None })
    }

    fn most() -> u64 {
        Format::of(Capacity::High).bytes() as u64
    }

    pub(crate) fn add(&mut self, name: &str, contents: &[u8]) {
        self.files.insert(name.to_ascii_uppercase(), contents.to_vec());
    }

    /// The disk's sectors. The same input always gives the same bytes.
    ///
    /// # Errors
    /// When the files do not fit, with their sizes.
    pub fn image(&self, loader: &Loader, capacity: Capacity) -> Result<Vec<u8>> {
        let (format, settings) = (Format::of(capacity), self.settings()?);
        let own = [(Loader::FILE, loader.contents()), (settings::FILE, &settings)];
        for (name, _) in own {
            ensure!(
                self.files.keys().all(|path| path.split('/').next() != Some(name)),
                "the boot loader has a file called {name}: rename yours"
            );
        }
        let files = self.files.iter().map(|(path, contents)| (path.as_str(), &contents[..]));
        let files: Vec<_> = own.into_iter().chain(files).collect();

        let mut image = vec![0; format.bytes()];
        // DOS tells one disk from the next by this number.
        let serial = BuildHasherDefault::<DefaultHasher>::new().hash_one(&files) as u32;
        let volume = fat::format(&mut image, format.options().volume_id(serial))?;
        check_fit(&files, &format, volume.stats()?.free_clusters() as usize)?;
        for (path, contents) in files {
            fat::write(&volume, path, contents).with_context(|| format!("cannot add {path}"))?;
        }
        volume.unmount()?;

        // The first file on an empty disk lies in one piece, which is all that a boot sector can read.
        let mut starts = (0..image.len()).step_by(SECTOR);
        let first_sector = starts.position(|start| image[start..].starts_with(loader.contents()));
        loader.install(&mut image, first_sector.context("the loader is not in one piece")?);
        Ok(image)
    }

    fn settings(&self) -> Result<Vec<u8>> {
        let mut bytes = vec![0; settings::BYTES];
        let mut put = |at: usize, part: &[u8]| bytes[at..][..part.len()].copy_from_slice(part);
        put(settings::PROGRAM, self.program.as_bytes());
        let tail = code_page_437(&command_tail(&self.args)?)?;
        put(settings::COMMAND_TAIL, &[&[tail.len() as u8], &tail[..], b"\r"].concat());
        put(settings::MEMORY_END, &u16::MAX.to_le_bytes());
        if let Some(trial) = &self.trial {
            put(settings::IS_HARSH, &[1]);
            put(settings::IS_HEADLESS, &[trial.is_headless.into()]);
            put(settings::MEMORY_START, &trial.memory.start.to_le_bytes());
            put(settings::MEMORY_END, &trial.memory.end.to_le_bytes());
            let variables = trial.variables.iter().map(|variable| code_page_437(variable));
            let variables = variables.collect::<Result<Vec<_>>>()?.join(&0);
            let (size, room) = (variables.len(), settings::BYTES - settings::ENVIRONMENT - 2);
            ensure!(size <= room, "the variables take {size} bytes of {room}: shorten them");
            put(settings::ENVIRONMENT, &variables);
        }
        Ok(bytes)
    }
}

fn check_fit(files: &[(&str, &[u8])], format: &Format, free_clusters: usize) -> Result<()> {
    let mut folders = BTreeMap::<&str, BTreeSet<&str>>::new();
    for &(mut path, _) in files {
        while !path.is_empty() {
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
            folders.entry(folder).or_default().insert(name);
            path = folder;
        }
    }
    let in_root = folders.remove("").map_or(0, |names| names.len());
    ensure!(
        in_root <= format.root_entries,
        "{in_root} files would be at the top of the disk, but a {} floppy takes only {}: \
         move some into a folder",
        format.name,
        format.root_entries
    );

    // Every folder also lists itself and its parent.
    let listings = folders.values().map(|names| (names.len() + 2) * ENTRY_BYTES);
    let sizes = files.iter().map(|(_, contents)| contents.len()).chain(listings);
    let needed: usize = sizes.map(|size| size.next_multiple_of(format.cluster_bytes)).sum();
    let room = free_clusters * format.cluster_bytes;
    let mut largest = files.to_vec();
    largest.sort_by_key(|(_, contents)| std::cmp::Reverse(contents.len()));
    let largest = largest.iter().take(10).map(|(path, it)| format!("\n  {:>8}  {path}", it.len()));
    ensure!(
        needed <= room,
        "the files take {needed} bytes, {} more than the {room} that a {} floppy holds; shrink \
         them, or leave some out. The largest:{}",
        needed - room,
        format.name,
        String::from_iter(largest)
    );
    Ok(())
}
