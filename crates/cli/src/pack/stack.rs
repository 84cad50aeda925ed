//! Bounds the stack by the deepest chain of direct calls.
//!
//! Recursion counts for one round, and is checked as it runs. A function that is reached through a pointer counts as the
//! start of a chain of its own.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};
use iced_x86::{FlowControl, Instruction, Mnemonic, OpKind, Register};

use super::elf::Function;

/// Kept free for interrupt handlers, DOS and the BIOS, which run on the program's stack.
const RESERVE: usize = 2048;

/// The bytes that the deepest chain takes, and those that it may take of `capacity`.
pub fn measure(functions: &[Function], capacity: usize) -> (usize, usize) {
    let (mut graph, root) = CallGraph::new(functions);
    (root.map_or(0, |root| graph.descend(root).total), capacity.saturating_sub(RESERVE))
}

/// Returns the bytes that the deepest chain takes, if they and the reserve fit in `capacity`.
pub fn check(functions: &[Function], capacity: usize) -> Result<usize> {
    let (mut graph, root) = CallGraph::new(functions);
    let depth = root.map_or(0, |root| graph.descend(root).total);

    let mut chain = String::new();
    let mut next = root;
    while let Some(function) = next {
        let step = graph.descend(function);
        chain += &format!("\n  {:>6}  {}", step.own, functions[function].name);
        next = step.callee;
    }
    ensure!(
        depth + RESERVE <= capacity,
        "a chain of calls takes {depth} bytes of stack, but there are only {} ({capacity} less \
         {RESERVE} for interrupts and the BIOS); move large locals to the heap or to far memory. \
         The chain, with the bytes of each frame:{chain}",
        capacity.saturating_sub(RESERVE)
    );
    Ok(depth)
}

/// The stack that each function must find free, if the calls at `checked` see to their own callees.
pub fn needs_between_checks(functions: &[Function], checked: &HashSet<u64>) -> Vec<usize> {
    let mut graph = CallGraph::without(functions, checked);
    (0..functions.len()).map(|function| graph.descend(function).total + RESERVE).collect()
}

/// A function's place in the deepest chain that starts at it.
#[derive(Clone, Copy, Default)]
struct Step {
    own: usize,
    total: usize,
    callee: Option<usize>,
}

struct CallGraph {
    frames: Vec<Frame>,
    deepest: Vec<Option<Step>>,
}

impl CallGraph {
    /// The graph, and the function at which its deepest chain starts.
    fn new(functions: &[Function]) -> (Self, Option<usize>) {
        let mut graph = Self::without(functions, &HashSet::new());
        let root = (0..functions.len()).max_by_key(|&function| graph.descend(function).total);
        (graph, root)
    }

    /// The graph, less the calls at some addresses.
    fn without(functions: &[Function], left_out: &HashSet<u64>) -> Self {
        Self {
            frames: functions.iter().map(|it| Frame::of(it, functions, left_out)).collect(),
            deepest: vec![None; functions.len()],
        }
    }

    fn descend(&mut self, function: usize) -> Step {
        if let Some(known) = self.deepest[function] {
            return known;
        }
        // A call back into a function that is still being measured adds nothing.
        self.deepest[function] = Some(Step::default());
        let peak = self.frames[function].peak;
        let mut deepest = Step { own: peak, total: peak, callee: None };
        for (callee, own) in std::mem::take(&mut self.frames[function].calls) {
            let below = self.descend(callee).total;
            if own + below > deepest.total {
                deepest = Step { own, total: own + below, callee: (below > 0).then_some(callee) };
            }
        }
        self.deepest[function] = Some(deepest);
        deepest
    }
}

/// What one function puts on the stack.
struct Frame {
    peak: usize,
    /// Each callee, with the bytes in use as it starts, its return address included.
    calls: Vec<(usize, usize)>,
}

impl Frame {
    /// Follows the stack pointer down the listing, since the compiler's figure leaves out pushed
    /// arguments and assembly has none.
    fn of(function: &Function, functions: &[Function], left_out: &HashSet<u64>) -> Self {
        let recorded = function.recorded_frame.unwrap_or(0);
        let mut frame = Self { peak: recorded, calls: Vec::new() };
        let mut depth_at_label = HashMap::new();
        let mut depth: usize = 0;
        for instruction in &function.instructions {
            depth = *depth_at_label.get(&instruction.ip()).unwrap_or(&depth);
            let target = direct_target(instruction, functions);
            let flow = instruction.flow_control();
            if matches!(flow, FlowControl::Call | FlowControl::IndirectCall) {
                let in_use = depth.max(recorded).saturating_add_signed(growth(instruction));
                frame.peak = frame.peak.max(in_use);
                if let Some(callee) = target {
                    if !left_out.contains(&instruction.ip()) {
                        frame.calls.push((callee, in_use));
                    }
                    depth = depth.saturating_sub(arguments_popped_by(&functions[callee]));
                }
                continue;
            }
            match target {
                Some(callee) if functions[callee].start != function.start => {
                    frame.calls.push((callee, depth));
                }
                Some(_) => _ = depth_at_label.insert(instruction.near_branch_target(), depth),
                None => {}
            }
            depth = match flow {
                // What follows may be reached only through a jump table.
                FlowControl::Return
                | FlowControl::UnconditionalBranch
                | FlowControl::IndirectBranch => function.recorded_frame.unwrap_or(frame.peak),
                FlowControl::Interrupt => depth,
                _ => depth.saturating_add_signed(growth(instruction)),
            };
            frame.peak = frame.peak.max(depth);
        }
        frame
    }
}

/// The function that a direct call or jump lands in.
pub fn direct_target(instruction: &Instruction, functions: &[Function]) -> Option<usize> {
    if !matches!(instruction.op0_kind(), OpKind::NearBranch16 | OpKind::NearBranch32) {
        return None;
    }
    let address = instruction.near_branch_target();
    let after = functions.partition_point(|function| function.start <= address);
    after.checked_sub(1)
}

/// A function that returns a structure pops the pointer to it.
fn arguments_popped_by(function: &Function) -> usize {
    let mut instructions = function.instructions.iter();
    let exit = instructions.find(|instruction| instruction.mnemonic() == Mnemonic::Ret);
    exit.map_or(0, |exit| exit.try_immediate(0).unwrap_or(0) as usize)
}

/// The bytes that `instruction` adds to the stack.
fn growth(instruction: &Instruction) -> isize {
    let amount = match (instruction.op0_register(), instruction.try_immediate(1)) {
        (Register::ESP, Ok(amount)) => amount as i32 as isize,
        (Register::SP, Ok(amount)) => amount as i16 as isize,
        _ => return -instruction.stack_pointer_increment() as isize,
    };
    match instruction.mnemonic() {
        Mnemonic::Sub => amount,
        Mnemonic::Add => -amount,
        // Aligning wastes less than the alignment.
        Mnemonic::And if amount < 0 => !amount,
        _ => 0,
    }
}
