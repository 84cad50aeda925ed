//! `cargo dos convert`: previews art and writes pack files.

mod flags;
mod preview;
mod report;

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use blit13_import::Set;
use image::ImageFormat;

use crate::output::Draft;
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
    art.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));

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
    let inputs = Vec::from_iter(art.files.iter().chain(&args.files));
    let drafts = outputs.iter().map(|(path, bytes)| Draft::new(path, bytes, &inputs));
    drafts.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(Draft::finish)?;

    let mut text = report::describe(&art);
    for (path, bytes) in &outputs {
        text += &format!("Wrote {} ({} bytes)\n", path.display(), bytes.len());
    }
    Ok(io::stdout().write_all(text.as_bytes())?)
}
