//! Values that change evenly across the screen.

use blit13_formats::divide;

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
    /// From the first to the other two, clockwise.
    sides: [Place; 2],
    is_reversed: bool,
    /// Twice the area, with so many low bits dropped that it fits.
    area: u32,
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
        let area = cross(b.x, c.y, c.x, b.y);
        let (is_reversed, mut area, mut dropped) = (area < 0, area.unsigned_abs(), 0);
        while area > i32::MAX as u64 {
            (area, dropped) = (area >> 1, dropped + 1);
        }
        let half = steps as i32 / 2;
        let (sides, to_origin) = ([b, c], Place { x: half, y: half } - first);
        (area != 0).then_some(Self {
            sides,
            is_reversed,
            area: area as u32,
            dropped,
            to_origin,
            steps,
        })
    }

    /// The gradient that has three values there, each of which counts `unit`s.
    #[inline(never)]
    pub fn gradient(&self, [first, second, third]: [i32; 3], unit: u32) -> Gradient {
        let ([b, c], to_b, to_c) =
            (self.sides, second.wrapping_sub(first), third.wrapping_sub(first));
        let across = self.slope(cross(to_b, c.y, to_c, b.y), unit);
        let down = self.slope(cross(to_c, b.x, to_b, c.x), unit);
        let value = Gradient { value: (first as u32).wrapping_mul(unit), across, down };
        Gradient {
            value: value.at(self.to_origin),
            across: across.wrapping_mul(self.steps),
            down: down.wrapping_mul(self.steps),
        }
    }

    /// To the nearest. One that is too steep for 32 bits to hold the product is just noise.
    #[inline]
    fn slope(&self, mut rise: i64, unit: u32) -> u32 {
        for _ in 0..self.dropped {
            rise >>= 1;
        }
        let product = u64::from(rise.unsigned_abs() as u32) * u64::from(unit);
        let slope = divide(product + u64::from(self.area / 2), self.area);
        if (rise < 0) == self.is_reversed { slope } else { slope.wrapping_neg() }
    }
}
