//! Prints what the machine is like, so that a test can compare it or be sure of it.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;
use blit13::println;
use blit13::raw::{self, Registers};
use blit13_emulator_tests::{machine, on_dos};

blit13::entry!(probe);

fn probe(pc: &mut Pc) -> Result<(), Error> {
    match pc.args().line() {
        "harshness" => harshness(),
        "granularity" => granularity(),
        _ => {
            let [timer, speaker, ..] = machine::state();
            println!("timer {timer}, speaker {speaker}, free {}", pc.free_memory());
        }
    }
    Ok(())
}

/// Some memory that nobody has used, and the top of EDX after a call to each service.
fn harshness() {
    let seen = &mut [0u32; 4];
    on_dos!("push 0x9000", "pop fs", "mov {:e}, fs:[0]", out(reg) seen[0]);
    macro_rules! after {
        ($call:literal, $ax:literal, $edx:expr) => {
            on_dos!(
                "pushad", $call, "movzx esp, sp", "mov [esp + 20], edx", "popad",
                in("ax") $ax, inout("edx") $edx
            );
        };
    }
    after!("int 0x10", 0x0F00u16, seen[1]);
    after!("int 0x16", 0x0100u16, seen[2]);
    after!("int 0x21", 0x2C00u16, seen[3]);
    println!("{:X} {:X} {:X} {:X}", seen[0], seen[1] >> 16, seen[2] >> 16, seen[3] >> 16);
}

/// The step of the VESA window in KiB, at 640x480 in RGB565.
fn granularity() {
    let mut info = [0u16; 128];
    let (es, di) = raw::address_of(info.as_mut_ptr());
    let mut registers = Registers { ax: 0x4F01, cx: 0x111, es, di, ..Registers::default() };
    // SAFETY: the BIOS fills the 256 bytes.
    unsafe { raw::interrupt::<0x10>(&mut registers) };
    println!("{}", info[2]);
}
