//! The loop that the examples of effects share.

use blit13::prelude::*;

/// Frames in the script that `-B` times.
const SCRIPT: u16 = 256;

/// Shows an effect until a key is pressed. `draw` gets the screen and the frame's number.
///
/// With `-B` it plays a fixed script instead, and prints the most time that a frame and its copy to
/// the screen took.
pub fn show(
    pc: &mut Pc,
    palette: &Palette,
    draw: &mut dyn FnMut(&mut Surface, u16),
) -> Result<(), Error> {
    let is_timed = pc.args().line().eq_ignore_ascii_case("-B");
    let mut screen = pc.video.mode13h(palette)?;
    if is_timed {
        let (clock, mut slowest) = (pc.timer.start(70)?, 0);
        for number in 0..SCRIPT {
            let (start, mut frame) = (clock.now(), screen.frame());
            draw(&mut frame, number * 4);
            frame.present_now();
            slowest = clock.now().micros_since(start).max(slowest);
        }
        drop(screen);
        blit13::println!("The slowest frame took {slowest} microseconds.");
        return Ok(());
    }
    let mut number = 0;
    while pc.keyboard.poll().is_none() {
        let mut frame = screen.frame();
        draw(&mut frame, number);
        frame.present();
        number = number.wrapping_add(1);
    }
    Ok(())
}
