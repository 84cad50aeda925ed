//! The timer at a rate of the program's choosing, and game loops that it paces.

use super::loan::Loan;
use super::{Timer, frames};
use crate::error::{Error, ErrorKind};
use crate::sys::{self, COUNTS_A_SECOND, Refresh};

/// A slow machine catches up by no more than this many frames at once, and past that slows down.
const MOST_FRAMES_BEHIND: u32 = 7;
/// How far a card's frame may be from the usual one, in counts, and still set the game's speed.
const MOST_DRIFT: u32 = Refresh::USUAL.counts / 256;

/// The timer, ticking at a chosen rate until this is dropped. The DOS time of day stays right.
#[derive(Debug)]
pub struct Clock<'a> {
    ticker: sys::timer::Ticker,
    _loan: Loan<'a>,
}

/// A reading of a [`Clock`], to under a microsecond. Two compare if they are within an hour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instant(u32);

/// Says how many fixed steps of a game are due, so that it runs at one speed on any machine.
///
/// ```
/// # use blit13::prelude::*;
/// # fn game(pc: &mut Pc) -> Result<(), Error> {
/// let clock = pc.timer.start(140)?;
/// let mut screen = pc.video.mode13h(&Palette::VGA)?;
/// let (mut pace, mut x) = (clock.pace(35), 0);
/// while x < 70 {
///     for _ in pace.steps() {
///         x += 1;
///     }
///     screen.frame().present();
/// }
/// # Ok(())
/// # }
/// # assert_eq!(blit13::simulator::Simulator::new().play(game).frames, 140);
/// ```
#[derive(Debug)]
pub struct Pace<'a> {
    clock: &'a Clock<'a>,
    /// The time up to which steps have been given.
    paid_until: u32,
    /// The retraces that had been waited for by then.
    retraces: u32,
    steps_a_second: u32,
    /// The steps that are owed, times the frames in a second.
    owed: u32,
}

impl Timer {
    /// Starts ticking from 19 to 10,000 times a second. Sound is timed by these ticks.
    #[inline(never)]
    pub fn start(&mut self, ticks_a_second: u16) -> Result<Clock<'_>, Error> {
        let rate = u32::from(ticks_a_second);
        if !(19..=10_000).contains(&rate) {
            let text = "The timer cannot tick $ times a second: choose from 19 to 10000.";
            return Err(Error::with(ErrorKind::BadInput, text, rate));
        }
        let divisor = (COUNTS_A_SECOND + rate / 2) / rate;
        Ok(Clock { ticker: sys::timer::Ticker::start(divisor as u16), _loan: Loan::new() })
    }
}

impl Clock<'_> {
    /// How many times it has ticked.
    pub fn ticks(&self) -> u32 {
        self.ticker.ticks()
    }

    /// The time now.
    pub fn now(&self) -> Instant {
        Instant(self.ticker.counts())
    }

    /// Starts pacing a game at some steps a second. At 70 or 35 they keep in step with the screen,
    /// and at 60 or 30 with Mode X at 320x240.
    pub fn pace(&self, steps_a_second: u16) -> Pace<'_> {
        let steps_a_second = steps_a_second.into();
        let mut pace = Pace { clock: self, paid_until: 0, retraces: 0, steps_a_second, owed: 0 };
        pace.restart();
        // One frame is due at once.
        pace.paid_until = pace.paid_until.wrapping_sub(sys::video::refresh().counts);
        pace.retraces = pace.retraces.wrapping_sub(1);
        pace
    }
}

impl Instant {
    /// The microseconds since an earlier reading.
    pub fn micros_since(self, earlier: Self) -> u32 {
        const MICROS_A_COUNT: u64 = (1_000_000 << 32) / COUNTS_A_SECOND as u64;
        ((u64::from(self.0.wrapping_sub(earlier.0)) * MICROS_A_COUNT) >> 32) as u32
    }
}

impl Pace<'_> {
    /// The steps that have come due since it was last asked. Each starts a new frame for
    /// [`Keys`](super::Keys), so a press acts once.
    pub fn steps(&mut self) -> impl Iterator<Item = ()> + use<> {
        (0..self.count_steps()).map(|_| frames::start_step())
    }

    /// Starts afresh, after a pause, a fade or a load: the time until now is not caught up on.
    pub fn restart(&mut self) {
        // Half a frame allows for when the next retrace comes.
        self.paid_until = self.clock.ticker.counts().wrapping_sub(sys::video::refresh().counts / 2);
        (self.retraces, self.owed) = (sys::video::retraces(), 0);
    }

    /// Time is paid out in whole frames: one for each that was presented, while that stays within a
    /// frame of the truth. So a game that keeps up never stutters, and repeats exactly.
    #[inline(never)]
    fn count_steps(&mut self) -> u32 {
        let Refresh { counts: frame, hertz, .. } = sys::video::refresh();
        let behind = self.clock.ticker.counts().wrapping_sub(self.paid_until);
        let mut frames = sys::video::retraces().wrapping_sub(self.retraces);
        self.retraces = self.retraces.wrapping_add(frames);
        let error = behind.wrapping_sub(frames.wrapping_mul(frame)).cast_signed();
        if error.unsigned_abs() < frame {
            let most = frames.wrapping_mul(MOST_DRIFT).cast_signed();
            self.paid_until = self.paid_until.wrapping_add_signed(error.max(-most).min(most));
        } else {
            // It is never two frames ahead, so anything more is a long pause that has wrapped.
            frames = (behind.wrapping_add(frame * 5 / 2) / frame).saturating_sub(2);
        }
        self.paid_until = self.paid_until.wrapping_add(frames * frame);
        self.owed += frames.min(MOST_FRAMES_BEHIND) * self.steps_a_second;
        let steps = self.owed / hertz;
        self.owed %= hertz;
        frames::set_step_pending(steps == 0);
        steps
    }
}
