//! What DOS gave the program, and the one claim on the devices.

use blit13_formats::Bytes;
use spin::mutex::SpinMutex;

use super::Far;
use super::memory::load_segment;

fn program_segment_prefix() -> Far<'static> {
    Far::absolute(load_segment() - 16, 0)
}

/// Whether this is the first call, and so may own the devices.
pub fn claim_devices() -> bool {
    static DEVICES: SpinMutex<()> = SpinMutex::new(());
    DEVICES.try_lock().map(core::mem::forget).is_some()
}

/// A byte of what followed the program's name, or `None` past its end.
pub fn command_tail(index: u8) -> Option<u8> {
    let tail = program_segment_prefix().skip(0x80);
    (index < tail.byte(0).min(126)).then(|| tail.byte(1 + u32::from(index)))
}

/// The value of the environment variable that starts with `prefix`, ended by a zero.
pub(super) fn variable(prefix: &[u8]) -> Option<Far<'static>> {
    let segment = program_segment_prefix().word(0x2C);
    let mut entry = Far::absolute(segment, 0);
    while segment != 0 && entry.byte(0) != 0 {
        let mut matched = 0;
        while entry.byte(0) != 0 && prefix.get(matched) == Some(&entry.byte(0)) {
            (entry, matched) = (entry.skip(1), matched + 1);
        }
        if matched == prefix.len() {
            return Some(entry);
        }
        while entry.byte(0) != 0 {
            entry = entry.skip(1);
        }
        entry = entry.skip(1);
    }
    None
}

/// Puts the machine back, says why the program failed, and ends it.
#[inline(always)]
pub fn report(code: u8, why: core::fmt::Arguments) -> u8 {
    super::shutdown::fail(code, why)
}
