//! Names, folders and saving, on the simulator.

use blit13::pc::{Files, exit_code};
use blit13::prelude::*;
use blit13::simulator::{Run, Simulator};

fn read(files: &Files, path: &str) -> Option<String> {
    let mut bytes = [0; 64];
    match files.open(path).and_then(|mut file| file.read(&mut bytes)) {
        Ok(count) => Some(String::from_utf8(bytes[..count].to_vec()).unwrap()),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => panic!("{error}"),
    }
}

fn names(files: &Files, folder: &str) -> Vec<String> {
    files.list(folder).unwrap().iter().map(|entry| entry.name().to_owned()).collect()
}

/// What a program finds on the disk that a run left.
fn after<T>(run: &Run, look: impl FnOnce(&Files) -> T) -> T {
    let mut seen = None;
    Simulator::new().disk_of(run).play(|pc| Ok(_ = seen.insert(look(&pc.files))));
    seen.unwrap()
}

#[test]
fn a_name_that_dos_would_not_keep_is_refused_by_every_call() {
    let deep = "ABCDEFG/".repeat(8) + "A";
    for (path, expected) in [
        ("savegame1.dat", "DOS would take savegame1.dat for SAVEGAME.DAT: "),
        ("saves/slot.json", "DOS would take slot.json for SLOT.JSO: "),
        (r"my saves\a", "DOS would take my saves for MYSAVES: "),
        ("con.dat", "DOS would take con.dat for the device CON: "),
        ("a.b.c", "DOS cannot use the name a.b.c: "),
        ("café", "DOS cannot use the name café: "),
        (&deep, "The path with BCDEFG/ABCDEFG/ABCDEFG/A in it is too long for DOS."),
    ] {
        let run = Simulator::new().play(|pc| {
            let mut screen = pc.video.mode13h_direct(&Palette::VGA)?;
            let files = &pc.files;
            let calls: [&mut dyn FnMut() -> Result<(), Error>; 7] = [
                &mut || files.save(path, b"x"),
                &mut || files.open(path).map(drop),
                &mut || files.create(path).map(drop),
                &mut || files.delete(path),
                &mut || files.create_folder(path),
                &mut || files.list(path).map(drop),
                &mut || screen.save_screenshot(path),
            ];
            for error in calls.map(|call| call().map_err(|it| (it.kind(), it.to_string()))) {
                let (kind, text) = error.unwrap_err();
                assert!(kind == ErrorKind::BadInput && text.starts_with(expected), "{text}");
            }
            Ok(())
        });
        assert_eq!((run.files.len(), run.folders.len()), (0, 0));
    }
}

#[test]
#[should_panic = "8.3"]
fn a_test_cannot_set_up_a_file_that_dos_could_not_have() {
    _ = Simulator::new().file("savegame1.dat", []);
}

#[test]
fn a_file_needs_its_folder() {
    let run = Simulator::new().file("A:/DATA/X", *b"x").play(|pc| {
        for path in ["SAVES/ONE", "../ONE", "B:ONE", "A:/DATA/X/ONE"] {
            assert_eq!(
                pc.files.save(path, b"1").unwrap_err().kind(),
                ErrorKind::NotFound,
                "{path}"
            );
        }
        pc.files.create_folder("saves/old/")?;
        pc.files.create_folder(r"C:\SAVES\.\OLD")?;
        pc.files.save(r"saves\one", b"1")?;
        assert_eq!(read(&pc.files, r"c:\saves/old/..\ONE").unwrap(), "1");
        assert_eq!(read(&pc.files, r"a:data\x").unwrap(), "x");
        assert_eq!(pc.files.open("SAVES").unwrap_err().kind(), ErrorKind::File);
        pc.files.create_folder("SAVES/ONE")
    });
    assert!(run.output.starts_with("Cannot make the folder SAVES/ONE: a file"), "{}", run.output);
    assert_eq!(Vec::from_iter(run.files.keys()), ["A:/DATA/X", r"SAVES\ONE"]);
    assert_eq!(Vec::from_iter(&run.folders), ["A:/", "A:/DATA", "SAVES", "SAVES/OLD"]);
}

#[test]
fn a_listing_is_in_order_and_leaves_out_drafts() {
    let disk = Simulator::new().file("b.dat", [0; 3]).file("A", []).file("C/D", [1]);
    let run = disk.file("DRAFTA.$$$", []).folder("EMPTY").play(|pc| {
        let entries = pc.files.list(".")?;
        let seen = Vec::from_iter(entries.iter().map(|it| (it.name(), it.size(), it.is_folder())));
        assert_eq!(
            seen,
            [("A", 0, false), ("B.DAT", 3, false), ("C", 0, true), ("EMPTY", 0, true)]
        );
        assert_eq!(names(&pc.files, "c"), ["D"]);
        assert_eq!(names(&pc.files, "empty/"), [""; 0]);
        pc.files.list("NOWHERE").map(drop)
    });
    assert_eq!(run.output, "Cannot find NOWHERE\\: there is no such folder.\n");
}

