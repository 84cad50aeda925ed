//! Aseprite's blend modes: those of W3C's compositing, and three more, in eight bits.

use std::array::from_fn;

pub type Rgba = [u8; 4];

const NORMAL: u16 = 0;
pub const LAST_MODE: u16 = 18;
const HUE: u16 = 12;
const SATURATION: u16 = 13;
const COLOUR: u16 = 14;
const LUMINOSITY: u16 = 15;

/// A pixel on its backdrop.
pub fn over(backdrop: Rgba, source: Rgba, mode: u16, opacity: u8) -> Rgba {
    let (back, front) = (backdrop.map(i32::from), source.map(i32::from));
    let (under, cover) = (back[3], product(front[3], opacity.into()));
    if under == 0 || cover == 255 && mode == NORMAL {
        return [source[0], source[1], source[2], cover as u8];
    }
    let alpha = cover + under - product(cover, under);
    let laid = |at: usize, level: i32| back[at] + (level - back[at]) * cover / alpha;
    let mixed = mix(mode, from_fn(|at| back[at]), from_fn(|at| front[at]));
    let [red, green, blue] = from_fn(|at| {
        // The mode counts as far as the backdrop is opaque, and again as far as both are.
        let blended = laid(at, mixed[at]);
        let toward = |level: i32, share: i32| level + product(blended - level, share);
        toward(toward(laid(at, front[at]), under), product(under, cover)) as u8
    });
    [red, green, blue, alpha as u8]
}

/// Of two fractions of 255, rounded by Blinn's rule as Aseprite's are.
pub fn product(first: i32, second: i32) -> i32 {
    let scaled = first * second + 128;
    (scaled + (scaled >> 8)) >> 8
}

/// Of two fractions of 255, and at most 255.
fn quotient(above: i32, below: i32) -> i32 {
    if above == 0 {
        0
    } else {
        (above * 255 + below / 2).checked_div(below).unwrap_or(255).min(255)
    }
}

fn mix(mode: u16, back: [i32; 3], front: [i32; 3]) -> [i32; 3] {
    if !(HUE..=LUMINOSITY).contains(&mode) {
        return from_fn(|at| mix_channel(mode, back[at], front[at]));
    }
    let [back, front] = [back, front].map(|colour| colour.map(|level| f64::from(level) / 255.0));
    let mixed = match mode {
        HUE => with_luminosity(with_saturation(front, back), back),
        SATURATION => with_luminosity(with_saturation(back, front), back),
        COLOUR => with_luminosity(front, back),
        _ => with_luminosity(back, front),
    };
    mixed.map(|level| (level * 255.0) as i32)
}

fn mix_channel(mode: u16, back: i32, front: i32) -> i32 {
    let screen = |first, second| first + second - product(first, second);
    let hard_light = |back, front| match front {
        ..128 => product(back, front * 2),
        _ => screen(back, front * 2 - 255),
    };
    let (multiply, overlay) = (|| product(back, front), || hard_light(front, back));
    let dodge = || quotient(back, 255 - front);
    let burn = || 255 - quotient(255 - back, front);
    let exclusion = || back + front - 2 * multiply();
    match mode {
        1 => multiply(),
        2 => screen(back, front),
        3 => overlay(),
        4 => back.min(front),
        5 => back.max(front),
        6 => dodge(),
        7 => burn(),
        8 => hard_light(back, front),
        9 => soft_light(f64::from(back) / 255.0, f64::from(front) / 255.0),
        10 => (back - front).abs(),
        11 => exclusion(),
        16 => (back + front).min(255),
        17 => (back - front).max(0),
        18 => quotient(back, front),
        _ => front,
    }
}

fn soft_light(back: f64, front: f64) -> i32 {
    let reach = match back {
        _ if front <= 0.5 => back * (1.0 - back),
        ..=0.25 => ((16.0 * back - 12.0) * back + 3.0) * back,
        _ => back.sqrt() - back,
    };
    ((back + (2.0 * front - 1.0) * reach) * 255.0).round() as i32
}

fn luminosity([red, green, blue]: [f64; 3]) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn extremes([red, green, blue]: [f64; 3]) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn with_saturation(colour: [f64; 3], model: [f64; 3]) -> [f64; 3] {
    let ((low, high), (least, most)) = (extremes(colour), extremes(model));
    colour.map(|level| if high > low { (level - low) * (most - least) / (high - low) } else { 0.0 })
}

/// A colour that would leave the gamut is drawn in toward its grey.
fn with_luminosity(colour: [f64; 3], model: [f64; 3]) -> [f64; 3] {
    let lift = luminosity(model) - luminosity(colour);
    let colour = colour.map(|level| level + lift);
    let (grey, (low, high)) = (luminosity(colour), extremes(colour));
    colour.map(|level| match (low < 0.0, high > 1.0) {
        (true, _) => grey + (level - grey) * grey / (grey - low),
        (_, true) => grey + (level - grey) * (1.0 - grey) / (high - grey),
        _ => level,
    })
}
