//! Limits on the size of code. They hold only where it is not cut up for the sake of a test.

use crate::support::{build, build_scripted};

#[test]
fn a_program_with_one_sprite_is_small() {
    for name in ["one_sprite", "compiled_sprite"] {
        let code = build(name).usage.code;
        assert!(code <= 12 * 1024, "{name} has {code} bytes");
    }
}

/// The bytes of a program's functions that have any of some words in their names.
fn bytes_named(program: &str, words: &[&str]) -> usize {
    let program = build(program);
    let names = (0..program.usage.code as u32).filter_map(|at| program.map.function_at(at));
    names.filter(|name| words.iter().any(|word| name.contains(word))).count()
}

#[test]
fn only_a_program_with_smooth_or_textured_solids_carries_them() {
    let words = ["::fills::", "::perspective::", "::triangles::", "::corners::"];
    assert!(bytes_named("torus", &words) == 0 && bytes_named("shaded_solids", &words) > 0);
}

const MIXER_AND_JOYSTICK: [&str; 9] = [
    "laster",
    "::mixer::",
    "::playhead::",
    "::bus::",
    "::mixing::",
    "timer::wait_for",
    "oystick",
    "starfall::effects",
    "starfall::panel",
];

#[test]
fn starfall_leaves_room_to_grow() {
    let (code, extras) =
        (build("starfall").usage.code, bytes_named("starfall", &MIXER_AND_JOYSTICK));
    assert!(
        code - extras <= 48 * 1024 && extras <= 7 * 1024,
        "{code} bytes, {extras} of them extras"
    );
}

#[test]
fn a_program_carries_only_the_sound_and_input_that_it_uses() {
    assert_eq!(bytes_named("devices", &MIXER_AND_JOYSTICK), 0);
    let music = ["::module::", "::adlib_levels::", "::controls::"];
    assert!(bytes_named("starfall", &music) == 0 && bytes_named("sounds", &music) > 0);
}

#[test]
fn only_a_program_in_mode_x_carries_it() {
    let words = [
        "::mode_x::",
        "::planar::",
        "::plane::",
        "::planes::",
        "::vga::",
        "cut_planar",
        "straddle",
    ];
    assert!(bytes_named("scroller", &words) > 0);
    for name in ["platformer", "starfall", "polygons", "lights"] {
        assert_eq!(bytes_named(name, &words), 0, "{name}");
    }
}

#[test]
fn only_a_scripted_build_carries_scripted_play() {
    const WORDS: [&str; 2] = ["::play::", "::inputs::"];
    let has_any = |program: cargo_dos::Executable| {
        let mut names = (0..program.usage.code as u32).filter_map(|at| program.map.function_at(at));
        names.any(|name| name.contains("blit13::sys") && WORDS.iter().any(|it| name.contains(it)))
    };
    assert!(!has_any(build("sketch")) && has_any(build_scripted("sketch")));
}

#[test]
fn only_a_program_that_can_open_a_buffered_screen_is_charged_for_one() {
    let buffers = ["starfall", "lights", "disks"].map(|name| build(name).usage.screen);
    assert_eq!(buffers, [64_000, 64_000, 0]);
}

#[test]
fn only_a_program_that_sets_paragraphs_carries_them() {
    let words = ["::paragraph::", "::formatted::", "Typeface"];
    assert!(bytes_named("animation", &words) == 0 && bytes_named("packed", &words) > 0);
}
