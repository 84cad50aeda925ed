//! Real mode on a 386 under DOS.
//!
//! Wherever Rust runs, DS, ES and SS hold the near segment, the direction flag is clear and the
//! top half of ESP is zero. FS and GS belong to whoever wants them.
//!
//! In assembly here, a plain `call` or `ret` is 32 bits wide, as the compiler's own are. The
//! packer makes them far where it must, and keeps all that use 16-bit addresses of code together.

mod arrays;
pub mod blaster;
mod checksum;
mod faults;
pub mod files;
mod handle;
mod handlers;
mod heap;
mod interrupt;
pub mod joystick;
pub mod keyboard;
mod memory;
pub mod message;
pub mod mixing;
pub mod mouse;
mod near_bytes;
mod peak;
pub mod planes;
pub(super) mod play;
mod port;
pub mod process;
mod retrace;
mod shared;
mod shutdown;
pub mod sound;
mod stack;
mod start;
mod target;
pub mod timer;
pub mod unattended;
pub mod unchecked;
mod undo;
mod vectors;
pub mod vesa;
pub mod video;

pub use arrays::Segment;
pub use checksum::crc32;
pub use handle::Handle;
pub use interrupt::near_segment;
pub use memory::{Block, Far, free_memory};
pub use peak::count_screen_buffer;
pub use shared::Shared;
pub(crate) use shared::shared;
pub(crate) use start::LOAD_SEGMENT;
pub use target::Target;

/// Nothing: the simulated PC exists only on the host.
pub mod simulator {}
