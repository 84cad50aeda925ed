//! From the code offset in a fault's message to the name of a function.
//!
//! The top half of such an offset is the paragraphs from the first segment of code to the fault's.

use std::ops::Range;

use super::code::Code;
use super::elf::{Linked, Place};

/// What the runtime prints before an offset, which is in hexadecimal and ends in `h`.
const LEAD_IN: &str = "at code offset ";

/// Where each function of a program lies.
#[derive(Clone, Debug, Default)]
pub struct CodeMap(Vec<(Range<u32>, String)>);

impl CodeMap {
    pub(super) fn new(linked: &Linked, code: &Code) -> Self {
        let mut spans = Vec::new();
        for (index, function) in linked.functions.iter().enumerate() {
            let at = |offset| code.address(Place { function: index, offset: offset as u32 });
            let ends = function.names.keys().copied().skip(1).chain([function.bytes.len()]);
            for ((&start, name), end) in function.names.iter().zip(ends) {
                let check = if start == 0 { code.check_bytes(index) } else { 0 };
                spans.push((at(start) - check..at(end), name.clone()));
            }
        }
        Self(spans)
    }

    /// The name of the function at an offset.
    pub fn function_at(&self, offset: u32) -> Option<&str> {
        self.0.iter().find(|(span, _)| span.contains(&offset)).map(|(_, name)| name.as_str())
    }

    /// A sentence that says what is at an offset.
    pub fn describe(&self, offset: u32) -> String {
        match self.function_at(offset) {
            Some(name) => format!("Code offset {offset:X}h is in {name}."),
            None => format!(
                "Code offset {offset:X}h is in none of the program's functions: it is in a \
                 compiled sprite, DOS, the BIOS or a driver, or it came from another build."
            ),
        }
    }

    /// Describes the last code offset that a program printed, if it printed one.
    pub fn explain(&self, output: &str) -> Option<String> {
        let digits = output.rsplit_once(LEAD_IN)?.1.split_once('h')?.0;
        Some(self.describe(u32::from_str_radix(digits, 16).ok()?))
    }
}