#[test]
fn a_file_that_is_open_to_read_cannot_be_written() {
    let run = Simulator::new().file("A", *b"old").play(|pc| pc.files.open("A")?.write(b"new"));
    assert_eq!((run.exit_code, &run.files["A"][..]), (1, &b"old"[..]));
}

#[test]
fn saving_replaces_a_file_only_once_the_new_one_is_whole() {
    let save = |free, heeds_errors: bool| {
        let run = Simulator::new().file("TOP.DAT", *b"old").free_disk(free).play(|pc| {
            pc.files.save_with("top.dat", &mut |file| match file.write(b"newer") {
                Err(_) if !heeds_errors => Ok(()),
                result => result,
            })
        });
        assert_eq!((run.files.len(), run.folders.len()), (1, 0));
        (run.files["TOP.DAT"].clone(), run.output)
    };
    let refused = (b"old".to_vec(), "Cannot write top.dat: the disk is full.\n".to_owned());
    assert_eq!(save(5, true), (b"newer".to_vec(), String::new()));
    assert_eq!([save(4, true), save(4, false)], [refused.clone(), refused]);
}

#[test]
fn a_file_is_not_saved_under_the_name_of_a_draft() {
    let run = Simulator::new().file("A.$$$", b"old").play(|pc| pc.files.save("A.$$$", b"new"));
    assert!(run.output.starts_with("A.$$$ cannot be saved"), "{}", run.output);
    assert_eq!(run.files["A.$$$"], b"old");
}

const PAIR: [&str; 2] = ["S/GAME.DAT", "S/GAME.IDX"];

/// Saves two files that share a stem, one within the other's save.
fn save_pair(files: &Files, version: &str) -> Result<(), Error> {
    files.save_with(PAIR[0], &mut |file| {
        file.write(version.as_bytes())?;
        files.save(PAIR[1], format!("{version} {}", PAIR[1]).as_bytes())?;
        file.write(format!(" {}", PAIR[0]).as_bytes())
    })
}

/// The run that each power cut leaves, and last the one that finishes.
fn each_cut(before: &Run, version: &str) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    while runs.last().is_none_or(|run| run.exit_code == exit_code::FAULT) {
        let simulator = Simulator::new().disk_of(before).power_cut(runs.len() as u32);
        runs.push(simulator.play(|pc| save_pair(&pc.files, version)));
    }
    runs
}

/// Each file of the pair is as it was or as it was saved, and is listed if it is there.
fn assert_old_or_new(before: &Run, run: &Run, version: &str) {
    for path in PAIR {
        let [old, now] = [before, run].map(|run| after(run, |files| read(files, path)));
        let is_new = now == Some(format!("{version} {path}"));
        assert!(is_new || (now == old && run.exit_code != 0), "{path} is {now:?}: {run:?}");
        let is_listed = after(run, |files| names(files, "S")).contains(&path[2..].to_owned());
        assert_eq!(is_listed, now.is_some(), "{path}: {run:?}");
    }
}

#[test]
fn a_power_cut_at_any_call_of_two_saves_running_leaves_whole_files() {
    let empty = Simulator::new().play(|pc| pc.files.create_folder("S"));
    let saved = each_cut(&empty, "first").pop().unwrap();
    for before in [empty, saved] {
        let cuts = each_cut(&before, "second");
        assert!(cuts.len() > 20, "{}", cuts.len());
        for cut in cuts {
            assert_old_or_new(&before, &cut, "second");
            let mut again = each_cut(&cut, "third");
            again.iter().for_each(|run| assert_old_or_new(&cut, run, "third"));
            let last = again.pop().unwrap();
            assert_eq!(Vec::from_iter(last.files.keys()), PAIR);
            assert_eq!(Vec::from_iter(&last.folders), ["S"]);
        }
    }
}

#[test]
fn a_deleted_file_does_not_come_back_from_a_save_that_was_cut() {
    let saved = Simulator::new().folder("S").play(|pc| save_pair(&pc.files, "first"));
    for cut in each_cut(&saved, "second") {
        let left = after(&cut, |files| {
            PAIR.map(|path| files.delete(path).map(|()| read(files, path)).unwrap())
        });
        assert_eq!(left, [None, None]);
    }
}
