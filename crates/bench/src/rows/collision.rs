//! Whether two sprites touch.

use core::hint::black_box;

use blit13::prelude::*;

use crate::bench::Bench;
use crate::samples::{Blob, Placement};
use crate::stage::{Pass, Row, Stage, Target};
use crate::sweep::SIZES;
use crate::sys::Job;
use crate::sys::textbook::shapes::SET_PIXEL;
use crate::sys::textbook::sprites::COLLIDES;

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    SIZES.into_iter().try_for_each(|size| pair(stage, size))
}

fn pair(stage: &mut Stage, size: Size) -> Result<(), Error> {
    let (Size { width, height }, random) = (size, &mut stage.bench.random);
    let mut still = Blob::new(random, size).bitmap(random)?;
    let mut moving = Blob::new(random, size).bitmap(random)?;
    let (mut job, mut pen) = (Job::of(&mut moving, 320 * height)?, Job::new(size, 0, 0)?);
    job.clip_to(size);
    let row = &mut [0; 320];
    for y in 0..height {
        still.surface().read_row(Point::new(0, y as i16), row);
        job.work.write(y * 320, row);
    }
    let (still, moving) = (Sprite::new(&still)?, Sprite::new(&moving)?);

    for placement in [Placement::Left, Placement::Corner, Placement::Outside] {
        let places = &placement.places(&mut stage.bench.random, size, size);
        // The proof draws each answer as a pixel.
        stage.compare(
            Row::new(format_args!("collide/{width}x{height}/{}", placement.name()), places),
            Target::Ram,
            &mut |surface, at, pass| {
                let answer = black_box(still.collides(Point::ZERO, &moving, at));
                if pass == Pass::Proof {
                    surface.set_pixel(Point::ZERO, Index(answer.into()));
                }
            },
            &mut |frame, at, pass| {
                pen.args[0] = job.run(COLLIDES, frame, at);
                if pass == Pass::Proof {
                    pen.run(SET_PIXEL, frame, Point::ZERO);
                }
            },
        )?;
    }
    Ok(())
}
