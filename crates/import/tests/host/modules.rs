//! MOD files, and what each of their effects does.

use blit13_formats::module::{Song, Tracker};

use crate::sounds::{assert_refused, audio};

/// A note's period, a sample and an effect.
type Cell = (u16, u8, u16);

const BLANK: Cell = (0, 0, 0);

/// A song of two patterns, whose last channel starts each with some cells. Sample 1 has 1,000 bytes
/// and volume 32. Sample 2 has 8, loops over the last 4, has volume 64 and is tuned a semitone down.
fn file(tag: &[u8; 4], channels: usize, patterns: [&[Cell]; 2]) -> Vec<u8> {
    let mut file = vec![0; 1084];
    file[42..50].copy_from_slice(&[1, 244, 0, 32, 0, 0, 0, 1]);
    file[72..80].copy_from_slice(&[0, 4, 8, 64, 0, 2, 0, 2]);
    file[950..954].copy_from_slice(&[2, 127, 0, 1]);
    file[1080..].copy_from_slice(tag);
    for (cells, row) in patterns.into_iter().flat_map(|cells| (0..64).map(move |row| (cells, row)))
    {
        let (period, sample, effect) = cells.get(row).copied().unwrap_or_default();
        file.extend(vec![0; 4 * (channels - 1)]);
        file.extend(
            [period, u16::from(sample) << 12 | effect].map(u16::to_be_bytes).as_flattened(),
        );
    }
    file.extend([[9; 1000].as_slice(), &[1, 2, 3, 4, 5, 6, 7, 8]].concat());
    file
}

/// For each tick of some rows: the period, the volume, and the bytes of any note that starts.
fn ticks(cells: &[Cell]) -> Vec<(u16, u8, Option<u32>)> {
    let bytes = audio("a.mod", &file(b"M.K.", 4, [cells, &[]]), "").bytes;
    let song = Song { bytes: bytes.as_slice(), size: bytes.len() as u32 };
    let mut tracker = Tracker::new(&song);
    Vec::from_iter((0..cells.len() * 6).map(|_| {
        tracker.tick(&song);
        let channel = &mut tracker.channels()[3];
        (
            (channel.period + 2) / 4,
            channel.volume,
            channel.attack.take().map(|it| it.end - it.start),
        )
    }))
}

#[test]
fn the_effects_on_pitch() {
    let note = (428, 1, 0);
    for (cells, periods) in [
        ([note, (0, 0, 0x047)], [428, 340, 286, 428, 340, 286]),
        ([note, (0, 0, 0x103)], [428, 425, 422, 419, 416, 413]),
        ([note, (120, 0, 0x103)], [120, 117, 114, 113, 113, 113]),
        ([note, (850, 0, 0x204)], [850, 854, 856, 856, 856, 856]),
        ([note, (404, 0, 0x30A)], [428, 418, 408, 404, 404, 404]),
        ([(404, 1, 0x302), (428, 0, 0x501)], [404, 406, 408, 410, 412, 414]),
        ([note, (0, 0, 0x4F8)], [428, 428, 444, 431, 413, 422]),
        ([(428, 1, 0x488), (0, 0, 0x600)], [428, 417, 412, 417, 428, 439]),
        ([(428, 1, 0xE42), (0, 0, 0x4F2)], [428, 432, 432, 432, 424, 424]),
        ([note, (0, 0, 0xE15)], [423; 6]),
        ([note, (0, 0, 0xE25)], [433; 6]),
        ([note, (428, 1, 0xE54)], [416; 6]),
        ([note, (428, 2, 0)], [454; 6]),
        ([(428, 1, 0x4F8), BLANK], [428; 6]),
    ] {
        assert_eq!(
            Vec::from_iter(ticks(&cells)[6..].iter().map(|tick| tick.0)),
            periods,
            "{cells:X?}"
        );
    }
}

