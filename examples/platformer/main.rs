//! Foxfire, a platform game. The arrows run, Space jumps, X throws a spark and Escape pauses.
//! A joystick plays too: its first button jumps, and its second throws.
//!
//! `PLATFORM -B` plays its busiest scene by itself, and prints how long the slowest frame took.

#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

extern crate alloc;

mod art;
mod audio;
mod boss;
mod dialogue;
mod enemy;
mod hero;
mod input;
mod machine;
mod menus;
mod motion;
mod picture;
mod play;
mod save;
#[cfg(test)]
mod tests;
mod world;

use blit13::prelude::*;
use machine::Machine;
use menus::{Choice, Menus};
use play::{Ending, Play};
use save::{Progress, Save};

blit13::entry!(foxfire);

fn foxfire(pc: &mut Pc) -> Result<(), Error> {
    let is_timing = pc.args().line().eq_ignore_ascii_case("-B");
    let save = if is_timing { Save::NEW } else { Save::load(&pc.files)? };
    let clock = pc.timer.start(140)?;
    let mut machine = Machine {
        input: input::Input::new(pc.keyboard.capture(), pc.joystick.open(&clock), &save)?,
        audio: audio::Audio::new(pc.sound.blaster.open().unwrap_or_default(), &save),
        screen: pc.video.mode13h(&Palette::BLACK)?,
        pace: clock.pace(70),
        files: &pc.files,
        save,
    };
    if is_timing {
        let slowest = play::time_busiest_scene(&mut machine, &clock)?;
        drop(machine);
        blit13::println!("The slowest frame took {slowest} microseconds.");
        return Ok(());
    }

    let mut final_score = None;
    loop {
        let mut menus = Menus::new(&machine.save, final_score)?;
        final_score = match machine.run(&mut menus)? {
            Choice::Play(progress) => adventure(&mut machine, progress)?,
            Choice::Quit => return Ok(()),
        };
    }
}

/// Plays one stage after another. Gives the final score, unless the player left to go on later.
fn adventure(machine: &mut Machine, mut progress: Progress) -> Result<Option<u32>, Error> {
    while progress.is_under_way() {
        let mut play = Play::new(progress)?;
        progress = match machine.run(&mut play)? {
            Ending::Left => return Ok(None),
            Ending::Finished(progress) => progress,
        };
        machine.save.progress = progress;
        machine.write_save()?;
    }
    Ok(Some(progress.score))
}
