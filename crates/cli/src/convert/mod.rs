//! `cargo dos convert`: previews art and writes pack files.

mod flags;
mod preview;
mod report;

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use blit13_import::{Art, Set};
use image::ImageFormat;
use tempfile::TempDir;

use flags::Flags;

/// The command line of `cargo dos convert`.
#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// Images, OBJ models, a palette, or .art lists. They share one palette
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write a pack file, for a program to load
    #[arg(short, long, value_name = "PACK")]
    output: Option<PathBuf>,
    /// Write a PNG of the first frame or model, as a program will draw it
    #[arg(long, value_name = "PNG")]
    preview: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

/// Converts the files that `args` name, and prints what they would take.
pub fn run(args: Args) -> Result<()> {
    let mut set = Set::default();
    set.options = args.flags.options()?;
    args.files.iter().try_for_each(|file| set.add_file(file))?;
    let art = set.convert(Path::new(""))?;

    let mut outputs = Vec::new();
    if let Some(path) = &args.output {
        outputs.push((path, art.to_pack()?));
    }
    if let Some(path) = &args.preview {
        ensure!(args.output.as_ref() != Some(path), "give the pack and the preview two names");
        let mut png = Cursor::new(Vec::new());
        preview::draw(&art)?.write_to(&mut png, ImageFormat::Png)?;
        outputs.push((path, png.into_inner()));
    }
    // Every file is complete before any takes the place of an old one.
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    let drafts = (outputs.iter())
        .map(|(path, bytes)| draft(path, bytes, &args, &art).with_context(|| cannot_write(path)))
        .collect::<Result<Vec<_>>>()?;
    for (draft, (path, _)) in drafts.iter().zip(&outputs) {
        fs::rename(draft.path().join(DRAFT), path).with_context(|| cannot_write(path))?;
    }

    let mut text = report::describe(&art);
    for (path, bytes) in &outputs {
        text += &format!("Wrote {} ({} bytes)\n", path.display(), bytes.len());
    }
    Ok(io::stdout().write_all(text.as_bytes())?)
}

const DRAFT: &str = "draft";

/// Writes a file in a folder of its own beside its path, which gives it the usual permissions.
fn draft(path: &Path, bytes: &[u8], args: &Args, art: &Art) -> Result<TempDir> {
    ensure!(!path.is_dir(), "it is a folder. Name a file");
    if let Ok(real) = path.canonicalize() {
        let mut inputs = art.files.iter().chain(&args.files).flat_map(fs::canonicalize);
        ensure!(inputs.all(|input| input != real), "it is one of the inputs. Name another file");
    }
    let beside = path.with_file_name(".");
    ensure!(beside.is_dir(), "its folder does not exist. Make the folder first");
    let folder = tempfile::tempdir_in(beside)?;
    fs::write(folder.path().join(DRAFT), bytes)?;
    Ok(folder)
}
