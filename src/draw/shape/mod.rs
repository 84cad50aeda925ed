//! Rectangles, lines and text. Each is also a method of [`Surface`](crate::surface::Surface).

pub mod polygon;
mod strokes;
mod text;
pub(crate) mod typeset;

pub use text::{Font, Text};
