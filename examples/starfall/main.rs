//! Starfall, a scrolling shooter. The arrows fly, Space or Ctrl fires, P pauses and Escape quits.
//! A joystick flies too: its first button fires, and its second pauses.
//!
//! `STARFALL -B` plays its busiest scene by itself, and prints how long the slowest frame took.

#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

mod art;
mod boss;
mod cabinet;
mod effects;
mod panel;
mod picture;
mod record;
#[cfg(test)]
mod tests;
mod world;

use blit13::pc::Joy;
use blit13::prelude::*;
use cabinet::{Cabinet, Quit};
use effects::Effects;
use panel::Panel;
use record::Record;
use world::World;

blit13::entry!(starfall);

fn starfall(pc: &mut Pc) -> Result<(), Error> {
    let mode = pc.args();
    let mut record = Record::load(&pc.files)?;
    let clock = pc.timer.start(140)?;
    let mut adlib = pc.sound.adlib.open(&clock);
    if let Some(adlib) = &mut adlib {
        adlib.repeat(blit13::include_music!("art/theme.imf"));
    }
    let mut cabinet = Cabinet {
        screen: pc.video.mode13h(&Palette::BLACK)?,
        panel: Panel { keys: pc.keyboard.capture(), stick: pc.joystick.open(&clock) },
        effects: Effects::open(&mut pc.sound.blaster, pc.sound.speaker.open(&clock)),
        pace: clock.pace(70),
        scenery: picture::Scenery::new()?,
    };
    if let [b'-', b'B' | b'b'] = mode.line().as_bytes() {
        let slowest = cabinet.time_busiest_scene(&clock);
        drop(cabinet);
        blit13::println!("The slowest frame took {slowest} microseconds.");
        return Ok(());
    }
    cabinet.fade_in(&record);
    loop {
        let before = record;
        let ending = round(&mut cabinet, &mut record);
        if record != before {
            record.save(&pc.files)?;
        }
        if let Err(Quit) = ending {
            return Ok(());
        }
    }
}

/// The title, one game, and a name for a new record.
fn round(cabinet: &mut Cabinet, record: &mut Record) -> Result<(), Quit> {
    let mut world = World::new(0);
    while !cabinet.step(&mut |panel, _| {
        world.drift();
        panel.was_pressed(Key::Space, Joy::Button1) || panel.keys.was_pressed(Key::Enter)
    })? {
        cabinet.show(&mut |frame, scenery| picture::title(frame, scenery, &world, record));
    }

    // When the player starts is as good a seed as any.
    world = World::new(world.age);
    let ending = play(cabinet, &mut world);
    if world.score <= record.score {
        return ending;
    }
    *record = Record::unnamed(world.score);
    ending?;
    cabinet.panel.keys.clear();
    while !cabinet.step(&mut |panel, _| {
        world.drift();
        panel.keys.typed().is_some_and(|character| record.edit_name(character))
            || panel.was_pressed(Key::PadEnter, Joy::Button2)
    })? {
        cabinet.show(&mut |frame, scenery| picture::name_entry(frame, scenery, &world, record));
    }
    Ok(())
}

fn play(cabinet: &mut Cabinet, world: &mut World) -> Result<(), Quit> {
    let mut is_paused = false;
    while !cabinet.step(&mut |panel, effects| {
        is_paused ^= panel.was_pressed(Key::P, Joy::Button2);
        let controls = panel.controls();
        if !is_paused && let Some(sound) = world.step(controls) {
            effects.play(sound);
        }
        world.is_over()
    })? {
        cabinet.show(&mut |frame, scenery| picture::game(frame, scenery, world, is_paused));
    }
    Ok(())
}
