//! DOS file handles. An error is an extended DOS error code, and a path ends in a zero.

use super::Far;
use super::interrupt::Registers;
use super::shutdown::take_critical_error;
use crate::sys::DISK_FULL;

/// # Safety
/// `data` must be what the function reads or writes.
#[inline(never)]
unsafe fn call(ax: u16, data: Far, bx: u16, cx: u16) -> Result<u16, u16> {
    let (ds, dx) = (data.segment(), data.address() as u16 & 15);
    let mut registers = Registers { ax, bx, cx, dx, ds, ..Registers::default() };
    // SAFETY: passed on to the caller.
    unsafe { registers.call::<0x21>() };
    let result = if registers.carry() { Err(registers.ax) } else { Ok(registers.ax) };
    take_critical_error().map_or(result, Err)
}

pub fn open(path: Far) -> Result<u16, u16> {
    // SAFETY: DOS only reads.
    unsafe { call(0x3D00, path, 0, 0) }
}

pub fn create(path: Far) -> Result<u16, u16> {
    // SAFETY: DOS only reads.
    unsafe { call(0x3C00, path, 0, 0) }
}

pub fn read(handle: u16, buffer: &mut [u8]) -> Result<u16, u16> {
    let count = buffer.len() as u16;
    // SAFETY: DOS writes at most the buffer's length.
    unsafe { call(0x3F00, Far::lent(buffer), handle, count) }
}

/// Writes bytes, of which there must be some: DOS would cut the file short for none.
#[inline(never)]
pub fn write(handle: u16, bytes: Far, count: u16) -> Result<(), u16> {
    // SAFETY: DOS only reads.
    let written = unsafe { call(0x4000, bytes, handle, count) }?;
    if written == count { Ok(()) } else { Err(DISK_FULL) }
}

pub fn close(handle: u16) -> Result<(), u16> {
    // SAFETY: takes no pointer.
    unsafe { call(0x3E00, Far::NOWHERE, handle, 0) }.map(drop)
}
