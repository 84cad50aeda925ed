//! A simulated PC, one to each thread, so that `cargo test` runs programs with no emulator.

pub mod files;
pub mod keyboard;
pub mod loops;
mod memory;
pub mod message;
pub mod process;
pub mod simulator;
mod standalone;
mod state;
pub mod timer;
pub mod unattended;
pub mod vesa;
pub mod video;

pub use memory::{Block, Far, Target, free_memory};

/// Makes `$game`, a `fn(&mut Pc) -> Result<(), Error>`, the program.
#[macro_export]
macro_rules! entry {
    ($game:path) => {
        fn main() -> ::std::process::ExitCode {
            $crate::simulator::main(|| $crate::pc::run($game))
        }
    };
}
