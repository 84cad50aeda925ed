//! The topics. Each has a `rows`, which is a [`Topic`](crate::bench::Topic).

pub mod backdrop;
pub mod blend;
pub mod collision;
pub mod convert;
pub mod frames;
pub mod shapes;
pub mod solid;
pub mod sprites;
pub mod tiles;
