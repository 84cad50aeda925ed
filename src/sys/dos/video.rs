//! The VGA and its BIOS.

use core::mem::ManuallyDrop;

use super::interrupt::{Registers, service};
use super::undo::{Ticket, record};
use super::{Block, Far, port, shared, shutdown};

const DAC_READ_INDEX: u16 = 0x3C7;
const DAC_WRITE_INDEX: u16 = 0x3C8;
const DAC_DATA: u16 = 0x3C9;
const STATUS: u16 = 0x3DA;
const IN_RETRACE: u8 = 8;

/// Mode 13h, until this is dropped.
#[derive(Debug)]
pub struct Mode13h {
    memory: ManuallyDrop<Block>,
    _old_mode: Ticket,
}

fn bios(ax: u16, bx: u16) -> Registers {
    // SAFETY: none of the functions used here takes a pointer.
    unsafe { service::<0x10>(ax, bx) }
}

fn set_mode(mode: u32, _: u8) {
    bios(mode as u16, 0);
}

/// Records the mode to go back to. Its bit 7 would keep the old contents of video memory.
pub(super) fn remember_mode() -> Ticket {
    record(set_mode, (bios(0x0F00, 0).ax & 0x7F).into(), 0)
}

impl Mode13h {
    /// Returns `None` if there is no VGA.
    pub fn enter() -> Option<Self> {
        let display = bios(0x1A00, 0);
        if display.ax as u8 != 0x1A || !matches!(display.bx as u8, 7 | 8) {
            return None;
        }
        let old_mode = remember_mode();
        set_mode(0x13, 0);
        Some(Self { memory: ManuallyDrop::new(Block::device(0xA000, 64_000)), _old_mode: old_mode })
    }

    #[inline(always)]
    pub fn memory(&mut self) -> &mut Block {
        &mut self.memory
    }
}

/// Sets the palette from an index on, with six bits a channel.
#[inline(always)]
pub fn set_colours(first: u8, colours: impl Iterator<Item = [u8; 3]>) {
    // SAFETY: the DAC only changes colours. It moves on to the next index by itself.
    unsafe {
        port::write(DAC_WRITE_INDEX, first);
        for [red, green, blue] in colours {
            port::write(DAC_DATA, red);
            port::write(DAC_DATA, green);
            port::write(DAC_DATA, blue);
        }
    }
}

pub fn colour(index: u8) -> [u8; 3] {
    // SAFETY: the DAC only reports colours.
    unsafe {
        port::write(DAC_READ_INDEX, index);
        [port::read(DAC_DATA), port::read(DAC_DATA), port::read(DAC_DATA)]
    }
}

shared!(static RETRACES: u32 = 0);

/// How many have been waited for.
pub fn retraces() -> u32 {
    RETRACES.update(|count| *count)
}

/// Waits for the next retrace to start.
#[inline(never)]
pub fn wait_for_retrace() {
    shutdown::check_stack();
    // SAFETY: reading the status only resets the attribute controller's index.
    let in_retrace = || unsafe { port::read(STATUS) } & IN_RETRACE != 0;
    while in_retrace() {}
    while !in_retrace() {}
    RETRACES.update(|count| *count = count.wrapping_add(1));
}

/// The glyphs of a BIOS font 8 or 16 rows tall: those below 80h, and those from there on.
pub fn bios_font(height: u8) -> [Far<'static>; 2] {
    let table = |which: u16| {
        let found = bios(0x1130, which << 8);
        Far::absolute(found.es, found.bp)
    };
    if height == 8 { [table(3), table(4)] } else { [table(6), table(6).skip(128 * 16)] }
}
