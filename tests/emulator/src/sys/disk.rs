//! The floppy that the PC booted from, through the BIOS.

use blit13::raw::{self, Registers};

/// Writes up to a sector at the start of the last track.
pub fn write_on_last_track(bytes: &[u8]) {
    // Half of this cannot cross a DMA boundary.
    let mut buffer = [0; 1024];
    let (segment, offset) = raw::address_of(&buffer);
    let is_near_boundary = (segment << 4).wrapping_add(offset) > u16::MAX - 512;
    let sector = &mut buffer[usize::from(is_near_boundary) * 512..][..512];
    sector[..bytes.len()].copy_from_slice(bytes);
    // The later reads make DOSBox bring its file up to date.
    for ax in [0x0301, 0x0201, 0x0201, 0x0201, 0x0201] {
        let (es, bx) = raw::address_of(sector.as_mut_ptr());
        let mut registers =
            Registers { ax, es, bx, cx: 79 << 8 | 1, dx: 1 << 8, ..Default::default() };
        // SAFETY: moves one sector, to or from the buffer.
        unsafe { raw::interrupt::<0x13>(&mut registers) };
    }
}

/// Puts a handler on INT 13h, with the old one on INT 67h and a count at 0:04F0h.
pub fn fail_three_reads_in_four() {
    dos_asm!(
        r"
        push 0
        pop fs
        push dword ptr fs:[0x13 * 4]
        pop dword ptr fs:[0x67 * 4]
        # A 16-bit call, which pushes the offset of the handler after it.
        .byte 0xE8
        .word 4f - . - 2
        cmp ah, 2
        jne 2f
        push 0
        pop fs
        add byte ptr fs:[0x4F0], 64
        jc 2f
        mov ax, 0x8000
        stc
        jmp 3f
    2:  int 0x67
    3:  sti
        # retf 2
        .byte 0xCA, 2, 0
    4:  pop word ptr fs:[0x13 * 4]
        mov word ptr fs:[0x13 * 4 + 2], cs
        "
    );
}
