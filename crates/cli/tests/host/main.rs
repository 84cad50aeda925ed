//! Tests that need neither an emulator nor `rust-src`.

mod audit;
mod elf;
mod layout;
mod selection;
mod stack;
