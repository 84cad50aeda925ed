//! What imported art needs at run time: animations, fonts from a sheet, ramps and pack files.
//!
//! [`include_art!`](crate::include_art) builds art into a program, and a [`Pack`] loads it from
//! disk.

mod animation;
mod cycle;
mod font;
mod pack;
mod ramp;

pub use animation::{Animation, Player, Showing};
pub use cycle::Cycle;
pub use font::{SheetFont, SheetText};
pub use pack::{Frame, Load, Pack};
pub use ramp::Ramp;
