//! Waits for some retraces under interrupts, and prints how many frames it lost.
//!
//! The arguments are the screen (`13h` or `vesa`), the ticks a second (0 for the BIOS's own, with no
//! clock), and the microseconds that each tick takes.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::pc::vesa::Resolution;
use blit13::prelude::*;
use blit13_emulator_tests::sys::hooks;

blit13::entry!(retraces);

const FRAMES: u32 = 420;

fn retraces(pc: &mut Pc) -> Result<(), Error> {
    let args = pc.args();
    let mut words = args.iter();
    let is_vesa = words.next() == Some("vesa");
    let [rate, micros] = [(); 2].map(|()| words.next().and_then(|it| it.parse().ok()).unwrap_or(0));
    if is_vesa {
        let mut screen = pc.video.hi_colour(Resolution::High)?;
        measure(&mut pc.timer, &mut || screen.wait_for_retrace(), rate, micros)
    } else {
        let mut screen = pc.video.mode13h_direct(&Palette::VGA)?;
        measure(&mut pc.timer, &mut || screen.wait_for_retrace(), rate, micros)
    }
}

fn measure(
    timer: &mut blit13::pc::Timer,
    wait: &mut dyn FnMut(),
    rate: u32,
    micros: u32,
) -> Result<(), Error> {
    const SAMPLE: u32 = 2000;
    let (spins, period) = {
        let clock = timer.start(19)?;
        let start = clock.now();
        hooks::spin(SAMPLE);
        let spins = micros * SAMPLE / clock.now().micros_since(start).max(1);
        (0..4).for_each(|_| wait());
        let start = clock.now();
        (0..16).for_each(|_| wait());
        (spins, clock.now().micros_since(start) / 16)
    };
    let elapsed = if rate == 0 {
        let _hook = hooks::dawdle_on_bios_tick(spins);
        let start = timer.bios_ticks();
        (0..FRAMES).for_each(|_| wait());
        timer.bios_ticks_since(start) * 54_925
    } else {
        let clock = timer.start(rate as u16)?;
        (0..3).for_each(|_| wait());
        let (start, _hook) = (clock.now(), hooks::dawdle_on_tick(spins));
        (0..FRAMES).for_each(|_| wait());
        clock.now().micros_since(start)
    };
    blit13::println!("{}", ((elapsed + period / 2) / period) as i32 - FRAMES as i32);
    Ok(())
}
