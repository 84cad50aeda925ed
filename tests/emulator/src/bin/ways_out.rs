//! Takes over every device, then ends in the way that the argument names.

#![cfg_attr(target_os = "none", no_std, no_main)]

use core::hint::black_box;

use blit13::pc::sound::Tone;
use blit13::prelude::*;
use blit13::raw::{self, Pass, Registers};

blit13::entry!(ways_out);

const CTRL_C: u16 = 0x2E03;
const CTRL_BREAK: u16 = 0;
const NOT_READY: u16 = 2;
const FAIL_IS_ALLOWED: u16 = 0x0800;

fn ways_out(pc: &mut Pc) -> Result<u8, Error> {
    static DRONE: [Tone; 1] = [Tone::new(440, 60_000)];
    let args = pc.args();
    let screen = pc.video.mode13h(&Palette::VGA)?;
    let clock = pc.timer.start(1000)?;
    let mut speaker = pc.sound.speaker.open(&clock);
    speaker.play(&DRONE);
    let adlib = pc.sound.adlib.open(&clock);
    let mouse = pc.mouse.open(Size::new(320, 200));
    // SAFETY: the handler does nothing, and nothing else uses this vector.
    let hook = unsafe { raw::hook_vector(0x66, || Pass::Done) };
    // SAFETY: the action only prints.
    let farewell = unsafe { raw::on_exit(|| blit13::print!("[undone]")) };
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
        _ => {}
    }
    Err(Error::new("It went on."))
}

/// Rust's own division checks first, and panics.
fn divide_by_zero() {
    // SAFETY: the library's own handler takes the fault.
    #[cfg(target_os = "none")]
    unsafe {
        core::arch::asm!("div cl", in("cl") 0u8, inout("ax") 1u16 => _);
    }
}
