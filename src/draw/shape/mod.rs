//! Lines, polygons and text. Each is also a method of [`Surface`](crate::surface::Surface).

mod line;
pub mod polygon;
mod text;
pub(crate) mod typeset;

pub use text::{Font, Text};
