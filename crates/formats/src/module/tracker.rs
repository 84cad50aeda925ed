//! The way through a module: its ticks, rows and orders, and the effects that steer them.

use super::channel::effect::{BREAK, DELAY_ROW, EXTENDED, JUMP, LOOP, SPEED};
use super::{CHANNELS, Cell, Channel, ORDERS_AT, ROWS, Song};
use crate::Bytes;

/// From here up, effect F sets the tempo and not the speed.
const SLOWEST_TEMPO: u8 = 32;

/// A row, in some turn of any loop. When a song is at one twice, it has started to repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    order: u8,
    row: u8,
    /// For each channel, how many more times its effect E6 goes back.
    loops: [u8; CHANNELS],
}

/// A module that is being played. It goes on for ever.
#[derive(Clone, Debug)]
pub struct Tracker {
    channels: [Channel; CHANNELS],
    channel_count: u8,
    orders: u8,
    restart: u8,
    /// The row that is next.
    place: Place,
    /// Where that is, unless it must be sought.
    at: Option<u32>,
    /// For each channel, the row that its effect E6 goes back to.
    loop_starts: [u8; CHANNELS],
    /// The tick that is next, in its row.
    tick: u8,
    /// The ticks in a row.
    speed: u8,
    tempo: u8,
    /// How many more times this row lasts, by effect EE.
    delays: u8,
}

impl Tracker {
    /// One at the start of a song.
    pub fn new(song: &Song<impl Bytes>) -> Self {
        let [channels, orders, restart, is_amiga] = song.dword(0).to_le_bytes();
        Self {
            channels: [Channel::new(is_amiga != 0); _],
            channel_count: channels.min(CHANNELS as u8),
            orders,
            restart,
            place: Place { order: 0, row: 0, loops: [0; _] },
            loop_starts: [0; _],
            at: None,
            tick: 0,
            speed: 6,
            tempo: 125,
            delays: 0,
        }
    }

    /// What each channel should sound like until the next tick.
    pub fn channels(&mut self) -> &mut [Channel] {
        &mut self.channels[..usize::from(self.channel_count).min(CHANNELS)]
    }

    /// The last tick lasts 2.5 seconds over this, which is at least 32.
    pub fn tempo(&self) -> u8 {
        self.tempo
    }

    /// Where it is, if the next tick starts a row.
    pub fn place(&self) -> Option<Place> {
        (self.tick == 0 && self.delays == 0).then_some(self.place)
    }

    /// Plays one tick.
    pub fn tick(&mut self, song: &Song<impl Bytes>) {
        let tick = self.tick;
        if tick == 0 && self.delays == 0 {
            self.read_row(song);
        } else {
            self.delays -= u8::from(tick == 0);
            self.channels().iter_mut().for_each(|channel| channel.tick(tick));
        }
        self.tick = if tick + 1 < self.speed { tick + 1 } else { 0 };
    }

    #[inline(never)]
    fn seek(&self, song: &Song<impl Bytes>) -> u32 {
        let pattern = song.dword(ORDERS_AT + 4 * u32::from(self.place.order)).min(song.size);
        (0..self.place.row).fold(pattern, |at, _| at + 1 + 4 * (song.dword(at) as u8).count_ones())
    }

    #[inline(never)]
    fn read_row(&mut self, song: &Song<impl Bytes>) {
        let mut at = self.at.unwrap_or_else(|| self.seek(song));
        let mut has_cell = song.dword(at) as u8;
        at += 1;
        let Place { order, row, loops } = &mut self.place;
        let (mut jump, mut first_row, mut loop_row) = (None, None, None);
        let channels = self.channels.iter_mut().take(self.channel_count.into());
        for (channel, (loop_start, loops_left)) in
            channels.zip(self.loop_starts.iter_mut().zip(loops))
        {
            let is_blank = has_cell & 1 == 0;
            has_cell >>= 1;
            if is_blank {
                channel.rest();
                continue;
            }
            let cell = Cell::from_dword(song.dword(at));
            at += 4;
            channel
                .start_row(cell, (cell.instrument != 0).then(|| song.instrument(cell.instrument)));
            let (high, low) = (cell.parameter >> 4, cell.parameter & 15);
            match cell.effect {
                JUMP => (jump, first_row) = (Some(cell.parameter), None),
                BREAK => first_row = Some(high * 10 + low),
                SPEED if cell.parameter >= SLOWEST_TEMPO => self.tempo = cell.parameter,
                SPEED if cell.parameter > 0 => self.speed = cell.parameter,
                EXTENDED if high == DELAY_ROW => self.delays = low,
                EXTENDED if high == LOOP && low == 0 => *loop_start = *row,
                EXTENDED if high == LOOP => {
                    *loops_left = loops_left.checked_sub(1).unwrap_or(low);
                    loop_row = (*loops_left > 0).then_some(*loop_start).or(loop_row);
                }
                _ => {}
            }
        }

        self.at = None;
        let leaves = jump.is_some() || first_row.is_some();
        if let Some(start) = loop_row.filter(|_| !leaves) {
            *row = start;
        } else if leaves || *row + 1 >= ROWS {
            let next = jump.unwrap_or(order.saturating_add(1));
            *order = if next < self.orders { next } else { self.restart };
            *row = first_row.filter(|&row| row < ROWS).unwrap_or(0);
        } else {
            (*row, self.at) = (*row + 1, Some(at));
        }
    }
}
