//! Holds the code to what a 386 with no FPU can run.

use anyhow::{Result, ensure};
use iced_x86::{Code, CpuidFeature, FastFormatter, Instruction, Mnemonic, Register};

use super::elf::Function;

const MOST_FAULTS_SHOWN: usize = 20;

/// Any instruction that a 386 lacks is an error, but for those that the packer replaces.
pub fn check(functions: &[Function]) -> Result<()> {
    let faults = Vec::from_iter(functions.iter().flat_map(|function| {
        let faults = function.instructions.iter().filter(|it| !runs_on_386(it) && !is_bswap(it));
        faults.map(|instruction| describe(function, instruction))
    }));
    ensure!(
        faults.is_empty(),
        "a 386 with no FPU cannot run {} of the instructions; rewrite the assembly, or remove \
         the `target_feature`, that they come from:\n{}",
        faults.len(),
        faults[..faults.len().min(MOST_FAULTS_SHOWN)].join("\n")
    );
    Ok(())
}

/// LLVM emits this even for a 386. It is just as long as a call.
pub fn is_bswap(instruction: &Instruction) -> bool {
    instruction.code() == Code::Bswap_r32
        && instruction.len() == 3
        && instruction.op0_register() != Register::ESP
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
    format!("  `{text}` in {} at offset {:#x}", function.name(), instruction.ip())
}
