//! Hi-colour screens on a card with a VESA BIOS, version 1.2 or later.

mod memory;
mod modes;
mod picture;
mod screen;
mod windows;

pub use modes::Resolution;
pub use screen::HiColourScreen;
