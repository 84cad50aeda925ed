//! The sounds, and the pictures, which share a palette of 16 ramps, each of 16 shades.

use blit13::prelude::*;

pub use pictures::*;

blit13::include_art!(mod pictures {
    palette: "examples/starfall/art/stars.png",
    STARS = "examples/starfall/art/stars.png" { grid: 32x32 },
    STATION = "examples/starfall/art/station.png" { grid: 32x32 },
    LOGO = "examples/starfall/art/logo.png" { hot_spot: centre },
    SHIP = "examples/starfall/art/ship.png" { grid: 26x30, hot_spot: centre },
    ENEMIES = "examples/starfall/art/enemies.png" { grid: 22x22, hot_spot: centre },
    BOLT = "examples/starfall/art/bolt.png" { hot_spot: centre },
    SHOT = "examples/starfall/art/shot.png" { hot_spot: centre },
    BLAST = "examples/starfall/art/blast.png" { grid: 36x36, form: bitmap },
    GLOW = additive(),
    FIRE = "examples/starfall/art/fire.wav",
    HIT = "examples/starfall/art/hit.wav",
    CRASH = "examples/starfall/art/crash.wav",
});

/// The darkest index of some ramps.
pub const GREYS: u8 = 0;
pub const REDS: u8 = 16;
const YELLOWS: u8 = 48;
pub const VIOLETS: u8 = 112;

pub const WHITE: Index = Index(GREYS + 15);
pub const RED: Index = Index(REDS + 11);
pub const YELLOW: Index = Index(YELLOWS + 12);
