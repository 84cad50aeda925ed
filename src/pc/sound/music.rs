//! Music for the AdLib: a list of writes to its registers, and the waits between them.

use blit13_formats::Bytes;
use blit13_formats::sound::COUNTS_A_WAIT;

use crate::error::{Error, ErrorKind};
use crate::pc::File;
use crate::sys::{Block, COUNTS_A_SECOND, Embedded, ReadOnly};

/// A register, its value and a wait.
const COMMAND: u32 = 4;
/// How much of a file is read to tell what it is.
const HEAD: usize = 128;
/// Seven seconds. A few waits that long are music, and many are some other kind of file.
const LONG_WAIT: u16 = 0x1000;
/// What Commander Keen's files use. Wolfenstein 3D's need 700.
const USUAL_RATE: u16 = 560;

/// A piece for the AdLib: an IMF file, with or without the length that some start with, or what
/// [`include_art!`](crate::include_art) or a pack has made of a VGM file.
#[derive(Debug)]
pub struct Music {
    bytes: ReadOnly,
    /// Where its commands start and end.
    start: u32,
    end: u32,
    /// Where it goes back to when it repeats.
    loop_start: u32,
    /// The timer's counts in one unit of a wait.
    unit: u16,
}

/// Where a piece has got to.
pub(super) struct Cursor {
    pub music: Music,
    pub repeats: bool,
    at: u32,
    counts_to_wait: i32,
}

/// Puts an IMF file, named from the source file as for `include_bytes!`, in far memory as a
/// [`Music`](crate::pc::sound::Music).
#[macro_export]
macro_rules! include_music {
    ($path:literal) => {{
        const BYTES: &[::core::primitive::u8] = ::core::include_bytes!($path);
        const {
            let far = $crate::far_items!(MUSIC: [::core::primitive::u8] = BYTES);
            $crate::pc::sound::Music::embedded(far, BYTES)
        }
    }};
}

/// Where the commands are in a file of some length that starts with `head`. The last command may
/// lack its wait.
const fn commands(head: &[u8], length: u32) -> Option<(u32, u32)> {
    let [low, high, _, _, ..] = *head else { return None };
    let stated = u16::from_le_bytes([low, high]) as u32;
    // The first word is a length or a write. Read the wrong way, the writes pass for long waits.
    let has_length = stated >= COMMAND
        && stated.is_multiple_of(2)
        && waits(head, 2, 2 + stated) <= waits(head, 0, 2 + stated);
    let (start, end) = if has_length { (2, 2 + stated) } else { (0, length) };
    let is_music = stated == 0 || waits(head, start, end) <= 8 * LONG_WAIT as u32;
    if is_music && end <= length && end.is_multiple_of(2) { Some((start, end)) } else { None }
}

/// The sum of the first waits, if the commands are from `start` to `end`.
const fn waits(head: &[u8], start: u32, end: u32) -> u32 {
    let (mut at, mut sum) = (start as usize + 2, 0);
    while at + 1 < head.len() && at < HEAD && (at as u32) < end {
        let wait = u16::from_le_bytes([head[at], head[at + 1]]);
        sum += if wait < LONG_WAIT { wait } else { LONG_WAIT } as u32;
        at += COMMAND as usize;
    }
    sum
}

impl Music {
    /// The bytes are given twice, because a constant cannot read those in far memory.
    #[doc(hidden)]
    pub const fn embedded(far: ReadOnly, bytes: &[u8]) -> Self {
        let Some((start, end)) = commands(bytes, far.size()) else {
            panic!("this is not IMF music, or it is cut short");
        };
        Self { bytes: far, start, end, loop_start: start, unit: 0 }.at_rate(USUAL_RATE)
    }

    /// Commands that the build has converted, and the number of the one that its loop starts at.
    pub(crate) const fn of_commands(bytes: ReadOnly, loop_command: u32) -> Self {
        let commands = bytes.size() / COMMAND;
        let loop_start = if loop_command < commands { loop_command * COMMAND } else { 0 };
        Self { bytes, start: 0, end: commands * COMMAND, loop_start, unit: COUNTS_A_WAIT }
    }

    #[doc(hidden)]
    pub const fn converted(bytes: Embedded, loop_command: u32) -> Self {
        Self::of_commands(bytes.read_only(), loop_command)
    }

    /// Reads the rest of an IMF file into far memory.
    pub fn load(file: &mut File) -> Result<Self, Error> {
        let size = file.bytes_left()?;
        let mut block = Block::uncleared(size)?;
        file.read_far(&mut block.target(0), 0, size)?;
        let mut head = [0; HEAD];
        let head = &mut head[..size.min(HEAD as u32) as usize];
        (0..).zip(&mut *head).for_each(|(at, byte)| *byte = block.far().byte(at));
        let Some((start, end)) = commands(head, size) else {
            return Err(file.error(ErrorKind::BadInput, "@ is not IMF music, or it is cut short."));
        };
        let music = Self { bytes: ReadOnly::owning(block), start, end, loop_start: start, unit: 0 };
        Ok(music.at_rate(USUAL_RATE))
    }

    /// The same music with its waits in other parts of a second than 560ths, from 19 up.
    /// The file does not say; Wolfenstein 3D's use 700.
    #[must_use]
    pub const fn at_rate(mut self, units_a_second: u16) -> Self {
        let rate = if units_a_second < 19 { 19 } else { units_a_second };
        self.unit = (COUNTS_A_SECOND / rate as u32) as u16;
        self
    }
}

impl Cursor {
    pub fn new(music: Music, repeats: bool) -> Self {
        Self { at: music.start, music, repeats, counts_to_wait: 0 }
    }

    pub fn has_ended(&self) -> bool {
        self.at == self.music.end
    }

    pub fn end(&mut self) {
        self.at = self.music.end;
    }

    /// Lets some of the timer's counts pass, and makes at most `most` of the writes that are due.
    #[inline(always)]
    pub fn advance(&mut self, counts: u16, most: u16, mut write: impl FnMut(u8, u8)) {
        self.counts_to_wait = self.counts_to_wait.saturating_sub(counts.into());
        let bytes = self.music.bytes.far();
        for _ in 0..most {
            if self.counts_to_wait > 0 || self.has_ended() {
                return;
            }
            let [register, value] = bytes.word(self.at).to_le_bytes();
            write(register, value);
            self.at += 2;
            if !self.has_ended() {
                let wait = u32::from(bytes.word(self.at)) * u32::from(self.music.unit);
                self.counts_to_wait += wait.min(i32::MAX as u32) as i32;
                self.at += 2;
            }
            if self.has_ended() && self.repeats {
                self.at = self.music.loop_start;
            }
        }
    }
}
