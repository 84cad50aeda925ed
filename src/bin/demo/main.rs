//! The showcase: a scene for each technique in the library.

#![cfg_attr(target_os = "none", no_std, no_main)]

mod art;
mod scenes;
mod show;

use blit13::prelude::*;
use blit13::{print, println};
use scenes::Scene;
use show::{Ending, Show};

blit13::entry!(demo);

const USAGE: &str = "\
Usage: DEMO [-R ROUNDS] [-F FRAMES] [SCENE]
  -R ROUNDS  stops after that many rounds of the scenes
  -F FRAMES  shows each scene for that many frames
Space or the arrows change the scene, and Escape stops and prints the frame rate.
The scenes are:
";
const BAD_USAGE: u8 = 2;

struct Options {
    first_scene: usize,
    rounds: u16,
    frames: u16,
}

impl Options {
    fn parse<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut options = Self { first_scene: 0, rounds: u16::MAX, frames: 490 };
        while let Some(word) = words.next() {
            match word {
                "-R" | "-r" => options.rounds = words.next()?.parse().ok()?,
                "-F" | "-f" => options.frames = words.next()?.parse().ok()?,
                _ => {
                    let is_named = |scene: &Scene| scene.name.eq_ignore_ascii_case(word);
                    options.first_scene = scenes::all().position(is_named)?;
                }
            }
        }
        Some(options)
    }
}

fn demo(pc: &mut Pc) -> Result<u8, Error> {
    let Some(options) = Options::parse(pc.args().iter()) else {
        print!("{USAGE}");
        scenes::all().for_each(|scene| print!("  {}", scene.name));
        println!();
        return Ok(BAD_USAGE);
    };
    let count = scenes::all().count();
    let (mut index, mut scenes_left) = (options.first_scene, count * usize::from(options.rounds));
    let (start, mut frames) = (pc.timer.bios_ticks(), 0);
    while scenes_left > 0
        && let Some(scene) = scenes::all().nth(index)
    {
        let mut show = Show::new(&mut pc.keyboard, scene.title, options.frames);
        (scene.play)(&mut pc.video, &mut show)?;
        frames += u32::from(show.frames_shown());
        index = match show.ending() {
            Ending::Next => (index + 1) % count,
            Ending::Previous => (index + count - 1) % count,
            Ending::Quit => {
                if let Some(rate) = pc.timer.rate_since(start, frames) {
                    println!("{frames} frames, at {rate} frames a second.");
                }
                break;
            }
        };
        scenes_left -= 1;
    }
    Ok(0)
}
