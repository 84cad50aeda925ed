//! However a program ends, it says why and leaves the machine as it was.

use cargo_dos::emulator::{Hardware, Machine, Run};

use crate::support::{build, in_dosbox, run_of};

/// A .COM file that prints the interrupt table and the BIOS's data, and hooks nothing itself.
#[rustfmt::skip]
const DUMP: [u8; 16] = [
    0x31, 0xD2,       // xor dx, dx
    0x8E, 0xDA,       // mov ds, dx
    0xB9, 0x00, 0x05, // mov cx, 500h
    0xBB, 0x01, 0x00, // mov bx, 1
    0xB4, 0x40,       // mov ah, 40h
    0xCD, 0x21,       // int 21h
    0xCD, 0x20,       // int 20h
];
const VIDEO_MODE: usize = 0x449;

/// Ends a program in some way, checks the machine, and gives the exit code and the message.
fn leave(way: &str) -> (u8, String) {
    let probe = std::fs::read(build("probe").path).unwrap();
    let run = run_of("ways_out").args([way]).file("DUMP.COM", DUMP).file("PROBE.EXE", probe);
    let run =
        run.before("DUMP>DUMP0").before("PROBE>PROBE0").after("DUMP>DUMP1").after("PROBE>PROBE1");
    // The runner sets this afterwards, and a larger environment would take memory.
    let outcome = in_dosbox(&run.env("EXITCODE", "0").after("SET EXITCODE=0"));
    let (before, after) = (&outcome.files["DUMP0"], &outcome.files["DUMP1"]);
    assert_eq!(before[..0x400], after[..0x400], "the interrupt table");
    assert_eq!((before[VIDEO_MODE], after[VIDEO_MODE]), (3, 3));
    let [before, after] =
        ["PROBE0", "PROBE1"].map(|name| String::from_utf8_lossy(&outcome.files[name]));
    assert!(before.starts_with("timer 15, speaker 0, free "), "{before}");
    assert_eq!(before, after);
    let message =
        outcome.output.strip_prefix("[undone]").unwrap_or_else(|| panic!("{}", outcome.output));
    (outcome.exit_code, message.trim_end().to_owned())
}

#[test]
fn a_return() {
    assert_eq!(leave("return"), (0, String::new()));
    assert_eq!(leave("code"), (42, String::new()));
}

#[test]
fn an_error() {
    assert_eq!(leave("error"), (1, "The dragon ate the map.".into()));
}

#[test]
fn running_out_of_memory() {
    let (code, message) = leave("memory");
    assert!(
        code == 1 && message.starts_with("Out of memory: 684 KiB are needed and "),
        "{message}"
    );
}

#[test]
fn a_panic() {
    let (code, message) = leave("panic");
    assert!(code == 101 && message.contains("ways_out.rs:"), "{message}");
    assert!(message.ends_with("the len is 2 but the index is 7"), "{message}");
}

#[test]
fn ctrl_c_and_ctrl_break() {
    for way in ["ctrl-c", "ctrl-break", "dos-break"] {
        assert_eq!(leave(way), (130, "Stopped by Ctrl-C or Ctrl-Break.".into()), "{way}");
    }
}

#[test]
fn a_critical_error() {
    assert_eq!(
        leave("drive"),
        (1, "Cannot reach SAVE.DAT: the drive is not ready. Put a disk in.".into())
    );
    assert_eq!(leave("device"), (3, "A disk or device failed, with DOS error 21.".into()));
}

#[test]
fn a_divide_fault() {
    let (code, message) = leave("divide");
    assert!(code == 3 && message.starts_with("Divide fault at code offset "), "{message}");
}

#[test]
fn a_missing_vga_is_one_line() {
    for machine in [Machine::Ega, Machine::Cga] {
        let outcome =
            in_dosbox(&run_of("rledemo").hardware(Hardware { machine, ..Hardware::default() }));
        assert_eq!(
            (outcome.exit_code, outcome.output.as_str()),
            (1, "This program needs a VGA card.\n")
        );
    }
}

/// No emulator here is a 286, so the program is patched to see the flags as a 286 gives them.
#[test]
fn an_old_processor_is_one_line() {
    const SET_FLAGS: [u8; 6] = [0x9C, 0xB8, 0x00, 0x70, 0x50, 0x9D];
    let mut program = std::fs::read(build("rledemo").path).unwrap();
    let at = program.windows(SET_FLAGS.len()).position(|bytes| bytes == SET_FLAGS).unwrap();
    program[at + 3] = 0;
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("OLD.EXE"), program).unwrap();
    let outcome = in_dosbox(&Run::new(folder.path().join("OLD.EXE")));
    assert_eq!(
        (outcome.exit_code, outcome.output.as_str()),
        (1, "This program needs a 386 or later processor.\n")
    );
}
