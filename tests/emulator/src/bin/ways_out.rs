//! Takes over every device, then ends in the way that the argument names.

#![cfg_attr(target_os = "none", no_std, no_main)]

use core::hint::black_box;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use blit13::pc::sound::Tone;
use blit13::prelude::*;
use blit13::raw::{self, Pass, Registers};
use blit13_emulator_tests::{machine, on_dos};

blit13::entry!(ways_out);

const CTRL_C: u16 = 0x2E03;
const CTRL_BREAK: u16 = 0;
const NOT_READY: u16 = 2;
const FAIL_IS_ALLOWED: u16 = 0x0800;

fn ways_out(pc: &mut Pc) -> Result<u8, Error> {
    static DRONE: [Tone; 1] = [Tone::new(440, 60_000)];
    let args = pc.args();
    static BEFORE: [AtomicU32; 6] = [const { AtomicU32::new(0) }; _];
    // SAFETY: only stops the silent speaker's timer, which Bochs starts with running.
    unsafe { raw::write_port(0x61, raw::read_port(0x61) & !1) };
    BEFORE.iter().zip(machine::state()).for_each(|(before, now)| before.store(now, Relaxed));
    let say_what_changed = || {
        for (before, now) in BEFORE.iter().zip(machine::state()) {
            if before.load(Relaxed) != now {
                blit13::print!("[{:X} became {now:X}]", before.load(Relaxed));
            }
        }
        blit13::print!("[undone]");
    };
    // SAFETY: the action only looks and prints. It is the first to be recorded, so it runs last.
    let farewell = unsafe { raw::on_exit(say_what_changed) };
    let screen = pc.video.mode13h(&Palette::VGA)?;
    let clock = pc.timer.start(1000)?;
    let mut speaker = pc.sound.speaker.open(&clock);
    speaker.play(&DRONE);
    let adlib = pc.sound.adlib.open(&clock);
    let mouse = pc.mouse.open(Size::new(320, 200));
    // SAFETY: the handler does nothing, and nothing else uses these vectors.
    let idle_hook = |vector| unsafe { raw::hook_vector(vector, || Pass::Done) };
    // The second hook on the vector takes the spacer's place in the record, before the first.
    let (spacer, first_hook) = (idle_hook(0x65), idle_hook(0x66));
    drop(spacer);
    let hook = (first_hook, idle_hook(0x66));
    if let "ctrl-c" | "ctrl-break" = args.line() {
        let key = if args.line() == "ctrl-c" { CTRL_C } else { CTRL_BREAK };
        // SAFETY: puts a key in the BIOS's buffer.
        unsafe {
            raw::interrupt::<0x16>(&mut Registers { ax: 0x0500, cx: key, ..Registers::default() })
        };
        pc.keyboard.poll();
    }
    let keys = pc.keyboard.capture();
    // Only the shutdown path can put these back.
    core::mem::forget((screen, speaker, adlib, mouse, hook, farewell, keys));
    core::mem::forget(clock);

    // DOSBox has no Ctrl-C check and no failing drives, so those interrupts are raised as DOS would.
    let device_error = |ax| {
        // SAFETY: the library's own handler takes it.
        unsafe {
            raw::interrupt::<0x24>(&mut Registers { ax, di: NOT_READY, ..Registers::default() })
        }
    };
    match args.line() {
        "return" => return Ok(0),
        "code" => return Ok(42),
        "error" => return Err(Error::new("The dragon ate the map.")),
        "memory" => _ = Bitmap::<Index>::new(Size::new(1000, 700))?,
        "panic" => _ = [1, 2][black_box(7)],
        // SAFETY: the library's own handler takes it.
        "dos-break" => unsafe { raw::interrupt::<0x23>(&mut Registers::default()) },
        "device" => device_error(0),
        "drive" => {
            device_error(FAIL_IS_ALLOWED);
            pc.files.create("SAVE.DAT")?;
        }
        "divide" => divide_by_zero(),
        "limit" => overstep_a_segment(),
        "stack-limit" => overstep_the_stack_segment(),
        "opcode" => run_a_bad_opcode(),
        "elsewhere" => fault_in_other_code(),
        "recursion" => _ = descend(black_box(u32::MAX)),
        "mutual" => _ = ping(black_box(u32::MAX)),
        "deep" => return Ok(descend(black_box(25)) as u8),
        "pointer" => return Ok(descend_by_pointer(black_box(u32::MAX)) as u8),
        "guard" => return Ok(push_into_the_guard()),
        "irq" => return Ok(count_serial_interrupts()),
        _ => {}
    }
    Err(Error::new("It went on."))
}

/// Rust's own division checks first, and panics.
#[inline(never)]
fn divide_by_zero() {
    on_dos!("div cl", in("cl") 0u8, inout("ax") 1u16 => _);
}

#[inline(never)]
fn overstep_a_segment() {
    on_dos!("mov ax, word ptr [0xFFFF]", out("ax") _);
}

#[inline(never)]
fn overstep_the_stack_segment() {
    on_dos!("mov al, ss:[eax]", inout("eax") 0x1_0000 => _);
}

/// The packer would refuse a bad opcode, so this one hides in the operand of a `mov`.
#[inline(never)]
fn run_a_bad_opcode() {
    on_dos!(".byte 0xEB, 0x01, 0xB8, 0x0F, 0x0B");
}

/// Makes a far call to a bad opcode in the near segment.
fn fault_in_other_code() {
    static CODE: [u8; 2] = [0x0F, 0x0B];
    let _offset = black_box(raw::address_of(&CODE).1);
    on_dos!("push ss", "push ax", ".byte 0xCB", in("ax") _offset);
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

/// Pushes once from the very bottom of the stack, which no processor objects to.
fn push_into_the_guard() -> u8 {
    on_dos!("cli", "mov ax, sp", "xor sp, sp", "push ax", "pop sp", "sti", out("ax") _);
    0
}

/// Has the first serial port raise IRQ 4 three times. Its owner counts at 0:04F0h.
fn count_serial_interrupts() -> u8 {
    const READY_TO_SEND: u8 = 2;
    const INTERRUPT_LINE_ON: u8 = 8;
    for _ in 0..3 {
        // SAFETY: the test has put a handler on the vector, which turns the request off again.
        unsafe {
            raw::write_port(0x21, raw::read_port(0x21) & !0x10);
            raw::write_port(0x3FC, INTERRUPT_LINE_ON);
            raw::write_port(0x3F9, READY_TO_SEND);
            raw::write_port(0x3F8, 0);
        }
        machine::highest_timer_count();
    }
    machine::low_memory(0x4F0) as u8
}
