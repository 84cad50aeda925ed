//! A game for the browser's test. It beeps, and shows a count as a colour. Space adds one, and saves it.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::pc::sound::Tone;
use blit13::prelude::*;

blit13::entry!(counter);

const SAVE: &str = "SAVES\\COUNT.DAT";
static BEEP: [Tone; 1] = [Tone::new(440, 1000)];

fn counter(pc: &mut Pc) -> Result<(), Error> {
    let (mut count, mut step) = ([0], [0]);
    pc.files.open("DATA\\RULES\\STEP.TXT")?.read_exact(&mut step)?;
    pc.files.create_folder("SAVES")?;
    match pc.files.open(SAVE) {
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
                count[0] += step[0] - b'0';
                pc.files.save(SAVE, &count)?;
            }
            _ if !speaker.is_playing() => speaker.play(&BEEP),
            _ => {}
        }
        let mut frame = screen.frame();
        frame.clear(Index(16 + count[0]));
        frame.present();
    }
}
