//! Looks at the PC behind the library's back.

use blit13::raw;

/// Assembly that only DOS runs. The tests that use it mean to break the rules.
#[macro_export]
macro_rules! on_dos {
    ($($assembly:tt)*) => {
        // SAFETY: it touches nothing that Rust owns, and the library's handlers take any fault.
        #[cfg(target_os = "none")]
        #[allow(clippy::macro_metavars_in_unsafe, reason = "all that it takes is assembly")]
        unsafe { core::arch::asm!($($assembly)*) };
    };
}

const BIOS_TICKS: u16 = 0x46C;
const VIDEO_MODE: u16 = 0x449;

/// A dword in the first 64 KiB.
pub fn low_memory(address: u16) -> u32 {
    let value = &mut u32::from(address);
    on_dos!("push 0", "pop fs", "mov {0:e}, fs:[{0:e}]", inout(reg) * value);
    *value
}

/// Watches the timer chip for two BIOS ticks.
pub fn highest_timer_count() -> u16 {
    let (start, mut highest) = (low_memory(BIOS_TICKS), 0);
    while cfg!(target_os = "none") && low_memory(BIOS_TICKS).wrapping_sub(start) < 2 {
        // SAFETY: latches the timer's count and reads it, which disturbs nothing.
        highest = highest.max(unsafe {
            raw::write_port(0x43, 0);
            u16::from_le_bytes([raw::read_port(0x40), raw::read_port(0x40)])
        });
    }
    highest
}

/// The timer's period in sixteenths of the longest, the speaker's gates, the video mode, and the
/// vectors of the timer, the keyboard and INT 66h.
pub fn state() -> [u32; 6] {
    // SAFETY: reading the control port changes nothing.
    let speaker = unsafe { raw::read_port(0x61) } & 3;
    let [timer, keyboard, spare] = [0x08, 0x09, 0x66].map(|number| low_memory(number * 4));
    let period = highest_timer_count() >> 12;
    [period.into(), speaker.into(), low_memory(VIDEO_MODE) & 0xFF, timer, keyboard, spare]
}
