//! Levels against naive references.

mod drawing;
pub mod imported;
mod sweep;

use blit13::level::Name;

const LAYERS: [Name; 4] = [Name::new("a"), Name::new("b"), Name::new("c"), Name::new("d")];
