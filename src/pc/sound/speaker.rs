//! Tones on the PC speaker.

use super::SpeakerPort;
use crate::pc::Clock;
use crate::pc::loan::Loan;
use crate::sys::{self, COUNTS_A_SECOND};

/// A square wave for a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tone {
    /// The timer's divisor for the pitch, or 0 for a rest.
    divisor: u16,
    milliseconds: u16,
}

/// The PC speaker. Dropping it silences it.
///
/// ```
/// use blit13::pc::sound::Tone;
/// use blit13::prelude::*;
///
/// static CHIME: [Tone; 2] = [Tone::new(880, 40), Tone::new(1320, 80)];
///
/// fn game(pc: &mut Pc) -> Result<(), Error> {
///     let clock = pc.timer.start(140)?;
///     let mut speaker = pc.sound.speaker.open(&clock);
///     speaker.play(&CHIME);
///     while speaker.is_playing() {}
///     Ok(())
/// }
/// # assert_eq!(blit13::simulator::Simulator::new().play(game).frames, 8);
/// ```
#[derive(Debug)]
pub struct Speaker<'a> {
    _device: sys::sound::Speaker,
    _loan: Loan<'a>,
}

struct Playing {
    rest: &'static [Tone],
    /// The timer's counts until the next tone. `None` once the last has ended.
    counts_left: Option<i32>,
}

const SILENT: Playing = Playing { rest: &[], counts_left: None };

crate::sys::shared!(static PLAYING: Playing = SILENT);

impl Tone {
    /// A tone of some hertz. Under 19, which the speaker cannot play, it is a rest.
    pub const fn new(hertz: u16, milliseconds: u16) -> Self {
        let divisor = if hertz < 19 { 0 } else { (COUNTS_A_SECOND / hertz as u32) as u16 };
        Self { divisor, milliseconds }
    }
}

fn on_tick(counts: u16) {
    PLAYING.update(|playing| {
        let Some(left) = playing.counts_left.map(|left| left - i32::from(counts)) else { return };
        playing.counts_left = Some(left);
        if left <= 0 {
            let tone = playing.rest.split_off_first();
            sys::sound::set_speaker(tone.map_or(0, |tone| tone.divisor));
            let a_millisecond = COUNTS_A_SECOND as i32 / 1000;
            playing.counts_left =
                tone.map(|tone| left + i32::from(tone.milliseconds) * a_millisecond);
        }
    });
}

impl SpeakerPort {
    /// Opens the speaker. Its tones change on the clock's ticks.
    #[inline(never)]
    pub fn open<'a>(&'a mut self, _clock: &'a Clock) -> Speaker<'a> {
        PLAYING.update(|playing| *playing = SILENT);
        Speaker { _device: sys::sound::Speaker::open(on_tick), _loan: Loan::new() }
    }
}

impl Speaker<'_> {
    /// Starts some tones, in place of any that are playing, and returns at once.
    #[inline(never)]
    pub fn play(&mut self, tones: &'static [Tone]) {
        PLAYING.update(|playing| *playing = Playing { rest: tones, counts_left: Some(0) });
        on_tick(0);
    }

    /// Silences it.
    pub fn stop(&mut self) {
        self.play(&[]);
    }

    /// Whether any tones are still to end.
    pub fn is_playing(&self) -> bool {
        sys::timer::let_time_pass();
        PLAYING.update(|playing| playing.counts_left.is_some())
    }
}
