//! `cargo dos convert`: previews art and writes pack files.

use anyhow::{Result, bail};

/// The command line of `cargo dos convert`.
#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Args {}

/// Converts the files that `args` name.
pub fn run(_args: Args) -> Result<()> {
    bail!("this version converts nothing")
}
