//! A round light, to add over a hi-colour picture.

use blit13::prelude::*;

pub const RADIUS: i16 = 56;

/// A colour in the middle that fades to black, which adds nothing.
pub fn light(Rgb(red, green, blue): Rgb) -> Result<Bitmap<Rgb565>, Error> {
    let full = i32::from(RADIUS * RADIUS);
    Bitmap::from_fn(Size::new(RADIUS as u16 * 2, RADIUS as u16 * 2), |at| {
        let Point { x, y } = at - Point::new(RADIUS, RADIUS);
        let nearness = (full - i32::from(x * x + y * y)).max(0);
        let fade = |level: u8| (i32::from(level) * nearness / full * nearness / full) as u8;
        Rgb565::from_rgb(Rgb(fade(red), fade(green), fade(blue)))
    })
}
