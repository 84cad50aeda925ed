//! VGM and VGZ files for the OPL2, as the AdLib's commands.

use std::io::Read;

use blit13_formats::sound::COUNTS_A_WAIT;
use flate2::read::GzDecoder;

use super::{Audio, AudioKind, check_size};
use crate::error::{Error, Result, refuse};

const MAX_MIB: usize = 16;
/// A file counts its waits in these.
const SAMPLES_A_SECOND: f64 = 44_100.0;
const WAITS_A_SECOND: f64 = 1_193_182.0 / COUNTS_A_WAIT as f64;
const ADLIB_CLOCK: u32 = 3_579_545;
const REMEDY: &str = "Export it for one Yamaha YM3812 (OPL2) alone";

// The header's fields.
const LOOP_OFFSET: usize = 0x1C;
const DATA_OFFSET: usize = 0x34;
/// The OPL2's, and that of the OPL, which it can stand in for.
const CLOCKS: [usize; 2] = [0x50, 0x54];

/// The commands so far.
struct Commands {
    bytes: Vec<u8>,
    samples: u64,
    waits: u64,
    /// What each register is known to hold. A write that changes nothing is left out.
    registers: [Option<u8>; 256],
    loop_start: Option<usize>,
}

fn damaged(cause: &str) -> Error {
    Error::damaged("VGM", cause)
}

pub fn read(file: &[u8]) -> Result<Audio> {
    let mut inflated = Vec::new();
    // Either extension may be compressed.
    let file = if file.starts_with(&[0x1F, 0x8B]) {
        let mut decoder = GzDecoder::new(file).take(((MAX_MIB << 20) + 1) as u64);
        decoder.read_to_end(&mut inflated).map_err(|error| Error::damaged("VGZ", error))?;
        &inflated
    } else {
        file
    };
    if file.len() > MAX_MIB << 20 {
        refuse!("it holds more than the limit of {MAX_MIB} MiB. Export one loop of the song.");
    }
    if !file.starts_with(b"Vgm ") {
        return Err(damaged("it does not start as one does"));
    }
    let dword = |at: usize| file.get(at..)?.first_chunk().map(|&bytes| u32::from_le_bytes(bytes));
    let pointer =
        |at: usize| dword(at).filter(|&offset| offset > 0).map(|offset| at + offset as usize);
    let start = pointer(DATA_OFFSET).unwrap_or(0x40);
    if start >= file.len() {
        return Err(damaged("it is cut short"));
    }
    let clocks = CLOCKS.into_iter().filter(|at| at + 4 <= start).filter_map(dword);
    // The top bits say how many chips there are.
    match clocks.map(|clock| clock & 0x3FFF_FFFF).find(|&clock| clock > 0) {
        None => refuse!("it is music for some other chip than the AdLib's. {REMEDY}."),
        Some(clock) if clock.abs_diff(ADLIB_CLOCK) > ADLIB_CLOCK / 100 => refuse!(
            "its chip runs at {clock} Hz, so an AdLib would play it out of tune. Set the chip's \
             clock to 3.58 MHz, and export it again."
        ),
        Some(_) => {}
    }

    let Commands { bytes, samples, loop_start, .. } = convert(file, start, pointer(LOOP_OFFSET))?;
    if samples == 0 {
        refuse!("it has no music in it. Export it again.");
    }
    check_size(bytes.len(), "Shorten it, or use fewer macros and slides")?;
    let loop_command = loop_start.filter(|&start| start < bytes.len()).unwrap_or(0) as u32 / 4;
    Ok(Audio {
        kind: AudioKind::Music { loop_command },
        bytes,
        seconds: samples as f64 / SAMPLES_A_SECOND,
    })
}

fn convert(file: &[u8], mut at: usize, loop_at: Option<usize>) -> Result<Commands> {
    let mut commands = Commands {
        bytes: Vec::new(),
        samples: 0,
        waits: 0,
        registers: [None; _],
        loop_start: None,
    };
    loop {
        if Some(at) == loop_at {
            // The second time round, the registers hold what the end left.
            (commands.loop_start, commands.registers) = (Some(commands.bytes.len()), [None; _]);
        }
        let (length, samples) = match *file.get(at..).unwrap_or_default() {
            [0x5A | 0x5B, register, value, ..] => {
                commands.write(register, value);
                (3, 0)
            }
            [0x61, low, high, ..] => (3, u16::from_le_bytes([low, high])),
            [0x62, ..] => (1, 735),
            [0x63, ..] => (1, 882),
            [short @ 0x70..=0x7F, ..] => (1, u16::from(short & 15) + 1),
            // A block of data, such as Furnace's hints about its patterns.
            [0x67, 0x66, _, a, b, c, d, ..] => {
                (7 + (u32::from_le_bytes([a, b, c, d & 0x7F]) as usize), 0)
            }
            [0x66, ..] if loop_at.is_some() && commands.loop_start.is_none() => {
                return Err(damaged("its loop point is not at a command"));
            }
            [0x66, ..] => return Ok(commands),
            [] | [0x5A | 0x5B | 0x61 | 0x67, ..] => return Err(damaged("it is cut short")),
            [other, ..] => refuse!("its command {other:02X}h is for a second chip. {REMEDY}."),
        };
        commands.wait(samples);
        at += length;
    }
}

impl Commands {
    /// The chip's timers are left alone.
    fn write(&mut self, register: u8, value: u8) {
        let is_new = self.registers[usize::from(register)].replace(value) != Some(value);
        if is_new && !(2..=4).contains(&register) {
            self.bytes.extend([register, value, 0, 0]);
        }
    }

    /// It is rounded from the start of the piece, so that no error adds up.
    fn wait(&mut self, samples: u16) {
        self.samples += u64::from(samples);
        let total = (self.samples as f64 / SAMPLES_A_SECOND * WAITS_A_SECOND).round() as u64;
        let waits = (total - std::mem::replace(&mut self.waits, total)) as u16;
        let last = self.bytes[self.loop_start.unwrap_or(0)..].last_chunk_mut();
        match last.and_then(|last| Some((u16::from_le_bytes(*last).checked_add(waits)?, last))) {
            Some((sum, last)) => *last = sum.to_le_bytes(),
            // The chip has no register 0.
            None if waits > 0 => self.bytes.extend([[0, 0], waits.to_le_bytes()].as_flattened()),
            None => {}
        }
    }
}
