//! Makes small ELF files with the sections and symbols of the link script.

use cargo_dos::pack::{Packed, pack};
use object::write::{Object, Symbol, SymbolSection};
use object::{
    Architecture, BinaryFormat, Endianness, SectionKind, SymbolFlags, SymbolKind, SymbolScope,
};

pub const STACK_TOP: usize = 0x4000;
pub const GUARD_START: usize = 0xFC00;
pub const RET: &[u8] = &[0x66, 0xC3];

/// A program, whose functions are laid out in the order that they are added.
#[derive(Default)]
pub struct Elf {
    pub data: Vec<u8>,
    pub bss: usize,
    pub far: Vec<u8>,
    pub extra_section: Option<&'static str>,
    text: Vec<u8>,
    functions: Vec<(&'static str, usize)>,
    stack_sizes: Vec<u8>,
}

impl Elf {
    /// A program with nothing but `code` at its entry point.
    pub fn starting_with(code: &[u8]) -> Self {
        let mut elf = Self::default();
        elf.function("_start", None).code(code);
        elf
    }

    /// Starts a function, with the size of frame that the compiler would record.
    pub fn function(&mut self, name: &'static str, frame: Option<u64>) -> &mut Self {
        self.functions.push((name, self.text.len()));
        if let Some(frame) = frame {
            self.stack_sizes.extend((self.text.len() as u32).to_le_bytes());
            leb128::write::unsigned(&mut self.stack_sizes, frame).unwrap();
        }
        self
    }

    pub fn code(&mut self, code: &[u8]) -> &mut Self {
        self.text.extend(code);
        self
    }

    /// Adds a call or jump to an earlier function, with a displacement of `width` bytes.
    pub fn branch(&mut self, opcode: &[u8], width: usize, name: &str) -> &mut Self {
        let (_, target) = *self.functions.iter().find(|function| function.0 == name).unwrap();
        let next = self.text.len() + opcode.len() + width;
        self.code(opcode).code(&target.wrapping_sub(next).to_le_bytes()[..width])
    }

    /// Adds the 32-bit call that compiled code uses.
    pub fn call(&mut self, name: &str) -> &mut Self {
        self.branch(&[0x66, 0xE8], 4, name)
    }

    pub fn packed(&self) -> Packed {
        pack(&self.bytes()).unwrap()
    }

    pub fn refusal(&self) -> String {
        format!("{:#}", pack(&self.bytes()).unwrap_err())
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut object = Object::new(BinaryFormat::Elf, Architecture::I386, Endianness::Little);
        let mut add_section = |name: &str, kind, contents: &[u8]| {
            let section = object.add_section(Vec::new(), name.into(), kind);
            object.append_section_data(section, contents, 1);
            section
        };
        let text = add_section(".text", SectionKind::Text, &self.text);
        add_section(".data", SectionKind::Data, &self.data);
        add_section(".far", SectionKind::ReadOnlyData, &self.far);
        add_section(".stack_sizes", SectionKind::Other, &self.stack_sizes);
        if let Some(name) = self.extra_section {
            add_section(name, SectionKind::Data, &[1]);
        }

        let bounds = [
            ("__stack_top", STACK_TOP),
            ("__guard_start", GUARD_START),
            ("__bss_end", STACK_TOP + self.data.len() + self.bss),
        ];
        for (symbols, kind, section) in [
            (&self.functions[..], SymbolKind::Text, SymbolSection::Section(text)),
            (&bounds[..], SymbolKind::Label, SymbolSection::Absolute),
        ] {
            for &(name, value) in symbols {
                object.add_symbol(Symbol {
                    name: name.into(),
                    value: value as u64,
                    size: 0,
                    kind,
                    scope: SymbolScope::Linkage,
                    weak: false,
                    section,
                    flags: SymbolFlags::None,
                });
            }
        }
        object.write().unwrap()
    }
}

/// The word at `offset` in an executable's header.
pub fn header_word(exe: &[u8], offset: usize) -> usize {
    u16::from_le_bytes([exe[offset], exe[offset + 1]]).into()
}

/// An executable from the segment that the header's word at `offset` names.
pub fn segment(exe: &[u8], offset: usize) -> &[u8] {
    const HEADER_PARAGRAPHS: usize = 0x08;
    &exe[(header_word(exe, HEADER_PARAGRAPHS) + header_word(exe, offset)) * 16..]
}

#[track_caller]
pub fn assert_mentions(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "no {part:?} in: {message}");
    }
}
