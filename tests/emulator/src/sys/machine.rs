//! Reaches the PC behind the library's back.

use blit13::raw::{self, Registers};

const BIOS_TICKS: u16 = 0x46C;
const VIDEO_MODE: u16 = 0x449;

/// A dword in the first 64 KiB.
pub fn low_memory(address: u16) -> u32 {
    let value = &mut u32::from(address);
    dos_asm!("push 0", "pop fs", "mov {0:e}, fs:[{0:e}]", inout(reg) * value);
    *value
}

/// Watches the timer chip for two BIOS ticks.
pub fn highest_timer_count() -> u16 {
    let (start, mut highest) = (low_memory(BIOS_TICKS), 0);
    while cfg!(target_os = "none") && low_memory(BIOS_TICKS).wrapping_sub(start) < 2 {
        // SAFETY: latches the timer's count and reads it, which disturbs nothing.
        highest = highest.max(unsafe {
            raw::write_port(0x43, 0);
            u16::from_le_bytes([raw::read_port(0x40), raw::read_port(0x40)])
        });
    }
    highest
}

/// A hash of the VGA's registers, but for the cursor's.
fn vga_registers() -> u32 {
    let banks = [
        (0x3C4, 1..5),
        (0x3CE, 0..9),
        (0x3D4, 0..10),
        (0x3D4, 12..14),
        (0x3D4, 16..25),
        (0x3C0, 0x30..0x35),
    ];
    let registers = banks.into_iter().flat_map(|(port, indices)| indices.map(move |it| (port, it)));
    // SAFETY: it only chooses registers and reads them. The status makes port 3C0h take an index.
    registers.fold(unsafe { raw::read_port(0x3CC) }.into(), |hash: u32, (port, index)| unsafe {
        raw::read_port(0x3DA);
        raw::write_port(port, index);
        hash.wrapping_mul(31).wrapping_add(raw::read_port(port + 1).into())
    })
}

/// The timer's period in sixteenths of the longest, the speaker's gates, the video mode, whether
/// DMA channel 1 runs, the masks of IRQ 5 and IRQ 7, and the vectors of the timer, the keyboard, IRQ 5, IRQ 7
/// and INT 66h; then the VGA's registers.
pub fn state() -> [u32; 11] {
    // SAFETY: reading the control port, the mask and a channel's count changes nothing.
    let [speaker, mask] =
        unsafe { [raw::read_port(0x61) & 3, raw::read_port(0x21) & 0xA0] }.map(u32::from);
    // SAFETY: as above.
    let dma_count = || unsafe { (raw::write_port(0x0C, 0), raw::read_port(3), raw::read_port(3)) };
    let [timer, keyboard, irq_5, irq_7, spare] =
        [0x08, 0x09, 0x0D, 0x0F, 0x66].map(|number| low_memory(number * 4));
    let (count, period) = (dma_count(), u32::from(highest_timer_count() >> 12));
    let (mode, is_moving) = (low_memory(VIDEO_MODE) & 0xFF, u32::from(dma_count() != count));
    [period, speaker, mode, is_moving, mask, timer, keyboard, irq_5, irq_7, spare, vga_registers()]
}

/// A dword that nobody has used.
pub fn unused_memory() -> u32 {
    let value = &mut 0;
    dos_asm!("push 0x9000", "pop fs", "mov {:e}, fs:[0]", out(reg) * value);
    *value
}

/// What a call to the video BIOS, to the keyboard's and to DOS each leave of a zero.
pub fn top_of_edx_after_services() -> [u32; 3] {
    let seen = &mut [0u32; 3];
    macro_rules! after {
        ($call:literal, $ax:literal, $edx:expr) => {
            dos_asm!(
                "pushad", $call, "movzx esp, sp", "mov [esp + 20], edx", "popad",
                in("ax") $ax, inout("edx") $edx
            );
        };
    }
    after!("int 0x10", 0x0F00u16, seen[0]);
    after!("int 0x16", 0x0100u16, seen[1]);
    after!("int 0x21", 0x2C00u16, seen[2]);
    seen.map(|edx| edx >> 16)
}

/// The step of the VESA window in KiB, at 640x480 in RGB565.
pub fn vesa_granularity() -> u16 {
    let mut info = [0u16; 128];
    let (es, di) = raw::address_of(info.as_mut_ptr());
    let mut registers = Registers { ax: 0x4F01, cx: 0x111, es, di, ..Registers::default() };
    // SAFETY: the BIOS fills the 256 bytes.
    unsafe { raw::interrupt::<0x10>(&mut registers) };
    info[2]
}

/// Whether a timer of the AdLib has run out.
pub fn has_adlib_timed_out() -> bool {
    // SAFETY: reading the chip's status changes nothing.
    unsafe { raw::read_port(0x388) & 0x80 != 0 }
}

/// Stops the timer of the silent speaker, which Bochs starts with running.
pub fn stop_speaker_timer() {
    // SAFETY: the other control bits are kept.
    unsafe { raw::write_port(0x61, raw::read_port(0x61) & !1) };
}

/// Puts a scan code over a character in the BIOS's buffer.
pub fn type_key(key: u16) {
    // SAFETY: takes no pointer.
    unsafe {
        raw::interrupt::<0x16>(&mut Registers { ax: 0x0500, cx: key, ..Registers::default() })
    };
}
