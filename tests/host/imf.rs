//! IMF files, in each of the ways that they are written.

use blit13::pc::sound::Music;
use blit13::prelude::*;
use blit13::simulator::{Simulator, Sound};

/// The milliseconds, the register and the value of each write, or the error.
fn play(file: &[u8]) -> Result<Vec<(u32, u8, u8)>, String> {
    let run = Simulator::new().file("A.IMF", file).play(|pc| {
        let music = Music::load(&mut pc.files.open("A.IMF")?)?;
        let (clock, mut screen) = (pc.timer.start(560)?, pc.video.mode13h_direct(&Palette::VGA)?);
        let mut adlib = pc.sound.adlib.open(&clock).unwrap();
        adlib.play(music);
        (0..50).for_each(|_| screen.wait_for_retrace());
        assert!(!adlib.is_playing());
        Ok(())
    });
    let writes = run.sounds.iter().filter_map(|&(time, sound)| match sound {
        Sound::AdLib(register, value) => Some((time, register, value)),
        _ => None,
    });
    if run.exit_code == 0 { Ok(writes.collect()) } else { Err(run.output) }
}

/// A first write, and then notes that are 14 units apart.
fn tune(first: [u8; 2]) -> Vec<u8> {
    let notes = (0..20).flat_map(|note| [0xA1, note, 0, 0, 0xB1, 0x31, 14, 0]);
    first.into_iter().chain([0, 0]).chain(notes).collect()
}

#[test]
fn every_kind_of_file_plays_the_same_writes() {
    // Some of these first writes would also be a length that fits the file.
    for first in [[0, 0], [0x21, 1], [1, 0x20], [8, 0], [0x20, 0], [0x40, 0], [0xA0, 0], [0xB0, 0]]
    {
        let whole = tune(first);
        let with_length = |tune: &[u8]| [&(tune.len() as u16).to_le_bytes(), tune].concat();
        let wanted = play(&with_length(&whole)).unwrap();
        let written = wanted.iter().flat_map(|&(_, register, value)| [register, value]);
        let commands = Vec::from_iter(whole.chunks(4).flat_map(|command| [command[0], command[1]]));
        assert!(Vec::from_iter(written).ends_with(&commands), "{wanted:x?}");
        assert_eq!(wanted.last(), Some(&(475, 0xB1, 0x31)));
        for tune in [&whole[..], &whole[..whole.len() - 2]] {
            let titled = [&with_length(tune)[..], b"\x1aTitle\0Composer\0\0"].concat();
            for file in [tune, &with_length(tune), &titled] {
                assert_eq!(play(file).as_ref(), Ok(&wanted), "{file:x?}");
            }
        }
    }
}

#[test]
fn a_file_that_would_play_as_noise_is_refused() {
    let cut_short = [&[200, 0], &tune([0x21, 1])[..]].concat();
    for file in [&b"MThd, or any other file. ".repeat(8), &cut_short] {
        assert_eq!(play(file).unwrap_err(), "A.IMF is not IMF music, or it is cut short.\n");
    }
}
