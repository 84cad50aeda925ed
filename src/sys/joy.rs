//! What a joystick can do, and how its port is read.

use super::COUNTS_A_SECOND;

/// No axis takes this many of the timer's counts, 6 ms, unless nothing is plugged in.
pub const LONGEST: u32 = COUNTS_A_SECOND * 6 / 1000;

/// The counts that an axis takes when it is pushed right to its low end: 24 us.
pub const SHORTEST: u32 = 29;
/// The most counts that the first turn of the loop takes, on the slowest PC, if nothing interrupts it.
const BRIEF: u16 = 256;
/// The counts by which two turns of one loop may differ.
const JITTER: u16 = 4;
/// The looks at the port for each at the clock, which takes as long as many.
const LOOKS: u32 = 12;

/// A way to push the joystick, or one of its buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Joy {
    /// To the left.
    Left,
    /// To the right.
    Right,
    /// Away from the player.
    Up,
    /// Toward the player.
    Down,
    /// The trigger.
    Button1,
    /// The second button.
    Button2,
    /// The third, which many sticks lack.
    Button3,
    /// The fourth, which many sticks lack.
    Button4,
}

impl Joy {
    /// Each of them.
    pub const ALL: [Self; 8] = {
        use Joy::*;
        [Left, Right, Up, Down, Button1, Button2, Button3, Button4]
    };

    /// Its name to show, such as "Stick left" or "Button 1".
    pub const fn name(self) -> &'static str {
        match self {
            Self::Left => "Stick left",
            Self::Right => "Stick right",
            Self::Up => "Stick up",
            Self::Down => "Stick down",
            Self::Button1 => "Button 1",
            Self::Button2 => "Button 2",
            Self::Button3 => "Button 3",
            Self::Button4 => "Button 4",
        }
    }

    /// A button's is the one that the port has for it.
    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// The times of a stick that has none yet. They start from above, and some readings may all be interrupted.
#[inline]
pub fn first_times(measure: impl Fn(&mut [u16; 2]) -> Option<()>) -> Option<[u16; 2]> {
    let (mut times, unknown) = ([LONGEST as u16; 2], LONGEST as u16);
    for reading in 0..64 {
        measure(&mut times)?;
        if reading >= 3 && times[0].max(times[1]) < unknown {
            return Some(times);
        }
    }
    None
}

/// Times both axes. Where an interrupt hides the end of one, its time moves no further than it must. So
/// that spoils nothing, and none need be held off.
#[inline(always)]
pub fn measure(
    times: &mut [u16; 2],
    trigger: impl Fn() -> u32,
    status: impl Fn() -> u8,
    counts: impl Fn() -> u32,
) -> Option<()> {
    let start = trigger();
    // `usual` is the least time between two readings of the clock, once there have been two.
    let (mut waiting, mut before, mut earliest, mut usual) = (0b11, 0, 0, None);
    while waiting != 0 {
        let (mut seen, mut looks) = (status(), 1);
        while seen & waiting == waiting && looks < LOOKS {
            (seen, looks, earliest) = (status(), looks + 1, before);
        }
        let now = counts().wrapping_sub(start).min(LONGEST) as u16;
        let gap = now.wrapping_sub(before);
        let is_undisturbed = gap.saturating_sub(JITTER) <= usual.unwrap_or(BRIEF);
        let is_exact = is_undisturbed && usual.is_some();
        for (bit, time) in [1, 2].into_iter().zip(&mut *times) {
            if waiting & !seen & bit != 0 {
                // A long interrupt may have cost the clock a tick.
                let latest = if is_undisturbed { now } else { u16::MAX };
                *time = if is_exact && looks > 1 { now } else { (*time).max(earliest).min(latest) };
            }
        }
        waiting &= seen;
        if waiting != 0 && before == LONGEST as u16 {
            return None;
        }
        if looks == LOOKS {
            usual = Some(gap.min(usual.unwrap_or(gap)));
        }
        (earliest, before) = (if is_exact { now } else { before }, now);
    }
    Some(())
}
