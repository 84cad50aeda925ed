//! A program for one segment, as the boot loader is: its code lies under its stack, and that under
//! its data.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::near::RESERVE;
use super::{Layout, Options, audit};

/// A program to be read straight into memory.
#[derive(Clone, Debug)]
pub struct Flat {
    /// The code, then the data, which the program moves into place.
    pub image: Vec<u8>,
    pub data_offset: usize,
    /// The `.far` section, which is no part of the image.
    pub far: Vec<u8>,
}

pub fn flat(elf: &[u8], listings: Vec<PathBuf>) -> Result<Flat> {
    let layout = Layout::of(elf, &Options { listings, ..Options::default() })?;
    let (linked, code) = (&layout.linked, layout.code()?);
    audit::check(&linked.functions)?;
    let (taken, room) = (code.bytes.len() + layout.split.direct + RESERVE, linked.data_start);
    ensure!(taken <= room, "its code and its stack take {taken} bytes of {room}");
    Ok(Flat {
        image: [&code.bytes, &layout.near_image(&code).0[linked.data_start..]].concat(),
        data_offset: code.bytes.len(),
        far: linked.far.to_vec(),
    })
}
