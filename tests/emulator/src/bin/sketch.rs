//! Draws and prints all that it learns from the keys, the mouse, the joystick and the clocks.

#![cfg_attr(target_os = "none", no_std, no_main)]

use core::fmt::Arguments;

use blit13::pc::{Button, DirectScreen, Joy};
use blit13::prelude::*;
use blit13::{print, println};

blit13::entry!(sketch);

fn sketch(pc: &mut Pc) -> Result<(), Error> {
    let args = pc.args();
    if args.line() == "ask" {
        // No screen is open, and the BIOS has the keyboard.
        while let Some(letter @ ' '..) = pc.keyboard.wait().character() {
            print!("{letter}");
        }
        println!(" {} {}", pc.timer.bios_ticks(), pc.timer.time_of_day().hundredths);
    }
    let clock = pc.timer.start(140)?;
    let start = clock.now();
    while clock.ticks() < 5 {}
    let mut screen = pc.video.mode13h(&Palette::VGA)?;
    let (mut keys, mut stick) = (pc.keyboard.capture(), pc.joystick.open(&clock));
    let mut mouse = pc.mouse.open(DirectScreen::SIZE).ok_or(Error::new("No mouse."))?;
    let (mut pen, mut pace, mut frames) = (Point::new(160, 100), clock.pace(35), 0);
    // In a window, what is printed lands on the screen.
    let say = |text: Arguments| (args.line() != "quiet").then(|| print!("{text}"));
    while !keys.was_pressed(Key::Escape) {
        let mut frame = screen.frame();
        for _ in pace.steps() {
            pen += keys.arrows();
        }
        frame.set_pixel(pen, Index(frames as u8 | 1));
        frame.set_pixel(mouse.position(), Index(9 + u8::from(mouse.is_down(Button::Left))));
        if let Some(Point { x, y }) = mouse.take_click(Button::Right) {
            say(format_args!("<{x},{y}>"));
        }
        if let Some(stick) = &mut stick {
            frame.set_pixel(Point::new(160, 100) + stick.position(), Index(frames as u8 | 1));
            if stick.was_pressed(Joy::Button2) {
                say(format_args!("<fire {}>", stick.arrows().x));
                pc.files.create("FIRED")?;
            }
        }
        if let Some(letter @ ' '..) = keys.typed() {
            say(format_args!("{letter}"));
        }
        frame.present();
        frames += 1;
        if frames == 20 {
            pc.files.create("RUNNING")?;
        }
        if keys.was_pressed(Key::F1) {
            pc.files.create("SEEN")?;
        }
    }
    screen.save_screenshot("LAST.BMP")?;
    drop(screen);
    println!(" {frames} {}", clock.now().micros_since(start));
    pc.files.save("FRAMES", &u32::to_le_bytes(frames))
}
