//! What blit13's programs and its build share: the sprite, mesh and pack formats with their
//! encoders, fixed point, and the PC's keys and characters.
//!
//! A running DOS program and the build call the same encoders. They reach memory through
//! [`Bytes`] and [`Store`], because on DOS no Rust reference can point at pixels.

#![no_std]
#![deny(unsafe_code)]

extern crate alloc;

pub mod compiled;
pub mod cp437;
pub mod dos_path;
pub mod fixed;
pub mod form;
mod image;
pub mod key;
pub mod level;
pub mod masked;
pub mod memory;
pub mod mesh;
pub mod mixing;
pub mod module;
mod output;
pub mod pack;
pub mod picture;
pub mod rle;
pub mod scan;
pub mod scan_codes;
pub mod sound;
mod sys;
pub mod text;
pub mod tile;

pub use image::{Bytes, Depth, Image, MAX_SIDE};
pub use output::{Output, Store};
pub use sys::divide;

/// The most bytes that a loop can reach from any address: a segment, less a paragraph.
pub const REACH: u32 = 0xFFF0;
