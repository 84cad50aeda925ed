//! Sampled sounds.

use blit13::pc::sound::{Mixer, Playback, Sound, Voice};
use blit13::prelude::*;
use blit13::simulator::Simulator;

use super::{RATE, art, play, render, with_renderer};

fn level(height: i8, length: u32) -> Result<Sound, Error> {
    Sound::from_fn(RATE, length, |_| height)
}

#[test]
fn voices_sum_as_a_naive_mixer_has_them() {
    let mut random = Random::new(19);
    for case in 0..60 {
        with_renderer(|renderer| {
            let (mut sounds, mut expected) = (Vec::new(), vec![0.0; 128 * 6]);
            for _ in 0..=case % 8 {
                let length = 1 + random.below(if case % 3 == 0 { 20 } else { 900 });
                let samples = Vec::from_iter((0..length).map(|_| random.bits() as i8));
                let playback = Playback {
                    // These have levels of their own.
                    volume: [0, 5, 16, 48, 104, 208][usize::from(random.below(6))],
                    pitch: Fixed::from_bits((random.bits() >> (12 + random.below(6))) as i32),
                    repeats: random.below(2) == 0,
                    priority: 0,
                };
                for (index, sum) in expected.iter_mut().enumerate() {
                    let at = (index * playback.pitch.to_bits() as usize) >> 16;
                    let sample =
                        samples.get(if playback.repeats { at % samples.len() } else { at });
                    *sum += f64::from(*sample.unwrap_or(&0)) * f64::from(playback.volume) / 256.0;
                }
                sounds.push(Sound::from_fn(RATE, length.into(), |at| samples[at as usize])?);
                renderer.mixer.play_with(sounds.last().unwrap(), playback);
            }
            for (index, (sample, sum)) in render(renderer, 6).into_iter().zip(expected).enumerate()
            {
                let error = f64::from(sample) - sum.clamp(-128.0, 127.0);
                assert!(error.abs() <= 1.0, "sample {index} of case {case} is {sample}, not {sum}");
            }
            Ok(())
        });
    }
}

#[test]
fn a_sound_longer_than_a_segment_plays_exactly() {
    with_renderer(|renderer| {
        let sample = |at: u32| (at ^ at >> 8 ^ at >> 13) as i8;
        let sound = Sound::from_fn(RATE, 150_000, sample)?;
        let voice = renderer.mixer.play(&sound);
        let expected = (0..1200 * 128).map(|at| if at < 150_000 { sample(at).into() } else { 0 });
        assert!(render(renderer, 1200).into_iter().eq(expected));
        assert!(!renderer.mixer.is_playing(voice));
        Ok(())
    });
}

#[test]
fn the_loudest_sum_clips_and_never_wraps() {
    for height in [i8::MIN, i8::MAX] {
        with_renderer(|renderer| {
            let sound = level(height, 9000)?;
            renderer.mixer.repeat_music(&art::LANTERN);
            (0..Mixer::VOICES).for_each(|_| _ = renderer.mixer.play(&sound));
            assert!(render(renderer, 60).iter().all(|&sample| sample == height.into()));
            Ok(())
        });
    }
}

#[test]
fn a_new_sound_replaces_the_lowest_priority_then_what_does_not_repeat_then_the_oldest() {
    with_renderer(|renderer| {
        let (mixer, sound) = (&mut renderer.mixer, level(1, 1000)?);
        let mut play = |priority, repeats| {
            mixer.play_with(&sound, Playback { priority, repeats, ..Playback::ONCE })
        };
        let first = [
            (2, false),
            (1, true),
            (1, false),
            (1, false),
            (3, false),
            (3, false),
            (3, false),
            (3, false),
        ];
        let first = first.map(|(priority, repeats)| play(priority, repeats));
        assert_eq!(play(0, true), Voice::default());
        for (priority, replaced) in [(3, 2), (3, 3), (1, 1)] {
            assert!(mixer.is_playing(first[replaced]));
            let voice = mixer.play_with(&sound, Playback { priority, ..Playback::ONCE });
            assert!(mixer.is_playing(voice) && !mixer.is_playing(first[replaced]));
            // The old name does not reach the new sound.
            mixer.stop(first[replaced]);
            assert!(mixer.is_playing(voice) && mixer.is_playing(first[0]));
        }
        Ok(())
    });
}

