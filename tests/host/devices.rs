//! The keyboard, mouse, timer, palette and sound, on the simulator.

use blit13::pc::sound::{Instrument, Music, Tone};
use blit13::pc::{Button, Keys};
use blit13::prelude::*;
use blit13::simulator::{Simulator, Sound};

/// What `look` sees in each of some frames, with the keyboard captured.
fn watch<T>(simulator: Simulator, frames: u32, mut look: impl FnMut(&mut Keys) -> T) -> Vec<T> {
    let mut seen = Vec::new();
    simulator.play(|pc| {
        let (mut screen, mut keys) = (pc.video.mode13h(&Palette::VGA)?, pc.keyboard.capture());
        for _ in 0..frames {
            seen.push(look(&mut keys));
            screen.frame().present();
        }
        Ok(())
    });
    seen
}

/// D for down, P for pressed and R for released.
fn marks(keys: &mut Keys, key: Key) -> String {
    let states =
        [(keys.is_down(key), 'D'), (keys.was_pressed(key), 'P'), (keys.was_released(key), 'R')];
    states.iter().filter(|(is_so, _)| *is_so).map(|(_, mark)| mark).collect()
}

#[test]
fn a_held_key_is_pressed_once_whatever_the_keyboard_repeats() {
    let simulator = Simulator::new().hold(1..4, Key::Space).scan_codes(2, [0x39, 0x39]);
    assert_eq!(watch(simulator, 6, |keys| marks(keys, Key::Space)), ["", "DP", "D", "D", "R", ""]);
}

#[test]
fn a_tap_waits_until_the_program_asks() {
    let mut frame = 0;
    let seen = watch(Simulator::new().key(1, Key::A), 6, |keys| {
        frame += 1;
        if frame < 4 { "-".into() } else { marks(keys, Key::A) }
    });
    assert_eq!(seen, ["-", "-", "-", "DPR", "", ""]);
}

#[test]
fn a_loop_with_no_frames_still_sees_keys() {
    let run = Simulator::new().key(3, Key::A).key(20, Key::B).play(|pc| {
        let mut keys = pc.keyboard.capture();
        while !keys.is_down(Key::A) {}
        while !keys.was_pressed(Key::B) {}
        Ok(())
    });
    assert!((20..24).contains(&run.frames), "{}", run.frames);
}

#[test]
fn each_part_of_a_loop_gets_its_own_taps_once() {
    for (rate, frames_a_draw) in [(70, 1), (35, 1), (10, 1), (70, 3), (140, 1), (50, 2)] {
        let keys = [Key::A, Key::B, Key::C];
        let script = (0..30)
            .fold(Simulator::new(), |script, tap| script.key(1 + tap * 5, keys[tap as usize % 3]));
        let mut counts = [0; 3];
        script.play(|pc| {
            let (clock, mut keys) = (pc.timer.start(140)?, pc.keyboard.capture());
            let (mut pace, mut screen) = (clock.pace(rate), pc.video.mode13h(&Palette::VGA)?);
            for _ in 0..180 / frames_a_draw {
                counts[0] += u32::from(keys.was_pressed(Key::A));
                pace.steps().for_each(|()| counts[1] += u32::from(keys.was_pressed(Key::B)));
                counts[2] += u32::from(keys.was_pressed(Key::C));
                (0..frames_a_draw).for_each(|_| screen.wait_for_retrace());
            }
            Ok(())
        });
        assert_eq!(counts, [10; 3], "{rate} steps a second, {frames_a_draw} frames a draw");
    }
}

#[test]
fn a_tap_that_nothing_asks_about_is_soon_forgotten() {
    let mut frame = 0;
    let seen = watch(Simulator::new().key(1, Key::A), 6, |keys| {
        frame += 1;
        keys.was_pressed(if frame < 5 { Key::B } else { Key::A })
    });
    assert_eq!(seen, [false; 6]);
}

#[test]
fn a_game_goes_on_after_a_pause_that_wraps_the_clock() {
    const PAUSE: u32 = 35 * 60 * 70;
    let run = Simulator::new().frame_budget(PAUSE + 99).key(PAUSE, Key::A).play(|pc| {
        let clock = pc.timer.start(19)?;
        let mut pace = clock.pace(70);
        pc.keyboard.wait();
        Ok(pace.steps().count() as u8)
    });
    assert_eq!(run.exit_code, 7);
}

