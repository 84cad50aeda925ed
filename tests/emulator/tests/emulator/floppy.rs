//! The image that a user gets, in three emulators and in mtools.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use cargo_dos::DataFile;
use cargo_dos::emulator::DosBox;
use cargo_dos::floppy::{Capacity, Floppy};

use crate::support::{LOADER, build};

const IMAGE: &str = "disk.img";
const PATHS: [&str; 5] = [r"data\maps\level.dat", "LATER.DAT", "EMPTY", "NONE.DAT", "DATA"];

fn noise(size: u32) -> Vec<u8> {
    (0..size).map(|at| (at.wrapping_mul(at).wrapping_mul(0x9E37_79B1) >> 24) as u8).collect()
}

/// An image of files with these sizes. A name that ends with `/` is an empty folder.
fn image(files: &[(&str, u32)], capacity: Capacity) -> anyhow::Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let data = files.iter().enumerate().map(|(index, &(dos_path, size))| {
        let path = folder.path().join(index.to_string());
        if dos_path.ends_with('/') {
            fs::create_dir(&path).unwrap();
        } else {
            fs::write(&path, noise(size)).unwrap();
        }
        DataFile { path, dos_path: dos_path.split_terminator('/').map(String::from).collect() }
    });
    Floppy::new(&build("booted").path, &Vec::from_iter(data), &PATHS.map(String::from))?
        .image(&LOADER, capacity)
}

fn command(program: impl AsRef<Path>, args: &str, folder: &Path) -> Command {
    let mut command = Command::new(program.as_ref());
    command.args(args.split(' ')).current_dir(folder).stdin(Stdio::null());
    command.envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")]);
    command
}

