//! What the PC can tell about itself.

use core::arch::asm;
use core::fmt::Arguments;

use super::Memory;
use super::interrupt::{raise, request};

const ALIGNMENT_CHECK: u32 = 1 << 18;
const IDENTIFICATION: u32 = 1 << 21;
const VBE_SUCCESS: u16 = 0x004F;

/// Gives a line each about the processor, the video card and DOS.
pub fn describe(line: &mut dyn FnMut(Arguments)) {
    let processor = if can_flip(IDENTIFICATION) {
        "late 486, Pentium or newer"
    } else if can_flip(ALIGNMENT_CHECK) {
        "486"
    } else {
        "386"
    };
    let status: u16;
    // SAFETY: only reads the machine status word.
    unsafe { asm!("smsw {:x}", out(reg) status, options(nomem, nostack)) };
    let mode = if status & 1 == 0 { "real mode" } else { "virtual 8086 mode" };
    line(format_args!("Processor: {processor}, in {mode}"));

    let (mut info, mut call) = ([0u8; 512], request(0x4F00, 0));
    call.di = info.as_mut_ptr().expose_provenance() as u16;
    // SAFETY: the BIOS writes to the buffer at most.
    if unsafe { raise::<0x10>(call) }.ax == VBE_SUCCESS {
        let word = |at: usize| u16::from_le_bytes([info[at], info[at + 1]]);
        let mut name = [0; 48];
        Memory::view(word(8)).read(word(6).min(u16::MAX - 48), &mut name);
        let name = name.split(|byte| !(b' '..=b'~').contains(byte)).next().unwrap_or_default();
        let (name, kib) = (str::from_utf8(name).unwrap_or_default(), u32::from(word(18)) * 64);
        line(format_args!("Video: VBE {}.{}, {kib} KiB, {name}", info[5], info[4]));
    } else {
        line(format_args!("Video: VGA with no VBE"));
    }

    // SAFETY: takes no pointer.
    let [major, minor] = unsafe { raise::<0x21>(request(0x3000, 0)) }.ax.to_le_bytes();
    line(format_args!("DOS: {major}.{minor:02}"));
}

/// The segment and the offset of the first 128 glyphs of the BIOS font that is 8 or 16 rows tall.
pub fn bios_font(height: u16) -> [u16; 2] {
    let call = request(0x1130, if height == 8 { 0x300 } else { 0x600 });
    // SAFETY: takes no pointer.
    let answer = unsafe { raise::<0x10>(call) };
    [answer.es, answer.bp]
}

/// Whether the processor lets a bit of EFLAGS change.
fn can_flip(bit: u32) -> bool {
    let changed: u32;
    // SAFETY: puts the flags back, and keeps interrupts off until it has.
    unsafe {
        asm!(
            "pushfd\n cli\n pushfd\n xor [esp], ecx\n popfd\n pushfd\n pop eax\n xor eax, [esp]\n popfd",
            in("ecx") bit,
            out("eax") changed,
        );
    }
    changed & bit != 0
}
