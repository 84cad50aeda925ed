//! The topics. Each public function is one for [`program!`](crate::program).

pub mod arrays;
pub mod backdrop;
pub mod blend;
pub mod collision;
pub mod convert;
pub mod extras;
pub mod fixed;
pub mod frames;
pub mod interop;
pub mod load;
pub mod palette;
pub mod polygon;
pub mod shapes;
pub mod solid;
pub mod sprites;
pub mod tables;
pub mod tiles;
pub mod vesa;
