//! From the code offset in a fault's message to the name of a function.

use super::elf::Function;

/// What the runtime prints before an offset, which is in hexadecimal and ends in `h`.
const LEAD_IN: &str = "at code offset ";

/// Where each function of a program lies.
#[derive(Clone, Debug, Default)]
pub struct CodeMap {
    /// In order of address.
    starts: Vec<(u64, String)>,
    end: u64,
}

impl CodeMap {
    pub(super) fn new(functions: &[Function], end: usize) -> Self {
        let starts = functions.iter().map(|function| (function.start, function.name.clone()));
        Self { starts: starts.collect(), end: end as u64 }
    }

    /// The name of the function at an offset.
    pub fn function_at(&self, offset: u32) -> Option<&str> {
        let mut functions = self.starts.iter().rev().filter(|_| u64::from(offset) < self.end);
        functions.find(|(start, _)| *start <= offset.into()).map(|(_, name)| name.as_str())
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
