//! What a joystick can do, and how its port is read.

use super::COUNTS_A_SECOND;

/// No axis takes this many of the timer's counts, 6 ms, unless nothing is plugged in.
pub const LONGEST: u32 = COUNTS_A_SECOND * 6 / 1000;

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

/// Times both axes, and moves each time no further than it must. So an interrupt that hides the
/// end of an axis spoils nothing, and none need be held off.
#[inline(always)]
pub fn measure(
    times: &mut [u16; 2],
    trigger: impl Fn() -> u32,
    status: impl Fn() -> u8,
    counts: impl Fn() -> u32,
) -> Option<()> {
    let start = trigger();
    let (mut waiting, mut earliest, mut before_read) = (0b11, 0, 0);
    while waiting != 0 {
        let status = status();
        let now = counts().wrapping_sub(start).min(LONGEST) as u16;
        for (bit, time) in [1, 2].into_iter().zip(&mut *times) {
            if waiting & !status & bit != 0 {
                *time = (*time).max(earliest).min(now);
            }
        }
        waiting &= status;
        if waiting != 0 && before_read == LONGEST as u16 {
            return None;
        }
        (earliest, before_read) = (before_read, now);
    }
    Some(())
}
