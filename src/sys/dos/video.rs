//! The VGA and its BIOS.

use core::mem::ManuallyDrop;

use blit13_formats::Bytes;

use super::interrupt::{Registers, service};
pub use super::retrace::{retraces, straddle_retrace, wait_for_retrace};
use super::undo::Claim;
use super::{Block, Far, port};
use crate::sys::{Device, Refresh};

const DAC_READ_INDEX: u16 = 0x3C7;
const DAC_WRITE_INDEX: u16 = 0x3C8;
const DAC_DATA: u16 = 0x3C9;

/// Mode 13h, until this is dropped.
#[derive(Debug)]
pub struct Mode13h {
    memory: ManuallyDrop<Block>,
    _claim: Claim,
}

fn bios(ax: u16, bx: u16) -> Registers {
    // SAFETY: none of the functions used here takes a pointer.
    unsafe { service::<0x10>(ax, bx) }
}

fn set_mode(mode: u32, _: u8) {
    bios(mode as u16, 0);
}

/// Takes the screen, with the mode to go back to. Its bit 7 would keep what video memory holds.
pub(super) fn claim_screen() -> Claim {
    let claim = Claim::on(Device::Screen);
    claim.record(set_mode, (bios(0x0F00, 0).ax & 0x7F).into(), 0);
    claim
}

fn memory() -> ManuallyDrop<Block> {
    ManuallyDrop::new(Block::device(0xA000, 64_000))
}

impl Mode13h {
    /// Returns `None` if there is no VGA. However the mode ends, `on_close` has a last look at it.
    pub fn enter(on_close: fn(Far)) -> Option<Self> {
        unsafe fn close(on_close: u32, _: u8) {
            // SAFETY: it had this type when it was recorded.
            unsafe { core::mem::transmute::<usize, fn(Far)>(on_close as usize)(memory().far()) }
        }
        let display = bios(0x1A00, 0);
        if display.ax as u8 != 0x1A || !matches!(display.bx as u8, 7 | 8) {
            return None;
        }
        let claim = claim_screen();
        set_mode(0x13, 0);
        claim.record(close, on_close as usize as u32, 0);
        Some(Self { memory: memory(), _claim: claim })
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
        if let Some(watcher) = WATCHER {
            watcher();
        }
    }
}

/// No interrupt handler uses it. In a program without Mode X it is a constant.
static mut REFRESH: Refresh = Refresh::USUAL;

/// That of the screen.
#[inline(always)]
pub fn refresh() -> Refresh {
    // SAFETY: nothing refers to it.
    unsafe { REFRESH }
}

pub fn set_refresh(refresh: Refresh) {
    // SAFETY: nothing refers to it.
    unsafe { REFRESH = refresh };
}

/// No interrupt handler uses it.
static mut WATCHER: Option<fn()> = None;

/// Has a function called whenever colours have been set.
pub fn watch(watcher: Option<fn()>) {
    // SAFETY: nothing refers to it.
    unsafe { WATCHER = watcher };
}

pub fn is_watched() -> bool {
    // SAFETY: nothing refers to it.
    unsafe { WATCHER }.is_some()
}

/// Whether the screen is in a mode of 256 colours.
pub fn has_palette() -> bool {
    const BIOS_MODE: u16 = 0x449;
    Far::absolute(0, BIOS_MODE).byte(0) == 0x13
}

/// Has a function called as the program ends, and calls any earlier one now.
#[inline]
pub fn after_the_end(action: fn()) {
    unsafe fn call(action: u32, _: u8) {
        // SAFETY: it had this type when it was recorded.
        unsafe { core::mem::transmute::<usize, fn()>(action as usize)() }
    }
    ManuallyDrop::new(Claim::on(Device::ColourWatch)).record(call, action as usize as u32, 0);
}

pub fn colour(index: u8) -> [u8; 3] {
    // SAFETY: the DAC only reports colours.
    unsafe {
        port::write(DAC_READ_INDEX, index);
        [port::read(DAC_DATA), port::read(DAC_DATA), port::read(DAC_DATA)]
    }
}

/// The glyphs of a BIOS font 8 or 16 rows tall: those below 80h, and those from there on.
pub fn bios_font(height: u8) -> [Far<'static>; 2] {
    let table = |which: u16| {
        let found = bios(0x1130, which << 8);
        Far::absolute(found.es, found.bp)
    };
    if height == 8 { [table(3), table(4)] } else { [table(6), table(6).skip(128 * 16)] }
}