#[test]
fn one_press_serves_one_screen_once_the_keys_are_cleared() {
    // Enter is held, and repeats, until frame 9. It is pressed again at 12.
    let script = Simulator::new().hold(2..9, Key::Enter).scan_codes(6, [0x1C]).key(12, Key::Enter);
    let mut is_in_menu = true;
    let seen = watch(script, 14, |keys| {
        if is_in_menu && keys.was_pressed(Key::Enter) {
            is_in_menu = false;
            keys.clear();
        }
        marks(keys, Key::Enter) + &String::from_iter(keys.typed())
    });
    assert_eq!(seen.concat(), "DPR\r");
    assert_eq!(seen[12], "DPR\r");
}

#[test]
fn clearing_forgets_typed_keys_and_clicks() {
    let script = Simulator::new().text(1, "ab").click(1, Button::Left).click(2, Button::Left);
    let run = script.text(4, "c").play(|pc| {
        let mut screen = pc.video.mode13h_direct(&Palette::VGA)?;
        let mut mouse = pc.mouse.open(Size::new(320, 200)).unwrap();
        (0..3).for_each(|_| screen.wait_for_retrace());
        assert!(mouse.take_click(Button::Left).is_some());
        mouse.clear();
        pc.keyboard.clear();
        assert_eq!(mouse.take_click(Button::Left), None);
        assert_eq!(pc.keyboard.wait().character(), Some('c'));
        Ok(())
    });
    assert_eq!(run.exit_code, 0);
}

#[test]
fn text_that_nothing_asks_for_goes_stale() {
    for asks_about_keys in [false, true] {
        let mut frame = 0;
        let script = Simulator::new().text(5, "wasd").text(95, "Ann");
        let typed = watch(script, 110, |keys| {
            frame += 1;
            _ = asks_about_keys && keys.is_down(Key::Space);
            if frame > 100 { keys.typed() } else { None }
        });
        assert_eq!(String::from_iter(typed.into_iter().flatten()), "Ann");
    }
}

#[test]
fn a_slow_reader_gets_all_the_text() {
    let mut frame = 0;
    let typed = watch(Simulator::new().text(1, "Sixteen letters."), 340, |keys| {
        frame += 1;
        if frame % 20 == 0 { keys.typed() } else { None }
    });
    assert_eq!(String::from_iter(typed.into_iter().flatten()), "Sixteen letters.");
}

#[test]
fn frames_that_wait_for_no_retrace_forget_a_tap_too() {
    let run = Simulator::new().key(0, Key::A).play(|pc| {
        let (mut screen, mut keys) = (pc.video.mode13h(&Palette::VGA)?, pc.keyboard.capture());
        for _ in 0..4 {
            keys.is_down(Key::B);
            screen.frame().present_now();
        }
        Ok(u8::from(keys.was_pressed(Key::A)))
    });
    assert_eq!(run.exit_code, 0);
}

#[test]
fn a_restarted_pace_does_not_catch_up_on_a_pause() {
    let run = Simulator::new().play(|pc| {
        let (clock, mut screen) = (pc.timer.start(140)?, pc.video.mode13h_direct(&Palette::VGA)?);
        let mut pace = clock.pace(70);
        screen.fade_to(&Palette::BLACK, 30);
        pace.restart();
        let steps = [(); 3].map(|()| (pace.steps().count(), screen.wait_for_retrace()).0);
        assert_eq!(steps, [0, 1, 1]);
        Ok(())
    });
    assert_eq!(run.exit_code, 0);
}

#[test]
fn a_two_button_mouse_has_no_middle_click() {
    let run = Simulator::new().two_button_mouse().click(0, Button::Right).play(|pc| {
        let mut mouse = pc.mouse.open(Size::new(640, 480)).unwrap();
        assert_eq!(mouse.take_click(Button::Middle), None);
        assert_eq!(mouse.take_click(Button::Right), Some(Point::new(320, 240)));
        Ok(())
    });
    assert_eq!(run.exit_code, 0);
}

