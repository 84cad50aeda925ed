//! The keyboard: through the BIOS, where a key is its scan code over its character, or by IRQ 1.

use core::arch::asm;

use super::handlers;
use super::interrupt::{Registers, service};
use super::play::{self, IS_SCRIPTED};
use super::port::{self, SYSTEM_CONTROL};
use super::undo::Claim;
use super::{shared, shutdown, timer, unattended};
use crate::sys::inputs::keyboard as scripted;
use crate::sys::{Device, OnByte, Pass};

const CTRL_C: u16 = 0x2E03;
/// What the BIOS leaves in the buffer for Ctrl-Break.
const CTRL_BREAK: u16 = 0;
const ESCAPE: u16 = 0x011B;

fn bios(ax: u16) -> Registers {
    // SAFETY: takes no pointer.
    unsafe { service::<0x16>(ax, 0) }
}

#[inline(never)]
pub fn poll() -> Option<u16> {
    if IS_SCRIPTED {
        return scripted::poll();
    }
    if unattended::presses_escape() {
        return Some(ESCAPE);
    }
    (!bios(0x0100).zero()).then(take)
}

pub fn wait() -> u16 {
    if IS_SCRIPTED {
        return scripted::wait();
    }
    if unattended::is_on() { ESCAPE } else { take() }
}

/// Empties the BIOS's buffer.
pub fn discard() {
    if IS_SCRIPTED {
        return scripted::discard();
    }
    while !bios(0x0100).zero() {
        take();
    }
}

fn take() -> u16 {
    match bios(0x0000).ax {
        CTRL_C | CTRL_BREAK => shutdown::interrupted(),
        key => key,
    }
}

const DATA: u16 = 0x60;
/// Shift, Ctrl and Alt in the BIOS's flags at 40:17h, then left Ctrl and Alt in the byte after.
const MODIFIER_BITS: u16 = 0x030F;

shared!(static ON_BYTE: Option<OnByte> = None);
shared!(static HAS_PRESSED_ESCAPE: bool = false);

/// IRQ 1, taken from the BIOS until this is dropped.
#[derive(Debug)]
pub struct Capture {
    _claim: Claim,
}

pub fn capture(on_byte: OnByte) -> Capture {
    let claim = Claim::on(Device::Keyboard);
    if IS_SCRIPTED {
        claim.record(|_, _| scripted::set_captor(None), 0, 0);
        scripted::set_captor(Some(on_byte));
    } else {
        hook(&claim, on_byte);
    }
    Capture { _claim: claim }
}

#[inline(always)]
pub(super) fn hook(claim: &Claim, on_byte: OnByte) {
    ON_BYTE.update(|slot| *slot = Some(on_byte));
    claim.record(release_modifiers, 0, 0);
    // SAFETY: the handler takes the byte and ends the interrupt.
    unsafe { handlers::hook(claim, 0x09, on_interrupt) };
}

/// Hands the captor a script's keys that are due, or the Escape that ends an unattended run.
pub fn deliver_script(on_byte: OnByte) {
    if IS_SCRIPTED {
        play::look();
    } else if unattended::presses_escape()
        && !HAS_PRESSED_ESCAPE.update(|has_pressed| core::mem::replace(has_pressed, true))
    {
        on_byte((ESCAPE >> 8) as u8, timer::bios_ticks());
    }
}

fn on_interrupt() -> Pass {
    // SAFETY: the pulse on the top control bit is what an XT-style interface takes as thanks.
    let byte = unsafe {
        let (byte, control) = (port::read(DATA), port::read(SYSTEM_CONTROL));
        port::write(SYSTEM_CONTROL, control | 0x80);
        port::write(SYSTEM_CONTROL, control);
        byte
    };
    if let Some(on_byte) = ON_BYTE.update(|slot| *slot) {
        on_byte(byte, timer::bios_ticks());
    }
    handlers::end_interrupt();
    Pass::Done
}

/// The BIOS never saw them come up, and would think them held for ever.
fn release_modifiers(_: u32, _: u8) {
    // SAFETY: changes only the BIOS's keyboard flags. Those at 96h are right Ctrl and Alt.
    unsafe {
        asm!(
            "mov fs, {bios:x}",
            "and word ptr fs:[0x17], {kept}",
            "and byte ptr fs:[0x96], 0xF0",
            bios = in(reg) 0x40,
            kept = const !MODIFIER_BITS,
            options(nostack),
        );
    }
}
