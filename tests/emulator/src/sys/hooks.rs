//! Hooks of a program's own, made through `blit13::raw`.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use blit13::raw::{self, Hook, Pass};

use super::machine;

static TICKS: AtomicU32 = AtomicU32::new(0);

/// Counts the clock's ticks.
pub fn count_ticks() -> Hook {
    // SAFETY: the handler only counts.
    unsafe { raw::hook_tick(|_| TICKS.store(ticks_counted() + 1, Relaxed)) }
}

/// How many [`count_ticks`] has seen.
pub fn ticks_counted() -> u32 {
    TICKS.load(Relaxed)
}

/// Puts a handler that does nothing on one of the vectors from 60h to 67h, which are kept for programs.
pub fn idle_on(vector: u8) -> Hook {
    assert!(matches!(vector, 0x60..0x68));
    // SAFETY: nothing else uses the vector.
    unsafe { raw::hook_vector(vector, || Pass::Done) }
}

/// Notes the state of the machine, and at the end prints how it differs and then `[undone]`. Made
/// before any other hook, it runs after they have all been undone.
pub fn compare_on_exit() -> Hook {
    static BEFORE: [AtomicU32; 6] = [const { AtomicU32::new(0) }; _];
    BEFORE.iter().zip(machine::state()).for_each(|(before, now)| before.store(now, Relaxed));
    let say_what_changed = || {
        for (before, now) in BEFORE.iter().zip(machine::state()) {
            if before.load(Relaxed) != now {
                blit13::print!("[{:X} became {now:X}]", before.load(Relaxed));
            }
        }
        blit13::print!("[undone]");
    };
    // SAFETY: the action only looks and prints.
    unsafe { raw::on_exit(say_what_changed) }
}
