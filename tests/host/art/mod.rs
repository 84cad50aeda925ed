//! Art that is built in, and art from packs.

mod colours;
mod embedded;
mod every_kind;
mod pack;
mod places;
mod player;
mod textures;
mod trimmed;

use blit13::prelude::*;

// The same items as the stored pack's, and some that only a build can make.
blit13::include_art!(mod art {
    grid: 9x7,
    margin: 1,
    spacing: 1,
    GEMS = "tests/art/gems.png" { hot_spot: (4, 6), duration: 120 },
    WORDS = "tests/art/gems.png" { form: rle565 },
    MASKED = "tests/art/gems.png" { form: masked },
    MASKED16 = "tests/art/gems.png" { form: masked16 },
    FONT = "tests/art/gems.png" { form: font, characters: "AB!", gap: 1 },
    WEDGE = "tests/art/wedge.obj" { size: 40, shades: 4 },
    INK = colour("#ffffff"),
    FIRE = ramp("#400000", "#ffffc0") { shades: 8, at: 240 },
    ROWS = "tests/art/gems.png" { budget: 400, frame: 0 },
    RUNS = "tests/art/gems.png" { budget: 200, frame: 0 },
    KEYED = "tests/art/gems.png" { budget: 63, frame: 0 },
    BITMAP = "tests/art/gems.png" { form: bitmap, frame: 0 },
    RLE = "tests/art/gems.png" { form: rle, frame: 0 },
    GLASS = translucent(16),
});

/// The first cell of the sheet.
const GEM: [&str; 7] = [
    "..KKKKK..", //
    ".KaaaabK.",
    "KaWa.abbK",
    "Kaaa.abbK",
    "KaaaabbMK",
    ".KbbbbbK.",
    "..KKK....",
];
const LETTERS: [(char, Rgb); 5] = [
    ('K', Rgb(0, 0, 0)),
    ('W', Rgb(255, 255, 255)),
    ('M', Rgb(255, 0, 255)),
    ('a', Rgb(255, 64, 64)),
    ('b', Rgb(160, 0, 32)),
];
/// No art has it.
const PAPER: u16 = 255;

/// What a drawing leaves in the top left of a screen's width, as letters.
fn letters<P: Pixel>(
    width: i16,
    is: impl Fn(P, Rgb) -> bool,
    draw: impl Fn(&mut Surface<P>),
) -> Vec<String> {
    let mut bitmap = Bitmap::new(Size::new(320, 7)).unwrap();
    let mut surface = bitmap.surface();
    surface.clear(P::from_bits(PAPER));
    draw(&mut surface);
    let mut letter = |x, y| match surface.pixel(Point::new(x, y)).unwrap() {
        pixel if pixel.bits() == PAPER => '.',
        pixel => LETTERS.iter().find(|(_, colour)| is(pixel, *colour)).map_or('?', |found| found.0),
    };
    (0..7).map(|y| (0..width).map(|x| letter(x, y)).collect()).collect()
}

fn indexed(palette: &Palette) -> impl Fn(Index, Rgb) -> bool {
    |index, colour| palette[index].to_dac() == colour.to_dac()
}

#[track_caller]
fn assert_is_gem(shape: &impl Draw, palette: &Palette, hot_spot: Point) {
    assert_eq!(letters(9, indexed(palette), |surface| surface.draw(shape, hot_spot)), GEM);
}

#[track_caller]
fn assert_is_hi_colour_gem(shape: &impl Draw<Rgb565>) {
    // Opaque magenta gains the least green, to tell it from the key.
    let is = |pixel: Rgb565, colour| match Rgb565::from_rgb(colour) {
        Rgb565::KEY => pixel.0 == 0xF83F,
        wanted => pixel == wanted,
    };
    assert_eq!(letters(9, is, |surface| surface.draw(shape, Point::ZERO)), GEM);
}
