//! Values that change evenly across the screen.

use blit13_formats::divide;

use super::scale;
use crate::geometry::Place;

/// An affine function of a pixel's centre. It wraps.
#[derive(Clone, Copy, Debug)]
pub struct Gradient {
    /// At pixel (0, 0).
    pub value: u32,
    pub across: u32,
    pub down: u32,
}

/// Three places that are not in a line.
#[derive(Clone, Copy)]
pub struct Triangle {
    /// From the first to the other two.
    sides: [Place; 2],
    /// Twice the area, which is positive if they run clockwise. It has lost so many low bits that it fits 24.
    area: i32,
    dropped: u32,
    /// From the first to the centre of pixel (0, 0).
    to_origin: Place,
    steps: u32,
}

fn cross(a: i32, b: i32, c: i32, d: i32) -> i64 {
    i64::from(a) * i64::from(b) - i64::from(c) * i64::from(d)
}

impl Gradient {
    /// A texel or a shade. So a texture's coordinates wrap at 256, as its sides divide that.
    pub const ONE: u32 = 1 << 24;
    pub const ZERO: Self = Self { value: 0, across: 0, down: 0 };

    #[inline]
    pub fn at(&self, Place { x, y }: Place) -> u32 {
        let across = self.across.wrapping_mul(x as u32);
        self.value.wrapping_add(across).wrapping_add(self.down.wrapping_mul(y as u32))
    }

    /// The same function, with a place as pixel (0, 0).
    #[inline]
    #[must_use]
    pub fn counted_from(&self, place: Place) -> Self {
        Self { value: self.at(place), ..*self }
    }

    #[inline]
    #[must_use]
    pub(super) fn shifted_left(&self, bits: u32) -> Self {
        Self { value: self.value << bits, across: self.across << bits, down: self.down << bits }
    }
}

impl Triangle {
    /// One whose places are within 2^29 of the origin, in an even number of steps to a pixel.
    #[inline]
    pub fn new([first, second, third]: [Place; 3], steps: u32) -> Option<Self> {
        let (b, c) = (second - first, third - first);
        let (mut area, mut dropped) = (cross(b.x, c.y, c.x, b.y), 0);
        while (area + (1 << 23)) as u64 >= 1 << 24 {
            (area, dropped) = (area >> 1, dropped + 1);
        }
        let to_origin = Place { x: steps as i32 / 2, y: steps as i32 / 2 } - first;
        let area = area as i32;
        (area != 0).then_some(Self { sides: [b, c], area, dropped, to_origin, steps })
    }

    /// The gradient that has three values there. Each counts `unit`s, up to [`Gradient::ONE`].
    /// In a sliver it may be just noise, if a value times a side passes 2^31.
    #[inline]
    pub fn gradient(&self, [first, second, third]: [i32; 3], unit: u32) -> Gradient {
        let ([b, c], to_b, to_c) =
            (self.sides, second.wrapping_sub(first), third.wrapping_sub(first));
        // Below this, both the rise and the slope fit 32 bits.
        let limit = match self.dropped {
            0 => self.area.unsigned_abs().saturating_mul((1 << 31) / unit).min(1 << 30),
            _ => 1,
        };
        let slope = |a: i32, b: i32, c: i32, d: i32| match cross(a, b, c, d) as i32 {
            rise if (rise as u32).wrapping_add(limit - 1) < limit * 2 - 2 => {
                scale(rise, unit as i32, self.area) as u32
            }
            _ => wide_slope([a, b, c, d], self.dropped, unit, self.area),
        };
        let (across, down) = (slope(to_b, c.y, to_c, b.y), slope(to_c, b.x, to_b, c.x));
        let value = Gradient { value: (first as u32).wrapping_mul(unit), across, down };
        Gradient {
            value: value.at(self.to_origin),
            across: across.wrapping_mul(self.steps),
            down: down.wrapping_mul(self.steps),
        }
    }
}

/// A sliver's slope may wrap many times, and still gives the right value at each pixel's centre.
#[cold]
fn wide_slope([a, b, c, d]: [i32; 4], dropped: u32, unit: u32, area: i32) -> u32 {
    let rise = cross(a, b, c, d);
    let product = (rise.unsigned_abs() >> dropped).wrapping_mul(unit.into());
    let slope = divide(product, area.unsigned_abs());
    if (rise < 0) == (area < 0) { slope } else { slope.wrapping_neg() }
}
