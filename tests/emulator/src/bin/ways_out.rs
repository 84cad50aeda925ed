//! Takes over every device, then ends in the way that the argument names.

#![cfg_attr(target_os = "none", no_std, no_main)]

use core::hint::black_box;

use blit13::pc::sound::Tone;
use blit13::prelude::*;
use blit13_emulator_tests::sys::{faults, hooks, machine};

blit13::entry!(ways_out);

const CTRL_C: u16 = 0x2E03;
const CTRL_BREAK: u16 = 0;

fn ways_out(pc: &mut Pc) -> Result<u8, Error> {
    static DRONE: [Tone; 1] = [Tone::new(440, 60_000)];
    let args = pc.args();
    machine::stop_speaker_timer();
    let farewell = hooks::compare_on_exit();
    let screen = pc.video.mode13h(&Palette::VGA)?;
    let clock = pc.timer.start(1000)?;
    let mut speaker = pc.sound.speaker.open(&clock);
    speaker.play(&DRONE);
    let adlib = pc.sound.adlib.open(&clock);
    let mixer = pc.sound.blaster.open().ok_or(Error::new("No Sound Blaster."))?;
    let mouse = pc.mouse.open(Size::new(320, 200));
    // The second hook on the vector takes the spacer's place in the record, before the first.
    let (spacer, first_hook) = (hooks::idle_on(0x65), hooks::idle_on(0x66));
    drop(spacer);
    let hook = (first_hook, hooks::idle_on(0x66));
    if let "ctrl-c" | "ctrl-break" = args.line() {
        machine::type_key(if args.line() == "ctrl-c" { CTRL_C } else { CTRL_BREAK });
        pc.keyboard.poll();
    }
    let keys = pc.keyboard.capture();
    // Only the shutdown path can put these back.
    core::mem::forget((screen, speaker, adlib, mixer, mouse, hook, farewell, keys));
    core::mem::forget(clock);

    match args.line() {
        "return" => return Ok(0),
        "code" => return Ok(42),
        "error" => return Err(Error::new("The dragon ate the map.")),
        "memory" => _ = Bitmap::<Index>::new(Size::new(1000, 700))?,
        "panic" => _ = [1, 2][black_box(7)],
        "dos-break" => faults::report_ctrl_c(),
        "stack-fault" => faults::report_stack_fault(),
        "device" => faults::report_empty_drive(false),
        "drive" => {
            faults::report_empty_drive(true);
            pc.files.create("SAVE.DAT")?;
        }
        "divide" => faults::divide_by_zero(),
        "limit" => faults::overstep_a_segment(),
        "stack-limit" => faults::overstep_the_stack_segment(),
        "opcode" => faults::run_a_bad_opcode(),
        "elsewhere" => faults::fault_in_other_code(),
        "recursion" => _ = descend(black_box(u32::MAX)),
        "mutual" => _ = ping(black_box(u32::MAX)),
        "deep" => return Ok(descend(black_box(25)) as u8),
        "pointer" => return Ok(descend_by_pointer(black_box(u32::MAX)) as u8),
        "handler" => {
            let _hook = hooks::overflow_on_tick();
            machine::highest_timer_count();
        }
        "irq" => return Ok(faults::count_serial_interrupts()),
        _ => {}
    }
    Err(Error::new("It went on."))
}

#[inline(never)]
fn descend(levels: u32) -> u32 {
    let frame = black_box([levels; 50]);
    if levels == 0 { 0 } else { black_box(descend(levels - 1)) + black_box(&frame)[7].min(1) }
}

/// Its frame is larger than the guard, so it could step right over that.
#[inline(never)]
fn ping(levels: u32) -> u32 {
    let frame = black_box([levels; 400]);
    black_box(pong(levels)) ^ black_box(&frame)[7]
}

#[inline(never)]
fn pong(levels: u32) -> u32 {
    if levels == 0 { 0 } else { black_box(ping(levels - 1)) }
}

#[inline(never)]
fn descend_by_pointer(levels: u32) -> u32 {
    let (frame, next) = black_box(([levels; 50], descend_by_pointer as fn(u32) -> u32));
    if levels == 0 { 0 } else { black_box(next(levels - 1)) ^ black_box(&frame)[7] }
}
