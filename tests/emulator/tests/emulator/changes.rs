//! The loops that note and save rectangles, against their twins on the host.

use crate::support::assert_same_pixels;

#[test]
fn a_back_buffer_notes_the_same_changes() {
    assert_same_pixels("changes", &[]);
}

#[test]
fn backgrounds_come_back_the_same() {
    assert_same_pixels("changes", &["saved"]);
}

#[test]
fn a_full_stack_of_backgrounds_comes_back_the_same() {
    assert_same_pixels("changes", &["stacked"]);
}
