//! Safe code that LLVM lowers wrongly for a 16-bit segment, and that the packer must mend.

#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

use core::hint::black_box;
use core::sync::atomic::{Ordering, fence};

use blit13::prelude::*;
use blit13::println;

blit13::entry!(lowered);

static WALLS: [Rect; 9] = {
    let (mut walls, mut at) = ([Rect::new(0, 0, 2, 2); _], 1);
    while at < walls.len() {
        walls[at] = Rect::new(at as i16 * 10, 3, at as i16 * 10 + 9, 9);
        at += 1;
    }
    walls
};

fn lowered(_: &mut Pc) -> Result<(), Error> {
    let mut bytes = [1; 4];
    println!("{} {bytes:?}", sum_after_fence(black_box(&mut bytes)));
    println!("{}", hit(black_box(42)));
    let (walls, function) = (WALLS.as_ptr().addr(), black_box(hit as *const ()).addr());
    let sums = [above(), below()].map(|sum| sum.wrapping_sub(black_box(walls)) as i32);
    println!("{sums:?} {}", past_a_function().wrapping_sub(function));
    Ok(())
}

#[inline(never)]
fn sum_after_fence(bytes: &mut [u8; 4]) -> u32 {
    fence(Ordering::SeqCst);
    bytes.iter().map(|&byte| u32::from(byte)).sum()
}

#[inline(never)]
fn hit(x: i16) -> u32 {
    for (index, wall) in WALLS.iter().enumerate() {
        if wall.contains(Point::new(x, 4)) {
            black_box(wall);
            return index as u32 + wall.left as u32;
        }
    }
    0
}

#[inline(never)]
fn above() -> usize {
    WALLS.as_ptr().addr().wrapping_add(0x3_0004)
}

#[inline(never)]
fn below() -> usize {
    WALLS.as_ptr().addr().wrapping_sub(400_000)
}

#[inline(never)]
fn past_a_function() -> usize {
    (hit as *const ()).addr().wrapping_add(0x5_0001)
}
