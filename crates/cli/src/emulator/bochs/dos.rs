//! The disks of a run under the user's own DOS: a copy of its floppy, and drives C and D.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use fatfs::{FatType, FormatVolumeOptions};

use super::{CYLINDER_BYTES, Disks, FLOPPY};
use crate::emulator::drives::{BATCH, Drives};
use crate::emulator::{Run, batch};
use crate::floppy::fat;
use crate::floppy::layout::SECTOR;
use crate::floppy::layout::scratch_disk::{HEADS, TRACK_SECTORS};
use crate::name::is_dos_file_name;

const HARD_DISKS: [&str; 2] = ["c.img", "d.img"];
/// Just under the 32 MiB that any DOS from 3.0 on can use.
const CYLINDERS: u8 = 64;
const PARTITION_START: usize = TRACK_SECTORS as usize * SECTOR;
const LARGEST_FLOPPY: u64 = 1440 * 1024;

/// A .COM file that brings the disks up to date, and switches Bochs off.
#[rustfmt::skip]
const SWITCH_OFF: [u8; 25] = [
    0xB4, 0x0D,       // mov ah, 0Dh
    0xCD, 0x21,       // int 21h
    0xBE, 0x11, 0x01, // mov si, 111h
    0xB9, 0x08, 0x00, // mov cx, 8
    0xBA, 0x00, 0x89, // mov dx, 8900h
    0xF3, 0x6E,       // rep outsb
    0xCD, 0x20,       // int 20h
    b'S', b'h', b'u', b't', b'd', b'o', b'w', b'n',
];

pub fn prepare(run: &Run, image: &Path, drives: &Drives) -> Result<Disks> {
    let floppy = boot_floppy(image).with_context(|| {
        format!(
            "cannot use {}: give --dos the image of a DOS boot floppy of up to 1.44 MB, \
             with a few KiB free",
            image.display()
        )
    })?;
    let mut drive_c = files_in(drives.c())?;
    for file in &run.data {
        drive_c.push((file.entry_name(), file.contents()?));
    }
    let mut drive_d = files_in(drives.d())?;
    drive_d.push(("OFF.COM".to_owned(), SWITCH_OFF.to_vec()));
    for (name, files) in HARD_DISKS.iter().zip([drive_c, drive_d]) {
        let disk = hard_disk(&files).context("the files do not fit a hard disk of 31 MiB")?;
        fs::write(drives.d().join(name), disk)?;
    }
    fs::write(drives.d().join(FLOPPY), floppy)?;
    Ok(Disks { is_floppy_fixed: false, hard: &HARD_DISKS })
}

/// Copies out the files at the top of both drives.
pub fn collect(drives: &Drives) -> Result<()> {
    for (name, folder) in HARD_DISKS.iter().zip([drives.c(), drives.d()]) {
        let mut disk = fs::read(drives.d().join(name))?;
        for entry in fat::open(&mut disk[PARTITION_START..])?.root_dir().iter() {
            let entry = entry?;
            let name = String::from_utf8_lossy(entry.short_file_name_as_bytes());
            if entry.is_file() && is_dos_file_name(&name) {
                let mut contents = Vec::new();
                entry.to_file().read_to_end(&mut contents)?;
                fs::write(folder.join(&*name), contents)?;
            }
        }
    }
    Ok(())
}

fn files_in(folder: &Path) -> io::Result<Vec<(String, Vec<u8>)>> {
    let files = fs::read_dir(folder)?.map(|entry| {
        let entry = entry?;
        Ok((entry.file_name().to_string_lossy().into_owned(), fs::read(entry.path())?))
    });
    files.collect()
}

/// The drivers of `CONFIG.SYS` still load, but the program takes the place of the start-up script.
fn boot_floppy(image: &Path) -> Result<Vec<u8>> {
    let size = fs::metadata(image)?.len();
    ensure!(size <= LARGEST_FLOPPY, "it has {size} bytes");
    let mut bytes = fs::read(image)?;
    let lines = ["@ECHO OFF", "C:", &format!(r"CALL D:\{BATCH}"), r"D:\OFF.COM"];
    let script = batch::dos_text(lines.into_iter())?;
    let volume = fat::open(&mut bytes)?;
    // FreeDOS may use either name.
    for name in ["AUTOEXEC.BAT", "FDAUTO.BAT"] {
        fat::write(&volume, name, &script)?;
    }
    volume.unmount()?;
    Ok(bytes)
}

/// A disk with one FAT16 partition, from its second track to its end.
fn hard_disk(files: &[(String, Vec<u8>)]) -> io::Result<Vec<u8>> {
    const PARTITION_TABLE: usize = 0x1BE;
    const HIDDEN_SECTORS: usize = 0x1C;
    const SMALL_FAT16: u8 = 4;

    let mut disk = vec![0; usize::from(CYLINDERS) * CYLINDER_BYTES as usize];
    let (first_track, partition) = disk.split_at_mut(PARTITION_START);
    let options = FormatVolumeOptions::new()
        .fat_type(FatType::Fat16)
        .bytes_per_cluster(2048)
        .sectors_per_track(TRACK_SECTORS as u16)
        .heads(HEADS as u16);
    let volume = fat::format(partition, options)?;
    files.iter().try_for_each(|(path, contents)| fat::write(&volume, path, contents))?;
    volume.unmount()?;

    let start = TRACK_SECTORS.to_le_bytes();
    partition[HIDDEN_SECTORS..][..start.len()].copy_from_slice(&start);
    // The head, sector and cylinder of each end, then the start and the length in sectors.
    let entry = [
        [0, 1, 1, 0],
        [SMALL_FAT16, HEADS as u8 - 1, TRACK_SECTORS as u8, CYLINDERS - 1],
        start,
        ((partition.len() / SECTOR) as u32).to_le_bytes(),
    ];
    first_track[PARTITION_TABLE..][..size_of_val(&entry)].copy_from_slice(entry.as_flattened());
    first_track[SECTOR - 2..SECTOR].copy_from_slice(&[0x55, 0xAA]);
    Ok(disk)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::DataFile;
    use crate::emulator::batch::Console;

    #[test]
    fn an_empty_data_folder_reaches_drive_c() {
        let folder = tempfile::tempdir().unwrap();
        let (image, mut floppy) = (folder.path().join("dos.img"), vec![0; LARGEST_FLOPPY as usize]);
        fat::format(&mut floppy, FormatVolumeOptions::new()).unwrap().unmount().unwrap();
        fs::write(&image, floppy).unwrap();
        let saves = DataFile { path: folder.path().to_owned(), dos_path: vec!["SAVES".into()] };
        let run = Run::new(&image).data(vec![saves]);
        let drives = Drives::prepare(&run, Console::Captured).unwrap();

        let disks = prepare(&run, &image, &drives).unwrap();
        let mut disk = fs::read(drives.d().join(disks.hard[0])).unwrap();
        let volume = fat::open(&mut disk[PARTITION_START..]).unwrap();
        let listing = volume.root_dir().open_dir("SAVES").unwrap().iter();
        let names = listing.map(|entry| entry.unwrap().short_file_name_as_bytes().to_vec());
        assert_eq!(Vec::from_iter(names), [&b"."[..], b".."]);
    }
}
