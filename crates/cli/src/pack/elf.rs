//! Reads what `link.ld` lays out: a section for each function, with its relocations.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, bail, ensure};
use iced_x86::{Decoder, DecoderOptions, Instruction};
use object::elf::{R_386_16, R_386_32, R_386_PC16, R_386_PC32, R_386_PLT32, SHF_ALLOC};
use object::read::elf::{ElfFile32, ElfSection32};
use object::{
    LittleEndian, Object, ObjectSection, ObjectSymbol, RelocationFlags, RelocationTarget,
    SectionFlags, SectionIndex, SectionKind, SymbolKind,
};

pub type Elf<'a> = ElfFile32<'a, LittleEndian>;
type Section<'a, 'b> = ElfSection32<'a, 'b, LittleEndian>;

const DATA_SECTIONS: [&str; 3] = [".data", ".bss", ".far"];

/// A byte of the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub function: usize,
    /// Modulo 32 bits, since a sum may lie before the function.
    pub offset: u32,
}

/// A field that the linker filled in with a place in the code.
#[derive(Clone, Copy, Debug)]
pub struct Reference {
    pub to: Place,
    pub bytes: usize,
    /// Whether it holds the distance from its own end.
    pub is_relative: bool,
}

/// What the compiler put in one section of code. Assembly may have several routines there.
pub struct Function<'a> {
    pub symbol: &'a str,
    /// The readable name of each routine, by its offset. The first is at 0.
    pub names: BTreeMap<usize, String>,
    /// Where the linker put it, which is where the debugging information has it.
    pub address: u64,
    pub alignment: usize,
    pub bytes: &'a [u8],
    /// Each one's `ip` is its offset.
    pub instructions: Vec<Instruction>,
    /// By the offset of the field.
    pub references: BTreeMap<usize, Reference>,
    /// The compiler's figure for its frame, which leaves out arguments pushed for calls.
    pub recorded_frame: Option<usize>,
}

impl Function<'_> {
    pub fn name(&self) -> &str {
        &self.names[&0]
    }

    pub fn is_assembly(&self) -> bool {
        self.recorded_frame.is_none()
    }

    /// The references within an instruction, with their offsets.
    pub fn references_in(&self, it: &Instruction) -> impl Iterator<Item = (usize, Reference)> {
        let fields = self.references.range(it.ip() as usize..it.next_ip() as usize);
        fields.map(|(&field, &reference)| (field, reference))
    }
}

/// A linked program.
pub struct Linked<'a> {
    pub elf: Elf<'a>,
    pub functions: Vec<Function<'a>>,
    pub entry: Place,
    /// The offset in the near segment at which `data` starts.
    pub data_start: usize,
    pub data: &'a [u8],
    /// By the field's offset in the near segment.
    pub data_references: BTreeMap<usize, Reference>,
    /// The end of the zeroed statics, which follow `data`.
    pub statics_end: usize,
    pub far: &'a [u8],
    function_of: HashMap<SectionIndex, usize>,
}

impl<'a> Linked<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let elf = Elf::parse(bytes).context("the linker's output is not a 32-bit ELF file")?;
        refuse_stray_sections(&elf)?;
        let code = Vec::from_iter(elf.sections().filter(is_code));
        let function_of = code.iter().map(Section::index).zip(0..).collect();
        let references = |section: &Section| references(&elf, section, &function_of);

        let mut functions = functions(&elf, &code, &function_of)?;
        for (function, section) in functions.iter_mut().zip(&code) {
            function.references = references(section)?;
        }
        if let Some(frames) = elf.section_by_name(".stack_sizes") {
            // Each entry is a function's address, then its frame's size in LEB128.
            for (field, Reference { to, bytes, .. }) in references(&frames)? {
                let size = leb128::read::unsigned(&mut &frames.data()?[field + bytes..]);
                let size = size.context("the `.stack_sizes` section is damaged")?;
                functions[to.function].recorded_frame = Some(size as usize);
            }
        }
        // The linker drops a section that nothing goes into.
        let [data, far] = [".data", ".far"].map(|name| elf.section_by_name(name));
        let data_start = data.as_ref().map_or(0, |data| data.address() as usize);
        let data_references = data.as_ref().map(references).transpose()?.into_iter().flatten();
        let contents =
            |section: Option<Section<'a, '_>>| section.map_or(Ok(&[][..]), |it| it.data());

        let mut linked = Self {
            functions,
            entry: Place { function: 0, offset: 0 },
            data_start,
            data_references: data_references.map(|(at, it)| (data_start + at, it)).collect(),
            data: contents(data)?,
            statics_end: 0,
            far: contents(far)?,
            function_of,
            elf,
        };
        // The library's start-up code calls this, and only the macro defines it.
        let main = linked.elf.symbol_by_name("__blit13_main");
        let lacks_main = main.is_some_and(|main| main.is_undefined());
        linked.entry = linked.place("_start").filter(|_| !lacks_main).context(
            "the program has no entry point: name its main function in `blit13::entry!`",
        )?;
        linked.statics_end = linked.address("__bss_end").context("`__bss_end` is not defined")?;
        Ok(linked)
    }

    /// The value of a symbol.
    pub fn address(&self, name: &str) -> Option<usize> {
        let symbol = self.elf.symbol_by_name(name).filter(|symbol| !symbol.is_undefined())?;
        Some(symbol.address() as usize)
    }

    /// Where a symbol is, if that is in the code.
    pub fn place(&self, name: &str) -> Option<Place> {
        let symbol = self.elf.symbol_by_name(name)?;
        let function = *self.function_of.get(&symbol.section_index()?)?;
        Some(Place {
            function,
            offset: (symbol.address() - self.functions[function].address) as u32,
        })
    }

    /// The name and the size of each static in a section.
    pub fn statics(&self, section: &str) -> Vec<(String, usize)> {
        let section = self.elf.section_by_name(section).map(|section| section.index());
        let symbols =
            self.elf.symbols().filter(|it| it.section_index() == section && it.size() > 0);
        let symbols = symbols.filter(|_| section.is_some());
        symbols.map(|it| (readable(it.name().unwrap_or_default()), it.size() as usize)).collect()
    }
}

