//! Code that the packer has cut up or mended.

use crate::support::{bochs, build, in_both, in_dosbox, on_host, run_of, strictly};

/// Bochs boots it from a floppy.
#[test]
fn a_program_of_several_segments_prints_what_the_host_does() {
    let usage = build("large").usage;
    assert!(usage.code >= 200 * 1024 && usage.segments >= 4, "{usage:?}");
    let expected = on_host("large", &[], 1000).output;
    assert!(expected.ends_with("[3, 6, 9, 40, 50, 60]\nhooked: true\n"), "{expected}");
    let run = run_of("large");
    let outcomes =
        [("DOSBox", in_dosbox(&run)), ("Bochs", strictly(&bochs().floppy_drive(), &run))];
    for (emulator, outcome) in outcomes {
        assert_eq!((outcome.exit_code, &outcome.output), (0, &expected), "{emulator}");
    }
}

#[test]
fn a_fault_there_is_put_down_to_its_function() {
    for (emulator, outcome) in in_both(&run_of("large").args(["fault"])) {
        let place = build("large").map.explain(&outcome.output);
        assert!(place.is_some_and(|place| place.ends_with("::divide_by_zero.")), "{emulator}");
    }
}

#[test]
fn fences_and_sums_with_addresses_come_out_right() {
    for (emulator, outcome) in in_both(&run_of("lowered")) {
        let expected = "4 [1, 1, 1, 1]\n44\n[196612, -400000] 327681\n";
        assert_eq!(outcome.output, expected, "{emulator}");
    }
}
