//! The manual's blocks of Rust, each of which stands here word for word, and is run.

use blit13::pc::sound::{Playback, Tone};
use blit13::prelude::*;
use blit13_harness::{Simulator, Sound};

const PAGES: &[&str] = &[
    include_str!("../../docs/art-files.md"),
    include_str!("../../docs/sound.md"),
    include_str!("../../docs/testing.md"),
];
/// The manual's files, and ours that stand in for them.
const FILES: &[(&str, &str)] = &[
    ("art/atlas.json", "tests/art/gems.json"),
    ("player-run", "gem"),
    ("sound/jump.wav", "tests/art/chirp.wav"),
    ("sound/theme.mod", "tests/art/lantern.mod"),
    ("sound/theme.vgz", "tests/art/steps.vgz"),
    ("\"tests/moved-left.png\"", "dot_at(140)"),
    ("\"tests/after-play.png\"", "dot_at(135)"),
    ("\"tests/play.txt\"", "printed_script()"),
];

#[test]
fn each_block_is_here() {
    let squeezed = |text: &str| String::from_iter(text.split_whitespace());
    let here = squeezed(include_str!("manual.rs"));
    for after in PAGES.iter().flat_map(|page| page.split("```rust").skip(1)) {
        let block = after.split("```").next().unwrap().to_owned();
        let block = FILES.iter().fold(block, |block, (name, ours)| block.replace(name, ours));
        assert!(here.contains(&squeezed(&block)), "{block}");
    }
}

#[test]
#[rustfmt::skip]
fn the_mixer_plays() {
    let run = Simulator::new().play(|pc| {
        blit13::include_art!(mod art {
            JUMP = "tests/art/chirp.wav",
            THEME = "tests/art/lantern.mod",
        });

        let mut mixer = pc.sound.blaster.open().unwrap_or_default();
        mixer.repeat_music(&art::THEME);
        mixer.play(&art::JUMP);

        let speed = Fixed::new(4);
        let siren = mixer.play_with(&art::JUMP, Playback { volume: 96, priority: 1, ..Playback::LOOP });
        mixer.set_pitch(siren, Fixed::ONE + speed / 8);
        while pc.timer.bios_ticks() < 18 {}
        assert!(mixer.is_playing(siren));
        Ok(())
    });
    assert!(run.recording.samples.iter().any(|&sample| sample > 150));
}

#[test]
#[rustfmt::skip]
fn the_adlib_and_the_speaker_play() {
    let run = Simulator::new().play(|pc| {
        let clock = pc.timer.start(140)?;
        blit13::include_art!(mod art { THEME = "tests/art/steps.vgz" });

        let mut adlib = pc.sound.adlib.open(&clock);
        if let Some(adlib) = &mut adlib {
            adlib.repeat(art::THEME);
        }

        static ZAP: [Tone; 2] = [Tone::new(880, 20), Tone::new(440, 40)];
        let mut speaker = pc.sound.speaker.open(&clock);
        speaker.play(&ZAP);
        while clock.ticks() < 70 {}
        Ok(())
    });
    assert!(run.sounds.iter().any(|(_, sound)| matches!(sound, Sound::Speaker(1..))));
    assert!(run.sounds.iter().any(|(_, sound)| matches!(sound, Sound::AdLib(0xB0..0xB9, 0x20..))));
}

#[test]
#[rustfmt::skip]
fn art_files_give_slices_stems_and_cycles() {
    blit13::include_art!(mod art {
        FALLS = "tests/art/cases/dpaint_pbm.lbm" { form: bitmap },
        HERO = "tests/art/walker.aseprite",
        RUN_LEFT = "tests/art/gems.json" { stem: "gem", flip: horizontal, duration: 80 },
    });
    assert_eq!(art::RUN_LEFT_ANIMATION.steps(), [(0, 80), (1, 80)]);
    let run = Simulator::new().play(|pc| {
        let (hero, at) = (blit13::art::Player::new(&art::HERO_ANIMATION), Point::new(50, 50));
        let mut screen = pc.video.mode13h(&art::PALETTE)?;
        let mut frame = screen.frame();
        let step = hero.frame();
        frame.draw(&art::HERO[step], at);
        let body = art::HERO_BODY[step].moved(at - art::HERO_BODY_PIVOT[step]);
        assert!(body.contains(at));
        frame.present();

        let mut palette = art::PALETTE.clone();
        for count in 0..10 {
            // In each frame, with `count` one higher than in the last:
            art::FALLS_CYCLES.iter().for_each(|cycle| cycle.tick(&mut palette, count));
            screen.set_palette(&palette);
        }
        assert!(palette != art::PALETTE);
        Ok(())
    });
    assert_eq!(run.exit_code, 0, "{}", run.output);
}

#[rustfmt::skip]
mod testing {
    use blit13::prelude::*;
    use blit13_harness::{Pictures, Simulator};

    #[test]
    fn the_ship_moves_left() {
        let run = Simulator::new().hold(5..25, Key::Left).picture(30).key(30, Key::Escape).play(game);
        assert_eq!(run.exit_code, 0, "{}", run.output);
        run.assert_frame(30, dot_at(140));
    }

    #[test]
    fn the_script_plays() {
        use blit13_harness::{Pictures, ProjectData, Simulator};

        let run = Simulator::new().project_data().script(printed_script()).picture(140).play(game);
        assert!(run.was_stopped, "{}", run.output);
        run.assert_frame(140, dot_at(135));
    }

    fn game(pc: &mut Pc) -> Result<(), Error> {
        let (mut screen, mut keys) = (pc.video.mode13h(&Palette::VGA)?, pc.keyboard.capture());
        let mut ship = Point::new(160, 100);
        while !keys.is_down(Key::Escape) {
            ship += keys.arrows();
            let mut frame = screen.frame();
            frame.clear(Index(0));
            frame.set_pixel(ship, Index(15));
            frame.present();
        }
        Ok(())
    }

    fn dot_at(x: u32) -> String {
        let mut picture = blit13_harness::RgbImage::new(320, 200);
        picture.get_pixel_mut(x, 100).0 = [255; 3];
        let path = format!("{}/dot-{x}.png", env!("CARGO_TARGET_TMPDIR"));
        picture.save(&path).unwrap();
        path
    }

    fn printed_script() -> String {
        let after = include_str!("../../docs/testing.md").split("```text").nth(1).unwrap();
        let path = format!("{}/printed-script.txt", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&path, after.split("```").next().unwrap()).unwrap();
        path
    }
}
