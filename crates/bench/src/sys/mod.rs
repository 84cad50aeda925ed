//! The machine and the textbook's assembly: the only `unsafe` code of the benchmark.

#![allow(unsafe_code)]

pub mod clock;
pub mod console;
mod interrupt;
#[macro_use]
mod job;
pub mod machine;
mod memory;
pub mod textbook;

pub use job::{Frame, Job, Routine};
pub use memory::Memory;
