//! Levels on DOS against the host.

use crate::support::assert_same_pixels;

#[test]
fn tile_loops_match() {
    assert_same_pixels("levels", &[]);
}
