//! Bounds the stack, and chooses where it must be checked as the program runs.
//!
//! A function's *need* is the most that it and its callees can take before the next check. Checks
//! go where no bound holds: on a call that closes a cycle, and at the start of a function behind a
//! pointer. A small one that calls through no pointer itself goes without, and every call through a
//! pointer allows for it. So the library's loops pay nothing.

use std::collections::BTreeSet;

use super::chains::{CallGraph, Chain};
use super::elf::{Linked, Place};
use super::frame::{Call, Frame};

/// The most that a function behind a pointer can need and have no check.
const SMALL: usize = 256;
/// Nearly every function can reach this, and through it a pointer. It runs once, so it is checked.
const PANIC_HANDLER: &str = "rust_begin_unwind";

pub struct Stack {
    /// Less the calls that are checked.
    graph: CallGraph,
    /// The functions that start on an empty stack.
    roots: Vec<usize>,
    needs: Vec<usize>,
    /// The function and the offset of each call that goes through its callee's check.
    checked_calls: BTreeSet<(usize, usize)>,
    /// The functions whose pointers lead to their checks.
    checked_pointers: BTreeSet<usize>,
    checked: BTreeSet<usize>,
    pub recurses: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    New,
    Open,
    Done,
}

impl Stack {
    pub fn of(linked: &Linked) -> Self {
        let count = linked.functions.len();
        let frames = Vec::from_iter((0..count).map(|function| Frame::of(linked, function)));
        let started = frames.iter().flat_map(|frame| &frame.starts).copied();
        let mut stack = Self {
            roots: [linked.entry.function].into_iter().chain(started).collect(),
            graph: CallGraph { frames, order: Vec::new(), allowance: SMALL },
            needs: Vec::new(),
            checked_calls: BTreeSet::new(),
            checked_pointers: BTreeSet::new(),
            checked: BTreeSet::new(),
            recurses: false,
        };
        let mut visits = vec![Visit::New; count];
        for root in stack.roots.clone().into_iter().chain(0..count) {
            stack.cut_cycles(root, linked, &mut visits);
        }
        stack.choose_checked_pointers(linked);
        stack.checked.extend(&stack.checked_pointers);
        let depths = stack.graph.depths(&Chain::default()).to_leaf;
        stack.needs = depths.iter().map(|step| step.unwrap_or_default().total).collect();
        stack
    }

    /// Takes the calls that are to be checked out of the graph, and puts the functions in order.
    fn cut_cycles(&mut self, function: usize, linked: &Linked, visits: &mut [Visit]) {
        if visits[function] != Visit::New {
            return;
        }
        visits[function] = Visit::Open;
        for call @ Call { site, to, .. } in std::mem::take(&mut self.graph.frames[function].calls) {
            let closes_cycle = visits[to.function] == Visit::Open;
            if closes_cycle || linked.functions[to.function].name().ends_with(PANIC_HANDLER) {
                self.recurses |= closes_cycle && linked.returns(to.function);
                if to.offset == 0 {
                    self.checked_calls.insert((function, site));
                    self.checked.insert(to.function);
                }
            } else {
                self.cut_cycles(to.function, linked, visits);
                self.graph.frames[function].calls.push(call);
            }
        }
        visits[function] = Visit::Done;
        self.graph.order.push(function);
    }

    fn choose_checked_pointers(&mut self, linked: &Linked) {
        let depths = self.graph.depths(&Chain::default());
        self.graph.allowance = 0;
        for Place { function, offset } in linked.pointed_at() {
            let target = &linked.functions[function];
            // A label of compiled code is only jumped to, within its frame.
            if target.is_handler() || (offset > 0 && !target.is_assembly()) {
                continue;
            }
            let need = depths.to_leaf[function].unwrap_or_default().total;
            if offset == 0 && (need > SMALL || depths.to_pointer[function].is_some()) {
                self.checked_pointers.insert(function);
            } else {
                self.graph.allowance = self.graph.allowance.max(need);
            }
        }
    }

    pub fn need(&self, function: usize) -> usize {
        self.needs[function]
    }

    pub fn has_check(&self, function: usize) -> bool {
        self.checked.contains(&function)
    }

    pub fn is_checked_call(&self, function: usize, site: usize) -> bool {
        self.checked_calls.contains(&(function, site))
    }

    pub fn is_checked_pointer(&self, to: Place) -> bool {
        to.offset == 0 && self.checked_pointers.contains(&to.function)
    }

    /// The deepest chain that goes through at most so many pointers.
    pub fn deepest_chain(&self, pointers: usize) -> Chain {
        self.graph.chain_through(&self.roots, &self.checked_pointers, pointers)
    }
}