fn is_code(section: &Section) -> bool {
    section.kind() == SectionKind::Text && section.size() > 0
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
    for section in elf.sections().filter(|section| !is_code(section)) {
        let is_loaded = matches!(section.flags(), SectionFlags::Elf { sh_flags, .. }
            if sh_flags.contains(SHF_ALLOC));
        let name = section.name()?;
        ensure!(
            !is_loaded || section.size() == 0 || DATA_SECTIONS.contains(&name),
            "section `{name}` has no place in a DOS executable: remove its `link_section` \
             attribute, or use one of {}",
            DATA_SECTIONS.join(", ")
        );
    }
    Ok(())
}

fn functions<'a>(
    elf: &Elf<'a>,
    code: &[Section<'a, '_>],
    function_of: &HashMap<SectionIndex, usize>,
) -> Result<Vec<Function<'a>>> {
    let mut symbols = Vec::new();
    for section in code {
        symbols.push(BTreeMap::from([(0, section.name()?)]));
    }
    for symbol in elf.symbols().filter(|it| it.kind() != SymbolKind::Section) {
        let Some(&function) = symbol.section_index().and_then(|it| function_of.get(&it)) else {
            continue;
        };
        let offset = symbol.address() - code[function].address();
        let is_routine = symbol.kind() == SymbolKind::Text || symbol.size() > 0 || offset == 0;
        if is_routine && offset < code[function].size() {
            symbols[function].insert(offset as usize, symbol.name()?);
        }
    }
    let functions = code.iter().zip(symbols).map(|(section, symbols)| {
        let bytes = section.data()?;
        let ends = symbols.keys().copied().skip(1).chain([bytes.len()]);
        let routines = symbols.keys().zip(ends).flat_map(|(&start, end)| {
            Decoder::with_ip(16, &bytes[start..end], start as u64, DecoderOptions::NONE)
        });
        Ok(Function {
            symbol: symbols[&0],
            address: section.address(),
            alignment: section.align().max(1) as usize,
            bytes,
            instructions: routines.collect(),
            names: symbols.iter().map(|(&offset, name)| (offset, readable(name))).collect(),
            references: BTreeMap::new(),
            recorded_frame: None,
        })
    });
    functions.collect()
}

/// The fields of a section that point at code, by their offsets in it.
///
/// A field of 16 bits has lost the top of its address. Its relocation still names the function,
/// since each has a section of its own.
fn references(
    elf: &Elf,
    section: &Section,
    function_of: &HashMap<SectionIndex, usize>,
) -> Result<BTreeMap<usize, Reference>> {
    let (contents, mut references) = (section.data()?, BTreeMap::new());
    for (address, relocation) in section.relocations() {
        let RelocationTarget::Symbol(symbol) = relocation.target() else { continue };
        let target = elf.symbol_by_index(symbol)?.section_index();
        let Some((target, &function)) = target.and_then(|it| function_of.get_key_value(&it)) else {
            continue;
        };
        let (bytes, is_relative) = match relocation.flags() {
            RelocationFlags::Elf { r_type: R_386_16 } => (2, false),
            RelocationFlags::Elf { r_type: R_386_32 } => (4, false),
            RelocationFlags::Elf { r_type: R_386_PC16 } => (2, true),
            RelocationFlags::Elf { r_type: R_386_PC32 | R_386_PLT32 } => (4, true),
            _ => bail!(
                "`{}` reaches code in a way that DOS has no use for: build with the default \
                 relocation model, and give a short jump a target in its own function",
                section.name()?
            ),
        };
        let field = (address - section.address()) as usize;
        let mut value = [0; 8];
        value[..bytes].copy_from_slice(&contents[field..field + bytes]);
        let from = if is_relative { address + bytes as u64 } else { 0 };
        let start = elf.section_by_index(*target)?.address();
        let offset = (u64::from_le_bytes(value) + from).wrapping_sub(start) as u32;
        let offset = if bytes == 2 { offset & 0xFFFF } else { offset };
        references.insert(field, Reference { to: Place { function, offset }, bytes, is_relative });
    }
    Ok(references)
}
