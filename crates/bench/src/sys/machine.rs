//! What the PC can tell about itself.

use core::arch::asm;
use core::fmt::Arguments;

use super::Memory;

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

    let mut info = [0; 512];
    if call::<0x10>(0x4F00, 0, &mut info).0 == VBE_SUCCESS {
        let word = |at: usize| u16::from_le_bytes([info[at], info[at + 1]]);
        // A view of the BIOS's memory, which must not be freed.
        let bios = core::mem::ManuallyDrop::new(Memory { segment: word(8), size: u16::MAX });
        let mut name = [0; 48];
        bios.read(word(6).min(u16::MAX - 48), &mut name);
        let name = name.split(|byte| !(b' '..=b'~').contains(byte)).next().unwrap_or_default();
        let (name, kib) = (str::from_utf8(name).unwrap_or_default(), u32::from(word(18)) * 64);
        line(format_args!("Video: VBE {}.{}, {kib} KiB, {name}", info[5], info[4]));
    } else {
        line(format_args!("Video: VGA with no VBE"));
    }

    let [major, minor] = call::<0x21>(0x3000, 0, &mut info).0.to_le_bytes();
    line(format_args!("DOS: {major}.{minor:02}"));
}

/// The segment and the offset of the first 128 glyphs of the BIOS font that is 8 or 16 rows tall.
pub fn bios_font(height: u16) -> [u16; 2] {
    call::<0x10>(0x1130, if height == 8 { 0x300 } else { 0x600 }, &mut [0; 512]).1
}

/// Whether the processor lets a bit of EFLAGS change.
#[inline(never)]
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

/// Raises an interrupt with a buffer at ES:DI. Returns AX, and ES with BP.
#[inline(never)]
fn call<const NUMBER: u8>(ax: u16, bx: u16, buffer: &mut [u8; 512]) -> (u16, [u16; 2]) {
    let (result, segment, offset);
    // SAFETY: the services used here write to the buffer at most.
    unsafe {
        asm!(
            r"
            push esi
            push ebp
            int {number}
            movzx esp, sp
            mov cx, es
            mov dx, bp
            push ss
            pop es
            pop ebp
            pop esi
            ",
            number = const NUMBER,
            inout("ax") ax => result,
            inout("bx") bx => _,
            out("cx") segment,
            out("dx") offset,
            inout("edi") buffer.as_mut_ptr() => _,
        );
    }
    (result, [segment, offset])
}
