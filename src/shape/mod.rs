//! Rectangles, lines and text. Each is also a method of [`Surface`](crate::surface::Surface).

mod line;
pub mod polygon;
mod rectangle;
mod text;
pub(crate) mod typeset;

pub use text::{Font, Text};
