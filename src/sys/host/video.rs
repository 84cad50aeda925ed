//! A VGA in RAM.

use std::sync::LazyLock;

use blit13_formats::Bytes;

use super::{Block, Far, state};
use crate::sys::{Refresh, STAND_IN_FONT};

/// Mode 13h, until this is dropped.
#[derive(Debug)]
pub struct Mode13h {
    memory: Block,
    on_close: fn(Far),
}

impl Mode13h {
    /// Returns `None` if there is no VGA.
    pub fn enter(on_close: fn(Far)) -> Option<Self> {
        reset();
        state::with(|state| state.has_vga).then(|| Self { memory: Block::device(64_000), on_close })
    }

    pub fn memory(&mut self) -> &mut Block {
        &mut self.memory
    }
}

impl Drop for Mode13h {
    fn drop(&mut self) {
        (self.on_close)(self.memory.far());
        state::with(|state| state.has_palette = false);
        reset();
    }
}

/// What setting any mode does to Mode X.
pub(super) fn reset() {
    state::with(|state| (state.planes, state.refresh) = (None, Refresh::USUAL));
}

/// That of the screen.
pub fn refresh() -> Refresh {
    state::with(|state| state.refresh)
}

pub fn set_refresh(refresh: Refresh) {
    state::with(|state| state.refresh = refresh);
}

pub fn set_colours(first: u8, colours: impl Iterator<Item = [u8; 3]>) {
    for (index, levels) in (usize::from(first)..).zip(colours) {
        state::with(|state| state.dac[index] = levels.map(|level| level & 63));
    }
    state::with(|state| state.has_palette = true);
    if let Some(watcher) = state::with(|state| state.colour_watcher) {
        watcher();
    }
}

/// Has a function called whenever colours have been set.
pub fn watch(watcher: Option<fn()>) {
    state::with(|state| state.colour_watcher = watcher);
}

pub fn is_watched() -> bool {
    state::with(|state| state.colour_watcher.is_some())
}

/// Whether the screen is in a mode of 256 colours.
pub fn has_palette() -> bool {
    state::with(|state| state.has_palette)
}

/// Has a function called as the program ends, and calls any earlier one now.
pub fn after_the_end(action: fn()) {
    if let Some(earlier) = state::with(|state| state.after_the_end.replace(action)) {
        earlier();
    }
}

pub fn colour(index: u8) -> [u8; 3] {
    state::with(|state| state.dac[usize::from(index)])
}

pub fn wait_for_retrace() {
    super::play::sit_out_frame();
    state::with(|state| state.retraces += 1);
}

/// Has one thing done while the beam is on, and another as the next retrace starts.
pub fn straddle_retrace(before: &dyn Fn(), during: &dyn Fn()) {
    // A run that stops at this retrace keeps the picture that it had.
    wait_for_retrace();
    before();
    during();
}

/// How many have been waited for.
pub fn retraces() -> u32 {
    state::with(|state| state.retraces)
}

/// The stand-in, with each row doubled for the taller font.
pub fn bios_font(height: u8) -> [Far<'static>; 2] {
    static TALL: LazyLock<Vec<u8>> =
        LazyLock::new(|| (0..256 * 16).map(|at| STAND_IN_FONT.byte(at / 2)).collect());
    let glyphs = if height == 8 { STAND_IN_FONT } else { Far::near(&TALL) };
    [glyphs, glyphs.skip(128 * u32::from(height))]
}
