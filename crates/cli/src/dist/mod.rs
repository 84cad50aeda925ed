//! The zip that a game jam asks for.

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::emulator::{Hardware, launcher};
use crate::{DataFile, Executable, replace_bundle};

/// Writes a zip of a program, its data, and a `dosbox.conf` that starts it with some arguments.
/// The same input always gives the same bytes.
pub fn write_zip(
    path: &Path,
    program: &Executable,
    data: &[DataFile],
    hardware: Hardware,
    args: &[String],
) -> Result<()> {
    let exe = program.name.with_extension("EXE");
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("dosbox.conf", SimpleFileOptions::default())?;
    zip.write_all(&launcher(hardware, &exe, args)?)?;

    let exe = DataFile { path: program.path.clone(), dos_path: vec![exe] };
    for file in [&exe].into_iter().chain(data) {
        if file.path.is_dir() {
            zip.add_directory(file.entry_name(), SimpleFileOptions::default())?;
        } else {
            zip.start_file(file.entry_name(), SimpleFileOptions::default())?;
            zip.write_all(&file.contents()?)?;
        }
    }
    replace_bundle(path, zip.finish()?.get_ref(), program, data)
}
