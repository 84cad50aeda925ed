//! The loops for scaling, rotation, textures and shading, against their twins on the host.

use crate::support::{assert_same_pixels, in_dosbox, run_of};

#[test]
fn effects_match_on_the_screen() {
    assert_same_pixels("effects", &["screen"]);
}

#[test]
fn effects_match_at_the_end_of_a_segment() {
    assert_same_pixels("effects", &["segment"]);
}

#[test]
fn effects_match_across_segments() {
    assert_same_pixels("effects", &["tall"]);
}

#[test]
fn a_back_buffer_presents_the_same_bytes_of_them() {
    assert_same_pixels("effects", &["presented"]);
}

#[test]
fn an_example_can_time_itself() {
    let outcome = in_dosbox(&run_of("plasma").args(["-B"]));
    let micros = outcome.output.strip_prefix("The slowest frame took ").unwrap().split(' ').next();
    assert!(micros.unwrap().parse::<u32>().unwrap() > 0 && outcome.exit_code == 0);
}
