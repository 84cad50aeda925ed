//! What is drawn. None of it knows which kind of surface it is on.

pub mod blend;
pub mod level;
pub mod shape;
pub mod solid;
pub mod sprite;
pub mod style;
pub mod texture;
