//! Prints the state of the timer, the speaker and memory, to be compared before and after a run.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;
use blit13::{println, raw};

blit13::entry!(probe);

fn probe(pc: &mut Pc) -> Result<(), Error> {
    let (start, mut highest) = (pc.timer.bios_ticks(), 0);
    while pc.timer.bios_ticks_since(start) < 2 {
        // SAFETY: latches the timer's count and reads it, which disturbs nothing.
        highest = highest.max(unsafe {
            raw::write_port(0x43, 0);
            u16::from_le_bytes([raw::read_port(0x40), raw::read_port(0x40)])
        });
    }
    // SAFETY: reading the control port changes nothing.
    let speaker = unsafe { raw::read_port(0x61) } & 3;
    println!("timer {}, speaker {speaker}, free {}", highest >> 12, pc.free_memory());
    Ok(())
}
