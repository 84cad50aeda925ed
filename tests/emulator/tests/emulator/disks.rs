//! Files and folders under DOS, and under our loader.

use std::fs;
use std::os::unix::fs::symlink;

use crate::support::{in_both, in_dosbox, on_host, run_of};

#[test]
fn names_folders_and_saves_are_the_same_everywhere() {
    let expected = "\
DOS would take savegame1.dat for SAVEGAME.DAT: a name has 8 characters at most, then a dot and 3.
DOS would take nul.dat for the device NUL: choose another name.
DOS would take a b for AB: a name has 8 characters at most, then a dot and 3.
Cannot find NOWHERE/A: there is no such folder.
A.$$$ cannot be saved: the extension is kept for files that are half written.
Cannot make the folder SAVES/GAME.DAT: a file has its name, or no room is left.
Cannot use SAVES/OLD: it is read-only or a folder, or its folder is full.
Cannot use SAVES/GAME.DAT: it is read-only or a folder, or its folder is full.
Cannot find NOWHERE\\: there is no such folder.
Cannot find SAVES/NONE.
CUT=waiting;GAME.DAT=second data;GAME.IDX=second;GONE=waiting;OLD=;
Cannot find SAVES/NEW.$$$\\: there is no such folder.
CUT=settled;GAME.DAT=second data;GAME.IDX=second;OLD=;
";
    assert_eq!(on_host("disks", &[], 1).output, expected);
    for (emulator, outcome) in in_both(&run_of("disks")) {
        assert_eq!(outcome.output, expected, "{emulator}");
    }
}

#[test]
fn a_driver_s_device_is_not_taken_for_a_file() {
    let outcome = in_dosbox(&run_of("disks").args(["EMMXXXX0.DAT"]));
    assert!(outcome.output.starts_with("DOS takes EMMXXXX0.DAT for a driver's"), "{outcome:?}");
    assert!(outcome.files.is_empty(), "{outcome:?}");
}

#[test]
fn a_write_that_dosbox_loses_on_a_full_host_disk_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("TOP.DAT"), "old").unwrap();
    symlink("/dev/full", folder.path().join("DRAFTA.$$$")).unwrap();
    let outcome = in_dosbox(&run_of("disks").args(["TOP.DAT"]).in_folder(folder.path()));
    assert_eq!(outcome.output, "Cannot write TOP.DAT: the disk is full.\n");
    assert_eq!(fs::read(folder.path().join("TOP.DAT")).unwrap(), b"old");
}
