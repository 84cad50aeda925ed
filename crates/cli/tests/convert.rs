//! `cargo dos convert`, as a user runs it.

use std::fs;
use std::path::Path;
use std::process::Command;

use image::{Rgba, RgbaImage};
use tempfile::TempDir;

/// A folder with a picture that has black, white, red and a hole.
fn folder() -> (TempDir, RgbaImage) {
    let pixels = [[0, 0, 0, 255], [0; 4], [255; 4], [255, 0, 0, 255]];
    let picture = RgbaImage::from_fn(6, 3, |x, y| Rgba(pixels[(x + y) as usize % 4]));
    let folder = tempfile::tempdir().unwrap();
    picture.save(folder.path().join("my ship.png")).unwrap();
    (folder, picture)
}

/// What it printed, or else its error.
fn convert(folder: &Path, args: &[&str]) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-dos"));
    let output = command.arg("convert").args(args).current_dir(folder).output().unwrap();
    let [printed, error] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    if output.status.success() { Ok(printed) } else { Err(error) }
}

fn preview(folder: &Path, args: &[&str]) -> RgbaImage {
    convert(folder, &[args, &["--preview", "out.png"]].concat()).unwrap();
    image::open(folder.join("out.png")).unwrap().into_rgba8()
}

#[test]
fn the_preview_is_the_first_frame_in_every_form() {
    let (folder, picture) = folder();
    for form in ["sprite", "bitmap", "rle", "masked", "masked16", "bitmap565", "rle565"] {
        assert_eq!(preview(folder.path(), &["my ship.png", "--form", form]), picture, "{form}");
    }
    let cell = preview(folder.path(), &["my ship.png", "--grid", "2x3", "--hot-spot", "-4,1"]);
    assert_eq!(cell, RgbaImage::from_fn(2, 3, |x, y| picture[(x, y)]));
}

#[test]
fn it_prints_the_bytes_that_the_library_takes() {
    use blit13::prelude::*;

    let (folder, picture) = folder();
    let index = |at: Point| Index(picture[(at.x as u32, at.y as u32)].0[3]);
    let bitmap = Bitmap::from_fn(Size::new(6, 3), index).unwrap();
    let (sprite, rle) = (Sprite::new(&bitmap).unwrap().bytes(), Rle::new(&bitmap).unwrap().bytes());
    let wanted =
        format!("MY_SHIP: 1 frame of 6x3\n  bytes as sprite {sprite}, rle {rle}, bitmap 18,");
    let printed = convert(folder.path(), &["my ship.png"]).unwrap();
    assert!(printed.starts_with(&wanted), "{printed}");
}

#[test]
fn a_model_of_any_size_fills_its_preview() {
    let (folder, _) = folder();
    let model = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/art/wedge.obj");
    for size in ["1", "100", "8000"] {
        let view = preview(folder.path(), &[model, "--size", size]);
        let reds = view.pixels().filter(|Rgba([red, green, ..])| *red > 60 && *green == 0).count();
        assert!((5000..20_000).contains(&reds) && view[(0, 0)].0[3] == 0, "{size}: {reds}");
    }
}

