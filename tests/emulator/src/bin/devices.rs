//! Reports what the device that the argument names does.

#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate alloc;

use alloc::vec::Vec;
use core::hint::black_box;

use blit13::pc::Button;
use blit13::pc::sound::Music;
use blit13::prelude::*;
use blit13::println;
use blit13_emulator_tests::sys::{hooks, machine};

blit13::entry!(devices);

fn devices(pc: &mut Pc) -> Result<(), Error> {
    match pc.args().line() {
        "timer" => timer(pc),
        "pace" => pace(pc),
        "drift" => drift(pc),
        "forget" => forget(pc),
        "panic" | "panic-vesa" => panic_after_20_frames(pc),
        "no-ports" => without_vga_ports(pc),
        "music" => music(pc),
        "input" => input(pc),
        "copies" => copies(pc),
        _ => portable(pc),
    }
}

/// Three seconds by the screen, with a fast timer and a hook on it.
#[inline(never)]
fn timer(pc: &mut Pc) -> Result<(), Error> {
    let mut screen = pc.video.mode13h_direct(&Palette::VGA)?;
    screen.wait_for_retrace();
    let before = pc.timer.bios_ticks();
    let clock = pc.timer.start(1000)?;
    let _hook = hooks::count_ticks();
    let (start, mut longest_step) = (clock.now(), 0);
    for _ in 0..210 {
        let mut last = clock.now();
        for _ in 0..100 {
            let now = clock.now();
            (longest_step, last) = (now.micros_since(last).max(longest_step), now);
        }
        screen.wait_for_retrace();
    }
    let (ticks, milliseconds) = (clock.ticks(), clock.now().micros_since(start) / 1000);
    drop((clock, screen));
    let bios_ticks = pc.timer.bios_ticks_since(before);
    println!("{ticks} {} {milliseconds} {longest_step} {bios_ticks}", hooks::ticks_counted());
    Ok(())
}

/// The frames and the milliseconds that 140 steps take, with a heavy frame.
#[inline(never)]
fn pace(pc: &mut Pc) -> Result<(), Error> {
    let (clock, mut screen) = (pc.timer.start(70)?, pc.video.mode13h(&Palette::VGA)?);
    let (mut pace, start, mut steps, mut frames) = (clock.pace(70), clock.now(), 0, 0);
    while steps < 140 {
        steps += pace.steps().count();
        let mut frame = screen.frame();
        (0..12).for_each(|colour| frame.clear(Index(colour)));
        frame.present();
        frames += 1;
    }
    println!("{frames} {}", clock.now().micros_since(start) / 1000);
    Ok(())
}

/// How many frames of a game that keeps up had no step, or more than one.
#[inline(never)]
fn drift(pc: &mut Pc) -> Result<(), Error> {
    let (clock, mut screen) = (pc.timer.start(140)?, pc.video.mode13h_direct(&Palette::VGA)?);
    let mut pace = clock.pace(70);
    let steps = (0..2000).map(|_| (pace.steps().count(), screen.wait_for_retrace()).0);
    println!("{}", steps.filter(|&steps| steps != 1).count());
    Ok(())
}

/// The BIOS ticks and the clock's in a second, after every device has been forgotten many times.
#[inline(never)]
fn forget(pc: &mut Pc) -> Result<(), Error> {
    for _ in 0..34 {
        let clock = pc.timer.start(500)?;
        core::mem::forget((pc.sound.speaker.open(&clock), pc.sound.adlib.open(&clock)));
        core::mem::forget((clock, pc.keyboard.capture(), pc.mouse.open(Size::new(320, 200))));
        core::mem::forget(pc.video.mode13h_direct(&Palette::VGA)?);
    }
    let mut screen = pc.video.mode13h_direct(&Palette::VGA)?;
    screen.wait_for_retrace();
    let before = pc.timer.bios_ticks();
    let clock = pc.timer.start(1000)?;
    (0..70).for_each(|_| screen.wait_for_retrace());
    let ticks = clock.ticks();
    drop((clock, screen));
    println!("{} {ticks}", pc.timer.bios_ticks_since(before));
    Ok(())
}

/// How many of three waits went to the BIOS.
#[inline(never)]
fn without_vga_ports(pc: &mut Pc) -> Result<(), Error> {
    let mut screen = pc.video.hi_colour(blit13::pc::vesa::Resolution::High)?;
    let _hook = hooks::hide_vga_status();
    (0..3).for_each(|_| screen.wait_for_retrace());
    println!("{}", hooks::ticks_counted());
    Ok(())
}

