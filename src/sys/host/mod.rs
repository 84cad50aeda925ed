//! A simulated PC, one to each thread, so that `cargo test` runs programs with no emulator.

mod arena;
mod arrays;
pub mod blaster;
mod checksum;
mod disk;
pub mod files;
mod handle;
pub mod keyboard;
mod load_size;
mod memory;
pub mod message;
pub mod mixing;
pub mod mouse;
pub mod planes;
pub(super) mod play;
pub mod process;
mod script;
mod scripting;
mod shared;
pub mod simulator;
pub mod sound;
mod standalone;
mod state;
mod target;
pub mod timer;
pub mod unattended;
pub mod unchecked;
pub mod vesa;
pub mod video;

pub use arrays::Segment;
pub use checksum::crc32;
pub use handle::Handle;
pub use memory::{Block, Far, free_memory};
pub use shared::Shared;
pub(crate) use shared::shared;
pub use target::Target;

pub use super::inputs::joystick;

/// Only the packer counts.
pub fn count_screen_buffer() {}
