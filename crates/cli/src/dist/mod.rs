//! The zips that a game jam asks for. The same input always gives the same bytes.

mod js_dos;

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::emulator::{Hardware, launcher, web_launcher};
use crate::{DataFile, Executable, replace_bundle};

/// A file's path in a zip, and its bytes. A folder's path ends in `/`.
type Entry = (String, Vec<u8>);

/// Writes a zip of a program, its data, and a `dosbox.conf` that starts it with some arguments.
pub fn write_zip(
    path: &Path,
    program: &Executable,
    data: &[DataFile],
    hardware: Hardware,
    args: &[String],
) -> Result<()> {
    let config = launcher(hardware, &program.name.with_extension("EXE"), args)?;
    let entries = [vec![("dosbox.conf".into(), config)], game(program, data)?].concat();
    replace_bundle(path, &zip(entries)?, program, data)
}

/// Writes a zip of a web page with a title, which plays the same in js-dos.
///
/// # Errors
/// Also if npm is missing, or cannot get js-dos.
pub fn write_web_zip(
    path: &Path,
    program: &Executable,
    data: &[DataFile],
    hardware: Hardware,
    args: &[String],
    title: &str,
) -> Result<()> {
    let exe = program.name.with_extension("EXE");
    let page = include_str!("../../web/index.html")
        .replace("{{program}}", &as_html(&exe))
        .replace("{{title}}", &as_html(title));
    let config = (".jsdos/dosbox.conf".into(), web_launcher(hardware, &exe, args)?);
    let bundle = with_every_folder([vec![config], game(program, data)?].concat());
    let mut entries = vec![
        ("index.html".into(), page.into_bytes()),
        ("page.js".into(), include_bytes!("../../web/page.js").to_vec()),
        ("game.jsdos".into(), zip(bundle)?),
    ];
    entries.extend(
        js_dos::files()?.into_iter().map(|(name, bytes)| (format!("js-dos/{name}"), bytes)),
    );
    replace_bundle(path, &zip(entries)?, program, data)
}

/// Text for an element or a quoted attribute. It has no brace, so it cannot be taken for a blank.
fn as_html(text: &str) -> String {
    let escape = |it: char| {
        if "&<>\"'{".contains(it) { format!("&#{};", u32::from(it)) } else { it.to_string() }
    };
    text.chars().map(escape).collect()
}

fn game(program: &Executable, data: &[DataFile]) -> Result<Vec<Entry>> {
    let exe =
        DataFile { path: program.path.clone(), dos_path: vec![program.name.with_extension("EXE")] };
    [&exe].into_iter().chain(data).map(|file| Ok((file.entry_name(), file.contents()?))).collect()
}

/// js-dos needs each folder listed, and before what is in it.
fn with_every_folder(entries: Vec<Entry>) -> Vec<Entry> {
    let mut sorted = BTreeMap::new();
    for (name, bytes) in entries {
        sorted.extend(name.match_indices('/').map(|(end, _)| (name[..=end].into(), Vec::new())));
        sorted.insert(name, bytes);
    }
    sorted.into_iter().collect()
}

fn zip(entries: Vec<Entry>) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        if name.ends_with('/') {
            zip.add_directory(name, SimpleFileOptions::default())?;
        } else {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(&bytes)?;
        }
    }
    Ok(zip.finish()?.into_inner())
}
