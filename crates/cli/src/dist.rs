//! The zip that a game jam asks for.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result};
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

    let listed = data.iter().map(|file| (file.dos_path.join("/"), &file.path));
    for (name, source) in [(exe, &program.path)].into_iter().chain(listed) {
        let contents =
            fs::read(source).with_context(|| format!("cannot read {}", source.display()))?;
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(&contents)?;
    }
    replace_bundle(path, zip.finish()?.get_ref(), program, data)
}
