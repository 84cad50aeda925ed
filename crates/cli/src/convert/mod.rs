//! `cargo dos convert`: previews art and writes pack files.

mod flags;
mod level;
mod listen;
mod preview;
mod report;

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use blit13_import::{Art, Asset, Content, Home, Set};
use image::ImageFormat;

use crate::output::Draft;
use flags::Flags;

/// The command line of `cargo dos convert`.
#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// Pictures (.png .gif .bmp .pcx .lbm .aseprite), atlases (.json), maps (.tmx .tmj .json .ldtk),
    /// models (.obj), sounds (.wav), music (.mod .vgm .vgz), lists of items (.art), or the palette
    /// that they all share (.gpl .pal .hex .txt .act, or the .rs with a program's art)
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write a pack file, for a program to load
    #[arg(short, long, value_name = "PACK")]
    output: Option<PathBuf>,
    /// Write a PNG of the first frame or model, as a program will draw it, or a WAV of the first
    /// sound or module, as its mixer will play it
    #[arg(long, value_name = "PNG|WAV")]
    preview: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

/// Converts the files that `args` name, and prints what they would take.
pub fn run(args: Args) -> Result<()> {
    let mut set = Set::default();
    set.options = args.flags.options()?;
    args.files.iter().try_for_each(|file| set.add_file(file))?;
    let home = if args.output.is_some() { Home::Pack } else { Home::Program };
    let art = set.convert_for(home, Path::new(""))?;
    art.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));

    let mut outputs = Vec::new();
    if let Some(path) = &args.output {
        outputs.push((path, art.to_pack()?));
    }
    if let Some(path) = &args.preview {
        ensure!(args.output.as_ref() != Some(path), "give the pack and the preview two names");
        outputs.push((path, preview_of(&art, path, set.options.rate())?));
    }
    // Every file is complete before any takes the place of an old one.
    let inputs = Vec::from_iter(art.files.iter().chain(&args.files));
    let drafts = outputs.iter().map(|(path, bytes)| Draft::new(path, bytes, &inputs));
    drafts.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(Draft::finish)?;

    let mut text = report::describe(&art, &set, home);
    for (path, bytes) in &outputs {
        text += &format!("Wrote {} ({} bytes)\n", path.display(), bytes.len());
    }
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// The name's extension says whether it is a sound or a picture.
fn preview_of(art: &Art, path: &Path, rate: u16) -> Result<Vec<u8>> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wav")) {
        return listen::render(art, rate);
    }
    let is_audio = |asset: &Asset| matches!(asset.content, Content::Audio(_));
    ensure!(
        art.assets.is_empty() || !art.assets.iter().all(is_audio),
        "a sound has no picture: give the preview a name that ends in .wav"
    );
    let mut png = Cursor::new(Vec::new());
    preview::draw(art)?.write_to(&mut png, ImageFormat::Png)?;
    Ok(png.into_inner())
}
