//! Builds blit13 programs into real-mode DOS executables.

mod compile;
mod name;
pub mod pack;
mod project;
pub mod setup;

pub use compile::{Executable, Report};
pub use name::DosName;
pub use project::{Project, Selection};
