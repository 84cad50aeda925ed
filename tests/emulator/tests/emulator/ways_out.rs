//! However a program ends, it says why and leaves the machine as it was.

use cargo_dos::emulator::{Blaster, Hardware, Machine, Outcome, Run};

use crate::com_files::{ABORT_ON_CTRL_C, DUMP, PENDING_CTRL_C, SERIAL_DRIVER, SERIAL_MOUSE};
use crate::support::{FAST, bochs, build, in_bochs, in_dosbox, run_of, watch};

const VIDEO_MODE: usize = 0x449;

/// Ends a program in some way, checks the machine, and gives the exit code and the message.
fn leave(way: &str) -> (u8, String) {
    let probe = std::fs::read(build("probe").path).unwrap();
    let run = run_of("ways_out").args([way]).file("DUMP.COM", DUMP).file("PROBE.EXE", probe);
    // The runner sets this afterwards, and a larger environment would take memory.
    let run = run.env("EXITCODE", "0").after("SET EXITCODE=0");
    let run = run.before("DUMP>DUMP0").before("PROBE>PROBE0");
    let outcome = in_dosbox(&run.after("DUMP>DUMP1").after("PROBE>PROBE1"));
    let (before, after) = (&outcome.files["DUMP0"], &outcome.files["DUMP1"]);
    assert_eq!(before[..0x400], after[..0x400], "the interrupt table");
    assert_eq!((before[VIDEO_MODE], after[VIDEO_MODE]), (3, 3));
    let [before, after] =
        ["PROBE0", "PROBE1"].map(|name| String::from_utf8_lossy(&outcome.files[name]));
    assert!(before.starts_with("timer 15, speaker 0, free "), "{before}");
    assert_eq!(before, after);
    ending(&outcome)
}

/// The program says first whether its own look at the devices found them as they had been.
fn ending(outcome: &Outcome) -> (u8, String) {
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

/// The exit code and the message of a way out that takes the same course in both emulators.
fn leave_both(way: &str) -> (u8, String) {
    let in_dos = leave(way);
    assert_eq!(ending(&in_bochs(&run_of("ways_out").args([way]))), in_dos);
    in_dos
}

#[track_caller]
fn assert_fault((code, message): (u8, String), kind: &str, function: &str) {
    assert!(code == 3 && message.starts_with(&format!("{kind} at code offset ")), "{message}");
    let place = build("ways_out").map.explain(&message).unwrap();
    assert!(place.contains(function), "{message} {place}");
}

#[test]
fn the_loader_passes_on_the_message_and_the_code() {
    let codes = ["code", "error", "panic", "ctrl-c"].map(|way| leave_both(way).0);
    assert_eq!(codes, [42, 1, 101, 130]);
}

#[test]
fn a_divide_fault() {
    assert_fault(leave_both("divide"), "Divide fault", "::divide_by_zero.");
}

#[test]
fn a_limit_fault_is_caught_in_bochs_alone() {
    for (way, function) in
        [("limit", "::overstep_a_segment."), ("stack-limit", "::overstep_the_stack_segment.")]
    {
        let watched = watch(&bochs(), &run_of("ways_out").args([way]));
        assert_eq!(watched.limit_faults.len(), 1, "{watched:?}");
        assert_fault(ending(&watched.result), "Processor fault", function);
    }
    assert_eq!(leave("limit"), (1, "It went on.".into()));
}

#[test]
fn a_bad_opcode() {
    assert_fault(leave_both("opcode"), "Processor fault", "::run_a_bad_opcode.");
    assert_fault(leave_both("elsewhere"), "Processor fault", "none of the program's functions");
}

#[test]
fn endless_recursion() {
    assert_fault(leave_both("recursion"), "Stack overflow", "::descend.");
    assert_fault(leave_both("mutual"), "Stack overflow", "ways_out::p");
    assert_eq!(leave_both("deep"), (25, String::new()));
}

#[test]
fn endless_recursion_through_a_pointer() {
    assert_fault(leave_both("pointer"), "Stack overflow", "::descend_by_pointer.");
}

#[test]
fn a_handler_that_needs_more_than_its_stack() {
    assert_fault(leave_both("handler"), "Stack overflow", "::overflow_on_tick::");
}

/// The other tests have a Sound Blaster 16, on IRQ 7 in DOSBox and on IRQ 5 in Bochs.
#[test]
fn an_older_sound_blaster_is_stopped_too() {
    for sbtype in [Blaster::Sb1, Blaster::Sb2] {
        let hardware = Hardware { sbtype, speed: FAST, ..Hardware::default() };
        for (way, code) in [("return", 0), ("panic", 101), ("divide", 3), ("handler", 3)] {
            let outcome = in_dosbox(&run_of("ways_out").args([way]).hardware(hardware));
            assert_eq!(ending(&outcome).0, code, "{way} on {sbtype:?}");
        }
    }
}

#[test]
fn a_real_irq_4_reaches_its_owner() {
    let run = run_of("ways_out").args(["irq"]).file("DRIVER.COM", SERIAL_DRIVER).before("DRIVER");
    assert_eq!(ending(&in_dosbox(&run)), (3, String::new()));
}

#[test]
fn a_mouse_driver_that_takes_irq_4_gets_its_interrupts_but_no_faults() {
    let with_mouse = |way| {
        let run = run_of("ways_out").args([way]).file("DRIVER.COM", SERIAL_DRIVER);
        let run = run.file("SERMOUSE.COM", SERIAL_MOUSE).file("DUMP.COM", DUMP);
        let outcome = in_dosbox(&run.before("DRIVER").before("SERMOUSE").after("DUMP>DUMP"));
        let table = outcome.files["DUMP"].as_chunks::<4>().0;
        assert_eq!(table[0x0C], table[0x67], "the driver is left with its vector");
        ending(&outcome)
    };
    assert_eq!(with_mouse("irq"), (3, String::new()));
    assert_fault(with_mouse("stack-fault"), "Processor fault", "::report_stack_fault.");
}

#[test]
fn a_pending_ctrl_c_costs_neither_the_last_message_nor_the_code() {
    let run = run_of("ways_out").args(["error"]).file("ABORT.COM", ABORT_ON_CTRL_C);
    let run = run.file("PENDING.COM", PENDING_CTRL_C).before("ABORT").before("PENDING");
    assert_eq!(ending(&in_dosbox(&run)), (1, "The dragon ate the map.".into()));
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
