//! The addresses that LLVM has cut to 16 bits.
//!
//! It makes a `lea` of a symbol plus a constant, and its assembler keeps only the bottom half of the
//! sum. Not even the relocation has the rest, so that comes from the compiler's listing.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use iced_x86::{Code, Instruction, Register};

use super::elf::{Function, Linked, Place};

/// What such a `lea` should load.
#[derive(Clone, Copy, Debug)]
pub enum Sum {
    Number(u32),
    Code(Place),
}

/// For each function, the sums that 16 bits cannot hold, by the offset of their `lea`.
pub fn lost_sums(linked: &Linked, listings: &[PathBuf]) -> Result<Vec<BTreeMap<usize, Sum>>> {
    let (mut unread, mut texts) = (listings.iter(), Vec::new());
    let mut all = Vec::new();
    for function in &linked.functions {
        let leas = Vec::from_iter(function.instructions.iter().filter(|it| is_absolute_lea(it)));
        let mut sums = BTreeMap::new();
        // What assembly asks for in 16 bits, it gets.
        if !leas.is_empty() && !function.is_assembly() {
            let mut operands = texts.iter().find_map(|text: &String| operands_in(text, function));
            while operands.is_none()
                && let Some(path) = unread.next()
            {
                let bytes =
                    fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
                texts.push(String::from_utf8_lossy(&bytes).into_owned());
                operands = texts.last().and_then(|text| operands_in(text, function));
            }
            let operands = operands.filter(|operands| operands.len() == leas.len());
            let operands = operands.with_context(|| {
                format!(
                    "the compiler's listing of {} is missing or out of date: build again after \
                     `cargo clean`",
                    function.name()
                )
            })?;
            for (lea, operand) in leas.into_iter().zip(operands) {
                let bottom = lea.memory_displacement32() & 0xFFFF;
                match sum(linked, &operand, bottom) {
                    Sum::Number(whole) if whole == bottom => {}
                    sum => _ = sums.insert(lea.ip() as usize, sum),
                }
            }
        }
        all.push(sums);
    }
    Ok(all)
}

fn is_absolute_lea(instruction: &Instruction) -> bool {
    instruction.code() == Code::Lea_r32_m
        && instruction.memory_base() == Register::None
        && instruction.memory_index() == Register::None
        && instruction.memory_displ_size() == 2
}

/// The first operand of each such `lea` in a function, if a listing has that. They read as in
/// `leal SYMBOL+72, %eax`.
fn operands_in(listing: &str, function: &Function) -> Option<Vec<String>> {
    let body = listing.split_once(&format!("\n{}:\n", function.symbol))?.1;
    let lines = body.lines().take_while(|line| !line.starts_with(".Lfunc_end"));
    let operands = lines.filter_map(|line| line.strip_prefix("\tleal\t")?.rsplit_once(", %"));
    let absolute = operands.filter(|(operand, _)| !operand.contains('%'));
    Some(absolute.map(|(operand, _)| operand.to_owned()).collect())
}

fn sum(linked: &Linked, operand: &str, bottom: u32) -> Sum {
    let at = operand.rfind(['+', '-']).unwrap_or(0);
    let (symbol, constant) = match operand[at..].parse::<i64>() {
        Ok(constant) => (&operand[..at], constant as u32),
        Err(_) => (operand, 0),
    };
    let symbol = symbol.trim_matches(['(', ')', '"']);
    if let Some(Place { function, offset }) = linked.place(symbol) {
        return Sum::Code(Place { function, offset: offset.wrapping_add(constant) });
    }
    // A constant's own symbol is private, but it lies in the near segment.
    let near = if symbol.is_empty() { 0 } else { bottom.wrapping_sub(constant) & 0xFFFF };
    let address = linked.address(symbol).map(|address| address as u32);
    let address = address.filter(|address| address & 0xFFFF == near).unwrap_or(near);
    Sum::Number(address.wrapping_add(constant))
}
