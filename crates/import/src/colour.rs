//! Colours as files have them and as the VGA shows them.

/// Red, green and blue, with 8 bits each.
pub type Rgb = [u8; 3];

/// How many colours the VGA can show.
pub const SHOWN: usize = 1 << 18;

/// How much each channel counts. The eye is keenest for green.
pub const WEIGHTS: [u32; 3] = [3, 4, 2];

/// The colour that the VGA shows for one, from the top six bits of each channel.
pub fn shown(colour: Rgb) -> Rgb {
    colour.map(|level| level & !3 | level >> 6)
}

/// A number below [`SHOWN`] that colours share if they look the same on the VGA.
pub fn number(colour: Rgb) -> usize {
    colour.iter().fold(0, |number, &level| number << 6 | usize::from(level >> 2))
}

/// How unlike two colours look.
pub fn distance(first: Rgb, second: Rgb) -> u32 {
    let squared = |channel: usize| u32::from(first[channel].abs_diff(second[channel])).pow(2);
    (0..3).map(|channel| WEIGHTS[channel] * squared(channel)).sum()
}

/// Evenly spaced shades from the first stop, through the others, to the last.
pub fn gradient(stops: &[Rgb], shades: usize) -> Vec<Rgb> {
    let shade = |index: usize| {
        let along = (index * (stops.len() - 1)) as f32 / (shades - 1).max(1) as f32;
        let (from, to) = (stops[along as usize], stops[along.ceil() as usize]);
        let level = |from: u8, to: u8| {
            (f32::from(from) + (f32::from(to) - f32::from(from)) * along.fract()).round() as u8
        };
        shown([0, 1, 2].map(|channel| level(from[channel], to[channel])))
    };
    (0..shades).map(shade).collect()
}
