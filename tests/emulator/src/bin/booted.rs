//! Uses a floppy that booted by itself, and writes what it found on the disk's last track.
//! Nothing else comes out of every emulator.

#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate alloc;

use alloc::format;
use alloc::string::{String, ToString};

use blit13::prelude::*;
use blit13_emulator_tests::sys::disk;

blit13::entry!(booted);

fn booted(pc: &mut Pc) -> Result<(), Error> {
    drop(pc.video.mode13h(&Palette::VGA)?);
    let mut report = format!("mouse: {}\n", pc.mouse.open(Size::new(320, 200)).is_some());
    disk::fail_three_reads_in_four();
    for path in pc.args().iter() {
        report += &checksum(pc, path).unwrap_or_else(|error| error.to_string());
        report += "\n";
    }
    report += &pc.files.save("SAVE.DAT", b"1").err().map_or(String::new(), |it| it.to_string());
    report += "\nend";
    disk::write_on_last_track(report.as_bytes());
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
