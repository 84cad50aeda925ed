//! Makes small ELF files with the sections and symbols of the link script.

use cargo_dos::pack::{Options, Packed, pack};
use object::elf::{R_386_16, R_386_32, R_386_PC16, R_386_PC32};
use object::write::{Object, Relocation, Symbol, SymbolSection};
use object::{
    Architecture, BinaryFormat, Endianness, RelocationFlags, SectionKind, SymbolFlags, SymbolKind,
    SymbolScope,
};

/// What the statics, the stack and the heap share.
pub const NEAR_ROOM: usize = 0xFFF0 - 2048;
pub const RET: &[u8] = &[0x66, 0xC3];
pub const NOP: u8 = 0x90;

/// A field that points at an offset in a function.
struct Field {
    at: usize,
    bytes: usize,
    is_relative: bool,
    target: (&'static str, usize),
}

#[derive(Default)]
struct Section {
    bytes: Vec<u8>,
    fields: Vec<Field>,
}

impl Section {
    fn point(&mut self, bytes: usize, is_relative: bool, target: (&'static str, usize)) {
        self.fields.push(Field { at: self.bytes.len(), bytes, is_relative, target });
        self.bytes.resize(self.bytes.len() + bytes, 0);
    }
}

/// A program. After its entry point, functions are laid out in the order that they are added.
#[derive(Default)]
pub struct Elf {
    pub bss: usize,
    pub far: Vec<u8>,
    pub extra_section: Option<&'static str>,
    pub extra_symbol: Option<&'static str>,
    pub options: Options,
    data: Section,
    functions: Vec<(&'static str, Section)>,
    stack_sizes: Section,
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
        self.functions.push((name, Section::default()));
        if let Some(frame) = frame {
            self.stack_sizes.point(4, false, (name, 0));
            leb128::write::unsigned(&mut self.stack_sizes.bytes, frame).unwrap();
        }
        self
    }

    fn text(&mut self) -> &mut Section {
        &mut self.functions.last_mut().unwrap().1
    }

    pub fn code(&mut self, code: &[u8]) -> &mut Self {
        self.text().bytes.extend(code);
        self
    }

    /// Adds a call or jump to a function, with a displacement of `width` bytes.
    pub fn branch(&mut self, opcode: &[u8], width: usize, name: &'static str) -> &mut Self {
        self.code(opcode).text().point(width, true, (name, 0));
        self
    }

    /// Adds the 32-bit call that compiled code uses.
    pub fn call(&mut self, name: &'static str) -> &mut Self {
        self.branch(&[0x66, 0xE8], 4, name)
    }

    /// Adds an instruction that ends in a function's address, of `width` bytes.
    pub fn address(&mut self, opcode: &[u8], width: usize, name: &'static str) -> &mut Self {
        self.code(opcode).text().point(width, false, (name, 0));
        self
    }

    pub fn data(&mut self, bytes: &[u8]) -> &mut Self {
        self.data.bytes.extend(bytes);
        self
    }

    /// Adds a pointer into a function to the data.
    pub fn pointer(&mut self, name: &'static str, offset: usize) -> &mut Self {
        self.data.point(4, false, (name, offset));
        self
    }

    pub fn packed(&self) -> Packed {
        pack(&self.bytes(), &self.options).unwrap()
    }

    pub fn refusal(&self) -> String {
        format!("{:#}", pack(&self.bytes(), &self.options).unwrap_err())
    }

    /// Every section is at address 0, and each field holds what the linker would then put there.
    pub fn bytes(&self) -> Vec<u8> {
        let mut object = Object::new(BinaryFormat::Elf, Architecture::I386, Endianness::Little);
        let far = Section { bytes: self.far.clone(), fields: Vec::new() };
        let extra = Section { bytes: vec![1], fields: Vec::new() };
        let code = self.functions.iter().map(|(name, code)| (*name, SectionKind::Text, code));
        let others = [
            (".data", SectionKind::Data, &self.data),
            (".far", SectionKind::ReadOnlyData, &far),
            (".stack_sizes", SectionKind::Other, &self.stack_sizes),
        ];
        let extra = self.extra_section.map(|name| (name, SectionKind::Data, &extra));
        let sections =
            Vec::from_iter(code.chain(others).chain(extra).map(|(name, kind, section)| {
                let id = object.add_section(Vec::new(), name.into(), kind);
                object.append_section_data(id, &section.bytes, 1);
                (name, id, section)
            }));

        let functions = sections[..self.functions.len()].iter();
        let functions = functions.map(|&(name, id, _)| (name, 0, SymbolSection::Section(id)));
        let end = ("__bss_end", self.data.bytes.len() + self.bss, SymbolSection::Absolute);
        let extra = self.extra_symbol.map(|name| (name, 0, SymbolSection::Absolute));
        for (name, value, section) in functions.chain([end]).chain(extra) {
            object.add_symbol(Symbol {
                name: name.into(),
                value: value as u64,
                size: 0,
                kind: SymbolKind::Text,
                scope: SymbolScope::Linkage,
                weak: false,
                section,
                flags: SymbolFlags::None,
            });
        }
        for (_, id, section) in sections {
            for &Field { at, bytes, is_relative, target: (name, offset) } in &section.fields {
                let types =
                    if is_relative { [R_386_PC16, R_386_PC32] } else { [R_386_16, R_386_32] };
                let value = offset as i64 - if is_relative { (at + bytes) as i64 } else { 0 };
                object.section_mut(id).data_mut()[at..][..bytes]
                    .copy_from_slice(&value.to_le_bytes()[..bytes]);
                let symbol = object.symbol_id(name.as_bytes()).unwrap();
                let flags = RelocationFlags::Elf { r_type: types[bytes / 4] };
                object
                    .add_relocation(id, Relocation { offset: at as u64, symbol, addend: 0, flags })
                    .unwrap();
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
