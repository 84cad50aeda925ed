//! A module on the mixer, held to what libopenmpt makes of it.

use std::f32::consts::TAU;
use std::process::Command;

use blit13::simulator::Simulator;

blit13::include_art!(mod art { LANTERN = "../art/lantern.mod" });

/// A tick is a whole number of samples at this rate, so that neither player rounds it.
const RATE: u16 = 16_000;
const WINDOW: usize = 320;

/// The strength of each 50 Hz up to 2,000, in each tick.
fn spectrogram(samples: &[f32]) -> Vec<f32> {
    let turn = Vec::from_iter((0..WINDOW).map(|at| (at as f32 / WINDOW as f32 * TAU).sin_cos()));
    let strength = |tick: &[f32], bin: usize| {
        let (mut sine, mut cosine) = (0.0f32, 0.0);
        for (at, sample) in tick.iter().enumerate() {
            let (up, along) = turn[at * bin % WINDOW];
            (sine, cosine) = (sine + sample * up, cosine + sample * along);
        }
        sine.hypot(cosine)
    };
    samples.chunks_exact(WINDOW).flat_map(|tick| (1..=40).map(|bin| strength(tick, bin))).collect()
}

#[test]
fn each_row_of_a_module_sounds_as_it_does_in_openmpt() {
    let mut ours = Vec::new();
    Simulator::new().play(|pc| {
        let mut renderer = pc.sound.blaster.renderer(RATE)?;
        renderer.mixer.play_music(&art::LANTERN);
        while renderer.mixer.music().is_playing() {
            ours.extend(renderer.next_block().map(|sample| f32::from(sample) - 128.0));
        }
        Ok(())
    });
    let mut openmpt = Command::new("openmpt123");
    openmpt.args("-q --batch --stdout --no-float --channels 1 --filter 1 --ramping 0".split(' '));
    openmpt.args(["--samplerate", &RATE.to_string(), "../art/lantern.mod"]);
    let theirs = openmpt.output().expect("scripts/test installs openmpt123").stdout;
    let theirs = theirs.as_chunks().0.iter().map(|&bytes| f32::from(i16::from_le_bytes(bytes)));

    let [ours, theirs] = [ours, theirs.collect()].map(|samples| spectrogram(&samples));
    let [ours, theirs] = [&ours, &theirs].map(|it| Vec::from_iter(it.chunks_exact(6 * 40)));
    assert_eq!([ours.len(), theirs.len()], [128; 2], "the rows");
    let dot = |left: &[f32], right: &[f32]| left.iter().zip(right).map(|(a, b)| a * b).sum::<f32>();
    let likeness = |(a, b)| dot(a, b) / (dot(a, a).sqrt() * dot(b, b).sqrt());
    let rows = Vec::from_iter(ours.into_iter().zip(theirs).map(likeness));
    // The players round an arpeggio's notes differently, so chords beat at other moments.
    let mean = rows.iter().sum::<f32>() / 128.0;
    assert!(mean > 0.98 && rows.iter().all(|&row| row > 0.92), "{rows:?}");
}