#[test]
fn a_failure_leaves_every_file_as_it_was() {
    let (folder, picture) = folder();
    let folder = folder.path();
    fs::write(folder.join("A.PAK"), "old").unwrap();
    for (args, cause) in [
        (["--grid", "4x4"], "does not fit"),
        (["--preview", "lost/out.png"], "folder does not exist"),
        (["--preview", "./my ship.png"], "one of the inputs"),
    ] {
        let error =
            convert(folder, &[&["my ship.png", "-o", "A.PAK"], &args[..]].concat()).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(fs::read(folder.join("A.PAK")).unwrap(), b"old");
    assert_eq!(image::open(folder.join("my ship.png")).unwrap().into_rgba8(), picture);
    convert(folder, &["my ship.png", "-o", "A.PAK"]).unwrap();
    assert!(fs::read(folder.join("A.PAK")).unwrap().starts_with(b"B13PAK"));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
}

#[test]
fn slices_and_cycling_ranges_load_from_a_pack() {
    use blit13::art::Cycle;
    use blit13::prelude::*;

    let (folder, _) = folder();
    let art = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/art/");
    let [walker, water] = ["walker.aseprite", "cases/dpaint_pbm.lbm"].map(|it| art.to_owned() + it);
    convert(folder.path(), &[&walker, &water, "-o", "A.PAK"]).unwrap();
    let pack = fs::read(folder.path().join("A.PAK")).unwrap();
    let run = blit13::simulator::Simulator::new().file("A.PAK", pack).play(|pc| {
        let mut pack = Pack::open(&pc.files, "A.PAK")?;
        let bodies: Vec<Rect> = pack.load("WALKER_BODY")?;
        assert_eq!(bodies, [Rect::new(3, 1, 5, 4); 2]);
        assert_eq!(pack.load::<Point>("WALKER_BODY_PIVOT")?, Point::new(4, 3));
        let cycles: Vec<Cycle> = pack.load("DPAINT_PBM_CYCLES")?;
        assert_eq!(cycles, [Cycle::new(Index(1)..=Index(4), 2730)]);
        Ok(())
    });
    assert_eq!(run.exit_code, 0, "{}", run.output);
}

#[test]
fn a_warning_is_printed_and_does_not_fail() {
    let (folder, _) = folder();
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-dos"));
    command.args(["convert", "my ship.png", "--grid", "4x3"]).current_dir(folder.path());
    let output = command.output().unwrap();
    let warning = b"warning: my ship.png: a grid of 4x3 leaves 6 pixels over";
    assert!(output.status.success() && output.stderr.starts_with(warning), "{output:?}");
}

#[test]
fn a_sound_or_a_module_has_a_preview_to_hear() {
    let folder = tempfile::tempdir().unwrap();
    let art = |name| format!("{}/../../tests/art/{name}", env!("CARGO_MANIFEST_DIR"));
    for (name, rate, length) in [("chirp.wav", 11_025, 552), ("lantern.mod", 8000, 122_880)] {
        let args = [&art(name), "--preview", "out.WAV", "--rate", &rate.to_string()];
        convert(folder.path(), &args).unwrap();
        let wav = waveadapter::read_wav_file::<f32, _>(folder.path().join("out.WAV")).unwrap();
        assert_eq!((wav.channels(), wav.sample_rate, wav.frames()), (1, rate, length));
        assert!(wav.samples.take_data().iter().any(|&sample| sample > 0.4));
    }
    for (name, preview, words) in
        [("steps.vgz", "a.wav", "WAV or MOD"), ("chirp.wav", "a.png", ".wav")]
    {
        let error = convert(folder.path(), &[&art(name), "--preview", preview]).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn an_atlas_is_packed_by_its_stems_and_previews_the_one_that_is_named() {
    use blit13::prelude::*;

    let (folder, picture) = folder();
    let frame = |x| format!(r#"{{ "frame": {{ "x": {x}, "y": 0, "w": 2, "h": 3 }} }}"#);
    let [first, second, third] = [0, 2, 3].map(frame);
    let atlas = format!(r#"{{ "frames": {{ "a1": {first}, "a2": {second}, "b": {third} }} }}"#);
    fs::write(folder.path().join("my ship.json"), atlas).unwrap();
    let cell = preview(folder.path(), &["my ship.json", "--stem", "b"]);
    assert_eq!(cell, RgbaImage::from_fn(2, 3, |x, y| picture[(x + 3, y)]));

    convert(folder.path(), &["my ship.json", "-o", "A.PAK"]).unwrap();
    let pack = fs::read(folder.path().join("A.PAK")).unwrap();
    let run = blit13::simulator::Simulator::new().file("A.PAK", pack).play(|pc| {
        let frames: Vec<Bitmap> = Pack::open(&pc.files, "A.PAK")?.load("MY_SHIP_A")?;
        assert_eq!(Vec::from_iter(frames.iter().map(Bitmap::size)), [Size::new(2, 3); 2]);
        Ok(())
    });
    assert_eq!(run.exit_code, 0, "{}", run.output);
}

#[test]
fn the_help_names_every_kind_of_file() {
    let help = convert(Path::new("."), &["--help"]).unwrap();
    let (files, _) = help.split_once("Options:").unwrap();
    let kinds = "png gif bmp pcx lbm aseprite json tmx tmj ldtk obj wav mod vgm vgz art gpl pal hex \
                 txt act rs";
    kinds.split(' ').for_each(|kind| assert!(files.contains(&format!(".{kind}")), "{kind}"));
}
