//! Tests that need neither an emulator nor `rust-src`.

mod audit;
mod dist;
mod elf;
mod layout;
mod new;
mod segments;
mod selection;
mod settings;
mod sizes;
mod stack;
