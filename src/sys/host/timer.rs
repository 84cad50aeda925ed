//! Clocks that follow the count of frames, from midnight.

use super::state;

fn milliseconds() -> u64 {
    state::with(|state| {
        state.poll();
        u64::from(state.frames) * 1000 / 70
    })
}

pub fn bios_ticks() -> u32 {
    (milliseconds() * 1_193_182 / 65_536_000) as u32
}

/// Hours, minutes, seconds and hundredths.
pub fn time_of_day() -> [u8; 4] {
    let now = milliseconds();
    [now / 3_600_000 % 24, now / 60_000 % 60, now / 1000 % 60, now / 10 % 100]
        .map(|part| part as u8)
}
