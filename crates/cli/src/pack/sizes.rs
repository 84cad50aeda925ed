//! Where a program's memory goes.

use std::cmp::Reverse;

use anyhow::Result;

use super::elf::{self, Linked};
use super::mz::Image;
use super::{CONVENTIONAL_MEMORY, SEGMENT, finished_code, stack};

/// Parts of `core` and `alloc` that cost kilobytes of code.
struct Cause {
    name: &'static str,
    /// A function counts toward the first cause with one of these in its name.
    signs: &'static [&'static str],
    remedy: &'static str,
}

const CAUSES: [Cause; 5] = [
    Cause {
        name: "floats",
        signs: &[
            "f32", "f64", "flt2dec", "dec2flt", "::float", "::bignum", "sf2", "sf3", "df2", "df3",
        ],
        remedy: "use blit13::math::Fixed",
    },
    Cause {
        name: "`Debug` formatting",
        signs: &[
            "fmt::Debug",
            "fmt::builders",
            "Formatter>::debug_",
            "::unicode::",
            "escape_debug",
        ],
        remedy: "replace `{:?}`, `unwrap`, `expect` and `assert_eq!`",
    },
    Cause { name: "sorting", signs: &["slice::sort"], remedy: "write an insertion sort" },
    Cause {
        name: "collections",
        signs: &["alloc::collections", "hashbrown"],
        remedy: "replace `BTreeMap` and its like with an array",
    },
    Cause {
        name: "panic messages and `{}`",
        signs: &["core::fmt", "core::panicking", "rust_begin_unwind"],
        remedy: "a few KiB are usual; return an `Error` to add no more",
    },
];

/// One kind of memory.
#[derive(Clone, Debug)]
struct Gauge {
    name: &'static str,
    used: usize,
    limit: usize,
}

/// A linked program's use of memory, whether or not it fits.
#[derive(Clone, Debug)]
pub struct Sizes {
    gauges: [Gauge; 4],
    /// Names and sizes, largest first.
    functions: Vec<(String, usize)>,
    assets: Vec<(String, usize)>,
    statics: Vec<(String, usize)>,
}

impl Sizes {
    /// Measures a linked program.
    pub fn of(elf: &[u8]) -> Result<Self> {
        let linked = Linked::parse(elf)?;
        // Code that the packer would refuse is measured as it was linked.
        let code = finished_code(&linked);
        let code = code.as_deref().unwrap_or(linked.text);
        let without_far = Image { far: &[], code, data: linked.data, entry: linked.entry }.memory();
        let (depth, stack_limit) = stack::measure(&linked.functions, linked.stack_top);
        let gauges = [
            ("code", code.len(), SEGMENT),
            ("data", linked.data.len() + linked.bss, linked.guard_start - linked.stack_top),
            ("far", linked.far.len(), CONVENTIONAL_MEMORY.saturating_sub(without_far)),
            ("stack", depth, stack_limit),
        ];
        let functions = linked.functions.iter().map(|function| {
            (function.name.clone(), function.instructions.iter().map(|it| it.len()).sum())
        });
        let statics = [elf::statics(elf, ".data")?, elf::statics(elf, ".bss")?].concat();
        Ok(Self {
            gauges: gauges.map(|(name, used, limit)| Gauge { name, used, limit }),
            functions: largest_first(functions.collect()),
            assets: largest_first(elf::statics(elf, ".far")?),
            statics: largest_first(statics),
        })
    }

    /// Whether it is within every limit.
    pub fn fits(&self) -> bool {
        self.gauges.iter().all(|gauge| gauge.used <= gauge.limit)
    }

    /// The name and the bytes of each function, largest first.
    pub fn functions(&self) -> &[(String, usize)] {
        &self.functions
    }

    /// A page that gives the limits, the `top` largest of each thing, and the usual causes of bloat.
    pub fn report(&self, title: &str, top: usize) -> String {
        let mut lines = vec![format!("{title:<12} {:>7} {:>7}", "bytes", "limit")];
        for Gauge { name, used, limit } in &self.gauges {
            let share = used * 100 / limit.max(&1);
            let over =
                if used > limit { format!("  {} over", used - limit) } else { String::new() };
            lines.push(format!("  {name:<10} {used:>7} {limit:>7} {share:>4}%{over}"));
        }
        lines.push(
            "The heap gets the rest of data, and pixels made at run time the rest of far.".into(),
        );

        for (kind, items) in
            [("functions", &self.functions), ("assets", &self.assets), ("statics", &self.statics)]
        {
            if top > 0 && !items.is_empty() {
                lines.push(format!("\nLargest {kind}"));
                lines.extend(
                    items.iter().take(top).map(|(name, size)| format!("{size:>8}  {name}")),
                );
            }
        }

        lines.push("\nUsual causes of large code, in functions that were not inlined".into());
        let mut totals = [0; CAUSES.len()];
        for (name, size) in &self.functions {
            let matches = |cause: &Cause| cause.signs.iter().any(|sign| name.contains(sign));
            if let Some(cause) = CAUSES.iter().position(matches) {
                totals[cause] += size;
            }
        }
        for (Cause { name, remedy, .. }, total) in CAUSES.iter().zip(totals) {
            lines.push(match total {
                0 => format!("{total:>8}  {name}"),
                _ => format!("{total:>8}  {name}: {remedy}"),
            });
        }
        lines.join("\n") + "\n"
    }
}

fn largest_first(mut items: Vec<(String, usize)>) -> Vec<(String, usize)> {
    items.sort_by_key(|(_, size)| Reverse(*size));
    items
}
