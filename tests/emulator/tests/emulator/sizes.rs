//! Limits on the size of code. They hold only where it is not cut up for the sake of a test.

use crate::support::build;

#[test]
fn a_program_with_one_sprite_is_small() {
    for name in ["one_sprite", "compiled_sprite"] {
        let code = build(name).usage.code;
        assert!(code <= 12 * 1024, "{name} has {code} bytes");
    }
}

#[test]
fn starfall_leaves_room_to_grow() {
    let code = build("starfall").usage.code;
    assert!(code <= 48 * 1024, "{code} bytes");
}

#[test]
fn only_a_program_that_can_open_a_buffered_screen_is_charged_for_one() {
    let buffers = ["starfall", "lights", "disks"].map(|name| build(name).usage.screen);
    assert_eq!(buffers, [64_000, 64_000, 0]);
}
