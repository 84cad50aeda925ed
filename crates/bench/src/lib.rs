//! Times the library beside textbook assembly.
//!
//! A topic in `rows` makes its art, opens a `Stage` and hands it each row: a call to the library,
//! and a routine from `sys::textbook` that must leave the same pixels. `program` goes through the
//! topics, and `report` takes their rows to the user. Conventional memory cannot hold all the code
//! beside the largest pictures, so there are five programs.
//!
//! All but `samples` exists on DOS alone; `cargo bench -p blit13-bench` draws those with the host's
//! kernels.

#![cfg_attr(target_os = "none", no_std)]
#![deny(unsafe_code)]

#[cfg(target_os = "none")]
extern crate alloc;

#[cfg(target_os = "none")]
mod bench;
#[cfg(target_os = "none")]
mod depth;
#[cfg(target_os = "none")]
mod line;
#[cfg(target_os = "none")]
mod options;
#[cfg(target_os = "none")]
mod program;
#[cfg(target_os = "none")]
mod report;
#[cfg(target_os = "none")]
mod rows;
pub mod samples;
#[cfg(target_os = "none")]
mod stage;
#[cfg(target_os = "none")]
mod sweep;
#[cfg(target_os = "none")]
mod sys;

#[cfg(target_os = "none")]
pub use program::{run_fifth, run_first, run_fourth, run_second, run_third};
#[cfg(not(target_os = "none"))]
pub use {
    refuse as run_fifth, refuse as run_first, refuse as run_fourth, refuse as run_second,
    refuse as run_third,
};

/// Refuses, since the host has no PC to time.
#[cfg(not(target_os = "none"))]
pub fn refuse(_: &mut blit13::pc::Pc) -> Result<u8, blit13::error::Error> {
    Err(blit13::error::Error::new("The benchmark times a PC. Start it with `scripts/bench`."))
}
