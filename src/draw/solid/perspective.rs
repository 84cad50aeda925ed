//! From values at three points in space to their gradients on the screen.

use super::lens::{Lens, Seen};
use crate::geometry::{Place, Window};
use crate::raster::kernels::sweep::FINE;
use crate::raster::kernels::{Gradient, Perspective, scale};

/// The bits of fraction in how far a value is through its range.
const SHARE_BITS: u32 = 30;

type Matrix<T> = [[T; 3]; 3];

#[inline(always)]
fn times(a: i32, b: i32) -> i64 {
    i64::from(a) * i64::from(b)
}

/// Drops as many low bits from every number as leaves the largest with so many.
#[inline(never)]
fn narrow(wide: &Matrix<i64>, bits: u32, narrowed: &mut Matrix<i32>) {
    let all = wide.as_flattened().iter().fold(1, |all, number| all | (number ^ number >> 63));
    let dropped = (all.ilog2() + 1).saturating_sub(bits);
    for (narrowed, wide) in narrowed.as_flattened_mut().iter_mut().zip(wide.as_flattened()) {
        *narrowed = (wide >> dropped) as i32;
    }
}

/// The perspective of the plane through three points, which may be behind the eye. It holds within an area,
/// whose place counts from the centre. Each range must include the three values.
#[inline(never)]
pub(super) fn through(
    lens: &Lens,
    points: &[Seen; 3],
    values: &[[i32; 2]; 3],
    ranges: [[i32; 2]; 2],
    area: &Window,
) -> Perspective {
    // Places count from the area's middle, in units that just reach its sides, so that no bit is wasted.
    let origin = Place { x: (area.left + area.right) >> 1, y: (area.top + area.bottom) >> 1 };
    let unit_bits = ((area.right - area.left) | (area.bottom - area.top) | 1).ilog2().min(16);
    let (mut wide, mut places, mut weights) = ([[0; 3]; 3], [[0; 3]; 3], [[0; 3]; 3]);
    let [across, down] = lens.zoom();
    for (wide, &[x, y, z]) in wide.iter_mut().zip(points) {
        wide[0] = times(x, across) - times(z, origin.x * FINE + FINE / 2);
        wide[1] = times(y, down) - times(z, origin.y * FINE + FINE / 2);
        wide[2] = times(z, FINE << unit_bits);
    }
    narrow(&wide, 30, &mut places);

    // The cross product of two corners gives the third one's weight at a pixel, times the nearness.
    let [mut a, mut b, mut c] = places.each_ref();
    let mut volume = 0;
    for wide in &mut wide {
        wide[0] = times(b[1], c[2]) - times(b[2], c[1]);
        wide[1] = times(b[2], c[0]) - times(b[0], c[2]);
        wide[2] = times(b[0], c[1]) - times(b[1], c[0]);
        (a, b, c) = (b, c, a);
    }
    narrow(&wide, 28, &mut weights);
    for (place, weight) in places.iter().zip(&weights) {
        volume += times(place[2], weight[2]);
    }

    // What the eye sees has a negative Z.
    let whole = if volume < 0 { 1 << SHARE_BITS } else { -1 << SHARE_BITS };
    let share = |axis: usize| {
        let [least, most] = ranges[axis];
        let share =
            |corner: usize| scale(values[corner][axis] - least, whole, (most - least).max(1));
        gradient(&weights, &[share(0), share(1), share(2)], unit_bits)
    };
    let nearness = gradient(&weights, &[whole; 3], unit_bits);
    Perspective { origin, nearness, shares: [share(0), share(1)], ranges }
}

/// The sum of each corner's weight times its share.
#[inline(never)]
fn gradient([a, b, c]: &Matrix<i32>, shares: &[i32; 3], unit_bits: u32) -> Gradient {
    let sum = |part: usize| {
        let sum = times(a[part], shares[0]) + times(b[part], shares[1]) + times(c[part], shares[2]);
        (sum >> SHARE_BITS) as i32
    };
    let step = |part| ((sum(part) + (1 << unit_bits >> 1)) >> unit_bits) as u32;
    Gradient { value: sum(2) as u32, across: step(0), down: step(1) }
}
