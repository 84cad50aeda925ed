//! Holds the code to what a 386 with no FPU can run.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use iced_x86::{
    Code, CpuidFeature, FastFormatter, FlowControl, Instruction, InstructionInfoFactory, Mnemonic,
    OpAccess, Register,
};

use super::elf::Function;

const NEAR_CALL: u8 = 0xE8;
const NEAR_CALL_LENGTH: usize = 3;
const MOST_FAULTS_SHOWN: usize = 20;

/// Returns `text` with each `bswap`, which LLVM emits even for a 386, turned into a call to a
/// routine at its end. Any other instruction that a 386 lacks is an error.
pub fn code_for_386(text: &[u8], functions: &[Function]) -> Result<Vec<u8>> {
    let mut code = text.to_vec();
    let mut routines = HashMap::new();
    let mut faults = Vec::new();
    for function in functions {
        for (index, instruction) in function.instructions.iter().enumerate() {
            if is_replaceable_bswap(instruction) {
                let register = instruction.op0_register();
                let routine = *routines.entry(register).or_insert_with(|| {
                    let start = code.len();
                    code.extend(bswap_routine(register));
                    start
                });
                let distance = routine - instruction.next_ip() as usize;
                let [low, high] = (distance as u16).to_le_bytes();
                let site = &mut code[instruction.ip() as usize..];
                site[..NEAR_CALL_LENGTH].copy_from_slice(&[NEAR_CALL, low, high]);
            } else if is_cut_address(instruction)
                && !proves_it_whole(instruction, &function.instructions[index + 1..])
            {
                bail!(
                    "LLVM has dropped the top half of a static's address plus a large number; pass \
                     the address through `core::hint::black_box` before adding to it:\n{}",
                    describe(function, instruction)
                );
            } else if !runs_on_386(instruction) {
                faults.push(describe(function, instruction));
            }
        }
    }
    ensure!(
        faults.is_empty(),
        "a 386 with no FPU cannot run {} of the instructions; rewrite the assembly, or remove \
         the `target_feature`, that they come from:\n{}",
        faults.len(),
        faults[..faults.len().min(MOST_FAULTS_SHOWN)].join("\n")
    );
    Ok(code)
}

/// LLVM makes a `lea` of a static's address plus a large constant, and silently encodes the sum in
/// 16 bits. An ordinary address takes a `mov`.
fn is_cut_address(instruction: &Instruction) -> bool {
    instruction.code() == Code::Lea_r32_m
        && instruction.memory_base() == Register::None
        && instruction.memory_index() == Register::None
        && instruction.memory_displ_size() == 2
}

/// Whether the code goes on to reach into the segment through that address alone. The whole sum
/// must then lie in the segment too, so it has no top half to lose.
fn proves_it_whole(lea: &Instruction, following: &[Instruction]) -> bool {
    let (register, mut factory) = (lea.op0_register(), InstructionInfoFactory::new());
    for instruction in following {
        let info = factory.info(instruction);
        let is_reached = info.used_memory().iter().any(|memory| {
            let address = lea.memory_displacement32().wrapping_add(memory.displacement() as u32);
            (memory.base(), memory.index()) == (register, Register::None) && address <= 0xFFFF
        });
        let is_changed = info.used_registers().iter().any(|used| {
            used.register().full_register32() == register && used.access() != OpAccess::Read
        });
        let goes_on = matches!(
            instruction.flow_control(),
            FlowControl::Next | FlowControl::ConditionalBranch
        );
        if is_reached || is_changed || !goes_on {
            return is_reached;
        }
    }
    false
}

fn is_replaceable_bswap(instruction: &Instruction) -> bool {
    instruction.code() == Code::Bswap_r32
        && instruction.len() == NEAR_CALL_LENGTH
        && instruction.op0_register() != Register::ESP
}

/// Reverses the bytes of `register` and, like `bswap`, leaves the flags alone.
#[rustfmt::skip]
fn bswap_routine(register: Register) -> [u8; 13] {
    let operand = 0xC0 + register.number() as u8;
    [
        0x9C,                    // pushf
        0xC1, operand, 8,        // rol r16, 8
        0x66, 0xC1, operand, 16, // rol r32, 16
        0xC1, operand, 8,        // rol r16, 8
        0x9D,                    // popf
        0xC3,                    // ret
    ]
}

fn runs_on_386(instruction: &Instruction) -> bool {
    use CpuidFeature::{INTEL186, INTEL286, INTEL386, INTEL8086};
    // These are `rep bsf` and `rep nop`, and a 386 ignores the prefix.
    let is_prefixed = matches!(instruction.mnemonic(), Mnemonic::Tzcnt | Mnemonic::Pause);
    let mut needs = instruction.cpuid_features().iter();
    let is_old = needs.all(|need| matches!(need, INTEL8086 | INTEL186 | INTEL286 | INTEL386));
    !instruction.is_invalid() && (is_old || is_prefixed)
}

fn describe(function: &Function, instruction: &Instruction) -> String {
    let mut text = String::new();
    FastFormatter::new().format(instruction, &mut text);
    let offset = instruction.ip() - function.start;
    format!("  `{text}` in {} at offset {offset:#x}", function.name)
}
