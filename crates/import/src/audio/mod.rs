//! Sound files, and what they become.

pub mod protracker;
pub mod vgm;
pub mod wav;

use crate::error::{Result, refuse};

/// The most that one item may take. A program and its screen need the rest of DOS's memory.
const MAX_KIB: usize = 512;

/// Something to hear.
#[derive(Clone, Debug)]
pub struct Audio {
    /// What it is.
    pub kind: AudioKind,
    /// What a program keeps in far memory.
    pub bytes: Vec<u8>,
    /// How long it plays before it ends or repeats.
    pub seconds: f64,
}

/// The types that a sound file can become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AudioKind {
    /// A `Sound`: signed samples.
    Sound {
        /// Its samples in each second.
        rate: u16,
    },
    /// A `Module`, as [`blit13_formats::module`] lays it out.
    Module,
    /// A `Music` for the AdLib, as [`blit13_formats::sound`] lays it out.
    Music {
        /// The command that it goes back to when it repeats.
        loop_command: u32,
    },
}

fn check_size(bytes: usize, remedy: &str) -> Result<()> {
    if bytes > MAX_KIB << 10 {
        let kib = bytes.div_ceil(1024);
        refuse!("it would take {kib} KiB of DOS's memory, and the limit is {MAX_KIB}. {remedy}.");
    }
    Ok(())
}