#[test]
fn a_voice_changes_as_it_plays() {
    with_renderer(|renderer| {
        let ramp = Sound::from_fn(RATE, 128, |at| at as i8)?;
        let voice = renderer.mixer.repeat(&ramp);
        renderer.mixer.set_volume(voice, 128);
        assert_eq!(render(renderer, 1)[100], 50);
        renderer.mixer.set_sound_volume(127);
        assert_eq!(render(renderer, 1)[100], 25);
        renderer.mixer.set_pitch(voice, Fixed::new(2));
        assert_eq!(render(renderer, 1)[40], 20);
        renderer.mixer.set_pitch(voice, Fixed::new(-3));
        assert_eq!(render(renderer, 1), [0; 128]);
        renderer.mixer.stop_sounds();
        assert!(!renderer.mixer.is_playing(voice));
        Ok(())
    });
}

/// The host's mixer panics if it reads what has been freed.
#[test]
fn dropping_a_sound_stops_its_voices_and_no_others() {
    with_renderer(|renderer| {
        let (dropped, kept, empty) = (level(40, 900)?, level(7, 900)?, level(1, 0)?);
        let voices = [&dropped, &kept, &dropped, &empty].map(|it| renderer.mixer.repeat(it));
        let moved = Box::new(dropped);
        assert_eq!(render(renderer, 1), [87; 128]);
        drop(moved);
        assert_eq!(render(renderer, 1), [7; 128]);
        assert_eq!(voices.map(|it| renderer.mixer.is_playing(it)), [false, true, false, false]);
        Ok(())
    });
}

#[test]
fn a_sound_is_heard_within_50_ms_at_any_rate_and_any_moment() {
    for (rate, frames) in [1, 8000, 11_025, 22_050, u16::MAX]
        .into_iter()
        .flat_map(|rate| (0..9).map(move |it| (rate, it)))
    {
        let run = play(Simulator::new(), |pc| {
            let mut screen = pc.video.mode13h(&Palette::VGA)?;
            let (mut mixer, sound) = (pc.sound.blaster.open_at(rate).unwrap(), level(50, 100)?);
            (0..frames).for_each(|_| screen.wait_for_retrace());
            mixer.play(&sound);
            (0..6).for_each(|_| screen.wait_for_retrace());
            Ok(())
        });
        let first = run.recording.samples.iter().position(|&sample| sample != 128).unwrap();
        let delay = first as f64 / f64::from(run.recording.rate) - f64::from(frames) / 70.086;
        assert!((0.0..0.05).contains(&delay), "{delay} s at {rate}");
    }
}

#[test]
fn with_no_card_or_no_memory_the_game_goes_on() {
    for pc in [Simulator::new().without_blaster(), Simulator::new().free_memory(20_000)] {
        let run = play(pc, |pc| {
            let mut mixer = pc.sound.blaster.open().unwrap_or_default();
            let voice = mixer.repeat(&art::CHIRP);
            mixer.repeat_music(&art::LANTERN);
            assert!(!mixer.has_card() && !mixer.is_playing(voice) && !mixer.music().is_playing());
            Ok(())
        });
        assert_eq!(run.recording.samples, []);
    }
}

#[test]
fn a_mixer_that_is_opened_again_starts_afresh_and_gives_its_memory_back() {
    play(Simulator::new(), |pc| {
        let before = pc.free_memory();
        let mut mixer = pc.sound.blaster.open().unwrap();
        let voice = mixer.repeat(&art::CHIRP);
        mixer.repeat_music(&art::LANTERN);
        drop(Mixer::default());
        assert!(mixer.is_playing(voice));
        std::mem::forget(mixer);
        let mut mixer = pc.sound.blaster.open().unwrap();
        assert!(!mixer.is_playing(voice) && !mixer.music().is_playing());
        drop(mixer);
        assert_eq!(pc.free_memory(), before);
        Ok(())
    });
}
