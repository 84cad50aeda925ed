//! The mouse driver on INT 33h. Positions are in its own units.

use blit13_formats::Bytes;

use super::interrupt::Registers;
use super::play::{IS_SCRIPTED, live};
use super::undo::Claim;
use super::{Far, faults, vectors};
use crate::sys::inputs::mouse as scripted;
use crate::sys::{Button, Device};

const IRET: u8 = 0xCF;

/// The driver, which is reset again when this is dropped.
#[derive(Debug)]
pub struct Driver {
    /// Asked about a third button, one that has only two may answer for the second.
    pub has_two_buttons: bool,
    _claim: Claim,
}

#[inline(never)]
fn call(ax: u16, bx: u16, cx: u16, dx: u16) -> Registers {
    let mut registers = Registers { ax, bx, cx, dx, ..Registers::default() };
    // SAFETY: there is a driver, and none of the functions used here takes a pointer.
    unsafe { registers.call::<0x33>() };
    registers
}

#[inline(never)]
fn reset() -> Registers {
    faults::letting_drivers_hook(|| call(0, 0, 0, 0))
}

impl Driver {
    /// Takes its range, and how far the mouse must move for eight units.
    pub fn open(range: [u16; 2], mickeys: u16) -> Option<Self> {
        let real = Self::open_real(range, mickeys);
        if !IS_SCRIPTED {
            return real;
        }
        scripted::open(range);
        let claim = real.inspect(|_| live::watch_mouse(range)).map(|real| real._claim);
        Some(Self {
            has_two_buttons: false,
            _claim: claim.unwrap_or_else(|| Claim::on(Device::Mouse)),
        })
    }

    fn open_real([width, height]: [u16; 2], mickeys: u16) -> Option<Self> {
        let (claim, vector) = (Claim::on(Device::Mouse), vectors::get(0x33));
        if vector == 0 || Far::absolute((vector >> 16) as u16, vector as u16).byte(0) == IRET {
            return None;
        }
        let Registers { ax: 0xFFFF, bx: buttons, .. } = reset() else { return None };
        claim.record(|_, _| _ = reset(), 0, 0);
        call(0x0F, 0, mickeys, mickeys);
        call(7, 0, 0, width - 1);
        call(8, 0, 0, height - 1);
        call(4, 0, width / 2, height / 2);
        Some(Self { has_two_buttons: matches!(buttons, 2 | 0xFFFF), _claim: claim })
    }

    /// A bit for each button that is down, and the position.
    pub fn status(&self) -> (u16, [u16; 2]) {
        if IS_SCRIPTED { scripted::status() } else { status() }
    }

    /// How many times a button went down since the last call, and where it last did.
    pub fn take_presses(&mut self, button: Button) -> (u16, [u16; 2]) {
        if IS_SCRIPTED { scripted::take_presses(button) } else { presses(button) }
    }
}

/// There must be a driver.
pub(super) fn status() -> (u16, [u16; 2]) {
    let status = call(3, 0, 0, 0);
    (status.bx, [status.cx, status.dx])
}

/// There must be a driver.
pub(super) fn presses(button: Button) -> (u16, [u16; 2]) {
    let presses = call(5, button as u16, 0, 0);
    (presses.bx, [presses.cx, presses.dx])
}
