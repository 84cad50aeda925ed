//! Where a program's memory goes.

use std::cmp::Reverse;

use anyhow::Result;
use blit13_formats::memory::USUALLY_FREE;

use super::inlining::{Inlining, Share};
use super::near::Split;
use super::{Layout, Options, SEGMENT, Usage};

/// A function of this size is broken down, into the parts that are at least a twentieth of it.
const LARGE_FUNCTION: usize = 1024;
const SMALLEST_SHARE: usize = 20;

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

/// A linked program's use of memory, whether or not it fits.
#[derive(Clone, Debug)]
pub struct Sizes {
    usage: Usage,
    split: Split,
    direct_chain: String,
    pointer_chain: String,
    refusal: Option<String>,
    /// Each of these is in order of size, largest first.
    functions: Vec<(String, Share)>,
    assets: Vec<(String, usize)>,
    statics: Vec<(String, usize)>,
}

impl Sizes {
    /// Measures a linked program.
    pub fn of(elf: &[u8], options: &Options) -> Result<Self> {
        let layout = Layout::of(elf, options)?;
        let (linked, mut functions) = (&layout.linked, Vec::new());
        let inlining = Inlining::of(linked)?;
        for function in &linked.functions {
            let share = match function.bytes.len() {
                LARGE_FUNCTION.. => inlining.shares(function)?,
                bytes => Share { bytes, ..Share::default() },
            };
            functions.push((function.name().to_owned(), share));
        }
        functions.sort_by_key(|(_, share)| Reverse(share.bytes));
        Ok(Self {
            usage: layout.usage(layout.code().ok().as_ref()),
            split: layout.split,
            direct_chain: layout.stack.deepest_chain(0).lines(linked),
            pointer_chain: layout.stack.deepest_chain(usize::MAX).lines(linked),
            refusal: layout.pack().err().map(|error| format!("{error:#}")),
            functions,
            assets: largest_first(linked.statics(".far")),
            statics: largest_first([linked.statics(".data"), linked.statics(".bss")].concat()),
        })
    }

    /// Why it cannot be built, in the words of a build.
    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    /// A page that gives the totals, the `top` largest of each thing, and the usual causes of bloat.
    pub fn report(&self, title: &str, top: usize) -> String {
        let mut lines = self.totals(title);
        if top > 0 {
            lines.push("\nLargest functions, and what was inlined into them".into());
            for (name, share) in self.functions.iter().take(top) {
                add_share(&mut lines, name, share, 0, share.bytes / SMALLEST_SHARE);
            }
            for (kind, items) in [("assets", &self.assets), ("statics", &self.statics)] {
                lines.extend((!items.is_empty()).then(|| format!("\nLargest {kind}")));
                lines.extend(
                    items.iter().take(top).map(|(name, size)| format!("{size:>8}  {name}")),
                );
            }
            lines.push(format!("\nDeepest chain of direct calls{}", self.direct_chain));
            if self.usage.stack > self.split.direct {
                let title = "Estimated chain through pointers, which may never be called";
                lines.push(format!("\n{title}{}", self.pointer_chain));
            }
        }

        lines.push("\nUsual causes of large code, in functions that were not inlined".into());
        let mut totals = [0; CAUSES.len()];
        for (name, share) in &self.functions {
            let matches = |cause: &Cause| cause.signs.iter().any(|sign| name.contains(sign));
            if let Some(cause) = CAUSES.iter().position(matches) {
                totals[cause] += share.bytes;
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

    fn totals(&self, title: &str) -> Vec<String> {
        let Usage { code, segments, data, stack_share, heap, far, screen, .. } = self.usage;
        let (needed, most) = (self.usage.needed(), USUALLY_FREE as usize);
        let gauge = |used: usize, limit: usize| {
            let over = used.checked_sub(limit + 1).map(|over| format!("  {} over", over + 1));
            format!("{limit:>7} {:>4}%{}", used * 100 / limit.max(1), over.unwrap_or_default())
        };
        let note = |text: &str| format!("{:13}  {text}", "");
        let Split { direct, room, is_fixed, .. } = self.split;
        let stack_gauge = gauge(stack_share, self.split.stack_limit());
        let share = if is_fixed { "set in Cargo.toml" } else { "promised" };
        let rows = [
            (
                "code",
                code,
                note(&format!("in {segments} segment{}", if segments > 1 { "s" } else { "" })),
            ),
            ("far", far, note("embedded art")),
            ("screen", screen, note("the back buffer, or the hi-colour strip")),
            ("near", SEGMENT, String::new()),
            ("  data", data, gauge(data, self.split.data_limit())),
            ("  stack", stack_share, format!("{stack_gauge}  {share}; direct calls take {direct}")),
            ("  heap", heap, note(if is_fixed { "" } else { "the stack can take what is unused" })),
            ("  reserve", SEGMENT - room, note("for interrupts and the BIOS")),
            ("total", needed, gauge(needed, most)),
        ];
        let rows = rows.map(|(name, bytes, rest)| format!("  {name:<10} {bytes:>7} {rest}"));
        let mut lines = vec![format!("{title:<12} {:>7} {:>7}", "bytes", "limit")];
        lines.extend(rows.iter().map(|row| row.trim_end().to_owned()));
        lines.push(format!(
            "DOS must have {} KiB free. Of the usual {}, that leaves {} for what is made or loaded at run time.",
            needed.div_ceil(1024),
            most / 1024,
            most.saturating_sub(needed) / 1024
        ));
        lines.extend(self.pointer_estimate());
        lines
    }

    /// A warning, if calls through pointers might take more stack than it is promised.
    fn pointer_estimate(&self) -> Option<String> {
        let Usage { stack, stack_share, heap, .. } = self.usage;
        let amount = if stack > stack_share + heap {
            "more stack than there is".to_owned()
        } else {
            format!("{stack} bytes of stack")
        };
        (stack > stack_share.max(self.split.direct)).then(|| {
            format!(
                "Calls through pointers might take {amount}. That is an estimate, as if any pointer \
                 could lead to\nany function behind one: a headless run prints the true peak."
            )
        })
    }
}

fn add_share(lines: &mut Vec<String>, name: &str, share: &Share, depth: usize, least: usize) {
    let indent = depth * 2;
    lines.push(format!("{:indent$}{:>8}  {name}", "", share.bytes));
    let mut parts = Vec::from_iter(share.parts.iter().filter(|(_, part)| part.bytes >= least));
    parts.sort_by_key(|(_, part)| Reverse(part.bytes));
    parts.into_iter().for_each(|(name, part)| add_share(lines, name, part, depth + 1, least));
}

fn largest_first(mut items: Vec<(String, usize)>) -> Vec<(String, usize)> {
    items.sort_by_key(|(_, size)| Reverse(*size));
    items
}
