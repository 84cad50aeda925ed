//! What DOS gave the program, and the one claim on the devices.

use blit13_formats::Bytes;
use spin::mutex::SpinMutex;

use super::Far;
use super::memory::load_segment;
pub use super::shutdown::{fail, interrupted};
use crate::sys::LONGEST_COMMAND_TAIL;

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
    (index < tail.byte(0).min(LONGEST_COMMAND_TAIL)).then(|| tail.byte(1 + u32::from(index)))
}

/// The value of the environment variable that starts with `prefix`, ended by a zero.
#[inline(never)]
pub(super) fn variable(prefix: &[u8]) -> Option<Far<'static>> {
    const MISMATCH: usize = usize::MAX;
    let segment = Some(program_segment_prefix().word(0x2C)).filter(|&segment| segment != 0)?;
    let (mut rest, mut matched) = (Far::absolute(segment, 0), 0);
    while matched != prefix.len() {
        matched = match rest.byte(0) {
            0 if matched == 0 => return None,
            0 => 0,
            byte if prefix.get(matched) == Some(&byte) => matched + 1,
            _ => MISMATCH,
        };
        rest = rest.skip(1);
    }
    Some(rest)
}
