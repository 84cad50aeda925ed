//! Pixels to draw on. A surface alone clips, notes changes, and cuts a draw into bands or banks.

mod changes;
pub mod effects;
pub mod kernels;
mod pages;
mod pictures;
mod pixels;
mod spans;
mod strip;
mod surface;
mod tiles;

pub use pages::Pages;
pub use pictures::{Painter, RARE_SPRITES};
pub(crate) use pixels::row;
pub use strip::Strip;
pub use surface::{Draw, Surface};
pub(crate) use tiles::TileGrid;
