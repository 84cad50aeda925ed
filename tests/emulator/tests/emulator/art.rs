//! Imported art on DOS against the host.

use crate::support::assert_same_pixels;

#[test]
fn embedded_art_matches_in_every_form() {
    assert_same_pixels("imported", &[]);
}
