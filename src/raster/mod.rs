//! Pixels to draw on. A surface alone clips, marks changes, and cuts a draw into bands, banks or planes.

mod changes;
mod dirty;
pub mod effects;
pub mod kernels;
mod pages;
mod pictures;
mod pixels;
mod planar;
mod spans;
mod strip;
mod surface;
mod tiles;

pub use pages::{Pages, Paint, Primitive};
pub use pictures::{Painter, RARE_SPRITES};
pub(crate) use pixels::row;
pub use planar::{Planar, Role, each_piece};
pub use strip::Strip;
pub use surface::{Draw, Surface};
pub(crate) use tiles::{Blank, TileGrid};
