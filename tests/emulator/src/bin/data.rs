//! Far arrays, near copies or fixed point, as the argument says.

#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

use core::array;
use core::hint::black_box;

use blit13::bytemuck::{bytes_of, bytes_of_mut, cast_slice};
use blit13::far::Pod;
use blit13::prelude::*;
use blit13_emulator_tests::Recorder;

blit13::entry!(data);

#[blit13::pod]
struct Star {
    at: Point,
    speed: Fixed,
    colours: [u16; 4],
}

blit13::far_array! {
    static SEVENS: FarArray<u8> = [7; 70_001];
    static STARS: FarArray<Star> = [Star { at: Point::new(1, -2), speed: Fixed::ONE, colours: [3; 4] }; 2];
}

fn data(pc: &mut Pc) -> Result<(), Error> {
    let recorder = &mut Recorder::new(pc)?;
    match pc.args().line() {
        "arrays" => {
            items::<u8>(recorder)?;
            items::<u16>(recorder)?;
            items::<u32>(recorder)?;
            items::<[u8; 7]>(recorder)?;
            items::<Star>(recorder)?;
            items::<[u8; 101]>(recorder)
        }
        "files" => files(pc, recorder),
        "grow" => grow(pc, recorder),
        "near" => near(recorder),
        "fixed" => fixed(recorder),
        "index" => recorder.record_bytes(&[SEVENS.at(black_box(70_001))]),
        _ => recorder.record_bytes(bytes_of(&(Fixed::ONE / black_box(Fixed::ZERO)))),
    }
}

fn check(is_so: bool, otherwise: &'static str) -> Result<(), Error> {
    if is_so { Ok(()) } else { Err(Error::new(otherwise)) }
}

/// A number with the sign and the magnitude left to chance.
fn number(random: &mut Random) -> Fixed {
    Fixed::from_bits(random.bits() as i32 >> random.below(32))
}

/// Sets and gets every item of an array that passes two segments, then moves stretches of it about:
/// short ones at each alignment, and ones of over a segment.
#[inline(never)]
fn items<T: Pod>(recorder: &mut Recorder) -> Result<(), Error> {
    let (random, len) = (&mut recorder.random, 135_000 / size_of::<T>());
    let mut any = || {
        let mut item = T::zeroed();
        bytes_of_mut(&mut item).fill_with(|| random.bits() as u8);
        item
    };
    let mut array = FarArray::from_fn(len, |_| any())?;
    let (mut near, half) = ([any(); 9], len / 2);
    array.update_each(|item| bytes_of_mut(item)[0] ^= 0x5A);
    array.copy_within(1..half + 2, 2);
    array.copy_within(half - 1.., half - 4);
    for count in 0..near.len() {
        let at = half / 2 + count * 41;
        array.fill_range(at..at + count, any());
        array.copy_within(at + 9..at + 9 + count, at + 10);
        array.read(half - 20 + count, &mut near[..count]);
        array.write(at + 25, &near[..count]);
    }
    recorder.record_array(&array)?;
    let mut other = FarArray::filled(half + 3, near[0])?;
    other.copy_from(1, &array, half..half + 5);
    array.copy_from(half - 7, &other, 1..);
    recorder.record_array(&array)?;
    recorder.record_bytes(cast_slice(&near))
}

#[inline(never)]
fn files(pc: &Pc, recorder: &mut Recorder) -> Result<(), Error> {
    check([0, 100, 30_000, 70_000].map(|at| SEVENS.at(black_box(at))) == [7; 4], "Not sevens.")?;
    recorder.record_array(&STARS)?;
    let mut array = SEVENS.try_clone()?;
    (0..array.len()).step_by(97).for_each(|at| array.set(at, at as u8));
    let mut file = pc.files.create("A.BIN")?;
    file.write_items(&array, 2..)?;
    file.close()?;
    recorder.record_array(&pc.files.open("A.BIN")?.read_array::<Rgb>()?)?;
    pc.files.open("A.BIN")?.read_items(&mut array, 3..70_000)?;
    recorder.record_array(&array)
}

/// How much is free differs from PC to PC, so most of this checks itself.
#[inline(never)]
fn grow(pc: &Pc, recorder: &mut Recorder) -> Result<(), Error> {
    let (free, mut vec) = (pc.free_memory(), FarVec::new());
    (0..1000u32).try_for_each(|item| vec.push(item))?;
    let left = pc.free_memory();
    check(vec.reserve(200_000).is_err(), "There is too much memory.")?;
    check(pc.free_memory() == left, "A failure took memory.")?;

    let neighbour = FarArray::filled(1000, 0xEEu8)?;
    (1000..20_000).try_for_each(|item| vec.push(item))?;
    check(neighbour.iter().all(|byte| byte == 0xEE), "It grew over its neighbour.")?;
    vec.insert(1, 5)?;
    vec.remove(17_000);
    recorder.record_array(&vec)?;
    drop(neighbour);

    vec.clear();
    vec.shrink_to_fit();
    check(pc.free_memory() == free, "Memory was lost.")?;
    vec.reserve(1000)?;
    while vec.push(vec.len() as u32).is_ok() {}
    check(vec.len() as u32 == free / 4, "It stopped short of all free memory.")?;
    check(vec.iter().eq(0..free / 4), "Its items changed.")?;
    vec.truncate(1000);
    vec.shrink_to_fit();
    check(pc.free_memory() == free - 4016, "Shrinking freed the wrong amount.")
}

/// Every short length, and some long ones, at each alignment and overlap.
#[inline(never)]
fn near(recorder: &mut Recorder) -> Result<(), Error> {
    let noise: [u8; 1100] = array::from_fn(|_| recorder.random.bits() as u8);
    for count in (0..14).chain([255, 1024, 1027]) {
        for (from, to) in (0..36).map(|case| black_box((case / 6, case % 6))) {
            let (mut bytes, count) = (noise, black_box(count));
            bytes.copy_within(from..from + count, to);
            recorder.record_bytes(&bytes[..count + 8])?;
            bytes[to..to + count].copy_from_slice(&noise[from + 9..][..count]);
            recorder.record_bytes(&bytes[..count + 8])?;
            bytes[to..to + count].fill(noise[from]);
            recorder.record_bytes(&bytes[..count + 8])?;
        }
    }
    Ok(())
}

#[inline(never)]
fn fixed(recorder: &mut Recorder) -> Result<(), Error> {
    const EDGES: [i32; 8] = [i32::MIN, -65_536, -1, 0, 1, 2, 65_536, i32::MAX];
    let mut results = FarVec::new();
    for case in 0..10_000 {
        let (a, b) = match EDGES.get(case / 8) {
            Some(&edge) => (Fixed::from_bits(edge), Fixed::from_bits(EDGES[case % 8])),
            None => (number(&mut recorder.random), number(&mut recorder.random)),
        };
        let root = Fixed::from_bits(a.to_bits() & i32::MAX).sqrt();
        let (quotient, recip) = if b == Fixed::ZERO { (b, b) } else { (a / b, b.recip()) };
        results.push([quotient, recip, root, Fixed::from_bits(Angle::atan2(a, b).0.into())])?;
    }
    recorder.record_array(&results)
}
