//! Tests that build DOS programs and run them in an emulator. `scripts/test` gets what they need.

mod art;
mod blend;
mod devices;
mod loops;
mod programs;
mod solid;
mod support;
mod ways_out;