fn mtools(program: &str, args: &str, folder: &Path) -> String {
    let output = command(program, &format!("-i {IMAGE} {args}"), folder).output();
    let output = output.expect("scripts/test installs mtools");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Boots a disk of each size, to which a user has since copied a file in two pieces.
fn assert_boots(emulator: impl Fn(&Path, Capacity) -> Command) {
    for (capacity, track_bytes) in [(Capacity::High, 18 * 512), (Capacity::Double, 9 * 512)] {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let files = [("A.TMP", 3000), ("DATA/MAPS/LEVEL.DAT", 70_001), ("EMPTY", 0)];
        fs::write(folder.join(IMAGE), image(&files, capacity).unwrap()).unwrap();
        fs::write(folder.join("later.dat"), noise(9000)).unwrap();
        mtools("mdel", "::A.TMP", folder);
        mtools("mcopy", "later.dat ::", folder);
        assert_eq!(mtools("mshowfat", "::LATER.DAT", folder).matches('<').count(), 2);

        let mut emulator = emulator(folder, capacity);
        let emulator = emulator.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let mut emulator = emulator.expect("scripts/test installs the emulators");
        let report = (0..1200).find_map(|_| {
            sleep(Duration::from_millis(50));
            let image = fs::read(folder.join(IMAGE)).ok()?;
            let text = String::from_utf8_lossy(&image[image.len() - track_bytes..]);
            text.trim_end_matches('\0').strip_suffix("\nend").map(String::from)
        });
        _ = (emulator.kill(), emulator.wait());

        let add = |sum: u32, byte: u8| sum.wrapping_mul(31).wrapping_add(byte.into());
        let line = |size| format!("{size} {}", noise(size).into_iter().fold(0, add));
        let report = report.unwrap_or_else(|| panic!("no report from {capacity:?}"));
        let expected = [
            "mouse: false",
            &line(70_001),
            &line(9000),
            "0 0",
            "Cannot find NONE.DAT.",
            "Cannot use DATA: it is read-only or a folder, or its folder is full.",
            "Cannot write SAVE.DAT: the disk is write-protected.",
        ];
        assert_eq!(Vec::from_iter(report.lines()), expected);
    }
}

#[test]
fn it_boots_in_dosbox() {
    assert_boots(|folder, _| {
        let config =
            "[cpu]\ncputype=386\ncycles=fixed 50000\n[autoexec]\nmount c .\nc:\nboot disk.img";
        fs::write(folder.join("boot.conf"), config).unwrap();
        command(DosBox::find().unwrap().path(), "-conf boot.conf", folder)
    });
}

#[test]
fn it_boots_in_bochs() {
    assert_boots(|folder, capacity| {
        let drive = if capacity == Capacity::High { "1_44" } else { "720k" };
        let config = format!(
            "floppya: {drive}={IMAGE}, status=inserted\nboot: floppy\ndisplay_library: sdl2\n\
             romimage: file=$BXSHARE/BIOS-bochs-legacy\nsound: driver=dummy\n"
        );
        fs::write(folder.join("bochsrc"), config).unwrap();
        fs::write(folder.join("go.rc"), "continue\n").unwrap();
        command("bochs", "-q -f bochsrc -rc go.rc", folder)
    });
}

#[test]
fn it_boots_in_qemu() {
    let args =
        format!("-nodefaults -vga std -display none -drive file={IMAGE},if=floppy,format=raw");
    assert_boots(|folder, _| command("qemu-system-i386", &args, folder));
}

#[test]
fn mtools_reads_it() {
    for (capacity, bytes, root) in
        [(Capacity::High, 1_474_560, 224), (Capacity::Double, 737_280, 112)]
    {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let image = image(&[("DATA/LEVEL.DAT", 5000)], capacity).unwrap();
        assert_eq!(image.len(), bytes);
        fs::write(folder.join(IMAGE), image).unwrap();
        let listing = mtools("mdir", "-/ -b ::", folder);
        let expected = "::/LOADER.SYS ::/LOADER.DAT ::/BOOTED.EXE ::/DATA/ ::/DATA/LEVEL.DAT";
        assert_eq!(Vec::from_iter(listing.lines()).join(" "), expected);
        mtools("mcopy", "::DATA/LEVEL.DAT ::BOOTED.EXE .", folder);
        assert!(fs::read(folder.join("LEVEL.DAT")).unwrap() == noise(5000));
        assert!(
            fs::read(folder.join("BOOTED.EXE")).unwrap() == fs::read(build("booted").path).unwrap()
        );
        // Some versions of DOS assume the usual layout, whatever the boot sector says.
        let (layout, table) = (mtools("minfo", "::", folder), if root == 224 { 9 } else { 3 });
        for line in [format!("directory slots: {root}\n"), format!("sectors per fat: {table}\n")] {
            assert!(layout.contains(&line), "{layout}");
        }
    }
}

#[test]
fn an_empty_folder_is_kept_and_takes_a_cluster() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let files = [("SAVES/", 0), ("DATA/OWN/", 0)];
    fs::write(folder.join(IMAGE), image(&files, Capacity::High).unwrap()).unwrap();
    let listing = mtools("mdir", "-/ -b ::", folder);
    assert_eq!(Vec::from_iter(listing.lines().skip(3)), ["::/DATA/", "::/SAVES/", "::/DATA/OWN/"]);

    let needed = |files: &[(&str, u32)]| {
        let error = image(files, Capacity::Double).unwrap_err().to_string();
        error.split(' ').nth(3).unwrap().parse::<u32>().unwrap()
    };
    assert_eq!(needed(&[("BIG", 730_000), ("SAVES/", 0)]), needed(&[("BIG", 730_000)]) + 1024);
}

#[test]
fn what_does_not_fit_is_refused_with_the_sizes() {
    let refusal = |files: &[(&str, u32)]| image(files, Capacity::Double).unwrap_err().to_string();
    let error = refusal(&[("DATA/BIG.DAT", 730_000)]);
    assert!(error.contains("than the 730112 that a 720 KB floppy holds"), "{error}");
    assert!(error.contains("730000  DATA/BIG.DAT"), "{error}");
    let excess: u32 = error.split(' ').nth(5).unwrap().parse().unwrap();
    let most = 730_112 - excess;
    assert!(image(&[("DATA/BIG.DAT", most)], Capacity::Double).is_ok());
    assert!(refusal(&[("DATA/BIG.DAT", most + 1)]).contains(" 1024 more than"));

    let names = Vec::from_iter((0..110).map(|number| format!("F{number}")));
    let files = Vec::from_iter(names.iter().map(|name| (name.as_str(), 1)));
    assert!(image(&files[1..], Capacity::Double).is_ok());
    assert!(refusal(&files).contains("113 files"));
    assert!(refusal(&[("HUGE", 2_000_000)]).contains("takes 2000000 bytes"));
    assert!(refusal(&[("LOADER.DAT", 1)]).contains("rename yours"));
}
