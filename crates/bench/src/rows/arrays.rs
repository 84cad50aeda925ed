//! Far arrays, and copies and fills in near memory.

use core::array;
use core::fmt::Arguments;
use core::hint::black_box;

use blit13::far::Pod;
use blit13::prelude::*;

use crate::bench::{Bench, Figures, Goal, Time};
use crate::sys::clock::like_a_stack_check;

/// The accesses in one call of a row.
const ACCESSES: usize = 1000;
/// The bytes of a long copy.
const LONG: usize = 4000;

/// The time of a call.
fn time(bench: &Bench, call: &mut dyn FnMut()) -> Option<Time> {
    let calls: [&mut dyn FnMut(); 2] = [call, &mut like_a_stack_check];
    bench.net_time(&[Point::ZERO], calls, |call, _| call())
}

/// Adds a row for what a loop costs more than the same loop without its work, for each turn.
pub(super) fn per_turn(
    bench: &mut Bench,
    (name, goal): (Arguments, Goal),
    turns: usize,
    [busy, idle]: [&mut dyn FnMut(); 2],
) {
    if bench.wants(name) {
        let times = time(bench, busy).zip(time(bench, idle));
        let library = times.map(|(busy, idle)| Time(busy.0.saturating_sub(idle.0) / turns as u32));
        bench.record(name, Figures { library, goal, ..Figures::default() });
    }
}

/// Adds a row for a call that moves some bytes, which should cost 0.3 cycles each if they are many.
fn bulk(bench: &mut Bench, name: &str, bytes: usize, call: &mut dyn FnMut()) {
    let name = format_args!("{name}/{bytes}");
    if bench.wants(name) {
        let goal = if bytes < LONG { Goal::Baseline } else { Goal::Cycles(bytes as u32 * 3 / 10) };
        let (library, floor) = (time(bench, call), Some(bytes.div_ceil(4) as u32));
        bench.record(name, Figures { library, floor, goal, ..Figures::default() });
    }
}

/// Adds the rows of far arrays.
pub fn far(bench: &mut Bench, _: &mut Pc) -> Result<(), Error> {
    for bytes in [4000, 200_000] {
        accesses::<u8>(bench, "u8", bytes)?;
        accesses::<u16>(bench, "u16", bytes)?;
        accesses::<u32>(bench, "u32", bytes)?;
    }
    let (mut first, mut second) = (FarArray::<u8>::new(120_000)?, FarArray::<u8>::new(120_000)?);
    let mut near = [0; LONG];
    bulk(bench, "far-read", LONG, &mut || first.read(65_001, &mut near));
    bulk(bench, "far-write", LONG, &mut || first.write(65_001, &near));
    bulk(bench, "far-copy", first.len(), &mut || second.copy_from(0, &first, ..));
    bulk(bench, "far-move-up", first.len() - 4, &mut || first.copy_within(..119_996, 4));
    bulk(bench, "far-fill/u8", first.len(), &mut || first.fill(7));
    drop(second);
    let mut triples = FarArray::new(40_000)?;
    bulk(bench, "far-fill/rgb", 3 * triples.len(), &mut || triples.fill(Rgb(1, 2, 3)));

    let mut vec = FarVec::with_capacity(ACCESSES)?;
    let push = &mut || {
        vec.clear();
        (0..ACCESSES as u16).for_each(|item| _ = vec.push(item));
    };
    per_turn(bench, (format_args!("far-push/u16"), Goal::Baseline), ACCESSES, [push, &mut || {}]);
    Ok(())
}

/// Indices come from a list, so no check of one can be left out. The idle loop adds them up.
fn accesses<T: Pod + Into<u32>>(bench: &mut Bench, kind: &str, bytes: usize) -> Result<(), Error> {
    let array = &mut FarArray::<T>::new(bytes / size_of::<T>())?;
    let (len, goal) = (array.len(), Goal::Cycles(10));
    for order in ["sequential", "random"] {
        let indices: &[usize; ACCESSES] = &array::from_fn(|turn| match order {
            "random" => bench.random.bits() as usize % len,
            _ => len - ACCESSES + turn,
        });
        let idle = &mut || _ = black_box(sum(indices, |index| index as u32));
        let get = &mut || _ = black_box(sum(indices, |index| array.get(index).map_or(0, T::into)));
        let name = format_args!("far-get/{kind}/{bytes}/{order}");
        per_turn(bench, (name, goal), ACCESSES, [get, idle]);
        let at = &mut || _ = black_box(sum(indices, |index| array.at(index).into()));
        let name = format_args!("far-at/{kind}/{bytes}/{order}");
        per_turn(bench, (name, goal), ACCESSES, [at, idle]);
        let set = &mut || set_each(array, indices, black_box(T::zeroed()));
        let name = format_args!("far-set/{kind}/{bytes}/{order}");
        per_turn(bench, (name, goal), ACCESSES, [set, idle]);
    }
    let add = |sum: u32, item: T| sum.wrapping_add(item.into());
    let iterate = &mut || _ = black_box(array.range(len - ACCESSES..).fold(0, add));
    let name = format_args!("far-sum/{kind}/{bytes}");
    per_turn(bench, (name, Goal::Baseline), ACCESSES, [iterate, &mut || {}]);
    Ok(())
}

#[inline(never)]
fn sum(indices: &[usize], item: impl Fn(usize) -> u32) -> u32 {
    indices.iter().fold(0, |sum, &index| sum.wrapping_add(item(index)))
}

#[inline(never)]
fn set_each<T: Pod>(array: &mut FarArray<T>, indices: &[usize], item: T) {
    indices.iter().for_each(|&index| array.set(index, item));
}

/// Adds the rows of near slices.
pub fn near(bench: &mut Bench, _: &mut Pc) -> Result<(), Error> {
    let (mut first, second) = ([0u8; LONG + 1], [0; LONG]);
    for bytes in [0, 1, 3, 8, 15, 64, LONG] {
        let to = &mut first[..bytes];
        bulk(bench, "near-copy", bytes, &mut || to.copy_from_slice(black_box(&second[..bytes])));
        bulk(bench, "near-fill", bytes, &mut || to.fill(black_box(7)));
        bulk(bench, "near-move-up", bytes, &mut || first.copy_within(..bytes, black_box(1)));
    }
    Ok(())
}
