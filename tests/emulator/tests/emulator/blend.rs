//! Blends, tables and VESA screens in DOSBox.

use cargo_dos::emulator::{Hardware, Machine, Outcome};

use crate::support::{
    FAST, assert_same_frame, assert_same_pixels, in_both, in_dosbox, on_host, run_of,
};

fn on_machine(machine: Machine, size: &str) -> Outcome {
    let hardware = Hardware { machine, speed: FAST, ..Hardware::default() };
    in_dosbox(&run_of("blends").hardware(hardware).args(vec![size]))
}

#[test]
fn every_pair_of_channel_values_blends_as_plain_arithmetic() {
    let registers = (37 + 4) * 5 * 2 * (32 * 32 + 64 * 64 + 32 * 32);
    for (emulator, outcome) in in_both(&run_of("blends").args(["pairs"])) {
        assert_eq!(outcome.output.trim(), format!("{registers} right, 0 wrong"), "{emulator}");
    }
}

#[test]
fn blend_loops_match() {
    assert_same_pixels("blends", &["words"]);
}

#[test]
fn tables_and_their_loops_match() {
    assert_same_pixels("blends", &["tables"]);
}

#[test]
fn hi_colour_strips_match_at_every_width() {
    assert_same_pixels("strips", &["words"]);
}

#[test]
fn table_strips_match_at_every_width() {
    assert_same_pixels("strips", &["tables"]);
}

#[test]
fn both_sizes_match_under_vbe_2_and_vbe_1_2() {
    for (size, bytes) in [("low", 320 * 200 * 2), ("high", 640 * 480 * 2)] {
        let expected = &on_host("blends", &[size], 1000).files["PIXELS.BIN"];
        assert_eq!(expected.len(), bytes);
        for machine in [Machine::SvgaS3, Machine::VesaOldvbe] {
            let outcome = on_machine(machine, size);
            assert_eq!(outcome.exit_code, 0, "{}", outcome.output);
            assert!(outcome.files["PIXELS.BIN"] == *expected, "{size} differs on {machine:?}");
        }
    }
}

#[test]
fn a_plain_vga_is_told_what_it_lacks() {
    let Outcome { exit_code, output, .. } = on_machine(Machine::Vgaonly, "high");
    assert_eq!(exit_code, 1);
    assert!(output.contains("No 640x480 RGB565 mode: the card offers VGA at most"), "{output}");
}

#[test]
fn hi_colour_frames_are_pictured_as_on_the_host() {
    assert_eq!(assert_same_frame("lights", &[], 3).dimensions(), (320, 200));
    assert_eq!(assert_same_frame("panel", &[], 3).dimensions(), (640, 480));
}
