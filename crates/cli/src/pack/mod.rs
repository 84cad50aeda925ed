//! The packer: from the ELF file that `link.ld` lays out to an MZ executable that a 386 runs.

mod audit;
mod chains;
mod code;
mod elf;
mod flat;
mod flow;
mod frame;
mod inlining;
mod map;
mod mz;
mod near;
mod segments;
mod sizes;
mod stack;
mod sums;

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use blit13_formats::memory::{SCREEN_BUFFER, USUALLY_FREE};

use code::{Code, Source};
use elf::Linked;
pub(crate) use flat::{Flat, flat};
pub use map::CodeMap;
use near::Split;
pub use sizes::Sizes;
use stack::Stack;
use sums::Sum;

const SEGMENT: usize = 0x1_0000;
const PARAGRAPH: usize = 16;

/// What the packer needs besides the linker's output.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The compiler's assembly listings, the program's own first.
    pub listings: Vec<PathBuf>,
    /// The bytes of the stack, in place of what it seems to need.
    pub stack: Option<usize>,
    /// Has code cut into segments of about this size, to test calls between them.
    pub segment_size: Option<usize>,
}

/// The memory that a program takes, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Code, in all its segments.
    pub code: usize,
    /// How many segments those are.
    pub segments: usize,
    /// Statics and constants in the near segment, zeroed ones included.
    pub data: usize,
    /// An estimate of the deepest chain of calls, with recursion counted for one round. It takes
    /// any pointer to lead to any function behind one, so it can be far too high.
    pub stack: usize,
    /// What the stack is promised, which the heap cannot have.
    pub stack_share: usize,
    /// What the near segment has left for `alloc`.
    pub heap: usize,
    /// Embedded art, in far memory.
    pub far: usize,
    /// The back buffer or the hi-colour strip, if the program can open a screen that has one.
    pub screen: usize,
}

impl Usage {
    /// What DOS must have free to load the program.
    pub fn loaded(&self) -> usize {
        mz::memory(self.far, self.code)
    }

    /// What DOS must have free for the program to open its screen.
    pub fn needed(&self) -> usize {
        // DOS keeps a paragraph in front of each block.
        self.loaded() + if self.screen > 0 { self.screen + PARAGRAPH } else { 0 }
    }

    fn check(&self) -> Result<()> {
        let (needed, Self { far, code, screen, .. }) = (self.needed(), self);
        ensure!(
            needed <= USUALLY_FREE as usize,
            "the program needs {needed} bytes of conventional memory ({far} of embedded art, \
             {code} of code, {screen} for the screen's buffer and {SEGMENT} for data and stack), {} \
             more than the {USUALLY_FREE} that DOS usually leaves; give `include_art!` a lower \
             `total_budget`, or embed less art, and load the rest from packs",
            needed - USUALLY_FREE as usize,
        );
        Ok(())
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { code, data, stack_share: stack, far, .. } = self;
        let kib = self.needed().div_ceil(1024);
        write!(
            f,
            "bytes: {code} code, {data} data, {far} far, {stack} stack; DOS must have {kib} KiB free"
        )
    }
}

/// A packed program.
#[derive(Clone, Debug)]
pub struct Packed {
    /// The contents of the `.EXE` file.
    pub exe: Vec<u8>,
    /// The memory that it takes.
    pub usage: Usage,
    /// Where its functions lie.
    pub map: CodeMap,
}

/// Packs a linked program.
///
/// # Errors
/// When the program overflows conventional memory or the near segment, a function overflows a
/// segment, or there is an instruction that a 386 with no FPU lacks.
pub fn pack(elf: &[u8], options: &Options) -> Result<Packed> {
    Layout::of(elf, options)?.pack()
}

/// A program that has been measured. Building and `size` share it, so they give the same figures.
struct Layout<'a> {
    linked: Linked<'a>,
    stack: Stack,
    split: Split,
    sums: Vec<BTreeMap<usize, Sum>>,
    segment_size: usize,
}

impl<'a> Layout<'a> {
    fn of(elf: &'a [u8], options: &Options) -> Result<Self> {
        let linked = Linked::parse(elf)?;
        let stack = Stack::of(&linked);
        Ok(Self {
            split: Split::new(&linked, &stack, options.stack),
            sums: sums::lost_sums(&linked, &options.listings)?,
            segment_size: options.segment_size.map_or(SEGMENT, |size| size.min(SEGMENT)),
            stack,
            linked,
        })
    }

    fn code(&self) -> Result<Code> {
        let Self { linked, stack, sums, .. } = self;
        Source { linked, stack, sums, floor: self.split.floor() }.to_code(self.segment_size)
    }

    /// Code that could not be written is measured as it was linked.
    fn usage(&self, code: Option<&Code>) -> Usage {
        let linked_code = || self.linked.functions.iter().map(|it| it.bytes.len()).sum();
        let has_buffer = self.linked.address("__blit13_screen_buffer").is_some();
        Usage {
            code: code.map_or_else(linked_code, |code| code.bytes.len()),
            segments: code.map_or(1, |code| code.segments.len()),
            data: self.split.data,
            stack: self.stack.deepest_chain(usize::MAX).bytes(),
            stack_share: self.split.stack,
            heap: self.split.heap(),
            far: self.linked.far.len(),
            screen: if has_buffer { SCREEN_BUFFER as usize } else { 0 },
        }
    }

    fn pack(&self) -> Result<Packed> {
        let (linked, code) = (&self.linked, self.code()?);
        let usage = self.usage(Some(&code));
        audit::check(&linked.functions)?;
        self.split.check(linked, &self.stack)?;
        usage.check()?;
        let (near, near_relocations) = &self.near_image(&code);
        let entry = code.offset(linked.entry);
        let image = mz::Image { far: linked.far, code: &code, entry, near, near_relocations };
        Ok(Packed { exe: image.to_exe(), usage, map: CodeMap::new(linked, &code) })
    }

    /// The start of the near segment, and where in it there is the segment of a pointer to code.
    fn near_image(&self, code: &Code) -> (Vec<u8>, Vec<usize>) {
        let linked = &self.linked;
        let (mut near, mut relocations) =
            ([&vec![0; linked.data_start], linked.data].concat(), Vec::new());
        for (&at, reference) in &linked.data_references {
            let is_checked = reference.is_pointer() && self.stack.is_checked_pointer(reference.to);
            let address = code.address(code.entry(reference.to, is_checked));
            near[at..][..reference.bytes]
                .copy_from_slice(&address.to_le_bytes()[..reference.bytes]);
            relocations
                .extend((reference.is_pointer() && code.has_far_pointers()).then_some(at + 2));
        }
        if let Some(at) = linked.address("__blit13_split") {
            near[at..][..4].copy_from_slice(&self.split.for_runtime(linked));
        }
        (near, relocations)
    }
}
