//! The mixer.

use core::hint::black_box;

use blit13::pc::Timer;
use blit13::pc::sound::{Mixer, Playback, Renderer, Sound};
use blit13::prelude::*;

use crate::bench::{Bench, Figures, Goal, Time};

blit13::include_art!(mod art { LANTERN = "../../tests/art/lantern.mod" });

const USUAL: u16 = Mixer::USUAL_RATE;
/// The blocks in one timing: the whole of the module.
const BLOCKS: u32 = 1323;
/// What a voice may cost for a block, at 5.5 cycles a sample.
const A_VOICE: u32 = Renderer::BLOCK as u32 * 11 / 2;
/// A block's share of 6% of 8,000 cycles a millisecond.
const A_GAME: u32 = 480_000 * Renderer::BLOCK as u32 / USUAL as u32;

/// Adds the rows. Each is for a block of 128 samples, at 11,025 Hz unless it names a rate.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let noise = Sound::from_fn(11_025, 5000, |_| bench.random.bits() as i8 / 8)?;
    let mut time = |bench: &Bench, voices: u32, has_module: bool, rate: u16| {
        let mut renderer = pc.sound.blaster.renderer(rate)?;
        start(&mut renderer.mixer, &noise, voices, has_module);
        let all =
            bench.time_once(&mut || (0..BLOCKS).for_each(|_| _ = black_box(renderer.next_block())));
        Ok::<_, Error>(all.map(|all| all.0 / BLOCKS))
    };
    let row = |library: Option<u32>, goal| Figures {
        library: library.map(Time),
        goal,
        ..Figures::default()
    };
    for (name, voices, has_module, rate) in [
        ("silence", 0, false, USUAL),
        ("1-voice", 1, false, USUAL),
        ("8-voices", 8, false, USUAL),
        ("module", 0, true, USUAL),
        ("module+8-voices", 8, true, USUAL),
        ("8-voices/22050", 8, false, 22_050),
        ("module/22050", 0, true, 22_050),
    ] {
        let name = format_args!("mix/{name}");
        if bench.wants(name) {
            bench.record(name, row(time(bench, voices, has_module, rate)?, Goal::Baseline));
        }
    }
    let name = format_args!("mix/each-more-voice");
    if bench.wants(name) {
        let times = time(bench, 8, false, USUAL)?.zip(time(bench, 1, false, USUAL)?);
        let each = times.map(|(eight, one)| eight.saturating_sub(one) / 7);
        bench.record(name, row(each, Goal::Cycles(A_VOICE)));
    }

    let name = format_args!("mix/module+2-voices/card");
    if bench.wants(name)
        && let Some(library) = stolen_by_card(bench, pc, &noise)
    {
        bench.record(name, row(library, Goal::Cycles(A_GAME)));
    }
    Ok(())
}

fn start(mixer: &mut Mixer, sound: &Sound, voices: u32, has_module: bool) {
    for voice in 0..voices as i16 {
        mixer.play_with(sound, Playback { pitch: Fixed::ratio(7 + voice, 10), ..Playback::LOOP });
    }
    if has_module {
        mixer.repeat_music(&art::LANTERN);
    }
}

/// The turns that a loop makes in some of the BIOS's ticks, or else `most`.
#[inline(never)]
fn turns_in(timer: &Timer, ticks: u32, most: u32) -> u32 {
    let start = timer.bios_ticks();
    (0..most).take_while(|_| timer.bios_ticks_since(start) < ticks).count() as u32
}

/// What the card's interrupts take from a loop, for each block that passes. `None` with no card.
fn stolen_by_card(bench: &Bench, pc: &mut Pc, sound: &Sound) -> Option<Option<u32>> {
    /// A quarter of the module, in the BIOS's ticks and in the card's blocks.
    const TICKS: u32 = 70;
    const BLOCKS: u64 = 330;
    const TIMED_TURNS: u32 = 10_000;
    let timer = &pc.timer;
    let Some(timed) = bench.time_once(&mut || _ = turns_in(timer, TICKS, TIMED_TURNS)) else {
        return pc.sound.blaster.open().map(|_| None);
    };
    let count = || (turns_in(timer, 1, u32::MAX), turns_in(timer, TICKS, u32::MAX)).1;
    let mut mixer = pc.sound.blaster.open()?;
    start(&mut mixer, sound, 2, true);
    let mixing = count();
    drop(mixer);
    let lost = u64::from(count().saturating_sub(mixing));
    Some(Some((lost * u64::from(timed.0) / u64::from(TIMED_TURNS) / BLOCKS) as u32))
}
