//! Checks the stack on each recursive call, since no bound holds for those.
//!
//! The call goes to a short routine at the end of the code. That goes on to the callee if the stack
//! has room for all that may happen before the next check, and otherwise ends the program.

use std::collections::{BTreeMap, HashSet};

use iced_x86::{Code, Instruction};

use super::elf::{Function, Linked};
use super::stack::{self, direct_target};

/// `core` comes round to these again only by failing while it reports a failure.
const ENDINGS: [&str; 2] = ["rust_begin_unwind", "slice_error_fail"];

/// Adds the checks to `code`. A program with no recursion is left as it is.
pub fn add_checks(code: &mut Vec<u8>, linked: &Linked) {
    let Some(overflow) = linked.stack_overflow else { return };
    let functions = &linked.functions;
    let calls = recursive_calls(functions);
    let sites = calls.iter().map(|(call, _)| call.ip()).collect();
    let needs = stack::needs_between_checks(functions, &sites);
    let mut checks = BTreeMap::new();
    for (call, callee) in calls {
        let check = *checks.entry(callee).or_insert_with(|| {
            let start = code.len();
            code.extend(check(start, needs[callee], functions[callee].start as usize, overflow));
            start
        });
        let end = call.next_ip() as usize;
        code[end - 4..end].copy_from_slice(&(check.wrapping_sub(end) as u32).to_le_bytes());
    }
}

/// The routine for offset `start`. Rust keeps nothing in the flags across a call.
#[rustfmt::skip]
fn check(start: usize, need: usize, callee: usize, overflow: usize) -> Vec<u8> {
    let word = |value: usize| (value as u16).to_le_bytes();
    let from = |end: usize, target: usize| word(target.wrapping_sub(start + end));
    [
        &[0x81, 0xFC][..], &word(need.min(0xFFFF)),    // cmp sp, need
        &[0x0F, 0x83], &from(8, callee),               // jae callee
        &[0x66, 0xBA], &(callee as u32).to_le_bytes(), // mov edx, callee
        &[0xE9], &from(17, overflow),                  // jmp overflow
    ].concat()
}

/// Each call whose callee can come back round to the caller, with that callee.
fn recursive_calls(functions: &[Function]) -> Vec<(&Instruction, usize)> {
    let callees: Vec<HashSet<usize>> = functions
        .iter()
        .map(|function| {
            let is_ending = ENDINGS.iter().any(|name| function.name.contains(name));
            let instructions = function.instructions.iter().filter(|_| !is_ending);
            instructions.filter_map(|instruction| direct_target(instruction, functions)).collect()
        })
        .collect();
    let mut calls = Vec::new();
    for (caller, function) in functions.iter().enumerate() {
        // Assembly has no recorded frame, and calls routines within itself.
        let instructions =
            function.instructions.iter().filter(|_| function.recorded_frame.is_some());
        for call in instructions.filter(|it| it.code() == Code::Call_rel32_32) {
            if let Some(callee) = direct_target(call, functions)
                && functions[callee].start == call.near_branch_target()
                && callees[caller].contains(&callee)
                && reaches(&callees, callee, caller)
            {
                calls.push((call, callee));
            }
        }
    }
    calls
}

fn reaches(callees: &[HashSet<usize>], from: usize, goal: usize) -> bool {
    let (mut seen, mut waiting) = (HashSet::from([from]), vec![from]);
    while let Some(function) = waiting.pop() {
        waiting.extend(callees[function].iter().filter(|&&callee| seen.insert(callee)));
    }
    seen.contains(&goal)
}
