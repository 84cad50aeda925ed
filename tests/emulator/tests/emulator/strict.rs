//! Other machines than the usual one. Every run in Bochs also has dirty memory, and DOS and BIOS
//! calls that destroy the top halves of the registers.

use std::time::Duration;

use cargo_dos::emulator::Emulator;

use crate::support::{bochs, in_bochs, on_host, run_of, strictly};

#[test]
fn the_loader_is_as_harsh_as_it_says() {
    let outcome = in_bochs(&run_of("probe").args(["harshness"]));
    assert_eq!(outcome.output, "CCCCCCCC 5A5A 5A5A 5A5A\n");
}

#[test]
fn programs_work_wherever_they_are_loaded() {
    for (name, args) in [("demo", &[][..]), ("compiled_sprite", &[]), ("lights", &[])] {
        let expected = on_host(name, args, 5).screenshot;
        for start in [0x0FEB, 0x1FFF, 0x2457] {
            let run = run_of(name).args(args.to_vec()).screenshot_after(5);
            let outcome = strictly(&bochs().memory(start..0xA000), &run);
            assert_eq!(outcome.exit_code, 0, "{}", outcome.output);
            assert!(expected.is_some() && outcome.screenshot == expected, "{name} at {start:X}h");
        }
    }
}

#[test]
fn too_little_memory_is_one_line() {
    for (kib, expected) in [
        (60, "Out of memory: loading the program needs "),
        (110, "Out of memory: 63 KiB are needed"),
    ] {
        let outcome = strictly(&bochs().memory(0x1000..0x1000 + kib * 64), &run_of("back_buffer"));
        let (code, output) = (outcome.exit_code, outcome.output);
        assert!(
            code == 1 && output.starts_with(expected) && output.lines().count() == 1,
            "{output}"
        );
    }
}

#[test]
fn vesa_windows_may_move_by_32_or_16_kib() {
    for (has_cirrus, size, step) in [(false, "low", 32), (false, "high", 32), (true, "high", 16)] {
        let bochs = bochs().cirrus(has_cirrus);
        let granularity = strictly(&bochs, &run_of("probe").args(["granularity"])).output;
        assert_eq!(granularity, format!("{step}\n"));
        let outcome = strictly(&bochs, &run_of("blends").args([size]));
        assert_eq!(outcome.exit_code, 0, "{}", outcome.output);
        let expected = &on_host("blends", &[size], 1000).files["PIXELS.BIN"];
        assert!(outcome.files["PIXELS.BIN"] == *expected, "{size} differs at {step} KiB");
    }
}

#[test]
fn a_run_that_never_ends_is_stopped() {
    let run = run_of("demo").time_limit(Duration::from_secs(1));
    let error = format!("{:#}", bochs().run_headless(&run).unwrap_err());
    assert!(error.contains("still running at its time limit"), "{error}");
}
