//! Converted music on the AdLib, and its controls.

use blit13::pc::sound::{AdLib, Music};
use blit13::simulator::{Simulator, Sound};

use super::{art, play};

/// The writes while `control` is called once a millisecond, each with its time.
fn writes(
    milliseconds: u32,
    imf: &[u8],
    mut control: impl FnMut(&mut AdLib, u32),
) -> Vec<(u32, u8, u8)> {
    let run = play(Simulator::new().file("A.IMF", imf), |pc| {
        let clock = pc.timer.start(1000)?;
        let mut adlib = pc.sound.adlib.open(&clock).unwrap();
        adlib.repeat(if imf.is_empty() {
            art::STEPS
        } else {
            Music::load(&mut pc.files.open("A.IMF")?)?
        });
        for now in 0..milliseconds {
            control(&mut adlib, now);
            while clock.ticks() <= now {}
        }
        Ok(())
    });
    let write = |&(time, sound)| {
        if let Sound::AdLib(to, value) = sound { Some((time, to, value)) } else { None }
    };
    run.sounds.iter().filter_map(write).collect()
}

/// The tens of milliseconds at which a register is given each value.
fn values(writes: &[(u32, u8, u8)], register: u8) -> Vec<(u32, u8)> {
    writes.iter().filter(|it| it.1 == register).map(|it| ((it.0 + 3) / 10, it.2)).collect()
}

fn held(writes: &[(u32, u8, u8)], register: u8, time: u32) -> u8 {
    writes.iter().rfind(|it| it.1 == register && it.0 <= time).map_or(0, |it| it.2)
}

#[test]
fn a_vgz_file_goes_back_to_its_loop_point() {
    let notes = [345u16, 387, 435, 517, 435, 517, 435];
    let expected = Vec::from_iter((0..).step_by(10).zip(notes.map(|number| number as u8)));
    assert_eq!(values(&writes(650, &[], |_, _| ()), 0xA1), expected);
}

#[test]
fn a_pause_lifts_the_keys_and_keeps_the_place() {
    let writes = writes(450, &[], |adlib, now| match now {
        130 => adlib.music().pause(),
        330 => adlib.music().resume(),
        _ => assert!(adlib.is_playing()),
    });
    let voice = |time| [0x44, 0xB1].map(|register| held(&writes, register, time));
    assert_eq!([120, 200, 340].map(voice), [[4, 0x31], [63, 0x11], [4, 0x31]]);
    assert_eq!(values(&writes, 0xA1)[2], (40, 435u16 as u8));
}

#[test]
fn a_fade_out_only_gets_quieter_and_ends_the_piece_and_the_next_is_loud() {
    let writes = writes(400, &[], |adlib, now| match now {
        50 => adlib.music().fade_out(200),
        240 => assert!(adlib.is_playing() && adlib.music().is_playing()),
        260 => assert!(!adlib.is_playing() && !adlib.music().is_playing()),
        300 => adlib.play(art::STEPS),
        _ => {}
    });
    let levels = Vec::from_iter((10..290).map(|time| held(&writes, 0x44, time)));
    assert!(
        levels.is_sorted() && (levels[0], levels[140], levels[279]) == (4, 12, 63),
        "{levels:?}"
    );
    assert_eq!((held(&writes, 0xB1, 290) & 0x20, held(&writes, 0x44, 320)), (0, 4));
}

#[test]
fn the_volume_turns_down_only_what_is_heard_of_the_music() {
    // Voice 1 is modulated, voice 2 is added, voice 7 is two drums, and voice 0 is left alone.
    let song = [
        (0, 0),
        (0x41, 0x90),
        (0x44, 0x82),
        (0xB1, 0x31),
        (0x42, 60),
        (0xC2, 1),
        (0xB2, 0x31),
        (0xA7, 9),
        (0xBD, 0x21),
    ];
    let mut imf =
        Vec::from_iter(song.iter().flat_map(|&(register, value)| [register, value, 0, 0]));
    imf.extend([0, 0, 0, 9]);
    for is_set_first in [true, false] {
        let writes = writes(40, &imf, |adlib, now| {
            if now == if is_set_first { 0 } else { 20 } {
                adlib.music().set_volume(64);
            }
        });
        let levels =
            [0x41, 0x44, 0x42, 0x45, 0x51, 0x54].map(|register| held(&writes, register, 39));
        assert_eq!(levels, [0x90, 0x82 + 16, 63, 16, 16, 16]);
        assert!(writes.iter().all(|write| write.1 != 0x40 && write.1 != 0x43));
    }
}