#[test]
fn a_speaker_that_was_forgotten_does_not_hurry_the_next() {
    static SECOND: [Tone; 1] = [Tone::new(440, 1000)];
    let run = Simulator::new().play(|pc| {
        let clock = pc.timer.start(1000)?;
        (0..9).for_each(|_| std::mem::forget(pc.sound.speaker.open(&clock)));
        let mut speaker = pc.sound.speaker.open(&clock);
        speaker.play(&SECOND);
        while speaker.is_playing() {}
        Ok(())
    });
    assert_eq!(run.frames, 70);
}

#[test]
fn extended_keys_fake_shifts_and_pause_are_told_apart() {
    use Key::{Left, LeftCtrl, LeftShift, NumLock, Pad4, Pause, RightCtrl};
    let simulator = Simulator::new()
        .scan_codes(1, [0xE0, 0x2A, 0xE0, 0x4B])
        .scan_codes(2, [0xE0, 0xCB, 0xE0, 0xAA, 0x2A, 0xE0, 0xAA, 0xE0, 0x1D])
        .scan_codes(3, [0xE1, 0x1D, 0x45, 0xE1, 0x9D, 0xC5, 0x4B]);
    let down = watch(simulator, 5, |keys| {
        let all = [Left, Pad4, LeftShift, LeftCtrl, RightCtrl, NumLock, Pause];
        all.into_iter().filter(|&key| keys.is_down(key)).collect::<Vec<_>>()
    });
    let held = vec![Pad4, LeftShift, RightCtrl];
    assert_eq!(
        down[1..],
        [vec![Left], vec![LeftShift, RightCtrl], [&held[..], &[Pause]].concat(), held]
    );
}

#[test]
fn opposite_arrows_cancel() {
    let simulator =
        Simulator::new().hold(1..3, Key::Left).hold(2..4, Key::Pad6).hold(1..2, Key::Down);
    let ways = watch(simulator, 4, |keys| keys.arrows());
    assert_eq!(ways[1..], [Point::new(-1, 1), Point::ZERO, Point::new(1, 0)]);
}

#[test]
fn typed_text_follows_shift_and_caps_lock() {
    let simulator = Simulator::new()
        .text(1, "Hi, 5%\n")
        .key(8, Key::CapsLock)
        .text(9, "aB1")
        .key(12, Key::Pad7);
    let typed: String = watch(simulator, 13, |keys| keys.typed()).into_iter().flatten().collect();
    assert_eq!(typed, "Hi, 5%\rAb17");
}

#[test]
fn ctrl_c_and_ctrl_break_end_the_program() {
    let through_bios = Simulator::new().hold(1..3, Key::LeftCtrl).key(2, Key::C).play(|pc| {
        pc.keyboard.wait();
        Ok(())
    });
    assert_eq!(
        (through_bios.exit_code, through_bios.output.as_str()),
        (130, "Stopped by Ctrl-C or Ctrl-Break.\n")
    );
    let captured = Simulator::new().scan_codes(2, [0xE0, 0x46, 0xE0, 0xC6]);
    assert_eq!(watch(captured, 9, |keys| keys.arrows()).len(), 2);
}

#[test]
fn the_mouse_is_in_pixels_and_loses_no_click() {
    let script =
        Simulator::new().mouse_to(1, 100, 50).click(1, Button::Left).click(1, Button::Left);
    let run = script.mouse_to(2, 900, -4).hold_button(2..9, Button::Right).play(|pc| {
        let mut screen = pc.video.mode13h(&Palette::VGA)?;
        let mut mouse = pc.mouse.open(Size::new(320, 200)).unwrap();
        assert_eq!(mouse.position(), Point::new(160, 100));
        (0..3).for_each(|_| screen.wait_for_retrace());
        assert_eq!(mouse.position(), Point::new(319, 0));
        assert!(mouse.is_down(Button::Right) && !mouse.is_down(Button::Left));
        let clicks = [(); 3].map(|()| mouse.take_click(Button::Left));
        assert_eq!(clicks, [Some(Point::new(100, 50)), Some(Point::new(100, 50)), None]);
        Ok(())
    });
    assert_eq!(run.exit_code, 0);
    let missing = Simulator::new()
        .without_mouse()
        .play(|pc| Ok(u8::from(pc.mouse.open(Size::new(9, 9)).is_none())));
    assert_eq!(missing.exit_code, 1);
}

