//! Uses a floppy that booted by itself, and writes what it found on the disk's last track.
//! Nothing else comes out of every emulator.

#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate alloc;

use alloc::format;
use alloc::string::{String, ToString};

use blit13::prelude::*;
use blit13::raw::{self, Registers};
use blit13_emulator_tests::on_dos;

blit13::entry!(booted);

fn booted(pc: &mut Pc) -> Result<(), Error> {
    drop(pc.video.mode13h(&Palette::VGA)?);
    let mut report = format!("mouse: {}\n", pc.mouse.open(Size::new(320, 200)).is_some());
    fail_three_reads_in_four();
    for path in pc.args().iter() {
        report += &checksum(pc, path).unwrap_or_else(|error| error.to_string());
        report += "\n";
    }
    report += &pc.files.save("SAVE.DAT", b"1").err().map_or(String::new(), |it| it.to_string());
    report += "\nend";

    // Half of this cannot cross a DMA boundary.
    let mut buffer = [0; 1024];
    let (segment, offset) = raw::address_of(&buffer);
    let is_near_boundary = (segment << 4).wrapping_add(offset) > u16::MAX - 512;
    let sector = &mut buffer[usize::from(is_near_boundary) * 512..][..512];
    sector[..report.len()].copy_from_slice(report.as_bytes());
    // The later reads make DOSBox bring its file up to date.
    for ax in [0x0301, 0x0201, 0x0201, 0x0201, 0x0201] {
        let (es, bx) = raw::address_of(sector.as_mut_ptr());
        let mut registers =
            Registers { ax, es, bx, cx: 79 << 8 | 1, dx: 1 << 8, ..Default::default() };
        // SAFETY: moves one sector, to or from the buffer.
        unsafe { raw::interrupt::<0x13>(&mut registers) };
    }
    Ok(())
}

fn checksum(pc: &Pc, path: &str) -> Result<String, Error> {
    let (mut file, mut sum, mut buffer) = (pc.files.open(path)?, 0u32, [0; 777]);
    let size = file.bytes_left()?;
    while let left @ 1.. = file.bytes_left()? {
        let part = &mut buffer[..left.min(777) as usize];
        file.read_exact(part)?;
        sum = part.iter().fold(sum, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    }
    Ok(format!("{size} {sum}"))
}

/// Puts a handler on INT 13h, with the old one on INT 67h and a count at 0:04F0h.
fn fail_three_reads_in_four() {
    on_dos!(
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
