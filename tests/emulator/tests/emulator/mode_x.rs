//! Mode X on the emulated cards against the simulator.

use cargo_dos::emulator::{RgbImage, Script};

use crate::display::{Window, wait_until};
use crate::play::Play;
use crate::support::{assert_same_pixels, in_both, on_host, run_of};

#[test]
fn planar_loops_match() {
    assert_same_pixels("mode_x", &[]);
}

/// The name and the bytes of each screenshot that the simulator gives.
fn views() -> Vec<(String, Vec<u8>)> {
    let files = on_host("mode_x", &["views"], 1000).files.into_iter();
    let views: Vec<_> = files.filter(|(name, _)| name.starts_with("VIEW")).collect();
    assert_eq!(views.len(), 7);
    views
}

#[test]
fn scrolled_screenshots_match() {
    let views = views();
    for (emulator, dos) in in_both(&run_of("mode_x").args(["views"])) {
        assert_eq!(dos.exit_code, 0, "{emulator}: {}", dos.output);
        views
            .iter()
            .for_each(|(name, host)| assert!(dos.files[name] == *host, "{name} in {emulator}"));
    }
}

#[test]
fn the_real_window_shows_what_the_simulator_does_at_each_pan_and_split() {
    // DOSBox widens the card's six bits in its own way.
    let levels = |picture: &RgbImage| Vec::from_iter(picture.iter().map(|level| level >> 2));
    let folder = tempfile::tempdir().unwrap();
    let window = Window::open(folder.path(), "mode_x", "[autoexec]\nmount c .\nc:\nMODE_X wait\n");
    for (name, bmp) in views() {
        let wanted = image::load_from_memory(&bmp).unwrap().into_rgb8();
        window.wait_for(&name);
        wait_until(&format!("the picture of {name}"), || {
            levels(&window.capture(wanted.dimensions())) == levels(&wanted)
        });
        window.send("mousemove 100 100 key space");
    }
}

#[test]
fn every_way_out_leaves_the_card_as_it_was() {
    for (way, code) in [("forget", 0), ("panic", 101), ("divide", 3)] {
        for (emulator, dos) in in_both(&run_of("mode_x").args([way])) {
            assert!(
                dos.exit_code == code && dos.output.starts_with("[undone]"),
                "{way} in {emulator}: {}",
                dos.output
            );
        }
    }
}

#[test]
fn a_scripted_play_is_the_same_everywhere() {
    let play = Play::of("scroller", Script::default().ending_at(41), [1, 2, 40]);
    assert_eq!(play.assert_same_everywhere().pictures.len(), 3);
}
