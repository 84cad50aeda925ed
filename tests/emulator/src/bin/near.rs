//! Shares out the near segment between the stack and the heap, in the way that the argument names.

#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

extern crate alloc;

use alloc::vec;
use core::hint::black_box;

use blit13::pc::vesa::Resolution;
use blit13::prelude::*;
use blit13::println;

blit13::entry!(near);

fn near(pc: &mut Pc) -> Result<(), Error> {
    let args = pc.args();
    let mut words = args.iter();
    let way = words.next();
    let [heap, levels] = [(); 2].map(|()| words.next().and_then(|it| it.parse().ok()).unwrap_or(0));
    let before = black_box(vec![3u8; heap]);
    let result = match way {
        Some("dyn") => under_a_large_frame(black_box(&Level)),
        Some("strips") => in_strips(pc)?,
        Some("pointer") => descend(levels),
        Some("after") => descend(levels) + black_box(vec![0u8; 30_000]).len(),
        _ => black_box(Bitmap::<Index>::new(Size::new(1024, 100))?).bytes() as usize,
    };
    println!("{result} {}", before.iter().all(|&byte| byte == 3));
    Ok(())
}

trait Scene {
    fn run(&self) -> usize;
}

struct Level;

impl Scene for Level {
    fn run(&self) -> usize {
        let mut map = [1u8; 10_000];
        black_box(&mut map).iter().map(|&cell| usize::from(cell)).sum()
    }
}

#[inline(never)]
fn under_a_large_frame(scene: &dyn Scene) -> usize {
    let mut world = [2u8; 10_000];
    black_box(&mut world);
    scene.run() + black_box(&world).iter().filter(|&&cell| cell != 2).count()
}

/// The library's own calls through pointers, with a large frame on each side of them.
#[inline(never)]
fn in_strips(pc: &mut Pc) -> Result<usize, Error> {
    let (mut local, mut total) = ([2u8; 11_000], 0);
    black_box(&mut local);
    let mut screen = pc.video.hi_colour(Resolution::Low)?;
    screen.compose_with(Rect::new(0, 0, 8, 8), |_| total += Level.run());
    Ok(total + black_box(&local).iter().filter(|&&cell| cell != 2).count())
}

#[inline(never)]
fn descend(levels: usize) -> usize {
    let (frame, next) = black_box(([levels; 50], descend as fn(usize) -> usize));
    if levels == 0 { 0 } else { next(levels - 1) + black_box(&frame)[7].min(1) }
}