/// Each frame makes a white bar a pixel longer.
#[inline(never)]
fn panic_after_20_frames(pc: &mut Pc) -> Result<(), Error> {
    let bar = |frame: i16| Rect::new(0, 190, frame + 1, 191);
    if pc.args().line() == "panic" {
        let mut screen = pc.video.mode13h_direct(&Palette::VGA)?;
        for frame in 0..20 {
            screen.surface().fill(bar(frame), Index(15));
            screen.wait_for_retrace();
        }
        panic!("out of luck");
    }
    let mut screen = pc.video.hi_colour(blit13::pc::vesa::Resolution::High)?;
    for frame in 0..20 {
        screen.surface().fill(bar(frame), Rgb565(0xFFFF));
        screen.wait_for_retrace();
    }
    panic!("out of luck");
}

/// Starts the chip's own timer from a piece of music, and reports when the chip saw that.
#[inline(never)]
fn music(pc: &mut Pc) -> Result<(), Error> {
    let clock = pc.timer.start(560)?;
    let Some(mut adlib) = pc.sound.adlib.open(&clock) else { return Err(Error::new("No AdLib.")) };
    adlib.play(Music::load(&mut pc.files.open("TIMER.IMF")?)?);
    let start = clock.now();
    while !machine::has_adlib_timed_out() {}
    println!("{} {}", clock.now().micros_since(start) / 1000, u8::from(adlib.is_playing()));
    Ok(())
}

/// Logs keys and clicks until Escape.
#[inline(never)]
fn input(pc: &mut Pc) -> Result<(), Error> {
    let mut screen = pc.video.mode13h_direct(&Palette::VGA)?;
    let (mut keys, mut log) = (pc.keyboard.capture(), Vec::new());
    let mut mouse = pc.mouse.open(Size::new(320, 200)).ok_or(Error::new("No mouse."))?;
    pc.files.save("READY", b"1")?;
    while !keys.was_released(Key::Escape) {
        for (key, name) in
            [(Key::Left, "<left>"), (Key::Pad4, "<pad4>"), (Key::RightCtrl, "<ctrl>")]
        {
            if keys.was_pressed(key) {
                log.extend(name.bytes());
            }
        }
        log.extend(keys.typed().filter(char::is_ascii_graphic).map(|character| character as u8));
        if let Some(at) = mouse.take_click(Button::Left) {
            log.extend(alloc::format!("<{},{}>", at.x, at.y).bytes());
        }
        screen.wait_for_retrace();
    }
    pc.files.save("INPUT.LOG", &log)
}

/// What must come out the same on the host: numbers, the heap and files.
#[inline(never)]
fn portable(pc: &mut Pc) -> Result<(), Error> {
    let mut random = Random::new(13);
    let mut numbers = Vec::new();
    for _ in 0..500 {
        let (a, b) = (Fixed::from_bits(random.bits() as i32), Angle(random.below(u16::MAX)).sin());
        numbers.extend((a * b + a / (b + Fixed::new(2))).to_bits().swap_bytes().to_le_bytes());
    }
    assert!(Vec::<u8>::new().try_reserve(isize::MAX as usize).is_err());
    pc.files.save("PIXELS.BIN", b"replaced")?;
    pc.files.save("PIXELS.BIN", &numbers)?;
    let mut file = pc.files.open("pixels.bin")?;
    file.read_exact(&mut [0; 7])?;
    assert!(file.bytes_left()? == 1993);
    Ok(())
}

/// Fills and copies of each short length at each alignment, with the bytes around them.
#[inline(never)]
fn copies(pc: &mut Pc) -> Result<(), Error> {
    let mut file = pc.files.create("PIXELS.BIN")?;
    let source: [u8; 24] = core::array::from_fn(|at| at as u8 + 0x7A);
    for (start, length) in (0..4).flat_map(|start| (0..20).map(move |length| (start, length))) {
        let mut rows = [[0xEE; 24]; 2];
        rows[0][start..][..black_box(length)].fill(source[length]);
        rows[1][start..][..black_box(length)].copy_from_slice(&source[3 - start..][..length]);
        file.write(rows.as_flattened())?;
    }
    Ok(())
}
