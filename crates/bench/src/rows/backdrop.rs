//! Saving and restoring the background.

use blit13::prelude::*;

use super::sprites::{SIZES, encoded};
use crate::bench::Bench;
use crate::samples::{Blob, Placement, SCREEN};
use crate::stage::{Pass, Row, Stage, Target};
use crate::sys::Job;
use crate::sys::textbook::sprites::{RLE, SAVE, WIPE};

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    for size in SIZES {
        let random = &mut stage.bench.random;
        let mut picture = Blob::new(random, size).bitmap(random)?;
        let mut scene = Scene {
            sprite: Sprite::new(&picture)?,
            backdrop: Backdrop::for_sprites(1, size)?,
            runs: encoded(&mut picture)?,
            store: Job::new(size, 0, size.area() as u16 + 6)?,
        };
        for placement in [Placement::Inside, Placement::Corner] {
            for target in [Target::Screen, Target::Ram] {
                scene.add(stage, placement, target)?;
            }
        }
    }
    Ok(())
}

/// A sprite and room to save what it covers, for the library and then for the textbook.
struct Scene {
    sprite: Sprite,
    backdrop: Backdrop,
    runs: Job,
    store: Job,
}

impl Scene {
    #[inline(never)]
    fn add(&mut self, stage: &mut Stage, place: Placement, target: Target) -> Result<(), Error> {
        let Self { sprite, backdrop, runs, store } = self;
        let size @ Size { width, height } = sprite.size();
        let places = &place.places(&mut stage.bench.random, size, SCREEN);
        let floor = Blob::solid(size).floor::<Index>(places, SCREEN);
        let case = format_args!("{width}x{height}/{}", place.name());

        // The proof draws and wipes, so that what was saved shows.
        for (name, wipes) in [("save", false), ("save+wipe", true)] {
            let floor = floor.map(|floor| floor << u32::from(wipes));
            stage.compare(
                Row { floor, ..Row::new(format_args!("{name}/{case}"), places) },
                target,
                &mut |surface, at, pass| {
                    _ = backdrop.save(surface, Rect::at(at, size));
                    if pass == Pass::Proof {
                        surface.draw(sprite, at);
                    } else if !wipes {
                        return backdrop.forget();
                    }
                    backdrop.wipe_all(surface);
                },
                &mut |frame, at, pass| {
                    store.run(SAVE, frame, at);
                    if pass == Pass::Proof {
                        runs.run(RLE, frame, at);
                    } else if !wipes {
                        return store.args[0] = 0;
                    }
                    store.run(WIPE, frame, at);
                },
            )?;
        }

        let result = stage.compare(
            Row::new(format_args!("wipe+draw/{case}"), places),
            target,
            &mut |surface, at, _| {
                backdrop.wipe_all(surface);
                _ = backdrop.draw(surface, sprite, at);
            },
            &mut |frame, at, _| {
                store.run(WIPE, frame, at);
                store.run(SAVE, frame, at);
                runs.run(RLE, frame, at);
            },
        );
        backdrop.forget();
        store.args[0] = 0;
        result
    }
}
