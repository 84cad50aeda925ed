//! A game for the browser's test. It beeps, and shows a count as a colour. Space adds one, and saves it.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::pc::sound::Tone;
use blit13::prelude::*;

blit13::entry!(counter);

static BEEP: [Tone; 1] = [Tone::new(440, 1000)];

fn counter(pc: &mut Pc) -> Result<(), Error> {
    let mut count = [0];
    match pc.files.open("COUNT.DAT") {
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        file => file?.read_exact(&mut count)?,
    }
    let mut palette = Palette::VGA;
    (0..8).for_each(|count| palette[Index(16 + count)] = Rgb(255, count * 32, 0));
    let clock = pc.timer.start(70)?;
    let mut speaker = pc.sound.speaker.open(&clock);
    let mut screen = pc.video.mode13h(&palette)?;
    loop {
        match pc.keyboard.poll().and_then(|press| press.key()) {
            Some(Key::Escape) => return Ok(()),
            Some(Key::Space) => {
                count[0] += 1;
                pc.files.save("COUNT.DAT", &count)?;
            }
            _ if !speaker.is_playing() => speaker.play(&BEEP),
            _ => {}
        }
        let mut frame = screen.frame();
        frame.clear(Index(16 + count[0]));
        frame.present();
    }
}
