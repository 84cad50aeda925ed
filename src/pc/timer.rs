//! The BIOS tick and the time of day.

use crate::sys;

/// The BIOS tick count at which it starts again from 0, at midnight.
const TICKS_A_DAY: u32 = 0x18_00B0;

/// The BIOS tick, the time of day, and the chip that a faster [`Clock`](super::Clock) takes over.
#[derive(Debug)]
pub struct Timer(pub(super) ());

/// The time that DOS keeps, which moves in steps of about 55 ms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TimeOfDay {
    /// 0 to 23.
    pub hours: u8,
    /// 0 to 59.
    pub minutes: u8,
    /// 0 to 59.
    pub seconds: u8,
    /// 0 to 99.
    pub hundredths: u8,
}

pub(super) fn ticks_between(earlier: u32, later: u32) -> u32 {
    (later + TICKS_A_DAY).wrapping_sub(earlier) % TICKS_A_DAY
}

impl Timer {
    /// The BIOS ticks since midnight. There are 18.2 a second.
    pub fn bios_ticks(&self) -> u32 {
        sys::timer::play_ticks()
    }

    /// The BIOS ticks since an earlier reading, across midnight too.
    pub fn bios_ticks_since(&self, earlier: u32) -> u32 {
        ticks_between(earlier, self.bios_ticks())
    }

    /// How many things a second make `count` since an earlier reading of the BIOS ticks.
    /// `None` if no tick has passed.
    pub fn rate_since(&self, earlier: u32, count: u32) -> Option<u32> {
        // 18.2 ticks a second are 91 in five.
        let divisor = self.bios_ticks_since(earlier) * 5;
        let whole = count.checked_div(divisor)?.saturating_mul(91);
        Some(whole.saturating_add(count % divisor * 91 / divisor))
    }

    /// Asks DOS for the time.
    pub fn time_of_day(&self) -> TimeOfDay {
        let [hours, minutes, seconds, hundredths] = sys::timer::time_of_day();
        TimeOfDay { hours, minutes, seconds, hundredths }
    }
}
