//! Uses the mixer and the joystick, in the way that the argument names.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::pc::Joy;
use blit13::pc::sound::{Mixer, Playback, Sound};
use blit13::prelude::*;
use blit13::println;
use blit13_emulator_tests::Recorder;

blit13::entry!(sounds);

blit13::include_art!(mod art {
    CHIRP = "../art/chirp.wav",
    LANTERN = "../art/lantern.mod",
});

fn sounds(pc: &mut Pc) -> Result<(), Error> {
    match pc.args().line() {
        "mix" => mix(pc),
        "time" => time(pc),
        "frames" => frames(pc),
        "stick" => stick(pc),
        "perform" => perform(pc),
        _ => render(pc),
    }
}

/// Seeded voices at every length, pitch, level and place in the block, and then the module.
fn mix(pc: &mut Pc) -> Result<(), Error> {
    let mut out = Recorder::new(pc)?;
    let mut renderer = pc.sound.blaster.renderer(11_025)?;
    let long = Sound::from_fn(44_100, 70_000, |_| out.random.bits() as i8)?;
    for case in 0..300 {
        let short = Sound::from_fn(11_025, case % 150, |_| out.random.bits() as i8)?;
        for sound in [&short, &long].into_iter().take(1 + usize::from(case % 20 == 0)) {
            let bits = out.random.bits();
            let pitch = Fixed::from_bits((out.random.bits() >> (11 + bits % 7)) as i32);
            let (volume, repeats) = ((bits >> 8) as u8, bits & 0x3_0000 != 0);
            renderer.mixer.play_with(sound, Playback { volume, pitch, repeats, priority: 0 });
        }
        out.record_bytes(&renderer.next_block())?;
        out.record_bytes(&renderer.next_block())?;
    }
    drop(long);
    renderer.mixer.play_music(&art::LANTERN);
    renderer.mixer.music().fade_in(2000);
    (0..1400).try_for_each(|_| out.record_bytes(&renderer.next_block()))
}

/// Prints whether there is a card, the milliseconds that it took to know, and those that half a
/// second of sound took while the mouse was reset and a file was read.
fn time(pc: &mut Pc) -> Result<(), Error> {
    pc.files.create("DATA")?.write(&[7; 2000])?;
    let half_second = Sound::from_fn(8000, 4000, |at| at as i8)?;
    let ticks = pc.timer.bios_ticks();
    drop(pc.sound.blaster.open());
    let ticks = pc.timer.bios_ticks_since(ticks);

    let clock = pc.timer.start(140)?;
    let start = clock.now();
    let mut mixer = pc.sound.blaster.open().unwrap_or_default();
    let (opened, voice) = (clock.now(), mixer.play(&half_second));
    while mixer.is_playing(voice) {
        pc.mouse.open(Size::new(320, 200));
        pc.files.open("DATA")?.read_exact(&mut [0; 2000])?;
    }
    let [opening, playing] = [opened.micros_since(start), clock.now().micros_since(opened)];
    println!("{} {ticks} {} {}", u8::from(mixer.has_card()), opening / 1000, playing / 1000);
    Ok(())
}

/// Prints the microseconds of a frame in silence, and of 280 under the module and two sounds.
fn frames(pc: &mut Pc) -> Result<(), Error> {
    let (clock, mut screen) = (pc.timer.start(140)?, pc.video.mode13h_direct(&Palette::VGA)?);
    let mut micros_of = |frames: u32| {
        (0..4).for_each(|_| screen.wait_for_retrace());
        let start = clock.now();
        (0..frames).for_each(|_| screen.wait_for_retrace());
        clock.now().micros_since(start)
    };
    let frame = micros_of(20) / 20;
    let mut mixer = pc.sound.blaster.open().ok_or(Error::new("No card."))?;
    mixer.repeat_music(&art::LANTERN);
    (0..2).for_each(|_| _ = mixer.repeat(&art::CHIRP));
    println!("{frame} {}", micros_of(280));
    Ok(())
}

/// Prints the timer's counts for the middle of the first axis, and the frames in which the stick
/// seemed to move while the mixer interrupted it. With no stick it prints zeros.
fn stick(pc: &mut Pc) -> Result<(), Error> {
    let (clock, mut screen) = (pc.timer.start(1000)?, pc.video.mode13h_direct(&Palette::VGA)?);
    let mut mixer = pc.sound.blaster.open().unwrap_or_default();
    mixer.repeat_music(&art::LANTERN);
    let (mut middle, mut moves) = (0, 0);
    if let Some(mut stick) = pc.joystick.open(&clock) {
        let mut calibration = stick.calibration();
        calibration.dead_zone = 10;
        stick.set_calibration(calibration);
        middle = u16::from_le_bytes([calibration.to_bytes()[2], calibration.to_bytes()[3]]);
        for _ in 0..50 {
            moves += u32::from(stick.position() != Point::ZERO);
            screen.wait_for_retrace();
        }
    }
    println!("{middle} {moves}");
    Ok(())
}

fn start_piece(mixer: &mut Mixer) {
    mixer.play_music(&art::LANTERN);
    mixer.play_with(
        &art::CHIRP,
        Playback { volume: 150, pitch: Fixed::ratio(1, 3), ..Playback::LOOP },
    );
}

/// What [`perform`] should sound like.
fn render(pc: &mut Pc) -> Result<(), Error> {
    let (mut out, mut renderer) = (Recorder::new(pc)?, pc.sound.blaster.renderer(10_000)?);
    start_piece(&mut renderer.mixer);
    (0..40).try_for_each(|_| out.record_bytes(&renderer.next_block()))
}

/// Waits for the stick to be pushed left and down with its second button held, and then plays.
fn perform(pc: &mut Pc) -> Result<(), Error> {
    // What is allocated next starts just under a line of 64 KiB, which DMA cannot cross.
    let _filler = FarArray::<u8>::new((pc.free_memory() - 0x3_00C0) as usize)?;
    let clock = pc.timer.start(100)?;
    let mut stick = pc.joystick.open(&clock).ok_or(Error::new("No stick."))?;
    pc.files.create("READY")?;
    while stick.position() != Point::new(-100, 100) || !stick.is_down(Joy::Button2) {}
    let mut mixer = pc.sound.blaster.open_at(10_000).ok_or(Error::new("No card."))?;
    start_piece(&mut mixer);
    let start = clock.ticks();
    while clock.ticks() - start < 65 {}
    Ok(())
}
