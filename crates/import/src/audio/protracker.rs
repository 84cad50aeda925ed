//! ProTracker's MOD files, as the library's modules.

use std::collections::{HashMap, HashSet};

use blit13_formats::module::{
    CHANNELS, Cell, FULL_VOLUME, INSTRUMENTS, Instrument, ORDERS_AT, ROWS, Song, Span, TICKS_AT,
    Tracker,
};

use super::{Audio, AudioKind, check_size};
use crate::error::{Error, Result, refuse};

const SAMPLES_AT: usize = 20;
const SAMPLE_BYTES: usize = 30;
const LENGTH_AT: usize = 950;
const TAG_AT: usize = 1080;
const PATTERNS_AT: usize = 1084;
const MOST_ORDERS: usize = 128;
/// A shorter loop is repeated until it is this long, since each turn costs the mixer time.
const SHORTEST_LOOP: usize = 512;
/// The periods of the three octaves that an Amiga plays.
const AMIGA_NOTES: std::ops::RangeInclusive<u16> = 113..=856;
const LONGEST_SECONDS: f64 = 3600.0;
/// Some old programs leave this much off the last sample.
const MOST_MISSING: usize = 4;

/// A sample's entry in the file, in bytes.
struct Sample {
    length: usize,
    finetune: u8,
    volume: u8,
    loop_start: usize,
    loop_length: usize,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::damaged("MOD", cause)
}

pub fn read(file: &[u8]) -> Result<Audio> {
    let channels = channels(file)?;
    let (length, restart) = (usize::from(file[LENGTH_AT]), file[LENGTH_AT + 1]);
    let table = &file[LENGTH_AT + 2..][..MOST_ORDERS];
    if !(1..=MOST_ORDERS).contains(&length) {
        return Err(damaged(format_args!("its song claims {length} positions")));
    }
    let orders = &table[..length];
    let samples = file[SAMPLES_AT..LENGTH_AT].as_chunks().0.iter().map(Sample::read);
    let samples = Vec::from_iter(samples);

    // Patterns past the song's end are stored too, unless the table has only rubbish there.
    let pattern_bytes = usize::from(ROWS) * channels * 4;
    let samples_at = |orders: &[u8]| {
        PATTERNS_AT + (usize::from(orders.iter().copied().max().unwrap_or(0)) + 1) * pattern_bytes
    };
    let sample_bytes: usize = samples.iter().map(|sample| sample.length).sum();
    let is_rubbish = samples_at(orders) + sample_bytes == file.len();
    let mut sample_at = samples_at(if is_rubbish { orders } else { table });
    let missing = (sample_at + sample_bytes).saturating_sub(file.len());
    if missing > MOST_MISSING.min(sample_bytes) {
        return Err(damaged(format_args!("it is cut short by {missing} bytes")));
    }

    let restart = if usize::from(restart) < length { restart } else { 0 };
    let mut bytes = vec![0; ORDERS_AT as usize + 4 * length];
    let (mut starts, mut is_used, mut is_amiga) = (HashMap::new(), [false; 256], channels == 4);
    for (order, &pattern) in orders.iter().enumerate() {
        let start = *starts.entry(pattern).or_insert_with(|| {
            let start = bytes.len() as u32;
            let stored =
                &file[PATTERNS_AT + usize::from(pattern) * pattern_bytes..][..pattern_bytes];
            let cells =
                Vec::from_iter(stored.as_chunks().0.iter().map(|&cell| read_cell(cell, restart)));
            for cell in &cells {
                is_used[usize::from(cell.instrument)] = true;
                is_amiga &= cell.period == 0 || AMIGA_NOTES.contains(&cell.period);
            }
            cells.chunks(channels).for_each(|row| write_row(&mut bytes, row));
            start
        });
        set_dwords(&mut bytes, ORDERS_AT as usize + 4 * order, &[start]);
    }
    if is_used[usize::from(INSTRUMENTS) + 1..].contains(&true) {
        return Err(damaged("its patterns name samples past the 31st"));
    }
    bytes[..4].copy_from_slice(&[channels as u8, length as u8, restart, is_amiga.into()]);
    // The player reads a dword for the last row's byte.
    bytes.extend([0; 3]);

    for (index, sample) in samples.iter().enumerate() {
        let mut data = Vec::from_iter(file.iter().copied().skip(sample_at).take(sample.length));
        data.resize(sample.length, 0);
        sample_at += sample.length;
        if is_used[index + 1] {
            let dwords = sample.append(&data, &mut bytes).to_dwords();
            let before_orders = (samples.len() - index) * size_of_val(&dwords);
            set_dwords(&mut bytes, ORDERS_AT as usize - before_orders, &dwords);
        }
    }
    check_size(bytes.len(), "Use fewer or shorter samples")?;
    let (ticks, seconds) = play_through(&bytes)?;
    set_dwords(&mut bytes, TICKS_AT as usize, &[ticks]);
    Ok(Audio { kind: AudioKind::Module, bytes, seconds })
}

