//! Reads the sections and symbols that `link.ld` defines.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, bail, ensure};
use iced_x86::{Decoder, DecoderOptions, Instruction};
use object::read::elf::ElfFile32;
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol, SectionFlags, SymbolKind};

type Elf<'a> = ElfFile32<'a, LittleEndian>;

const LOADED_SECTIONS: [&str; 4] = [".text", ".data", ".bss", ".far"];

/// A linked program.
pub struct Linked<'a> {
    pub text: &'a [u8],
    pub data: &'a [u8],
    pub far: &'a [u8],
    /// The bytes from the end of `data` to the end of the zeroed statics.
    pub bss: usize,
    pub entry: usize,
    pub stack_top: usize,
    pub guard_start: usize,
    /// The code that reports an overflow, with a code offset in EDX.
    pub stack_overflow: Option<usize>,
    /// In order of address. Together they cover all of `text`.
    pub functions: Vec<Function>,
}

/// A function, with any padding that follows it.
pub struct Function {
    pub name: String,
    pub start: u64,
    pub instructions: Vec<Instruction>,
    /// The compiler's figure for its frame, which leaves out arguments pushed for calls.
    pub recorded_frame: Option<usize>,
}

impl Function {
    pub fn decode(name: &str, start: u64, code: &[u8], recorded_frame: Option<usize>) -> Self {
        let decoder = Decoder::with_ip(16, code, start, DecoderOptions::NONE);
        Self {
            name: readable(name),
            start,
            instructions: decoder.into_iter().collect(),
            recorded_frame,
        }
    }
}

impl<'a> Linked<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let elf = Elf::parse(bytes).context("the linker's output is not a 32-bit ELF file")?;
        refuse_stray_sections(&elf)?;
        let text = contents(&elf, ".text")?;
        let data = contents(&elf, ".data")?;
        let stack_top = symbol(&elf, "__stack_top")?;
        // The library's start-up code calls this, and only the macro defines it.
        let lacks_main = elf.symbol_by_name("__blit13_main").is_some_and(|it| it.is_undefined());
        let entry = symbol(&elf, "_start").ok().filter(|_| !lacks_main).context(
            "the program has no entry point: name its main function in `blit13::entry!`",
        )?;
        Ok(Self {
            text,
            data,
            far: contents(&elf, ".far")?,
            bss: symbol(&elf, "__bss_end")?.saturating_sub(stack_top + data.len()),
            entry,
            stack_top,
            guard_start: symbol(&elf, "__guard_start")?,
            stack_overflow: symbol(&elf, "__blit13_stack_overflow").ok(),
            functions: functions(&elf, text)?,
        })
    }
}

/// The name and the size of each static in a section.
pub fn statics(bytes: &[u8], section: &str) -> Result<Vec<(String, usize)>> {
    let elf = Elf::parse(bytes)?;
    let Some(section) = elf.section_by_name(section) else { return Ok(Vec::new()) };
    let symbols = elf.symbols().filter(|symbol| symbol.section_index() == Some(section.index()));
    let symbols = symbols.filter(|symbol| symbol.size() > 0);
    symbols.map(|symbol| Ok((readable(symbol.name()?), symbol.size() as usize))).collect()
}

fn readable(symbol: &str) -> String {
    let name = format!("{:#}", rustc_demangle::demangle(symbol));
    match name.rsplit_once("::") {
        // An asset's bytes are a static within one of the same name.
        Some((outer, last)) if outer.ends_with(&format!("::{last}")) => outer.to_owned(),
        _ => name,
    }
}

fn refuse_stray_sections(elf: &Elf) -> Result<()> {
    for section in elf.sections() {
        let is_loaded = matches!(section.flags(), SectionFlags::Elf { sh_flags, .. }
            if sh_flags.contains(object::elf::SHF_ALLOC));
        let name = section.name()?;
        ensure!(
            !is_loaded || section.size() == 0 || LOADED_SECTIONS.contains(&name),
            "section `{name}` has no place in a DOS executable: remove its `link_section` \
             attribute, or use one of {}",
            LOADED_SECTIONS.join(", ")
        );
    }
    Ok(())
}

/// The linker drops a section that nothing goes into.
fn contents<'a>(elf: &Elf<'a>, name: &str) -> Result<&'a [u8]> {
    let section = elf.section_by_name(name);
    Ok(section.map_or(Ok(&[][..]), |section| section.data())?)
}

fn symbol(elf: &Elf, name: &str) -> Result<usize> {
    match elf.symbol_by_name(name) {
        Some(symbol) if !symbol.is_undefined() => Ok(symbol.address() as usize),
        _ => bail!("the symbol `{name}` is not defined"),
    }
}

fn functions(elf: &Elf, text: &[u8]) -> Result<Vec<Function>> {
    let text_index = elf.section_by_name(".text").map(|section| section.index());
    let mut starts = BTreeMap::from([(0, "the start of the code")]);
    for symbol in elf.symbols() {
        let is_function = symbol.kind() == SymbolKind::Text || symbol.size() > 0;
        let start = symbol.address() as usize;
        if is_function && symbol.section_index() == text_index && start < text.len() {
            starts.insert(start, symbol.name()?);
        }
    }
    let frames = recorded_frames(contents(elf, ".stack_sizes")?)
        .context("the `.stack_sizes` section is damaged")?;
    let ends = starts.keys().copied().skip(1).chain([text.len()]);
    let functions = starts.iter().zip(ends).map(|((&start, name), end)| {
        let frame = frames.get(&start).copied();
        Function::decode(name, start as u64, &text[start..end], frame)
    });
    Ok(functions.collect())
}

/// Each entry is a function's 32-bit address, then its frame's size in LEB128.
fn recorded_frames(mut entries: &[u8]) -> Result<HashMap<usize, usize>> {
    let mut frames = HashMap::new();
    while let Some((address, rest)) = entries.split_first_chunk() {
        entries = rest;
        let size = leb128::read::unsigned(&mut entries)?;
        frames.insert(u32::from_le_bytes(*address) as usize, size as usize);
    }
    Ok(frames)
}