#[test]
fn the_clock_ticks_at_its_rate() {
    let run = Simulator::new().play(|pc| {
        assert!(pc.timer.start(18).unwrap_err().to_string().contains("from 19 to 10000"));
        let (clock, mut screen) = (pc.timer.start(1000)?, pc.video.mode13h_direct(&Palette::VGA)?);
        let start = clock.now();
        (0..70).for_each(|_| screen.wait_for_retrace());
        assert_eq!(clock.ticks(), 998);
        assert!((998_700..998_900).contains(&clock.now().micros_since(start)));
        Ok(())
    });
    assert_eq!(run.exit_code, 0);
}

#[test]
fn a_rate_is_counted_in_bios_ticks() {
    let run = Simulator::new().play(|pc| {
        let mut screen = pc.video.mode13h_direct(&Palette::VGA)?;
        let start = pc.timer.bios_ticks();
        assert_eq!(pc.timer.rate_since(start, 1), None);
        while pc.timer.bios_ticks_since(start) < 91 {
            screen.wait_for_retrace();
        }
        for count in [0, 4, 350, 1_000_003, u32::MAX] {
            assert_eq!(pc.timer.rate_since(start, count), Some(count / 5));
        }
        Ok(())
    });
    assert_eq!(run.exit_code, 0);
}

#[test]
fn a_game_runs_at_one_speed_however_slowly_it_draws() {
    for (rate, frames_a_draw) in [(70, 1), (70, 3), (35, 1), (35, 4), (50, 2), (140, 1)] {
        let (mut steps, mut presses) = (0, 0);
        Simulator::new().key(20, Key::Space).play(|pc| {
            let (clock, mut keys) = (pc.timer.start(100)?, pc.keyboard.capture());
            let (mut pace, mut screen) =
                (clock.pace(rate), pc.video.mode13h_direct(&Palette::VGA)?);
            for _ in 0..=840 / frames_a_draw {
                for () in pace.steps() {
                    steps += 1;
                    presses += u32::from(keys.was_pressed(Key::Space));
                }
                (0..frames_a_draw).for_each(|_| screen.wait_for_retrace());
            }
            Ok(())
        });
        assert!((rate * 12..=rate * 12 + 2).contains(&steps), "{steps} at {rate}");
        assert_eq!(presses, 1);
    }
}

#[test]
fn fades_take_their_frames_and_end_exactly() {
    let run = Simulator::new().picture(2).play(|pc| {
        let mut screen = pc.video.mode13h(&Palette::BLACK)?;
        screen.fade_to(&Palette::VGA, 4);
        assert!((0..=255).all(|index| screen.colour(Index(index)) == Palette::VGA[Index(index)]));
        screen.frame().present_with_colours(Index(1), &[Rgb(255, 0, 0)]);
        assert_eq!(screen.colour(Index(1)), Rgb(255, 0, 0));
        Ok(())
    });
    assert_eq!((run.frames, &run.pictures[&2][54 + 15 * 4..][..3]), (5, &[125; 3][..]));
}

#[test]
fn colours_cycle_either_way_within_their_range() {
    let cycled = |steps| {
        let mut palette = Palette(std::array::from_fn(|index| Rgb(index as u8, 0, 0)));
        palette.cycle(Index(1)..=Index(4), steps);
        palette.0[..6].iter().map(|colour| colour.0).collect::<Vec<_>>()
    };
    assert_eq!([cycled(1), cycled(-5)], [[0, 4, 1, 2, 3, 5], [0, 2, 3, 4, 1, 5]]);
}

/// Waits some frames with the clock at 560 Hz, after `start` has set something playing.
macro_rules! listen {
    ($simulator:expr, $frames:expr, |$pc:ident, $clock:ident| $start:block) => {
        $simulator.play(|$pc| {
            let ($clock, mut screen) =
                ($pc.timer.start(560)?, $pc.video.mode13h_direct(&Palette::VGA)?);
            let _device = $start;
            (0..$frames).for_each(|_| screen.wait_for_retrace());
            Ok(())
        })
    };
}