#[test]
fn the_effects_on_volume() {
    for (cell, volumes) in [
        ((0, 0, 0xC10), [16; 6]),
        ((0, 0, 0xC99), [64; 6]),
        ((0, 0, 0xA91), [32, 41, 50, 59, 64, 64]),
        ((0, 0, 0xA09), [32, 23, 14, 5, 0, 0]),
        ((0, 0, 0x502), [32, 30, 28, 26, 24, 22]),
        ((0, 0, 0x620), [32, 34, 36, 38, 40, 42]),
        ((0, 0, 0x784), [32, 32, 43, 47, 43, 32]),
        ((0, 0, 0xEA3), [35; 6]),
        ((0, 0, 0xEB3), [29; 6]),
        ((0, 0, 0xEC2), [32, 32, 0, 0, 0, 0]),
        ((0, 2, 0), [64; 6]),
    ] {
        let played = ticks(&[(428, 1, 0), cell]);
        assert_eq!(Vec::from_iter(played[6..].iter().map(|tick| tick.1)), volumes, "{cell:X?}");
    }
}

#[test]
fn the_effects_on_when_and_where_a_note_starts() {
    let starts = |cells: &[Cell]| {
        Vec::from_iter(ticks(cells).iter().enumerate().filter_map(|(at, tick)| Some((at, tick.2?))))
    };
    assert_eq!(
        starts(&[(428, 1, 0x902), (428, 0, 0x900), (428, 0, 0x909)]),
        [(0, 488), (6, 488), (12, 0)]
    );
    assert_eq!(starts(&[(428, 1, 0xE92)]), [(0, 1000), (2, 1000), (4, 1000)]);
    assert_eq!(starts(&[(428, 1, 0xED4), (404, 1, 0x301), (0, 2, 0)]), [(4, 1000)]);
    assert_eq!(starts(&[(428, 1, 0xEE1), (428, 2, 0), BLANK]), [(0, 1000), (12, 8)]);
}

#[test]
fn the_effects_on_the_way_through_a_song_set_its_length() {
    let effects = |effects: &[u16]| Vec::from_iter(effects.iter().map(|&effect| (0, 0, effect)));
    for (first, second, ticks, tempo) in [
        (&[][..], &[][..], 128 * 6, 125),
        (&[0xF03], &[0xF02], 64 * 5, 125),
        (&[0xF96], &[], 128 * 6, 150),
        (&[0, 0xD12], &[], (2 + 52) * 6, 125),
        (&[0xB01], &[0, 0, 0xB01], 4 * 6, 125),
        (&[0, 0xE60, 0, 0xE62], &[], (128 + 6) * 6, 125),
        (&[0xEE3], &[], 131 * 6, 125),
        (&[0, 0xF00], &[], 2 * 6, 125),
    ] {
        for (tag, channels) in [(b"M.K.", 4), (b"6CHN", 6), (b"8CHN", 8)] {
            let module =
                audio("a.mod", &file(tag, channels, [&effects(first), &effects(second)]), "");
            let seconds = f64::from(ticks) * 2.5 / f64::from(tempo);
            assert!((module.seconds - seconds).abs() < 1e-6, "{first:X?} lasts {}", module.seconds);
        }
    }
}

#[test]
fn a_short_loop_is_lengthened_and_a_sample_that_no_note_names_is_left_out() {
    let bytes = audio("a.mod", &file(b"M.K.", 4, [&[(428, 2, 0)], &[]]), "").bytes;
    assert!(bytes.ends_with(&[vec![0, 1, 2, 3, 4], [5, 6, 7, 8].repeat(129)].concat()));
}

#[test]
fn a_damaged_oversized_or_foreign_module_is_refused() {
    let whole = file(b"M.K.", 4, [&[]; 2]);
    let with = |at: usize, bytes: &[u8]| [&whole[..at], bytes, &whole[at + bytes.len()..]].concat();
    let mut huge = file(b"M.K.", 4, [&[1, 3, 4, 5, 6].map(|sample| (428, sample, 0)), &[]]);
    (0..6).for_each(|sample| huge[42 + 30 * sample] = 0xF0);
    huge.resize(800_000, 0);
    for (file, words) in [
        (whole[..500].to_vec(), "lacks the tag"),
        (whole[..2000].to_vec(), "cut short"),
        (whole[..whole.len() - 100].to_vec(), "cut short by 100 bytes"),
        (with(950, &[0]), "0 positions"),
        (with(953, &[200]), "cut short"),
        (with(1084, &[0xF0]), "past the 31st"),
        (with(1080, b"12CH"), "12 channels"),
        (with(0, b"Extended Module: "), "XM"),
        (huge, "limit is 512"),
    ] {
        assert_refused("a.mod", &file, words);
    }
}
