//! What was inlined into a function, from the program's line tables.

use std::collections::BTreeMap;
use std::path::Path;

use addr2line::gimli::{self, Dwarf, EndianSlice, LittleEndian};
use anyhow::Result;
use object::{Object, ObjectSection};

use super::elf::{Function, Linked};

/// How deep the inlining is followed.
const LEVELS: usize = 5;

/// Some bytes of a function, and the inlined functions that they are made of.
#[derive(Clone, Debug, Default)]
pub struct Share {
    pub bytes: usize,
    pub parts: BTreeMap<String, Share>,
}

pub struct Inlining<'a>(addr2line::Context<EndianSlice<'a, LittleEndian>>);

impl<'a> Inlining<'a> {
    pub fn of(linked: &Linked<'a>) -> Result<Self> {
        let dwarf = Dwarf::load(|id| {
            let section = linked.elf.section_by_name(id.name()).and_then(|it| it.data().ok());
            Ok::<_, gimli::Error>(EndianSlice::new(section.unwrap_or_default(), LittleEndian))
        });
        Ok(Self(addr2line::Context::from_dwarf(dwarf?)?))
    }

    pub fn shares(&self, function: &Function) -> Result<Share> {
        let mut whole = Share { bytes: function.bytes.len(), ..Share::default() };
        for instruction in &function.instructions {
            let names = self.names_at(function.address + instruction.ip())?;
            names.into_iter().take(LEVELS).fold(&mut whole, |share, name| {
                let part = share.parts.entry(name).or_default();
                part.bytes += instruction.len();
                part
            });
        }
        Ok(whole)
    }

    /// The inlined functions at an address, outermost first. What the standard library only passes
    /// on to a closure is left out.
    fn names_at(&self, address: u64) -> Result<Vec<String>> {
        let mut frames = self.0.find_frames(address).skip_all_loads()?;
        let mut names = Vec::new();
        while let Some(frame) = frames.next()? {
            let name = frame.function.as_ref().map(|name| name.raw_name()).transpose()?;
            let name = format!("{:#}", rustc_demangle::demangle(&name.unwrap_or_default()));
            let name = name.split_once('<').filter(|it| !it.0.is_empty()).map_or(&*name, |it| it.0);
            let path = frame.location.and_then(|location| location.file).unwrap_or_default();
            let is_standard = Path::new(path).iter().any(|folder| folder == "library");
            let file = Path::new(path).file_name().unwrap_or_default().display();
            names.push((is_standard, format!("{name} ({file})")));
        }
        names.pop();
        let closure = names.iter().position(|(is_standard, _)| !is_standard).unwrap_or(usize::MAX);
        let kept = names.into_iter().enumerate().filter(|(at, name)| !name.0 || *at < closure);
        Ok(kept.map(|(_, (_, name))| name).rev().collect())
    }
}
