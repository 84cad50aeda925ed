//! Deals the functions out to segments, so that as few calls as possible cross between them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use iced_x86::Instruction;

use super::elf::{Linked, Place};
use super::flow::Flow;

/// How much more a call counts for each loop that it is in.
const LOOP_WEIGHT: u64 = 8;
const DEEPEST_LOOP: usize = 4;

/// Where each function lies, and how it is called.
pub struct Plan {
    /// The functions of each segment. The first has the entry point.
    pub segments: Vec<Vec<usize>>,
    pub segment_of: Vec<usize>,
    /// Whether a function returns with `retf`.
    pub is_far: Vec<bool>,
}

/// Sets of functions, which can be joined.
struct Groups {
    parents: Vec<usize>,
    /// For the function that stands for a set, the total of its members.
    totals: Vec<usize>,
}

impl Groups {
    fn new(totals: Vec<usize>) -> Self {
        Self { parents: (0..totals.len()).collect(), totals }
    }

    fn find(&mut self, mut function: usize) -> usize {
        while self.parents[function] != function {
            self.parents[function] = self.parents[self.parents[function]];
            function = self.parents[function];
        }
        function
    }

    fn total(&mut self, function: usize) -> usize {
        let group = self.find(function);
        self.totals[group]
    }

    fn join(&mut self, first: usize, second: usize) {
        let (first, second) = (self.find(first), self.find(second));
        if first != second {
            self.parents[second] = first;
            self.totals[first] += self.totals[second];
        }
    }
}

impl Plan {
    /// For code that fits one segment, which stays as the compiler wrote it.
    pub fn single(linked: &Linked) -> Self {
        let (count, entry) = (linked.functions.len(), linked.entry.function);
        let order = [entry].into_iter().chain((0..count).filter(|&it| it != entry));
        Self {
            segments: vec![order.collect()],
            segment_of: vec![0; count],
            is_far: vec![false; count],
        }
    }

    /// Fills segments up to `aim` bytes where it can, and never past `limit`.
    pub fn several(linked: &Linked, sizes: &[usize], aim: usize, limit: usize) -> Result<Self> {
        for (function, &size) in linked.functions.iter().zip(sizes) {
            ensure!(
                size <= limit,
                "the function {} takes {size} bytes, {} more than the {limit} that a segment has \
                 for it: move parts of it into functions marked `#[inline(never)]`; `cargo dos \
                 size` shows what was inlined into it",
                function.name(),
                size - limit
            );
        }
        let mut groups = Groups::new(sizes.to_vec());
        join_inseparable(linked, &mut groups);
        if let Some(first) = (0..sizes.len()).find(|&function| groups.total(function) > limit) {
            let group = groups.find(first);
            let members = (0..sizes.len()).filter(|&function| groups.find(function) == group);
            let largest = members.max_by_key(|&function| sizes[function]).unwrap_or(first);
            anyhow::bail!(
                "functions whose assembly uses CS or 16-bit code addresses must share a segment, \
                 but take {} bytes of its {limit}. The largest is {}: put such assembly in small \
                 functions marked `#[inline(never)]`",
                groups.total(first),
                linked.functions[largest].name()
            );
        }
        for (caller, callee) in closest_first(linked) {
            if groups.total(caller) + groups.total(callee) <= aim {
                groups.join(caller, callee);
            }
        }

        let mut members = BTreeMap::<usize, Vec<usize>>::new();
        Self::single(linked).segments[0].iter().for_each(|&function| {
            members.entry(groups.find(function)).or_default().push(function);
        });
        let mut members = Vec::from_iter(members.into_values());
        members.sort_by_key(|it| (it[0] != linked.entry.function, Reverse(groups.total(it[0]))));
        let (mut segments, mut used) = (Vec::<Vec<usize>>::new(), Vec::new());
        let mut segment_of = vec![0; sizes.len()];
        for group in members {
            let size = groups.total(group[0]);
            let segment = used.iter().position(|used| used + size <= aim).unwrap_or_else(|| {
                segments.push(Vec::new());
                used.push(0);
                used.len() - 1
            });
            group.iter().for_each(|&function| segment_of[function] = segment);
            segments[segment].extend(group);
            used[segment] += size;
        }
        Ok(Self { segments, is_far: far_functions(linked, &segment_of), segment_of })
    }
}

