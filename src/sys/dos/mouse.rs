//! The mouse driver on INT 33h. Positions are in its own units.

use blit13_formats::Bytes;

use super::Far;
use super::interrupt::Registers;
use super::undo::{self, Ticket};
use crate::sys::Button;

const IRET: u8 = 0xCF;

/// The driver, which is reset again when this is dropped.
#[derive(Debug)]
pub struct Driver {
    _reset: Ticket,
}

#[inline(never)]
fn call(ax: u16, bx: u16, cx: u16, dx: u16) -> Registers {
    let mut registers = Registers { ax, bx, cx, dx, ..Registers::default() };
    // SAFETY: there is a driver, and none of the functions used here takes a pointer.
    unsafe { registers.call::<0x33>() };
    registers
}

impl Driver {
    pub fn open([width, height]: [u16; 2]) -> Option<Self> {
        let vector = undo::vector(0x33);
        let first_opcode = Far::absolute((vector >> 16) as u16, vector as u16).byte(0);
        if vector == 0 || first_opcode == IRET || call(0, 0, 0, 0).ax != 0xFFFF {
            return None;
        }
        let reset = undo::record(|_, _| _ = call(0, 0, 0, 0), 0, 0);
        call(7, 0, 0, width - 1);
        call(8, 0, 0, height - 1);
        call(4, 0, width / 2, height / 2);
        Some(Self { _reset: reset })
    }

    /// A bit for each button that is down, and the position.
    pub fn status(&self) -> (u16, [u16; 2]) {
        let status = call(3, 0, 0, 0);
        (status.bx, [status.cx, status.dx])
    }

    /// How many times a button went down since the last call, and where it last did.
    pub fn take_presses(&mut self, button: Button) -> (u16, [u16; 2]) {
        let presses = call(5, button as u16, 0, 0);
        (presses.bx, [presses.cx, presses.dx])
    }
}
