//! The levels, pictures and sounds. A creature faces right, and its hot spot is under its feet.

use blit13::level::Map;

pub use files::*;

blit13::include_art!(mod files {
    total_budget: 292KiB,
    tile_code: 20000,
    WOODS = "examples/platformer/art/woods.tmx",
    CAVES = "examples/platformer/art/caves.tmx",

    FOX = "examples/platformer/art/fox.png" { grid: 32x26, hot_spot: (18, 25) },
    BEETLE = "examples/platformer/art/beetle.png" { grid: 24x18, hot_spot: (11, 17) },
    FROG = "examples/platformer/art/frog.png" { grid: 22x22, hot_spot: (11, 21) },
    BAT = "examples/platformer/art/bat.png" { grid: 28x20, hot_spot: (14, 16) },
    QUEEN = "examples/platformer/art/queen.png" { grid: 80x56, hot_spot: centre },
    OWL = "examples/platformer/art/owl.png" { grid: 22x26, hot_spot: (11, 25) },
    LANTERN = "examples/platformer/art/lantern.png" { grid: 16x34, hot_spot: (8, 33) },
    TOADSTOOL = "examples/platformer/art/toadstool.png" { grid: 24x16, hot_spot: (12, 15) },
    GATE = "examples/platformer/art/gate.png" { hot_spot: (24, 47) },
    FLAME = "examples/platformer/art/flame.png" { grid: 16x22, hot_spot: (8, 21) },
    HEART = "examples/platformer/art/heart.png" { grid: 13x12, hot_spot: (6, 11) },
    SPARK = "examples/platformer/art/spark.png" { grid: 10x10, hot_spot: centre },
    DUST = "examples/platformer/art/dust.png" { grid: 10x10, hot_spot: centre },
    PUFF = "examples/platformer/art/puff.png" { grid: 24x24, hot_spot: centre },
    GLINT = "examples/platformer/art/glint.png" { grid: 11x11, hot_spot: centre },
    FACE = "examples/platformer/art/face.png",
    LOGO = "examples/platformer/art/logo.png" { hot_spot: centre },
    LETTERS = "examples/platformer/art/letters.png" { form: font, grid: 6x10, gap: 0 },
    CAPITALS = "examples/platformer/art/capitals.png" {
        form: font, grid: 12x17, gap: 0, characters: "ABCDEFGHIJKLMNOPQRSTUVWXYZ "
    },

    WHITE = colour("#ffffff"),
    NIGHT = colour("#181024"),
    PLUM = colour("#4c2c5c"),
    GOLD = colour("#fcc848"),
    RED = colour("#e83c50"),

    JUMP = "examples/platformer/art/jump.wav",
    THROW = "examples/platformer/art/throw.wav",
    GEM = "examples/platformer/art/gem.wav",
    HIT = "examples/platformer/art/hit.wav",
    BURST = "examples/platformer/art/burst.wav",
    HURT = "examples/platformer/art/hurt.wav",
    BOUNCE = "examples/platformer/art/bounce.wav",
    CHIME = "examples/platformer/art/chime.wav",
    BLIP = "examples/platformer/art/blip.wav",
    WOODS_TUNE = "examples/platformer/art/woods.mod",
    CAVES_TUNE = "examples/platformer/art/caves.mod",
    QUEEN_TUNE = "examples/platformer/art/queen.mod",
});

/// The levels in order, with their names.
pub static STAGES: [(&Map, &str); 2] = [(&WOODS, "Amber Woods"), (&CAVES, "Glimmer Deep")];