/// Nothing says where a 16-bit address goes once it is loaded. So all that hold, take or are the
/// target of one share the first segment, as do all that use CS and the handlers that those install.
fn join_inseparable(linked: &Linked, groups: &mut Groups) {
    let home = linked.entry.function;
    for reference in linked.data_references.values().filter(|it| !it.is_pointer()) {
        groups.join(home, reference.to.function);
    }
    for (index, function) in linked.functions.iter().enumerate() {
        if function.uses_cs() || function.is_handler() {
            groups.join(home, index);
        }
        for instruction in &function.instructions {
            let flow = linked.flow(index, instruction);
            match flow {
                Some(Flow::ShortPointer) => groups.join(home, index),
                Some(Flow::ShortCall(to)) => groups.join(index, to.function),
                // It may have been called with a return address of 16 bits.
                Some(Flow::TailJump(to)) if function.is_assembly() => {
                    groups.join(index, to.function)
                }
                _ => {}
            }
            for (field, reference) in function.references_in(instruction) {
                let is_branch = linked.branch_target(index, instruction).is_some();
                if !is_branch && !function.holds_pointer_at(field) {
                    groups.join(home, index);
                    groups.join(home, reference.to.function);
                }
            }
        }
    }
}

/// Each pair of a caller and a callee, by how much it gains from sharing a segment.
fn closest_first(linked: &Linked) -> Vec<(usize, usize)> {
    let count = linked.functions.len();
    let returns = Vec::from_iter((0..count).map(|function| linked.returns(function)));
    let mut weights = BTreeMap::<(usize, usize), u64>::new();
    for caller in 0..count {
        let instructions = &linked.functions[caller].instructions;
        let loops = Vec::from_iter(instructions.iter().filter_map(|jump| {
            let start = linked.branch_target(caller, jump).filter(|to| to.function == caller)?;
            Some(u64::from(start.offset)..jump.ip())
        }));
        let weight = |call: &Instruction| {
            let depth = loops.iter().filter(|span| span.contains(&call.ip())).count();
            LOOP_WEIGHT.pow(depth.min(DEEPEST_LOOP) as u32)
        };
        for (call, flow) in linked.flows(caller) {
            if let Flow::Call(to) | Flow::TailJump(to) = flow
                && returns[to.function]
            {
                *weights.entry((caller, to.function)).or_default() += weight(call);
            }
        }
    }
    // A function is near only once it has all its callers, so its calls are set against all their bytes.
    let (mut calls, mut bytes) = (vec![0; count], vec![1; count]);
    for (&(caller, callee), weight) in &weights {
        calls[callee] += weight;
        bytes[callee] += linked.functions[caller].bytes.len() as u64;
    }
    let mut pairs = Vec::from_iter(weights);
    let worth = |callee: usize| (calls[callee] << 24) / bytes[callee];
    pairs.sort_by_key(|&((_, callee), weight)| Reverse((worth(callee), weight)));
    pairs.into_iter().map(|(pair, _)| pair).collect()
}

/// Those that another segment or a pointer can reach, and those that return in their place.
fn far_functions(linked: &Linked, segment_of: &[usize]) -> Vec<bool> {
    let count = segment_of.len();
    let (mut reasons, mut tail_jumps) = (vec![0; count], Vec::new());
    for Place { function, offset } in linked.pointed_at() {
        let has_table = || linked.flows(function).any(|(_, flow)| flow == Flow::TableJump);
        let is_case = offset > 0 && !linked.functions[function].is_assembly() && has_table();
        reasons[function] += usize::from(!is_case);
    }
    for function in 0..count {
        for (_, flow) in linked.flows(function) {
            match flow {
                Flow::PointerJump => reasons[function] += 1,
                Flow::Call(to) | Flow::TailJump(to) => {
                    reasons[to.function] +=
                        usize::from(segment_of[to.function] != segment_of[function]);
                    tail_jumps
                        .extend((flow == Flow::TailJump(to)).then_some((function, to.function)));
                }
                _ => {}
            }
        }
    }
    let mut groups = Groups::new(reasons);
    tail_jumps.into_iter().for_each(|(from, to)| groups.join(from, to));
    (0..count).map(|function| groups.total(function) > 0).collect()
}
