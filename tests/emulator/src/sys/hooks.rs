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

/// Leaves the VGA's status port at 3DAh to its BIOS alone, and counts the calls to that as ticks.
pub fn hide_vga_status() -> Hook {
    fn show_status(is_shown: bool) {
        // SAFETY: only moves some ports to where a monochrome screen has them, or back.
        unsafe { raw::write_port(0x3C2, raw::read_port(0x3CC) & !1 | u8::from(is_shown)) };
    }
    show_status(false);
    let on_call = || {
        show_status(true);
        TICKS.store(ticks_counted() + 1, Relaxed);
        Pass::ToOldHandler
    };
    // SAFETY: the BIOS still serves every call.
    unsafe { raw::hook_vector(0x10, on_call) }
}

static SPINS: AtomicU32 = AtomicU32::new(0);

/// Takes time in proportion to a count.
#[inline(never)]
pub fn spin(count: u32) {
    (0..count).for_each(|turn| _ = core::hint::black_box(turn));
}

/// Has each tick of the clock [`spin`].
pub fn dawdle_on_tick(spins: u32) -> Hook {
    SPINS.store(spins, Relaxed);
    // SAFETY: the handler only takes time.
    unsafe { raw::hook_tick(|_| spin(SPINS.load(Relaxed))) }
}

/// The same for the BIOS's tick, of which the library knows nothing.
pub fn dawdle_on_bios_tick(spins: u32) -> Hook {
    SPINS.store(spins, Relaxed);
    // SAFETY: the handler only takes time.
    unsafe { raw::hook_vector(0x08, || (spin(SPINS.load(Relaxed)), Pass::ToOldHandler).1) }
}

/// Has the next tick take more stack than a handler has.
pub fn overflow_on_tick() -> Hook {
    // SAFETY: the packer's check stops the handler before it runs.
    unsafe { raw::hook_tick(|counts| _ = core::hint::black_box([counts; 600])) }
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
    static BEFORE: [AtomicU32; 11] = [const { AtomicU32::new(0) }; _];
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
