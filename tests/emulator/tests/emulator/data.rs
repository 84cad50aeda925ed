//! Far arrays, near copies and fixed point on DOS, against the host.

use crate::support::{assert_same_pixels, build, in_both, run_of};

#[test]
fn far_arrays_match_for_items_of_each_size() {
    assert_same_pixels("data", &["arrays"]);
}

#[test]
fn arrays_that_are_built_in_or_from_files_match() {
    assert!(build("data").usage.far > 70_000);
    assert_same_pixels("data", &["files"]);
}

#[test]
fn a_far_vec_grows_to_all_of_free_memory() {
    assert_same_pixels("data", &["grow"]);
}

#[test]
fn near_copies_and_fills_match() {
    assert_same_pixels("data", &["near"]);
}

#[test]
fn fixed_point_matches() {
    assert_same_pixels("data", &["fixed"]);
}

#[test]
fn a_bad_index_or_divisor_panics() {
    for (misuse, expected) in [
        ("index", "index 70001 is out of range for a far array of 70001 items"),
        ("divisor", "attempt to divide by zero"),
    ] {
        for (emulator, outcome) in in_both(&run_of("data").args([misuse])) {
            assert_eq!(outcome.exit_code, 101, "{emulator}: {}", outcome.output);
            assert!(outcome.output.contains(expected), "{emulator}: {}", outcome.output);
        }
    }
}
