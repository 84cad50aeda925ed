//! The disks of a run under our own loader.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};

use anyhow::{Result, ensure};

use super::{Bochs, CYLINDER_BYTES, Disks, FLOPPY};
use crate::emulator::batch::{self, Console};
use crate::emulator::drives::Drives;
use crate::emulator::{Run, play};
use crate::floppy::layout::SECTOR;
use crate::floppy::layout::scratch_disk::{
    ENTRY_BYTES, FILES, IS_FOLDER, NAME_BYTES, first_sector,
};
use crate::floppy::{Capacity, Floppy, Loader, Trial};
use crate::name::is_dos_file_name;

const SCRATCH: &str = "scratch.img";

fn slot_start(slot: usize) -> u64 {
    u64::from(first_sector(slot)) * SECTOR as u64
}

/// Writes the floppy, and for a headless run the scratch disk.
pub fn prepare(
    bochs: &Bochs,
    run: &Run,
    loader: &Loader,
    drives: &Drives,
    console: Console,
) -> Result<Disks> {
    ensure!(
        run.before.is_empty() && run.after.is_empty(),
        "the boot loader has no shell for lines of batch file: boot a DOS disk instead"
    );
    let is_headless = console == Console::Captured;
    let mut floppy = Floppy::new(&run.exe, &run.data, &run.args)?;
    run.files.iter().for_each(|(name, contents)| floppy.add(name, contents));
    if let Some(records) = play::records(run, console) {
        floppy.add(play::SCRIPT, &records);
    }
    let variables = batch::variables(run, "")?;
    floppy.trial = Some(Trial { is_headless, memory: bochs.memory.clone(), variables });
    fs::write(drives.d().join(FLOPPY), floppy.image(loader, Capacity::High)?)?;
    if !is_headless {
        return Ok(Disks { is_floppy_fixed: false, hard: &[] });
    }
    let bytes = slot_start(FILES).next_multiple_of(CYLINDER_BYTES);
    File::create(drives.d().join(SCRATCH))?.set_len(bytes)?;
    Ok(Disks { is_floppy_fixed: !bochs.uses_floppy_drive, hard: &[SCRATCH] })
}

/// Copies out the scratch disk's files, but for those in folders.
pub fn collect(drives: &Drives) -> Result<()> {
    let mut disk = File::open(drives.d().join(SCRATCH))?;
    let mut entries = [[0; ENTRY_BYTES]; FILES];
    disk.read_exact(entries.as_flattened_mut())?;
    for (slot, entry) in entries.iter().enumerate() {
        let (path, size) = entry.split_at(NAME_BYTES);
        let path = String::from_utf8_lossy(path);
        let path = path.trim_end_matches('\0');
        let (folder, name) =
            path.strip_prefix(r"D:\").map_or((drives.c(), path), |name| (drives.d(), name));
        let size = u32::from_le_bytes(size.try_into()?);
        if is_dos_file_name(name) && size != IS_FOLDER {
            disk.seek(SeekFrom::Start(slot_start(slot)))?;
            std::io::copy(&mut (&disk).take(size.into()), &mut File::create(folder.join(name))?)?;
        }
    }
    Ok(())
}
