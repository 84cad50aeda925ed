//! Prints what the machine is like, so that a test can compare it or be sure of it.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;
use blit13::println;
use blit13_emulator_tests::sys::machine;

blit13::entry!(probe);

fn probe(pc: &mut Pc) -> Result<(), Error> {
    match pc.args().line() {
        "harshness" => {
            let [video, keyboard, dos] = machine::top_of_edx_after_services();
            println!("{:X} {video:X} {keyboard:X} {dos:X}", machine::unused_memory());
        }
        "granularity" => println!("{}", machine::vesa_granularity()),
        _ => {
            let [timer, speaker, ..] = machine::state();
            println!("timer {timer}, speaker {speaker}, free {}", pc.free_memory());
        }
    }
    Ok(())
}
