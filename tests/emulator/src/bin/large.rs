//! A program of several segments, in ordinary Rust. What it prints is the same on every machine.

#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

extern crate alloc;

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, VecDeque};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt::Debug;
use core::hint::black_box;

use blit13::prelude::*;
use blit13::println;
use blit13_emulator_tests::sys::{assembly, hooks};
use serde::{Deserialize, Serialize};
use serde_json::Value;

blit13::entry!(large);

const SAVE: &str = r#"{"name": "Zo\u00eb", "place": [12.5, -0.001], "flags": {"met": true, "won": false},
    "items": ["Key", {"Potion": 3}, {"Sword": {"edge": 0.75, "runes": ["fire", "ice"]}}],
    "parent": {"name": "Ann", "place": [0, 1e21], "flags": {}, "items": [], "parent": null}}"#;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
enum Item {
    Key,
    Potion(u8),
    Sword { edge: f32, runes: BTreeSet<String> },
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
struct Hero {
    name: String,
    place: (f64, f64),
    flags: BTreeMap<String, bool>,
    items: VecDeque<Item>,
    parent: Option<Box<Hero>>,
}

fn large(pc: &mut Pc) -> Result<(), Error> {
    let (args, clock) = (pc.args(), pc.timer.start(1000)?);
    let _hook = hooks::count_ticks();
    json().map_err(|_| Error::new("The JSON is wrong."))?;
    mathematics();
    collections();
    println!("{:?}", assembly::each_kind_of_call(black_box(|value| value * 3)));
    while clock.ticks() < 3 {}
    println!("hooked: {}", hooks::ticks_counted() > 0);
    if args.line() == "fault" {
        blit13_emulator_tests::sys::faults::divide_by_zero();
    }
    Ok(())
}

fn json() -> serde_json::Result<()> {
    let hero: Hero = serde_json::from_str(black_box(SAVE))?;
    let value: Value = serde_json::from_slice(&serde_json::to_vec(&hero)?)?;
    println!("{hero:?}\n{value:#}");
    println!("{}", serde_json::from_value::<Hero>(serde_json::to_value(&hero)?)? == hero);
    println!("{:?}", serde_json::from_str::<Hero>(&SAVE[..70]).map_err(|error| error.to_string()));
    Ok(())
}

fn mathematics() {
    use libm::{
        asinh, atan, cbrt, cos, erf, exp, expm1, j0, lgamma, log, log10, sin, sqrt, tan, tanh,
    };
    let functions: [fn(f64) -> f64; 15] =
        [sin, cos, tan, atan, exp, expm1, log, log10, sqrt, cbrt, tanh, asinh, erf, lgamma, j0];
    for x in [0.5, "2.25e1".parse().unwrap_or(0.0)] {
        let results = black_box(functions).map(|function| function(black_box(x)));
        println!("{results:.6?} {:e} {}", libm::pow(x, -x), libm::atan2f(x as f32, 3.0));
    }
}

fn collections() {
    let mut random = Random::new(14);
    let mut numbers = Vec::from_iter((0..200).map(|_| u64::from(random.bits()) * 1_000_003));
    let mut counts = BTreeMap::<u16, Vec<i128>>::new();
    numbers
        .iter()
        .for_each(|&it| counts.entry((it % 37) as u16).or_default().push(-i128::from(it)));
    counts.retain(|key, _| key % 5 == 0);
    let heap = BinaryHeap::from_iter(numbers.iter().map(|number| format!("{number:x}")));
    numbers.sort_by_key(|number| number % 1000);
    let mut words = heap.into_sorted_vec();
    words.sort_unstable_by_key(|word| word.replace('a', "0"));

    let offset = black_box(7);
    let shown: Vec<Box<dyn Fn() -> Box<dyn Debug>>> = vec![
        Box::new(move || Box::new(numbers[offset])),
        Box::new(move || Box::new(words[..offset].join("-"))),
        Box::new(move || Box::new(counts.clone().split_off(&30))),
    ];
    shown.iter().for_each(|make| println!("{:?}", make()));
}
