//! Fixed-point arithmetic.

use core::array;
use core::hint::black_box;

use blit13::prelude::*;

use super::arrays::per_turn;
use crate::bench::{Bench, Goal};

const TURNS: usize = 256;

type Pairs = [(Fixed, Fixed); TURNS];

/// Adds the rows.
pub fn rows(bench: &mut Bench, _: &mut Pc) -> Result<(), Error> {
    let mut number = |shift: u16| {
        Fixed::from_bits(bench.random.bits() as i32 >> (shift + bench.random.below(8)) | 1)
    };
    let pairs = &array::from_fn(|_| (number(6), number(6)));
    let overflowing = &array::from_fn(|_| (number(0), number(24)));
    add(bench, "divide", Goal::Cycles(40), pairs, |a, b| a / b);
    add(bench, "divide/overflow", Goal::Cycles(40), overflowing, |a, b| a / b);
    add(bench, "recip", Goal::Cycles(40), pairs, |a, _| a.recip());
    add(bench, "sqrt", Goal::Baseline, pairs, |a, _| a.abs().sqrt());
    add(bench, "atan2", Goal::Baseline, pairs, |a, b| {
        Fixed::from_bits(Angle::atan2(a, b).0.into())
    });
    Ok(())
}

fn add(bench: &mut Bench, name: &str, goal: Goal, pairs: &Pairs, work: fn(Fixed, Fixed) -> Fixed) {
    let run = |work: fn(Fixed, Fixed) -> Fixed| {
        let work = black_box(work);
        pairs.iter().for_each(|&(a, b)| _ = work(a, b));
    };
    let name = format_args!("fixed/{name}");
    per_turn(bench, (name, goal), TURNS, [&mut || run(work), &mut || run(|a, _| a)]);
}
