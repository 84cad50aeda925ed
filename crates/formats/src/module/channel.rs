//! One channel of a module: its note, and ProTracker's effects on it.
//!
//! A period here is in quarters of the Amiga's, so that fine tuning holds for high notes.

use super::{Cell, FULL_VOLUME, Instrument, Span};
use effect::*;

pub(super) mod effect {
    pub const ARPEGGIO: u8 = 0x0;
    pub const SLIDE_UP: u8 = 0x1;
    pub const SLIDE_DOWN: u8 = 0x2;
    pub const PORTAMENTO: u8 = 0x3;
    pub const VIBRATO: u8 = 0x4;
    pub const PORTAMENTO_AND_FADE: u8 = 0x5;
    pub const VIBRATO_AND_FADE: u8 = 0x6;
    pub const TREMOLO: u8 = 0x7;
    pub const OFFSET: u8 = 0x9;
    pub const FADE: u8 = 0xA;
    pub const JUMP: u8 = 0xB;
    pub const VOLUME: u8 = 0xC;
    pub const BREAK: u8 = 0xD;
    pub const EXTENDED: u8 = 0xE;
    pub const SPEED: u8 = 0xF;

    // These are the first digit of `EXTENDED`.
    pub const FINE_UP: u8 = 0x1;
    pub const FINE_DOWN: u8 = 0x2;
    pub const VIBRATO_SHAPE: u8 = 0x4;
    pub const FINETUNE: u8 = 0x5;
    pub const LOOP: u8 = 0x6;
    pub const TREMOLO_SHAPE: u8 = 0x7;
    pub const RETRIGGER: u8 = 0x9;
    pub const FINE_LOUDER: u8 = 0xA;
    pub const FINE_SOFTER: u8 = 0xB;
    pub const CUT: u8 = 0xC;
    pub const DELAY_NOTE: u8 = 0xD;
    pub const DELAY_ROW: u8 = 0xE;
}

/// What a period is multiplied by, in 32768ths, for each fine tuning: 0 to 7, then -8 to -1.
static FINETUNES: [u16; 16] = [
    32768, 32532, 32298, 32066, 31835, 31606, 31379, 31153, 34716, 34467, 34219, 33973, 33728,
    33486, 33245, 33005,
];
/// The same for each number of semitones up.
static SEMITONES: [u16; 16] = [
    32768, 30929, 29193, 27554, 26008, 24548, 23170, 21870, 20643, 19484, 18390, 17358, 16384,
    15464, 14596, 13777,
];
/// A quarter of a sine.
static SINE: [u8; 17] =
    [0, 24, 49, 74, 97, 120, 141, 161, 180, 197, 212, 224, 235, 244, 250, 253, 255];

/// A vibrato or a tremolo.
#[derive(Clone, Copy, Debug)]
struct Wave {
    /// In 64ths of a turn.
    phase: u8,
    speed: u8,
    depth: u8,
    /// Sine, ramp or square, plus 4 if a new note leaves the phase alone.
    shape: u8,
}

/// A channel. Its public fields say what to play.
#[derive(Clone, Copy, Debug)]
pub struct Channel {
    /// What to start playing. Whoever does takes it.
    pub attack: Option<Span>,
    /// What to play each time that it has nothing else.
    pub repeat: Span,
    /// It divides [`CLOCK`](super::CLOCK), and is 0 before the first note.
    pub period: u16,
    /// From 0 to [`FULL_VOLUME`].
    pub volume: u8,
    /// The period and the volume, without what lasts only a tick.
    note_period: u16,
    note_volume: u8,
    cell: Cell,
    sample: Span,
    finetune: u8,
    /// The last that effect 9 gave, in 256 bytes.
    offset: u8,
    portamento_to: u16,
    portamento_speed: u8,
    vibrato: Wave,
    tremolo: Wave,
    is_amiga: bool,
}

fn scaled(period: u16, ratios: &[u16; 16], index: u8) -> u16 {
    ((u32::from(period) * u32::from(ratios[usize::from(index & 15)]) + (1 << 14)) >> 15) as u16
}

impl Wave {
    const STILL: Self = Self { phase: 0, speed: 0, depth: 0, shape: 0 };

    /// A digit of 0 keeps what was there.
    fn set(&mut self, speed: u8, depth: u8) {
        self.speed = if speed == 0 { self.speed } else { speed };
        self.depth = if depth == 0 { self.depth } else { depth };
    }

    fn restart(&mut self) {
        self.phase = if self.shape & 4 == 0 { 0 } else { self.phase };
    }

    /// Moves on, and gives its height before that: up to 255 times its depth, either way.
    #[inline(never)]
    fn next(&mut self) -> i32 {
        let (along, is_low) = (self.phase & 31, self.phase & 32 != 0);
        self.phase = self.phase.wrapping_add(self.speed);
        let height = match self.shape & 3 {
            0 => SINE[usize::from(along.min(32 - along).min(16))],
            1 if is_low => 255 - along * 8,
            1 => along * 8,
            _ => 255,
        };
        i32::from(height) * i32::from(self.depth) * if is_low { -1 } else { 1 }
    }
}

impl Channel {
    pub(super) fn new(is_amiga: bool) -> Self {
        Self {
            attack: None,
            repeat: Span::EMPTY,
            period: 0,
            volume: 0,
            note_period: 0,
            note_volume: 0,
            cell: Cell::default(),
            sample: Span::EMPTY,
            finetune: 0,
            offset: 0,
            portamento_to: 0,
            portamento_speed: 0,
            vibrato: Wave::STILL,
            tremolo: Wave::STILL,
            is_amiga,
        }
    }

