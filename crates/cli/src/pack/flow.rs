//! What each instruction does with control, and with the addresses of code.

use iced_x86::{Code, FlowControl, Instruction, Mnemonic, OpKind, Register};

use super::elf::{Function, Linked, Place, Reference};

/// A way in which control moves that depends on where functions lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// With a return address of 32 bits, which is as long as a far one.
    Call(Place),
    /// With one of 16 bits, which only assembly uses.
    ShortCall(Place),
    /// To another function, which then returns in this one's place.
    TailJump(Place),
    PointerCall,
    PointerJump,
    /// Through a table of the function's own labels.
    TableJump,
    /// A call or a jump through an offset of 16 bits.
    ShortPointer,
    Return,
}

impl Linked<'_> {
    /// `None` for an instruction that works wherever its function lies.
    pub fn flow(&self, function: usize, instruction: &Instruction) -> Option<Flow> {
        let target = self.branch_target(function, instruction);
        Some(match (instruction.code(), target) {
            (Code::Call_rel32_32, Some(target)) => Flow::Call(target),
            (Code::Call_rel16, Some(target)) => Flow::ShortCall(target),
            (_, Some(target)) if target.function != function => Flow::TailJump(target),
            (Code::Call_rm32, _) => Flow::PointerCall,
            (Code::Jmp_rm32, _) if self.is_own_table(function, instruction) => Flow::TableJump,
            (Code::Jmp_rm32, _) => Flow::PointerJump,
            (Code::Call_rm16 | Code::Jmp_rm16, _) => Flow::ShortPointer,
            (Code::Retnd | Code::Retnd_imm16, _) => Flow::Return,
            _ => return None,
        })
    }

    /// Each instruction of a function that has a flow.
    pub fn flows(&self, function: usize) -> impl Iterator<Item = (&Instruction, Flow)> {
        let instructions = self.functions[function].instructions.iter();
        instructions.filter_map(move |it| Some((it, self.flow(function, it)?)))
    }

    /// Where a direct call or jump lands.
    pub fn branch_target(&self, function: usize, instruction: &Instruction) -> Option<Place> {
        if !matches!(instruction.op0_kind(), OpKind::NearBranch16 | OpKind::NearBranch32) {
            return None;
        }
        let own = Place { function, offset: instruction.near_branch_target() as u32 };
        let reference = self.functions[function].references_in(instruction).next();
        Some(reference.map_or(own, |(_, reference)| reference.to))
    }

    /// A table of functions can follow one of labels, and an index can start below 0. So the
    /// address must be that of the first label.
    fn is_own_table(&self, function: usize, jump: &Instruction) -> bool {
        let has_label = |at: usize| {
            let entry = self.data_references.get(&at);
            entry.is_some_and(|entry| entry.to.function == function && entry.to.offset > 0)
        };
        let table = jump.memory_displacement32() as usize;
        jump.op0_kind() == OpKind::Memory
            && jump.memory_base() == Register::None
            && has_label(table)
            && !has_label(table.wrapping_sub(4))
    }

    /// Every place whose address can end up in a pointer.
    pub fn pointed_at(&self) -> impl Iterator<Item = Place> {
        let in_code = self.functions.iter().flat_map(|function| {
            let references = function.references.iter();
            references.filter(|&(&field, _)| function.holds_pointer_at(field)).map(|(_, it)| it.to)
        });
        let in_data = self.data_references.values().filter(|it| it.is_pointer());
        in_code.chain(in_data.map(|reference| reference.to))
    }

    /// Whether control can come back from a function.
    pub fn returns(&self, function: usize) -> bool {
        self.functions[function].instructions.iter().any(|instruction| {
            instruction.flow_control() == FlowControl::Return
                || matches!(
                    self.flow(function, instruction),
                    Some(Flow::TailJump(_) | Flow::PointerJump)
                )
        })
    }
}

impl Reference {
    pub fn is_pointer(&self) -> bool {
        self.bytes == 4 && !self.is_relative
    }
}

impl Function<'_> {
    /// Whether a reference is a pointer, and not an offset at which assembly reads its own segment.
    pub fn holds_pointer_at(&self, field: usize) -> bool {
        let reference = self.references[&field];
        let index = self.instructions.partition_point(|it| it.next_ip() <= field as u64);
        let instruction = &self.instructions[index];
        let is_displacement = instruction.mnemonic() != Mnemonic::Lea
            && instruction.memory_displ_size() == 4
            && self.bytes[field..].starts_with(&instruction.memory_displacement32().to_le_bytes());
        let reads_through_register =
            |it: &Instruction| it.segment_prefix() == Register::CS && it.memory_base().is_gpr32();
        reference.is_pointer()
            && !is_displacement
            && !(reference.to.offset > 0 && self.instructions.iter().any(reads_through_register))
    }

    /// Whether an interrupt or other code's far call enters it, on a stack that may not be ours.
    pub fn is_handler(&self) -> bool {
        let is_exit = |it: &Instruction| matches!(it.mnemonic(), Mnemonic::Iret | Mnemonic::Retf);
        self.is_assembly() && self.instructions.iter().any(is_exit)
    }

    pub fn uses_cs(&self) -> bool {
        self.instructions.iter().any(|instruction| {
            let registers = [instruction.op0_register(), instruction.op1_register()];
            instruction.segment_prefix() == Register::CS || registers.contains(&Register::CS)
        })
    }
}
