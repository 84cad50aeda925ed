//! The assembly loops against their twins on the host.

use crate::support::assert_same_pixels;

#[test]
fn loops_match_on_the_screen() {
    assert_same_pixels("loops", &["screen"]);
}

#[test]
fn loops_match_at_the_end_of_a_segment() {
    assert_same_pixels("loops", &["segment"]);
}

#[test]
fn loops_match_in_hi_colour() {
    assert_same_pixels("loops", &["words"]);
}

#[test]
fn loops_match_across_segments() {
    assert_same_pixels("loops", &["tall"]);
}

#[test]
fn lines_and_rows_match_at_any_length() {
    assert_same_pixels("loops", &["strokes"]);
}

#[test]
fn keyed_and_masked_strips_match_at_every_width() {
    assert_same_pixels("strips", &["bytes"]);
}

#[test]
fn keyed_takes_apart_every_kind_of_dword() {
    assert_same_pixels("strips", &["dwords"]);
}

#[test]
fn parts_that_start_off_their_bitmap_match() {
    assert_same_pixels("parts", &[]);
}

#[test]
fn a_program_s_own_shape_and_a_built_in_keyed_sprite_match() {
    assert_same_pixels("own_shapes", &[]);
}
