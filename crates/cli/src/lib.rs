//! Builds blit13 programs into real-mode DOS executables and runs them in an emulator.
//!
//! This is the library behind `cargo dos`. Tests use it to check a program under DOS:
//!
//! ```no_run
//! use cargo_dos::emulator::{DosBox, Emulator, Run};
//! use cargo_dos::{Project, Report, Selection};
//!
//! # fn main() -> anyhow::Result<()> {
//! let game = Project::open(None)?.build_one(&Selection::program("game"), Report::OnFailure)?;
//! let run = Run::new(game.path).args(["-LEVEL", "2"]).screenshot_after(70);
//! let outcome = DosBox::find()?.run_headless(&run)?;
//! assert_eq!(outcome.exit_code, 0, "{}", outcome.output);
//! # Ok(())
//! # }
//! ```

mod compile;
pub mod convert;
mod data;
pub mod dist;
pub mod emulator;
pub mod floppy;
mod name;
mod new;
mod output;
pub mod pack;
mod process;
mod project;
mod selection;
pub mod setup;
mod signals;
mod sys;

pub use compile::{Executable, Report};
pub use data::DataFile;
pub use name::DosName;
pub use new::new_project;
pub use output::{check_replaceable, replace_bundle, replace_file};
pub use project::Project;
pub use selection::Selection;
pub use signals::clean_up_on_signals;
