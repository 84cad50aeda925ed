//! The game, played on the host with scripted keys.

use blit13::prelude::*;
use blit13_harness::{Pictures, Simulator};

use crate::game;

#[test]
fn the_rocks_fall() {
    let run = Simulator::new()
        .picture(140)
        .key(140, Key::Escape)
        .play(game);
    run.assert_frame(140, "tests/rocks.png");
}

#[test]
fn a_gem_scores() {
    let run = Simulator::new()
        .hold(0..40, Key::Left)
        .key(50, Key::Escape)
        .play(game);
    assert_eq!(run.output, "Best score: 1\n");
}
