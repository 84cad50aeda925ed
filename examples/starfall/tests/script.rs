//! One play of the game, which the tests on the host and in the emulator share.

use blit13::prelude::*;
use blit13::simulator::Simulator;

/// By this frame the fight with the first boss is under way.
pub const BOSS_FRAME: u32 = 1990;

/// Starts a game, holds fire, and sweeps from side to side.
pub fn play() -> Simulator {
    let keys = Simulator::new().hold(25..4000, Key::Space).hold(30..55, Key::Left);
    (0..36).fold(keys, |keys, sweep| {
        let start = 60 + sweep * 64;
        keys.hold(start..start + 50, if sweep % 2 == 0 { Key::Right } else { Key::Left })
    })
}
