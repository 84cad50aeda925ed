//! Polygons and text. Each is also a method of [`Surface`](crate::surface::Surface).

mod formatted;
mod paragraph;
pub mod polygon;
mod text;
pub(crate) mod typeset;

pub use formatted::Formatted;
pub use paragraph::{Align, Paragraph, Typeface};
pub use text::{ColouredFont, Font, Text};
