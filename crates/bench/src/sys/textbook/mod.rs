//! The baselines: each job done as the tutorials of the 1990s teach it, in 16-bit assembly.

pub mod blend;
pub mod convert;
pub mod shapes;
pub mod solid;
pub mod sprites;