fn channels(file: &[u8]) -> Result<usize> {
    const REMEDY: &str = "Convert it to a MOD of up to 8 channels, as OpenMPT can";
    let has = |at: usize, text: &[u8]| file.get(at..).is_some_and(|rest| rest.starts_with(text));
    let others = [("XM", 0, &b"Extended Module"[..]), ("IT", 0, b"IMPM"), ("S3M", 44, b"SCRM")];
    if let Some((format, ..)) = others.iter().find(|(_, at, text)| has(*at, text)) {
        refuse!("it is an {format} module, and only ProTracker's MOD is played. {REMEDY}.");
    }
    let digit = |byte: u8| usize::from(byte - b'0');
    let channels = match *file.get(TAG_AT..PATTERNS_AT).unwrap_or_default() {
        [b'M', b'.', b'K', b'.'] | [b'M', b'!', b'K', b'!'] | [b'F', b'L', b'T', b'4'] => 4,
        [b'O', b'K' | b'C', b'T', b'A'] | [b'C', b'D', b'8', b'1'] => 8,
        [count @ b'1'..=b'9', b'C', b'H', b'N'] => digit(count),
        [tens @ b'1'..=b'9', units @ b'0'..=b'9', b'C', b'H'] => digit(tens) * 10 + digit(units),
        _ => refuse!(
            "it lacks the tag of a ProTracker module, such as M.K. or 8CHN. If it is from an older \
             tracker, open it in a newer one and save it as a MOD."
        ),
    };
    if channels > CHANNELS {
        refuse!("it has {channels} channels, and the limit is {CHANNELS}. {REMEDY}.");
    }
    Ok(channels)
}

fn read_cell([a, b, c, parameter]: [u8; 4], restart: u8) -> Cell {
    let (period, instrument) = (u16::from_be_bytes([a & 15, b]), a & 0xF0 | c >> 4);
    let (effect, parameter) = match (c & 15, parameter) {
        // Panning means nothing to one speaker.
        (0x8, _) | (0xE, 0x80..=0x8F) => (0, 0),
        // A speed of 0 ends the song.
        (0xF, 0) => (0xB, restart),
        other => other,
    };
    Cell { period, effect, parameter, instrument }
}

fn write_row(bytes: &mut Vec<u8>, row: &[Cell]) {
    let filled = || row.iter().enumerate().filter(|(_, cell)| **cell != Cell::default());
    bytes.push(filled().map(|(channel, _)| 1 << channel).sum());
    bytes.extend(filled().flat_map(|(_, cell)| cell.to_bytes()));
}

fn set_dwords(bytes: &mut [u8], at: usize, dwords: &[u32]) {
    let places = bytes[at..].as_chunks_mut().0.iter_mut();
    places.zip(dwords).for_each(|(place, dword)| *place = dword.to_le_bytes());
}

/// The ticks and the seconds until the song comes to a place for the second time.
fn play_through(bytes: &[u8]) -> Result<(u32, f64)> {
    let song = Song { bytes, size: bytes.len() as u32 };
    let (mut tracker, mut seen) = (Tracker::new(&song), HashSet::new());
    let (mut ticks, mut seconds) = (0, 0.0);
    while tracker.place().is_none_or(|place| seen.insert(place)) {
        tracker.tick(&song);
        (ticks, seconds) = (ticks + 1, seconds + 2.5 / f64::from(tracker.tempo()));
        if seconds > LONGEST_SECONDS {
            refuse!("it plays for over an hour before it repeats. Check its loops, effect E6.");
        }
    }
    Ok((ticks, seconds))
}

impl Sample {
    fn read(entry: &[u8; SAMPLE_BYTES]) -> Self {
        let bytes = |at: usize| 2 * usize::from(u16::from_be_bytes([entry[at], entry[at + 1]]));
        let (finetune, volume) = (entry[24] & 15, entry[25].min(FULL_VOLUME));
        Self { length: bytes(22), finetune, volume, loop_start: bytes(26), loop_length: bytes(28) }
    }

    /// Adds its data to a module.
    fn append(&self, data: &[u8], bytes: &mut Vec<u8>) -> Instrument {
        let loop_end = (self.loop_start + self.loop_length).min(data.len());
        // A loop of one word is ProTracker's way to write none.
        let repeat =
            data.get(self.loop_start..loop_end).filter(|it| it.len() > 2).unwrap_or_default();
        // Where the loop starts the sample, an Amiga first plays all of it.
        let attack =
            if repeat.is_empty() || self.loop_start == 0 { data } else { &data[..loop_end] };
        let mut add = |data: &[u8]| {
            let start = bytes.len() as u32;
            bytes.extend(data);
            Span { start, end: bytes.len() as u32 }
        };
        let attack = add(attack);
        let repeat = match repeat.len() {
            0 => Span::EMPTY,
            short @ ..SHORTEST_LOOP => add(&repeat.repeat(SHORTEST_LOOP.div_ceil(short))),
            _ => Span {
                start: attack.start + self.loop_start as u32,
                end: attack.start + loop_end as u32,
            },
        };
        Instrument { attack, repeat, volume: self.volume, finetune: self.finetune }
    }
}
