//! Fixed-point division, roots and angles, against wide integers and floats.

use std::f64::consts::TAU;

use blit13::prelude::*;

const EDGES: [i32; 13] =
    [i32::MIN, -70_001, -65_536, -3, -1, 0, 1, 2, 3, 65_535, 65_536, 1 << 30, i32::MAX];

/// Every pair of edge cases, then seeded pairs of every magnitude.
fn pairs() -> impl Iterator<Item = (i32, i32)> {
    let mut random = Random::new(14);
    let mut any = move || random.bits() as i32 >> random.below(32);
    let edges = EDGES.into_iter().flat_map(|a| EDGES.map(|b| (a, b)));
    edges.chain((0..300_000).map(move |_| (any(), any())))
}

#[test]
fn quotients_round_towards_zero_and_wrap() {
    for (a, b) in pairs().filter(|&(_, b)| b != 0) {
        let (quotient, recip) =
            (Fixed::from_bits(a) / Fixed::from_bits(b), Fixed::from_bits(b).recip());
        assert_eq!(quotient.to_bits(), ((i64::from(a) << 16) / i64::from(b)) as i32, "{a} / {b}");
        assert_eq!(recip.to_bits(), ((1 << 32) / i64::from(b)) as i32, "1 / {b}");
    }
}

#[test]
#[should_panic = "attempt to divide by zero"]
fn a_divisor_of_zero_panics() {
    _ = Fixed::ONE / Fixed::ZERO;
}

#[test]
fn square_roots_round_down() {
    let around_squares = (1..46_340).flat_map(|root: i32| [-1, 0, 1].map(|by| root * root + by));
    for bits in pairs().map(|(a, _)| a & i32::MAX).chain(around_squares).chain(0..70_000) {
        let expected = (i64::from(bits) << 16).isqrt() as i32;
        assert_eq!(Fixed::from_bits(bits).sqrt().to_bits(), expected, "of {bits}");
    }
}

#[test]
#[should_panic = "square root of a negative number"]
fn a_negative_number_has_no_root() {
    _ = Fixed::from_bits(-1).sqrt();
}

#[test]
fn arctangents_are_within_their_bound() {
    for (y, x) in pairs().chain((0..=65_536).map(|y| (y, 65_536))) {
        let exact = f64::from(y).atan2(x.into()) / TAU * 65536.0;
        let found = f64::from(Angle::atan2(Fixed::from_bits(y), Fixed::from_bits(x)).0);
        let error = (found - exact + 32768.0).rem_euclid(65536.0) - 32768.0;
        assert!(error.abs() <= 1.0, "({x}, {y}) is {error} out");
    }
}

#[test]
fn axes_and_diagonals_are_exact() {
    let compass = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
    for (eighths, (x, y)) in (0..).zip(compass) {
        assert_eq!(Angle::atan2(Fixed::new(y * 9), Fixed::new(x * 9)), Angle(eighths * 0x2000));
    }
}