    /// The first tick of a row that has no cell for it.
    pub(super) fn rest(&mut self) {
        (self.cell.effect, self.cell.parameter) = (ARPEGGIO, 0);
        self.settle();
    }

    /// The first tick of any other.
    #[inline(never)]
    pub(super) fn start_row(&mut self, cell: Cell, instrument: Option<Instrument>) {
        self.cell = cell;
        // With no note, as on an Amiga, the new loop follows what is playing.
        if let Some(Instrument { attack, repeat, volume, finetune }) = instrument {
            (self.sample, self.repeat) = (attack, repeat);
            (self.note_volume, self.finetune) = (volume, finetune);
        }
        let (parameter, high, low) = (cell.parameter, cell.parameter >> 4, cell.parameter & 15);
        match cell.effect {
            PORTAMENTO if parameter != 0 => self.portamento_speed = parameter,
            VIBRATO => self.vibrato.set(high, low),
            TREMOLO => self.tremolo.set(high, low),
            OFFSET if parameter != 0 => self.offset = parameter,
            VOLUME => self.note_volume = parameter.min(FULL_VOLUME),
            EXTENDED if high == FINETUNE => self.finetune = low,
            _ => {}
        }
        let glides = matches!(cell.effect, PORTAMENTO | PORTAMENTO_AND_FADE);
        if cell.period != 0 && glides && self.note_period != 0 {
            self.portamento_to = self.period_of_cell();
        } else if cell.effect != EXTENDED || high != DELAY_NOTE {
            self.start_note();
        }
        if cell.effect == EXTENDED {
            self.extended(0);
        }
        self.settle();
    }

    /// Any later tick. It is 0 again where a row is delayed.
    #[inline(always)]
    pub(super) fn tick(&mut self, tick: u8) {
        if self.cell.effect | self.cell.parameter != 0 {
            self.apply_effect(tick);
        }
    }

    #[inline(never)]
    fn apply_effect(&mut self, tick: u8) {
        let Cell { effect, parameter, .. } = self.cell;
        let (high, low) = (parameter >> 4, parameter & 15);
        match effect {
            SLIDE_UP => self.slide(-i32::from(parameter)),
            SLIDE_DOWN => self.slide(parameter.into()),
            PORTAMENTO | PORTAMENTO_AND_FADE => self.glide(),
            EXTENDED => self.extended(tick),
            _ => {}
        }
        if matches!(effect, FADE | PORTAMENTO_AND_FADE | VIBRATO_AND_FADE) {
            self.note_volume =
                self.volume_plus(if high > 0 { high.into() } else { -i32::from(low) });
        }
        self.settle();
        match effect {
            ARPEGGIO => {
                let semitones = [0, high, low][usize::from(tick % 3)];
                self.period = scaled(self.note_period, &SEMITONES, semitones);
            }
            VIBRATO | VIBRATO_AND_FADE if self.period != 0 => {
                self.period = (i32::from(self.period) + self.vibrato.next() / 32).max(1) as u16;
            }
            TREMOLO => {
                let change = self.tremolo.next() / 64;
                self.volume = self.volume_plus(change);
            }
            _ => {}
        }
    }

    #[inline(never)]
    fn extended(&mut self, tick: u8) {
        let amount = self.cell.parameter & 15;
        match self.cell.parameter >> 4 {
            // A note has just started by itself.
            RETRIGGER if tick == 0 && self.cell.period != 0 => {}
            RETRIGGER if tick.checked_rem(amount) == Some(0) => self.attack = Some(self.sample),
            CUT if tick == amount => self.note_volume = 0,
            DELAY_NOTE if tick == amount => self.start_note(),
            _ if tick != 0 => {}
            FINE_UP => self.slide(-i32::from(amount)),
            FINE_DOWN => self.slide(amount.into()),
            VIBRATO_SHAPE => self.vibrato.shape = amount,
            TREMOLO_SHAPE => self.tremolo.shape = amount,
            FINE_LOUDER => self.note_volume = self.volume_plus(amount.into()),
            FINE_SOFTER => self.note_volume = self.volume_plus(-i32::from(amount)),
            _ => {}
        }
    }

    fn settle(&mut self) {
        (self.period, self.volume) = (self.note_period, self.note_volume);
    }

    fn period_of_cell(&self) -> u16 {
        scaled(self.cell.period * 4, &FINETUNES, self.finetune)
    }

    fn start_note(&mut self) {
        if self.cell.period == 0 {
            return;
        }
        let skipped = if self.cell.effect == OFFSET { u32::from(self.offset) << 8 } else { 0 };
        let Span { start, end } = self.sample;
        self.attack = Some(Span { start: start.saturating_add(skipped).min(end), end });
        self.note_period = self.period_of_cell();
        self.vibrato.restart();
        self.tremolo.restart();
    }

    fn volume_plus(&self, change: i32) -> u8 {
        (i32::from(self.note_volume) + change).clamp(0, FULL_VOLUME.into()) as u8
    }

    /// By some of the Amiga's periods. A slide stops at the end of the tracker's keyboard.
    #[inline(never)]
    fn slide(&mut self, change: i32) {
        let (least, most) = if self.is_amiga { (113 * 4, 856 * 4) } else { (14 * 4, 6848 * 4) };
        let period = i32::from(self.note_period) + change * 4;
        if self.note_period != 0 {
            self.note_period = if change < 0 { period.max(least) } else { period.min(most) } as u16;
        }
    }

    fn glide(&mut self) {
        let (goal, most) = (self.portamento_to, u16::from(self.portamento_speed) * 4);
        if goal != 0 {
            let period = self.note_period;
            self.note_period = goal.max(period.saturating_sub(most)).min(period + most);
            self.portamento_to = if self.note_period == goal { 0 } else { goal };
        }
    }
}
