//! How often the screen is drawn.

use super::COUNTS_A_SECOND;

/// The time from one retrace to the next.
#[derive(Clone, Copy, Debug)]
pub struct Refresh {
    /// In counts of the timer chip.
    pub counts: u32,
    pub micros: u32,
    /// The nearest whole number of them in a second.
    pub hertz: u32,
}

impl Refresh {
    /// That of mode 13h and of text: 70.086 a second.
    pub const USUAL: Self = Self::of(17_025);
    /// That of Mode X at 320x240: 59.713 a second.
    pub(super) const OF_480_LINES: Self = Self::of(19_982);

    const fn of(counts: u32) -> Self {
        let micros = (counts as u64 * 1_000_000 / COUNTS_A_SECOND as u64) as u32;
        Self { counts, micros, hertz: (COUNTS_A_SECOND + counts / 2) / counts }
    }
}
