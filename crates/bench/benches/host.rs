//! Times the kernels that stand in for the assembly when a game is tested on the host.

use std::hint::black_box;

use blit13::blend::{Blend, Mix, MixTable};
use blit13::math::Random;
use blit13::prelude::*;
use blit13_bench::samples::{Blob, Placement, SCREEN};
use divan::Bencher;

const SIZE: Size = Size::new(32, 32);
const PLACEMENTS: [Placement; 3] = [Placement::Inside, Placement::Left, Placement::Corner];
const COLOUR: Index = Index(77);

fn main() {
    divan::main();
}

fn picture<P: Pixel>() -> Bitmap<P> {
    let random = &mut Random::new(1);
    Blob::new(random, SIZE).bitmap(random).unwrap()
}

/// Times a call on a bitmap as large as the screen, at each place in turn.
fn time<P: Pixel>(
    bencher: Bencher,
    place: Placement,
    mut call: impl FnMut(&mut Surface<P>, Point),
) {
    let mut bitmap = Bitmap::new(SCREEN).unwrap();
    let mut surface = bitmap.surface();
    let mut places = place.places(&mut Random::new(1), SIZE, SCREEN).into_iter().cycle();
    bencher.bench_local(|| call(black_box(&mut surface), places.next().unwrap()));
}

fn draw<P: Pixel>(bencher: Bencher, place: Placement, shape: &impl Draw<P>) {
    time(bencher, place, |surface, at| surface.draw(shape, at));
}

#[divan::bench(types = [Index, Rgb565], args = PLACEMENTS)]
fn opaque<P: Pixel>(bencher: Bencher, place: Placement) {
    draw(bencher, place, &picture::<P>());
}

#[divan::bench(types = [Index, Rgb565], args = PLACEMENTS)]
fn keyed<P: Pixel>(bencher: Bencher, place: Placement) {
    draw(bencher, place, &picture::<P>().keyed());
}

#[divan::bench(types = [Index, Rgb565], args = PLACEMENTS)]
fn rle<P: Pixel>(bencher: Bencher, place: Placement) {
    draw(bencher, place, &Rle::new(&picture::<P>()).unwrap());
}

#[divan::bench(args = PLACEMENTS)]
fn sprite(bencher: Bencher, place: Placement) {
    draw(bencher, place, &Sprite::new(&picture()).unwrap());
}

#[divan::bench]
fn masked(bencher: Bencher) {
    draw(bencher, Placement::Inside, &Masked::new(&picture(), &picture()).unwrap());
}

#[divan::bench]
fn masked16(bencher: Bencher) {
    let packed = Masked16::from_fn(SIZE, |at| (at.x > at.y).then_some(7)).unwrap();
    draw(bencher, Placement::Inside, &packed.in_bank(5));
}

#[divan::bench(args = [Blend::Add, Blend::Subtract, Blend::Average, Blend::Alpha(11)])]
fn blended(bencher: Bencher, blend: Blend) {
    draw(bencher, Placement::Inside, &picture().blended(blend));
}

#[divan::bench]
fn mixed(bencher: Bencher) {
    let table = MixTable::new(&Palette::VGA, Mix::Additive).unwrap();
    draw(bencher, Placement::Inside, &picture().mixed(&table));
}

#[divan::bench]
fn clear(bencher: Bencher) {
    time(bencher, Placement::Inside, |surface, _| surface.clear(COLOUR));
}

#[divan::bench]
fn fill(bencher: Bencher) {
    time(bencher, Placement::Inside, |surface, at| surface.fill(Rect::at(at, SIZE), COLOUR));
}

#[divan::bench]
fn line(bencher: Bencher) {
    time(bencher, Placement::Inside, |surface, at| {
        surface.line(at, at + Point::new(31, 20), COLOUR);
    });
}

#[divan::bench]
fn polygon(bencher: Bencher) {
    let vertices = [Point::new(9, 0), Point::new(32, 14), Point::new(0, 32)];
    time(bencher, Placement::Inside, |surface, at| surface.polygon(&vertices, at, COLOUR).unwrap());
}

#[divan::bench]
fn text(bencher: Bencher) {
    draw(bencher, Placement::Inside, &Font::portable().text("1234\n5678\nabcd\nefgh", COLOUR));
}

#[divan::bench]
fn wipe_and_draw(bencher: Bencher) {
    let sprite = Sprite::new(&picture()).unwrap();
    let mut backdrop = Backdrop::for_sprites(1, SIZE).unwrap();
    time(bencher, Placement::Inside, |surface, at| {
        backdrop.wipe_all(surface);
        backdrop.draw(surface, &sprite, at).unwrap();
    });
}
