//! The volume, pause and fade that every kind of music has.

use core::marker::PhantomData;

use crate::sys::{self, COUNTS_A_SECOND};

/// A gain that changes nothing.
pub(super) const FULL: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Stopped,
    Playing,
    Paused,
}

/// What the program has asked of the music, which its player follows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Transport {
    pub status: Status,
    volume: u8,
    /// How far a fade has got, from 0 to [`FULL`].
    faded_to: u32,
    fade: Option<Fade>,
}

#[derive(Clone, Copy, Debug)]
struct Fade {
    is_rising: bool,
    /// In the timer's counts.
    step_time: u32,
    time_owed: u32,
}

impl Transport {
    pub const IDLE: Self =
        Self { status: Status::Stopped, volume: u8::MAX, faded_to: FULL, fade: None };

    /// For a new piece, which keeps only the volume.
    pub fn start(&mut self) {
        *self = Self { status: Status::Playing, volume: self.volume, ..Self::IDLE };
    }

    /// Lets some of the timer's counts pass, and gives the gain from 0 to [`FULL`].
    #[inline(never)]
    pub fn advance(&mut self, counts: u32) -> u32 {
        if let (Some(fade), Status::Playing) = (&mut self.fade, self.status) {
            fade.time_owed += counts;
            let steps = fade.time_owed / fade.step_time.max(1);
            fade.time_owed -= steps * fade.step_time;
            if fade.is_rising {
                self.faded_to = (self.faded_to + steps).min(FULL);
                self.fade.take_if(|_| self.faded_to == FULL);
            } else {
                self.faded_to = self.faded_to.saturating_sub(steps);
                self.status = if self.faded_to == 0 { Status::Stopped } else { self.status };
            }
        }
        (u32::from(self.volume) + u32::from(self.volume >> 7)) * self.faded_to / FULL
    }

    fn start_fade(&mut self, is_rising: bool, milliseconds: u16) {
        self.faded_to = if is_rising { 0 } else { self.faded_to };
        let steps = if is_rising { FULL } else { self.faded_to.max(1) };
        let step_time = u32::from(milliseconds) * (COUNTS_A_SECOND / 1000) / steps;
        self.fade = Some(Fade { is_rising, step_time, time_owed: 0 });
    }
}

/// Hands over a player's transport, with interrupts off.
pub(super) type Reach = fn(&mut dyn FnMut(&mut Transport));

/// The controls of the music, the same on a [`Mixer`](super::Mixer) and on an
/// [`AdLib`](super::AdLib). No call waits: the player follows at its next interrupt.
///
/// ```
/// use blit13::pc::sound::MusicControls;
///
/// fn follow_pause(mut music: MusicControls, is_paused: bool) {
///     if is_paused { music.pause() } else { music.resume() }
/// }
/// ```
#[derive(Debug)]
pub struct MusicControls<'a> {
    reach: Reach,
    device: PhantomData<&'a mut ()>,
}

impl MusicControls<'_> {
    pub(super) fn new(reach: Reach) -> Self {
        Self { reach, device: PhantomData }
    }

    /// Sets the volume of this piece and of later ones. It starts at 255.
    pub fn set_volume(&mut self, volume: u8) {
        (self.reach)(&mut |transport| transport.volume = volume);
    }

    /// Silences the piece and keeps its place. A fade waits too.
    pub fn pause(&mut self) {
        self.change(Status::Playing, Status::Paused);
    }

    /// Goes on from where it was paused.
    pub fn resume(&mut self) {
        self.change(Status::Paused, Status::Playing);
    }

    /// Ends the piece.
    pub fn stop(&mut self) {
        (self.reach)(&mut |transport| transport.status = Status::Stopped);
    }

    /// Brings the piece up from silence to its volume. Call it just after the piece is started.
    pub fn fade_in(&mut self, milliseconds: u16) {
        (self.reach)(&mut |transport| transport.start_fade(true, milliseconds));
    }

    /// Takes the piece down to silence, and ends it. The next one has the full volume again.
    pub fn fade_out(&mut self, milliseconds: u16) {
        (self.reach)(&mut |transport| transport.start_fade(false, milliseconds));
    }

    /// Whether a piece has yet to end, even if it is paused.
    pub fn is_playing(&self) -> bool {
        sys::timer::let_time_pass();
        self.status() != Status::Stopped
    }

    /// Whether a piece is paused.
    pub fn is_paused(&self) -> bool {
        self.status() == Status::Paused
    }

    fn status(&self) -> Status {
        let mut status = Status::Stopped;
        (self.reach)(&mut |transport| status = transport.status);
        status
    }

    fn change(&mut self, from: Status, to: Status) {
        (self.reach)(&mut |transport| {
            if transport.status == from {
                transport.status = to;
            }
        });
    }
}