#[test]
fn tones_follow_each_other_and_stop() {
    static TUNE: [Tone; 3] = [Tone::new(440, 100), Tone::new(0, 50), Tone::new(880, 100)];
    let run = listen!(Simulator::new(), 21, |pc, clock| {
        let mut speaker = pc.sound.speaker.open(&clock);
        speaker.play(&TUNE);
        assert!(speaker.is_playing());
        speaker
    });
    let heard = [(0, 440), (100, 0), (150, 880), (250, 0), (299, 0)];
    assert_eq!(run.sounds, heard.map(|(time, hertz)| (time, Sound::Speaker(hertz))));
}

#[test]
fn a_note_sets_the_chip_s_registers() {
    let run = listen!(Simulator::new(), 0, |pc, clock| {
        let mut adlib = pc.sound.adlib.open(&clock).unwrap();
        adlib.set_instrument(4, &Instrument { connection: 6, ..Instrument::default() });
        adlib.note_on(4, 69);
        adlib.note_on(9, 69);
        adlib
    });
    let sounds: Vec<_> = run.sounds.iter().map(|&(_, sound)| sound).collect();
    assert_eq!([sounds[0], sounds[5]], [Sound::AdLib(0x29, 0), Sound::AdLib(0x2C, 0)]);
    let note = [(0xC4, 6), (0xB4, 0), (0xA4, 0x44), (0xB4, 0x32)]
        .map(|(at, value)| Sound::AdLib(at, value));
    assert_eq!(sounds[10..], [&note[..], &[Sound::AdLibReset]].concat());
    let missing = listen!(Simulator::new().without_adlib(), 0, |pc, clock| {
        assert!(pc.sound.adlib.open(&clock).is_none());
    });
    assert_eq!(missing.sounds, []);
}

#[test]
fn music_of_both_kinds_keeps_time_and_repeats() {
    let commands = [0, 0, 0, 0, 0xA1, 7, 56, 0, 0xA2, 8, 28, 0];
    for file in [commands.to_vec(), [&[12, 0], &commands[..], b"title"].concat()] {
        let run = listen!(Simulator::new().file("A.IMF", file), 14, |pc, clock| {
            let mut adlib = pc.sound.adlib.open(&clock).unwrap();
            adlib.repeat(Music::load(&mut pc.files.open("A.IMF")?)?);
            adlib
        });
        let notes =
            run.sounds.iter().filter(|(_, sound)| matches!(sound, Sound::AdLib(0xA1 | 0xA2, _)));
        assert_eq!(notes.map(|&(time, _)| time).collect::<Vec<_>>(), [1, 100, 150]);
    }
}

#[test]
fn a_loop_that_waits_for_a_sound_to_end_lets_it() {
    static SECOND: [Tone; 1] = [Tone::new(440, 1000)];
    // At this rate, the wait before the last command is half a second.
    let commands = [0, 0, 50, 0, 0xA1, 7, 0, 0];
    let run = Simulator::new().file("A.IMF", commands).play(|pc| {
        let clock = pc.timer.start(1000)?;
        let mut speaker = pc.sound.speaker.open(&clock);
        speaker.play(&SECOND);
        assert!((0..1_000_000).any(|_| !speaker.is_playing()));
        let mut adlib = pc.sound.adlib.open(&clock).unwrap();
        adlib.play(Music::load(&mut pc.files.open("A.IMF")?)?.at_rate(100));
        assert!((0..1_000_000).any(|_| !adlib.is_playing()));
        Ok(())
    });
    assert_eq!((run.exit_code, run.frames), (0, 105));
}

#[test]
fn a_damaged_music_file_is_named() {
    for file in [&[][..], &[0, 0, 1], &[40, 0, 0x21, 1, 0, 0]] {
        let run = Simulator::new()
            .file("A.IMF", file)
            .play(|pc| Music::load(&mut pc.files.open("A.IMF")?).map(drop));
        assert_eq!(run.output, "A.IMF is not IMF music, or it is cut short.\n");
    }
}
