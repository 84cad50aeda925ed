//! WAV and VGM files.

use std::f64::consts::TAU;
use std::io::Write;

use blit13_import::{Audio, AudioKind, Content};
use flate2::write::GzEncoder;

use crate::studio::*;

const PCM: u16 = 1;
const FLOAT: u16 = 3;

#[track_caller]
pub fn audio(name: &str, file: &[u8], options: &str) -> Audio {
    let art = Studio::with(&[(name, file)]).convert(&format!("A = {name:?} {{ {options} }}"));
    let Content::Audio(audio) = content(&art, "A") else { panic!("{name} is no sound") };
    audio.clone()
}

#[track_caller]
pub fn assert_refused(name: &str, file: &[u8], words: &str) {
    Studio::with(&[(name, file)]).assert_refuses(&format!("A = {name:?}"), &[name, words]);
}

/// It has a tag of an odd length before its samples, as editors leave.
fn wav(format: u16, bits: u16, channels: u16, rate: u32, data: &[u8]) -> Vec<u8> {
    let frame = channels * bits / 8;
    let words = |words: [u16; 2]| words.map(u16::to_le_bytes).concat();
    let dwords = [rate, rate * u32::from(frame)].map(u32::to_le_bytes).concat();
    let chunk = |name: &[u8], body: &[u8]| {
        [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
    };
    let format =
        chunk(b"fmt ", &[words([format, channels]), dwords, words([frame, bits])].concat());
    chunk(
        b"RIFF",
        &[b"WAVE".to_vec(), format, chunk(b"iXML", b"odd"), chunk(b"data", data)].concat(),
    )
}

/// A fifth of a second of a sine, which is half of the full height once its channels are mixed.
fn sine(hertz: f64, format: u16, bits: u16, channels: u16, rate: u32) -> Vec<u8> {
    let samples = (0..rate / 5).flat_map(|at| {
        let height = (f64::from(at) / f64::from(rate) * hertz * TAU).sin() / 2.0;
        (0..channels)
            .map(move |channel| height * if channels == 2 { f64::from(channel) + 0.5 } else { 1.0 })
    });
    let bytes = |sample: f64| match (format, bits) {
        (FLOAT, 32) => (sample as f32).to_le_bytes().to_vec(),
        (FLOAT, _) => sample.to_le_bytes().to_vec(),
        (_, 8) => vec![(sample * 128.0 + 128.5) as u8],
        _ => ((sample * 2f64.powi(31)) as i32).to_le_bytes()[4 - usize::from(bits / 8)..].to_vec(),
    };
    wav(format, bits, channels, rate, &Vec::from_iter(samples.flat_map(bytes)))
}

#[test]
fn any_usual_rate_depth_and_channels_give_the_same_sound() {
    for (format, bits, channels, rate) in [
        (PCM, 8, 1, 8000),
        (PCM, 8, 2, 11_025),
        (PCM, 16, 2, 44_100),
        (PCM, 24, 6, 48_000),
        (PCM, 32, 1, 192_000),
        (FLOAT, 32, 2, 22_050),
        (FLOAT, 64, 1, 96_000),
    ] {
        let sound = audio("a.WAV", &sine(110.0, format, bits, channels, rate), "");
        assert_eq!((sound.kind, sound.bytes.len()), (AudioKind::Sound { rate: 11_025 }, 2205));
        for (at, &byte) in sound.bytes.iter().enumerate().take(2190) {
            let expected = (at as f64 / 11_025.0 * 110.0 * TAU).sin() * 64.0;
            // A shift of under a sample is allowed for.
            assert!(
                (f64::from(byte.cast_signed()) - expected).abs() < 5.0,
                "sample {at} at {rate} Hz"
            );
        }
    }
}

#[test]
fn what_the_rate_cannot_hold_is_left_out_and_what_is_too_loud_clips() {
    let peak = |options| {
        let bytes = audio("a.wav", &sine(7000.0, PCM, 16, 1, 44_100), options).bytes;
        bytes[100..bytes.len() - 100].iter().map(|byte| byte.cast_signed()).max().unwrap()
    };
    assert_eq!([peak(""), peak("rate: 22050")], [0, 64]);
    let loud = wav(FLOAT, 32, 1, 11_025, [1.0f32, 3.0, -3.0].map(f32::to_le_bytes).as_flattened());
    assert_eq!(audio("a.wav", &loud, "").bytes, [127, 127, 128]);
}

#[test]
fn a_sound_that_was_written_to_a_pipe_or_is_very_short_is_whole() {
    let mut piped = wav(PCM, 8, 1, 11_025, &[129, 130]);
    let length_at = piped.len() - 6;
    piped[length_at..][..4].fill(0xFF);
    assert_eq!(audio("a.wav", &piped, "").bytes, [1, 2]);
    assert_eq!(audio("a.wav", &wav(PCM, 8, 1, 44_100, &[128; 5]), "").bytes, [0; 2]);
}

#[test]
fn a_damaged_or_oversized_sound_is_refused() {
    let whole = wav(PCM, 16, 1, 8000, &[0; 100]);
    for (file, words) in [
        (b"ID3".to_vec(), "cannot be read as WAV"),
        (whole[..30].to_vec(), "cannot be read as WAV"),
        (whole[..whole.len() - 20].to_vec(), "cut short by 20 bytes"),
        (wav(PCM, 16, 1, 0, &[0; 4]), "cannot be read as WAV"),
        (wav(PCM, 16, 0, 8000, &[0; 4]), "cannot be read as WAV"),
        (wav(PCM, 16, 1, 8000, &[]), "no samples"),
        (wav(0x11, 8, 1, 8000, &[0; 4]), "16-bit PCM"),
        (wav(FLOAT, 32, 1, 8000, &f32::NAN.to_le_bytes()), "not numbers"),
        (wav(PCM, 8, 1, 1000, &[0; 100_000]), "1077 KiB"),
    ] {
        assert_refused("a.wav", &file, words);
    }
    assert_refused("a.ogg", b"OggS", "Export it as WAV");
}

/// Commands that come before the loop point, and those after.
fn vgm(clock_at: usize, clock: u32, intro: &[u8], repeat: &[u8]) -> Vec<u8> {
    let mut file = [b"Vgm ", &[0; 0xFC][..], intro, repeat].concat();
    let loop_offset = if repeat.is_empty() { 0 } else { 0x100 + intro.len() as u32 - 0x1C };
    for (at, dword) in [(8, 0x171), (0x1C, loop_offset), (0x34, 0x100 - 0x34), (clock_at, clock)] {
        file[at..][..4].copy_from_slice(&dword.to_le_bytes());
    }
    file
}

fn opl2(intro: &[u8], repeat: &[u8]) -> Vec<u8> {
    vgm(0x50, 3_579_545, intro, repeat)
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_vgm_file_keeps_its_writes_its_time_and_its_loop_point() {
    let intro =
        [0x63, 0x5A, 0xA0, 7, 0x5A, 0xA0, 7, 0x5A, 4, 0x21, 0x67, 0x66, 0xFE, 1, 0, 0, 0, 9, 0x62];
    let file = opl2(&intro, &[0x61, 0x44, 0xAC, 0x5A, 0xA0, 7, 0x7F, 0x7F, 0x7F, 0x66]);
    for (name, file) in [("a.vgm", &file), ("a.vgz", &gzip(&file)), ("a.vgm", &gzip(&file))] {
        let music = audio(name, file, "");
        let expected = [[0, 0, 20, 0], [0xA0, 7, 17, 0], [0, 0, 0xE8, 3], [0xA0, 7, 1, 0]];
        assert_eq!(music.bytes, expected.as_flattened());
        assert_eq!(music.kind, AudioKind::Music { loop_command: 2 });
    }
    let minutes = audio("a.vgm", &opl2(&[&[0x62; 7200][..], &[0x66]].concat(), &[]), "").bytes;
    let waits = minutes
        .as_chunks()
        .0
        .iter()
        .map(|&[_, _, low, high]| u32::from(u16::from_le_bytes([low, high])));
    assert_eq!(waits.sum::<u32>(), 120 * 1_193_182 / 1193);
}

#[test]
fn a_damaged_oversized_or_foreign_vgm_file_is_refused() {
    let whole = opl2(&[0x5A, 1, 2, 0x62, 0x66], &[]);
    let busy = [[0x5A, 0xA0, 1, 0x5A, 0xA0, 2].repeat(70_000), vec![0x62, 0x66]].concat();
    for (file, words) in [
        (b"MThd".to_vec(), "cannot be read as VGM"),
        (whole[..0x30].to_vec(), "cut short"),
        (whole[..0x102].to_vec(), "cut short"),
        (gzip(&whole)[..30].to_vec(), "cannot be read as VGZ"),
        (opl2(&[0x62, 0x5A], &[1, 2, 0x66]), "loop point"),
        (opl2(&[0x66], &[]), "no music"),
        (vgm(0x5C, 14_318_180, &[0x5E, 1, 2, 0x66], &[]), "YM3812"),
        (opl2(&[0xAA, 1, 2, 0x66], &[]), "AAh is for a second chip"),
        (vgm(0x50, 4_000_000, &[0x62, 0x66], &[]), "4000000 Hz"),
        (opl2(&busy, &[]), "547 KiB"),
        (gzip(&vec![0; 17 << 20]), "16 MiB"),
    ] {
        assert_refused("a.vgm", &file, words);
    }
}
