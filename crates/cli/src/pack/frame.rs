//! What one function puts on the stack.

use std::collections::HashMap;

use iced_x86::{FlowControl, Instruction, Mnemonic, Register};

use super::elf::{Function, Linked, Place};
use super::flow::Flow;

/// A direct call, or a jump to another function.
#[derive(Clone, Copy)]
pub struct Call {
    /// The offset of the instruction.
    pub site: usize,
    pub to: Place,
    /// The bytes in use as the callee starts, its return address included.
    pub in_use: usize,
}

pub struct Frame {
    pub peak: usize,
    pub calls: Vec<Call>,
    /// The most that is in use at a call through a pointer, if it makes one.
    pub at_pointer: Option<usize>,
    /// The functions that it calls on a fresh stack.
    pub starts: Vec<usize>,
}

impl Frame {
    /// Follows the stack pointer down the listing, since the compiler's figure leaves out pushed
    /// arguments and assembly has none.
    pub fn of(linked: &Linked, index: usize) -> Self {
        let function = &linked.functions[index];
        let recorded = function.recorded_frame.unwrap_or(0);
        let mut frame =
            Self { peak: recorded, calls: Vec::new(), at_pointer: None, starts: Vec::new() };
        let mut depth_at_label = HashMap::new();
        let (mut depth, mut at_own_routine) = (0, 0);
        for instruction in &function.instructions {
            let site = instruction.ip() as usize;
            depth = *depth_at_label.get(&site).unwrap_or(&depth);
            let control = instruction.flow_control();
            let is_call = matches!(control, FlowControl::Call | FlowControl::IndirectCall);
            let in_use: usize = match is_call {
                true => recorded.max(depth).saturating_add_signed(growth(instruction)),
                false => depth,
            };
            match linked.flow(index, instruction) {
                Some(Flow::Call(to) | Flow::ShortCall(to))
                    if to.function == index && to.offset > 0 =>
                {
                    at_own_routine = in_use.max(at_own_routine);
                }
                Some(Flow::Call(to) | Flow::ShortCall(to)) => {
                    frame.calls.push(Call { site, to, in_use });
                    depth = depth.saturating_sub(arguments_popped_by(linked, to.function));
                }
                Some(Flow::TailJump(to)) => frame.calls.push(Call { site, to, in_use }),
                Some(Flow::PointerCall | Flow::PointerJump) => {
                    frame.at_pointer = frame.at_pointer.max(Some(in_use));
                }
                _ => {
                    let label = linked.branch_target(index, instruction);
                    depth_at_label.extend(label.map(|label| (label.offset as usize, depth)));
                }
            }
            depth = match control {
                // What follows may be reached only through a jump table.
                FlowControl::Return
                | FlowControl::UnconditionalBranch
                | FlowControl::IndirectBranch => function.recorded_frame.unwrap_or(frame.peak),
                FlowControl::Interrupt | FlowControl::Call | FlowControl::IndirectCall => depth,
                _ => depth.saturating_add_signed(growth(instruction)),
            };
            frame.peak = frame.peak.max(depth).max(in_use);
        }
        frame.peak += at_own_routine;
        if starts_a_stack(function) {
            frame.starts = frame.calls.drain(..).map(|call| call.to.function).collect();
        }
        frame
    }
}

fn starts_a_stack(function: &Function) -> bool {
    let loads = |it: &Instruction| {
        it.mnemonic() == Mnemonic::Mov
            && it.op0_register() == Register::ESP
            && it.try_immediate(1).is_ok()
    };
    function.is_assembly() && function.instructions.iter().any(loads)
}

/// A function that returns a structure pops the pointer to it.
fn arguments_popped_by(linked: &Linked, function: usize) -> usize {
    let mut instructions = linked.functions[function].instructions.iter();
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
