//! A program for one segment, as the boot loader is: its code lies under its stack.

use anyhow::Result;

use super::elf::Linked;
use super::{audit, stack};

/// A program to be read straight into memory.
#[derive(Clone, Debug)]
pub struct Flat {
    /// The code, then the data, which the program moves into place.
    pub image: Vec<u8>,
    pub data_offset: usize,
    /// The `.far` section, which is no part of the image.
    pub far: Vec<u8>,
}

pub fn flat(elf: &[u8]) -> Result<Flat> {
    let linked = Linked::parse(elf)?;
    let code = audit::code_for_386(linked.text, &linked.functions)?;
    stack::check(&linked.functions, linked.stack_top.saturating_sub(code.len()))?;
    Ok(Flat {
        image: [&code, linked.data].concat(),
        data_offset: code.len(),
        far: linked.far.to_vec(),
    })
}
