//! Polygons and solids on DOS, against the host.

use crate::support::{assert_same_pixels, in_both, run_of};

#[test]
fn spans_match_on_the_screen() {
    assert_same_pixels("spans", &["screen"]);
}

#[test]
fn spans_match_at_the_end_of_a_segment() {
    assert_same_pixels("spans", &["segment"]);
}

#[test]
fn spans_of_every_length_match() {
    assert_same_pixels("spans", &["lengths"]);
}

#[test]
fn polygons_with_holes_and_many_crossings_match() {
    assert_same_pixels("spans", &["rings"]);
}

#[test]
fn spans_match_in_hi_colour() {
    assert_same_pixels("spans", &["words"]);
}

#[test]
fn solids_are_built_and_drawn_alike() {
    assert_same_pixels("spans", &["solids"]);
}

#[test]
fn a_mesh_too_large_for_the_heap_is_an_error() {
    let expected = "The heap is too small to build a mesh of 280 faces.";
    for (emulator, outcome) in in_both(&run_of("spans").args(["heap"])) {
        assert_eq!(outcome.exit_code, 1, "{emulator}");
        assert!(outcome.output.contains(expected), "{emulator}: {}", outcome.output);
    }
}

#[test]
fn the_largest_model_is_drawn_alike_built_in_and_from_a_pack() {
    assert_same_pixels("largest_solid", &[]);
}

#[test]
fn a_built_in_model_is_textured_and_shaded_alike() {
    assert_same_pixels("shaded_solids", &["built-in"]);
}

#[test]
fn a_packed_model_and_packed_textures_are_drawn_alike() {
    assert_same_pixels("shaded_solids", &["packed"]);
}

#[test]
fn textures_of_every_size_are_put_in_perspective_alike() {
    assert_same_pixels("shaded_solids", &["sizes"]);
}
