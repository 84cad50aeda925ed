//! The encoders' loops, collision and pixel files on DOS against the host.

use crate::support::assert_same_pixels;

#[test]
fn encoded_pictures_match() {
    assert_same_pixels("making", &["encode"]);
}

#[test]
fn collisions_match() {
    assert_same_pixels("making", &["collide"]);
}

#[test]
fn pixels_read_from_a_file_match() {
    assert_same_pixels("making", &["files"]);
}
