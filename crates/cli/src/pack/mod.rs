//! The packer: from the ELF file that `link.ld` lays out to an MZ executable that a 386 runs.

mod audit;
mod elf;
mod flat;
mod map;
mod mz;
mod recursion;
mod sizes;
mod stack;

use anyhow::{Result, ensure};

use elf::Linked;
pub(crate) use flat::{Flat, flat};
pub use map::CodeMap;
pub use sizes::Sizes;

const SEGMENT: usize = 0x1_0000;
/// About the most that DOS and its drivers leave free of the 640 KiB.
const CONVENTIONAL_MEMORY: usize = 600 * 1024;

/// The memory that a program takes, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Usage {
    /// Code, in its own segment.
    pub code: usize,
    /// Statics and constants in the near segment, zeroed ones included.
    pub data: usize,
    /// Embedded art, in far memory.
    pub far: usize,
    /// The stack under the deepest chain of direct calls.
    pub stack: usize,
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
/// When the program overflows a segment, conventional memory or its stack, or holds an
/// instruction that a 386 with no FPU lacks.
pub fn pack(elf: &[u8]) -> Result<Packed> {
    let linked = Linked::parse(elf)?;
    check_code_fits(linked.text.len())?;
    check_near_segment_fits(&linked)?;
    let code = finished_code(&linked)?;
    check_code_fits(code.len())?;

    let image = mz::Image { far: linked.far, code: &code, data: linked.data, entry: linked.entry };
    ensure!(
        image.memory() <= CONVENTIONAL_MEMORY,
        "the program needs {} bytes of conventional memory ({} of embedded art, {} of code and \
         {SEGMENT} for data and stack), but DOS leaves about {CONVENTIONAL_MEMORY}; \
         embed less art, and load the rest from files",
        image.memory(),
        linked.far.len(),
        code.len(),
    );
    let usage = Usage {
        code: code.len(),
        data: linked.data.len() + linked.bss,
        far: linked.far.len(),
        stack: stack::check(&linked.functions, linked.stack_top)?,
    };
    Ok(Packed {
        exe: image.to_exe(),
        usage,
        map: CodeMap::new(&linked.functions, linked.text.len()),
    })
}

/// The linker's code, with the routines that the packer adds.
fn finished_code(linked: &Linked) -> Result<Vec<u8>> {
    let mut code = audit::code_for_386(linked.text, &linked.functions)?;
    recursion::add_checks(&mut code, linked);
    Ok(code)
}

fn check_code_fits(size: usize) -> Result<()> {
    ensure!(
        size <= SEGMENT,
        "the code takes {size} bytes, {} more than the {SEGMENT} of its segment; the usual causes \
         are floats, `Debug` formatting (`unwrap` too), sorting and generic collections, and \
         `cargo dos size` shows where it goes",
        size - SEGMENT,
    );
    Ok(())
}

fn check_near_segment_fits(linked: &Linked) -> Result<()> {
    let (stack, data, bss) = (linked.stack_top, linked.data.len(), linked.bss);
    let (total, room) = (stack + data + bss, linked.guard_start);
    ensure!(
        total <= room,
        "the near segment takes {total} bytes ({stack} of stack, {data} of data and {bss} of \
         zeroed data), {} more than the {room} that it holds; shrink large statics and \
         constants, or keep them in far memory",
        total - room,
    );
    Ok(())
}
