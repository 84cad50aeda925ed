//! Saving and restoring the background.

use blit13::prelude::*;

use super::sprites::encoded;
use crate::bench::Bench;
use crate::samples::Blob;
use crate::stage::{Pass, Row, Stage, Target};
use crate::sweep::{Cover, SIZES, Subject};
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
        for call in [Call::Save, Call::WipeAll, Call::WipeLast, Call::Draw] {
            scene.add(stage, call)?;
        }
    }
    Ok(())
}

/// What a row times. The wipes follow a save, and the draw follows a wipe.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Call {
    Save,
    WipeAll,
    WipeLast,
    Draw,
}

/// A sprite and room to save what it covers, for the library and then for the textbook.
struct Scene {
    sprite: Sprite,
    backdrop: Backdrop,
    runs: Job,
    store: Job,
}

impl Scene {
    fn add(&mut self, stage: &mut Stage, call: Call) -> Result<(), Error> {
        let size @ Size { width, height } = self.sprite.size();
        let name = ["save", "save+wipe", "save+wipe-last", "wipe+draw"][call as usize];
        let cover = if call == Call::Draw { Cover::Unknown } else { Cover::Whole };
        let name = format_args!("{name}/{width}x{height}");
        let subject = Subject { cover, ..Subject::new(name, size) };
        subject.each_row::<Index>(stage, &mut |stage, mut row, target| {
            if call != Call::Save {
                row.floor = row.floor.map(|floor| floor * 2);
            }
            let result = match call {
                Call::Draw => self.wipe_and_draw(stage, row, target),
                _ => self.save(stage, row, target, call),
            };
            self.backdrop.forget();
            self.store.args[0] = 0;
            result
        })
    }

    /// The proof draws and wipes, so that what was saved shows.
    fn save(
        &mut self,
        stage: &mut Stage,
        row: Row,
        target: Target,
        call: Call,
    ) -> Result<(), Error> {
        let Self { sprite, backdrop, runs, store } = self;
        let size = sprite.size();
        stage.compare(
            row,
            target,
            &mut |surface, at, pass| {
                _ = backdrop.save(surface, Rect::at(at, size));
                if pass == Pass::Proof {
                    surface.draw(sprite, at);
                } else if call == Call::Save {
                    return backdrop.forget();
                }
                match call {
                    Call::WipeLast => _ = backdrop.wipe_last(surface),
                    _ => backdrop.wipe_all(surface),
                }
            },
            &mut |frame, at, pass| {
                store.run(SAVE, frame, at);
                if pass == Pass::Proof {
                    runs.run(RLE, frame, at);
                } else if call == Call::Save {
                    return store.args[0] = 0;
                }
                store.run(WIPE, frame, at);
            },
        )
    }

    fn wipe_and_draw(&mut self, stage: &mut Stage, row: Row, target: Target) -> Result<(), Error> {
        let Self { sprite, backdrop, runs, store } = self;
        stage.compare(
            row,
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
        )
    }
}
