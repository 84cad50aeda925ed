//! The loader that makes a floppy boot with no DOS. It runs an unmodified `.EXE`, and serves the
//! DOS calls that the runtime makes.
//!
//! `cargo dos` carries this source, and compiles it for the DOS target when it needs an image.

#![no_std]
#![no_main]

mod disk;
mod dos;
mod fat;
mod files;
mod folders;
mod layout;
mod memory;
mod program;
mod scratch;
mod sys;

/// An extended DOS error code.
type Failure = u16;

const NO_SUCH_CALL: Failure = 0x01;
const FILE_NOT_FOUND: Failure = 0x02;
const PATH_NOT_FOUND: Failure = 0x03;
const TOO_MANY_FILES: Failure = 0x04;
const ACCESS_DENIED: Failure = 0x05;
const BAD_HANDLE: Failure = 0x06;
const OUT_OF_MEMORY: Failure = 0x08;
const BAD_BLOCK: Failure = 0x09;
const NO_MORE_FILES: Failure = 0x12;
const WRITE_PROTECTED: Failure = 0x13;
const NOT_READY: Failure = 0x15;
const READ_FAULT: Failure = 0x1E;

fn word(bytes: &[u8], at: usize) -> u32 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

fn dword(bytes: &[u8], at: usize) -> u32 {
    word(bytes, at) | word(bytes, at + 2) << 16
}

fn until_zero(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == 0).next().unwrap_or(bytes)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    sys::show(b"The disk is damaged: write its image again.\r\n");
    sys::halt()
}
