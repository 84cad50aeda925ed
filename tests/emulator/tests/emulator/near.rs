//! The stack and the heap, which share the near segment.

use cargo_dos::emulator::Outcome;

use crate::support::{build, in_both, run_of};

/// What both emulators make of a command line.
fn run(line: &str) -> Outcome {
    let [(_, dosbox), (_, bochs)] = in_both(&run_of("near").args(line.split(' ')));
    assert_eq!((dosbox.exit_code, &dosbox.output), (bochs.exit_code, &bochs.output), "{line}");
    dosbox
}

#[track_caller]
fn assert_overflows(line: &str) {
    let Outcome { exit_code, output, .. } = run(line);
    assert!(exit_code == 3 && output.starts_with("Stack overflow at code offset "), "{output}");
}

#[test]
fn large_frames_on_both_sides_of_a_pointer_are_counted_and_fit() {
    for (way, least) in [("dyn", 20_000), ("strips", 21_000)] {
        let outcome = run(way);
        assert_eq!(outcome.output, "10000 true\n");
        let (peak, reported) = (outcome.peak.unwrap().stack as usize, build("near").usage.stack);
        assert!((least..reported + 512).contains(&peak), "{peak} used, and {reported} reported");
    }
}

#[test]
fn the_stack_takes_what_the_heap_has_not_and_no_more() {
    let heap = build("near").usage.heap;
    assert_eq!(run("pointer 0 60").output, "60 true\n");
    assert_eq!(run(&format!("pointer {} 20", heap - 16)).output, "20 true\n");
    for way in ["pointer", "dyn", "strips"] {
        assert_overflows(&format!("{way} {} 100", heap - 16));
    }
}

#[test]
fn the_heap_keeps_out_of_what_the_stack_has_taken() {
    assert_eq!(run("after 0 20").output, "30020 true\n");
    assert!(run("after 0 60").output.starts_with("The heap is full: 30000 bytes were asked for"));
}

#[test]
fn a_full_heap_says_what_was_wanted_and_free_and_what_to_do() {
    let heap = build("near").usage.heap;
    let outcome = run(&format!("pointer {}", heap + 1));
    let expected = format!(
        "The heap is full: {} bytes were asked for and {heap} are free. Keep large data in a far \
         array: `FarArray` or `FarVec`.\n",
        heap + 1
    );
    assert_eq!((outcome.exit_code, outcome.output), (101, expected));
}

#[test]
fn a_run_reports_its_peak() {
    let peak = run("bitmap 5000").peak.unwrap();
    assert_eq!(
        (peak.memory as usize, peak.heap),
        (build("near").usage.loaded() + 16 + 32 + 102_400, 5000)
    );
}
