//! A fine clock, from the BIOS tick and the timer chip that drives it. It only reads the chip, so
//! no way out of the program has anything to put back.

use core::arch::asm;

/// The rate of the timer chip.
pub const TICKS_A_SECOND: u32 = 1_193_182;

const OUTPUT_IS_HIGH: u8 = 0x80;
const MODE: u8 = 0x06;
const SQUARE_WAVE: u8 = 0x06;
/// This near to a reload, the count, the output and the BIOS tick may not agree.
const MARGIN: u16 = 256;

/// The body of a call that does nothing. It costs what the packer's check of the stack does, which
/// a timed call starts with only because it is behind a pointer.
#[inline(always)]
pub fn like_a_stack_check() {
    // SAFETY: changes only the flags.
    unsafe { asm!("cmp sp, 0x1000", "jb 2f", "2:", options(nomem, nostack)) };
}

/// How many ticks a call takes. It is made again if the clock could not be read at its end.
#[inline(never)]
pub fn ticks_of(call: &mut dyn FnMut()) -> u32 {
    loop {
        let Some(start) = now() else { continue };
        call();
        // The BIOS tick goes back to 0 at midnight.
        if let Some(ticks) = now().and_then(|end| end.checked_sub(start)) {
            return ticks as u32;
        }
    }
}

#[inline(never)]
fn now() -> Option<u64> {
    let (before, after, status, count): (u32, u32, u8, u16);
    // SAFETY: the read-back command latches counter 0's status and count, and all three bytes
    // are taken. Rust does not use FS.
    unsafe {
        asm!(
            r"
            mov ax, 0x40
            mov fs, ax
            pushf
            cli
            mov edx, fs:[0x6C]
            mov al, 0xC2
            out 0x43, al
            in al, 0x40
            mov cl, al
            in al, 0x40
            mov ah, al
            in al, 0x40
            xchg al, ah
            popf
            mov ebx, fs:[0x6C]
            ",
            out("ax") count,
            out("ebx") after,
            out("cl") status,
            out("edx") before,
        );
    }
    let counted = count.wrapping_neg();
    // A square wave counts down by twos, once with its output high and once with it low.
    let phase = match (status & MODE, status & OUTPUT_IS_HIGH) {
        (SQUARE_WAVE, 0) => 0x8000 + counted / 2,
        (SQUARE_WAVE, _) => counted / 2,
        _ => counted,
    };
    (before == after && count.min(counted) >= MARGIN)
        .then_some(u64::from(before) << 16 | u64::from(phase))
}
