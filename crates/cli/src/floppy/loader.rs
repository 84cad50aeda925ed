//! Compiles the loader, whose source the tool carries.

use std::fs;

use anyhow::{Context, Result};

use super::layout::{BOOT_CODE, LOADER_PLACE, SECTOR};
use crate::pack::{self, Flat};
use crate::{Project, replace_file};

macro_rules! sources {
    ($($path:literal),*) => { [$(($path, include_str!(concat!("../../loader/", $path)))),*] };
}

const SOURCES: &[(&str, &str)] = &sources!(
    "disk.rs",
    "dos.rs",
    "fat.rs",
    "files.rs",
    "folders.rs",
    "layout.rs",
    "main.rs",
    "memory.rs",
    "program.rs",
    "scratch.rs",
    "sys/boot_sector.rs",
    "sys/entry.rs",
    "sys/mod.rs"
);

const PACKAGE: &str = "cargo-dos-loader";
const MANIFEST: &str = r#"
package = { name = "cargo-dos-loader", edition = "2024" }
bin = [{ name = "cargo-dos-loader", path = "main.rs" }]
workspace = {}
"#;

/// The program that boots a floppy and stands in for DOS.
#[derive(Clone, Debug)]
pub struct Loader(Flat);

impl Project {
    /// Compiles the loader. It shares the project's build of `core`, so this takes seconds.
    pub fn loader(&self) -> Result<Loader> {
        let _turn = self.take_turn()?;
        let folder = self.target_folder().join(PACKAGE);
        fs::create_dir_all(folder.join("sys"))?;
        for (name, text) in SOURCES.iter().chain(&[("Cargo.toml", MANIFEST)]) {
            let path = folder.join(name);
            if fs::read(&path).ok().as_deref() != Some(text.as_bytes()) {
                replace_file(&path, text.as_bytes())?;
            }
        }
        let elf = self.link_alone(&folder.join("Cargo.toml"));
        elf.and_then(|(elf, listings)| pack::flat(&elf, listings))
            .map(Loader)
            .context("cannot build the boot loader")
    }
}

impl Loader {
    pub(super) const FILE: &str = "LOADER.SYS";

    pub(super) fn contents(&self) -> &[u8] {
        &self.0.image
    }

    /// Puts the code in a boot sector, for a disk that has the contents at `first_sector`.
    pub(super) fn install(&self, boot_sector: &mut [u8], first_sector: usize) {
        const JUMP_TO_CODE: [u8; 3] = [0xEB, BOOT_CODE as u8 - 2, 0x90];
        let place = [first_sector, self.0.image.len().div_ceil(SECTOR), self.0.data_offset];
        let place = place.map(|word| (word as u16).to_le_bytes());
        let code = [&self.0.far[BOOT_CODE..LOADER_PLACE], place.as_flattened()].concat();
        boot_sector[..JUMP_TO_CODE.len()].copy_from_slice(&JUMP_TO_CODE);
        boot_sector[BOOT_CODE..][..code.len()].copy_from_slice(&code);
    }
}
