//! Modules on the mixer, and sounds in packs. The importer's tests have each effect.

use blit13::pc::sound::{Module, Music, Renderer, Sound};
use blit13::prelude::*;
use blit13::simulator::Simulator;
use blit13_formats::pack::{CHECKSUM, Header, Kind, Record};

use super::{RATE, art, play, render, with_renderer};

/// It has 128 rows of 0.12 seconds.
const BLOCKS: usize = 128 * 1323 / 128;
/// What `cargo dos convert` made of the three files of [`art`]. It is never made again.
const PACK: &[u8] = include_bytes!("../../art/SOUNDS.PAK");

fn loudness(samples: &[i32]) -> f64 {
    (samples.iter().map(|sample| f64::from(sample * sample)).sum::<f64>() / samples.len() as f64)
        .sqrt()
}

/// The first second of the module, after some calls.
fn opening(control: impl FnOnce(&mut Renderer)) -> Vec<i32> {
    let mut samples = Vec::new();
    with_renderer(|renderer| {
        renderer.mixer.repeat_music(&art::LANTERN);
        control(renderer);
        samples = render(renderer, 86);
        Ok(())
    });
    samples
}

#[test]
fn a_module_ends_on_time_or_repeats() {
    with_renderer(|renderer| {
        renderer.mixer.play_music(&art::LANTERN);
        let once = render(renderer, BLOCKS);
        assert!(renderer.mixer.music().is_playing() && loudness(&once) > 10.0);
        assert!(render(renderer, 2) == [0; 256] && !renderer.mixer.music().is_playing());

        renderer.mixer.repeat_music(&art::LANTERN);
        assert!(render(renderer, BLOCKS) == once && render(renderer, BLOCKS) == once);
        Ok(())
    });
}

#[test]
fn a_pause_is_silent_and_keeps_the_place() {
    let resumed = opening(|renderer| {
        render(renderer, 20);
        renderer.mixer.music().pause();
        assert!(render(renderer, 30).iter().all(|&sample| sample == 0));
        assert!(renderer.mixer.music().is_paused() && renderer.mixer.music().is_playing());
        renderer.mixer.music().resume();
    });
    assert!(resumed == opening(|renderer| _ = render(renderer, 20)));
}

#[test]
fn the_volume_and_the_fades_scale_it() {
    let full = opening(|_| ());
    let shares = |samples: Vec<i32>| {
        [0, 1, 2, 3]
            .map(|part| part * 2750..(part + 1) * 2750)
            .map(|it| loudness(&samples[it.clone()]) / loudness(&full[it]))
    };
    for (shares, expected) in [
        (shares(opening(|it| it.mixer.music().set_volume(64))), [0.25; 4]),
        (shares(opening(|it| it.mixer.music().fade_in(500))), [0.25, 0.75, 1.0, 1.0]),
        (shares(opening(|it| it.mixer.music().fade_out(500))), [0.75, 0.25, 0.0, 0.0]),
    ] {
        assert!(
            shares.iter().zip(expected).all(|(it, share)| (it - share).abs() < 0.1),
            "{shares:?}"
        );
    }
    let after_a_fade = opening(|renderer| {
        renderer.mixer.music().fade_out(0);
        render(renderer, 1);
        assert!(!renderer.mixer.music().is_playing());
        renderer.mixer.play_music(&art::LANTERN);
    });
    assert!(after_a_fade == full);
}

#[test]
fn a_pack_of_this_release_plays_and_a_dropped_module_stops() {
    let built_in = opening(|renderer| _ = renderer.mixer.play(&art::CHIRP));
    play(Simulator::new().file("SOUNDS.PAK", PACK), |pc| {
        let (mut pack, renderer) =
            (Pack::open(&pc.files, "SOUNDS.PAK")?, &mut pc.sound.blaster.renderer(RATE)?);
        let (sound, module): (Sound, Module) = (pack.load("CHIRP")?, pack.load("LANTERN")?);
        assert!(pack.load::<Music>("STEPS").is_ok() && pack.load::<Sound>("STEPS").is_err());
        renderer.mixer.play(&sound);
        renderer.mixer.play_music(&module);
        assert!(render(renderer, 86) == built_in);
        drop(module);
        assert!(render(renderer, 1) == [0; 128] && !renderer.mixer.music().is_playing());
        Ok(())
    });
}

/// The host checks every read, and every sum for overflow.
#[test]
fn any_bytes_in_a_pack_play_as_something() {
    let start = PACK.windows(7).position(|name| name == b"LANTERN").unwrap();
    let record = Record::from_bytes(PACK[start..].first_chunk().unwrap());
    let module = &PACK[start + Record::BYTES..][..record.size as usize];
    let mut random = Random::new(30);
    for case in 0..300 {
        let mut data = module[..if case % 5 == 0 { case * 4 } else { module.len() }].to_vec();
        for _ in 0..case.min(data.len()) {
            let at = usize::from(random.below(if case % 2 == 0 { 130 } else { 2400 })) % data.len();
            data[at] = [0, 0xFF, random.bits() as u8][case % 3];
        }
        let mut body = Vec::new();
        for (name, kind) in [(b'M', Kind::Module), (b'S', Kind::Sound), (b'A', Kind::Music)] {
            let mut record = Record { size: data.len() as u32, ..Record::new(kind) };
            record.name[0] = name;
            body.extend(record.to_bytes().iter().chain(&data));
        }
        let header =
            Header { version: 2, size: body.len() as u32, checksum: CHECKSUM.checksum(&body) };
        play(Simulator::new().file("ANY.PAK", [&header.to_bytes()[..], &body].concat()), |pc| {
            let (mut pack, clock) = (Pack::open(&pc.files, "ANY.PAK")?, pc.timer.start(140)?);
            let (module, sound) = (pack.load("M")?, pack.load("S"));
            let renderer = &mut pc.sound.blaster.renderer(RATE)?;
            renderer.mixer.repeat_music(&module);
            sound.iter().for_each(|sound| _ = renderer.mixer.repeat(sound));
            render(renderer, 150);
            let mut adlib = pc.sound.adlib.open(&clock).unwrap();
            pack.load("A").into_iter().for_each(|music| adlib.repeat(music));
            adlib.music().set_volume(99);
            while clock.ticks() < 3 {}
            Ok(())
        });
    }
}
