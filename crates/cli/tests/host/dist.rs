//! A program's data files, and the zip that holds them.

use std::fs::{self, File};
use std::io;

use anyhow::Result;
use cargo_dos::dist::write_zip;
use cargo_dos::emulator::{Hardware, Speed};
use cargo_dos::pack::Usage;
use cargo_dos::{DataFile, DosName, Executable};
use tempfile::TempDir;
use zip::ZipArchive;

use crate::elf::assert_mentions;
use crate::selection::workspace;

/// A program that counts as built, with these files and this `data` setting in its package.
fn game(data: Option<&str>, files: &[&str]) -> (TempDir, Executable, Result<Vec<DataFile>>) {
    let setting = data.map_or(String::new(), |data| format!("metadata.dos.data = {data}"));
    let (root, project) = workspace(&setting, &[files, &["src/main.rs"]].concat());
    let program = Executable {
        name: DosName::for_target("game"),
        path: root.path().join("GAME.EXE"),
        package_folder: root.path().join("game"),
        usage: Usage::default(),
        map: Default::default(),
    };
    fs::write(&program.path, "MZ").unwrap();
    let data = project.data_files(&program);
    (root, program, data)
}

fn names(data: Option<&str>, files: &[&str]) -> Vec<String> {
    game(data, files).2.unwrap().iter().map(|file| file.dos_path.join("/")).collect()
}

#[test]
fn data_is_what_the_manifest_lists_or_else_the_data_folder() {
    let files = ["data/b.pak", "data/maps/a.map", "data/.gitkeep", "music/one.imf", "top.dat"];
    assert_eq!(names(None, &files), ["DATA/B.PAK", "DATA/MAPS/A.MAP"]);
    let listed = "['./top.dat', 'music', 'music/one.imf']";
    assert_eq!(names(Some(listed), &files), ["MUSIC/ONE.IMF", "TOP.DAT"]);
    assert!(names(Some("[]"), &files).is_empty());
    assert!(names(None, &["top.dat"]).is_empty());
}

#[test]
fn a_folder_with_nothing_to_copy_is_kept() {
    let files = ["saves/.gitkeep", "data/a.pak", "data/maps/own/.gitkeep", "data/.git/x/.keep"];
    assert_eq!(names(None, &files), ["DATA/A.PAK", "DATA/MAPS/OWN"]);

    let (root, program, data) = game(Some("['saves/', 'data']"), &files);
    let path = root.path().join("out.zip");
    write_zip(&path, &program, &data.unwrap(), Hardware::default(), &[]).unwrap();
    let unpacked = root.path().join("unpacked");
    ZipArchive::new(File::open(path).unwrap()).unwrap().extract(&unpacked).unwrap();
    for folder in ["SAVES", "DATA/MAPS/OWN"] {
        assert_eq!(fs::read_dir(unpacked.join(folder)).unwrap().count(), 0);
    }
}

#[test]
fn data_that_dos_could_not_open_is_refused() {
    let deep = format!("data/{}a", "12345678/".repeat(7));
    for (data, files, parts) in [
        (Some("['lost.pak']"), &[][..], &["lost.pak", "Cargo.toml"][..]),
        (Some("'data'"), &[], &["must be a list"]),
        (Some("['../tool']"), &[], &["../tool", "not below"]),
        (Some("['.']"), &[], &["not below"]),
        (None, &["data/level one.json"], &["`level one.json`", "8.3"]),
        (None, &["data/backgrounds/a.pak"], &["`backgrounds`", "8.3"]),
        (None, &["data/saved games/.gitkeep"], &["data folder", "`saved games`", "8.3"]),
        (Some("['game.exe']"), &["game.exe/.gitkeep"], &["both GAME.EXE"]),
        (None, &[&deep], &["shorten"]),
        (Some("['game.exe']"), &["game.exe"], &["both GAME.EXE"]),
    ] {
        assert_mentions(&game(data, files).2.unwrap_err().to_string(), parts);
    }
}

#[test]
fn the_zip_holds_the_program_its_data_and_a_way_to_start_it() {
    let (root, program, data) = game(None, &["data/a.pak"]);
    fs::write(root.path().join("game/data/a.pak"), "level").unwrap();
    let path = root.path().join("out.zip");
    let hardware = Hardware { speed: Speed::I386, ..Hardware::default() };
    write_zip(&path, &program, &data.unwrap(), hardware, &["-EASY".into()]).unwrap();

    let mut zip = ZipArchive::new(File::open(path).unwrap()).unwrap();
    assert_eq!(zip.len(), 3);
    let mut read = |name| io::read_to_string(zip.by_name(name).unwrap()).unwrap();
    assert_eq!([read("GAME.EXE"), read("DATA/A.PAK")], ["MZ", "level"]);
    assert_mentions(&read("dosbox.conf"), &["cycles=fixed 8000\r\n", "\r\nGAME.EXE -EASY\r\n"]);
}

#[test]
fn a_failure_leaves_every_file_as_it_was() {
    let (root, program, data) = game(None, &["data/a.pak"]);
    let (data, old) = (data.unwrap(), root.path().join("old.zip"));
    fs::write(&old, "old").unwrap();
    let count = || fs::read_dir(&root).unwrap().count();
    let before = count();
    let refusal = |path, args: &[String]| {
        format!("{:#}", write_zip(path, &program, &data, Hardware::default(), args).unwrap_err())
    };
    let folder = root.path().join("game");
    assert_mentions(&refusal(&old, &["a>b".into()]), &["would act on"]);
    assert_mentions(&refusal(&program.path, &[]), &["GAME.EXE", "one of the inputs"]);
    assert_mentions(&refusal(&folder, &[]), &["cannot write", "it is a folder"]);
    fs::remove_file(&data[0].path).unwrap();
    assert_mentions(&refusal(&old, &[]), &["cannot read", "a.pak"]);

    assert_eq!([&old, &program.path].map(|path| fs::read_to_string(path).unwrap()), ["old", "MZ"]);
    assert_eq!(count(), before);
}
