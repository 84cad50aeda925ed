//! DOS file handles. An error is an extended DOS error code, and a path ends in a zero.

use super::faults::take_critical_error;
use super::interrupt::Registers;
use super::{Far, Target};
use crate::sys::DISK_FULL;

/// # Safety
/// `data` must be what the function reads or writes.
#[inline(never)]
unsafe fn call(ax: u16, data: Far, bx: u16, cx: u16) -> Result<u16, u16> {
    // SAFETY: passed on to the caller.
    unsafe { finish(&mut Registers { ax, bx, cx, ..pointing_at(data) }) }
}

#[inline(always)]
fn pointing_at(data: Far) -> Registers {
    Registers { ds: data.segment(), dx: data.address() as u16 & 15, ..Registers::default() }
}

/// # Safety
/// The registers must point at what the function reads or writes.
unsafe fn finish(registers: &mut Registers) -> Result<u16, u16> {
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

/// Reads to an offset in a target, which must have room. At most `REACH` bytes are in reach.
#[inline(always)]
pub fn read_far(handle: u16, to: &mut Target, at: u32, count: u16) -> Result<u16, u16> {
    // SAFETY: as for a loop, the caller has checked that the bytes are the target's.
    unsafe { call(0x3F00, to.far(0).skip(at), handle, count) }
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

pub fn delete(path: Far) -> Result<(), u16> {
    // SAFETY: DOS only reads.
    unsafe { call(0x4100, path, 0, 0) }.map(drop)
}

pub fn rename(from: Far, to: Far) -> Result<(), u16> {
    let (es, di) = (to.segment(), to.address() as u16 & 15);
    // SAFETY: DOS only reads.
    unsafe { finish(&mut Registers { ax: 0x5600, es, di, ..pointing_at(from) }) }.map(drop)
}

/// Moves to an offset from the start.
#[inline(always)]
pub fn seek(handle: u16, offset: u32) -> Result<(), u16> {
    move_by(0x4200, handle, offset).map(drop)
}

pub fn bytes_left(handle: u16) -> Result<u32, u16> {
    let (here, end) = (move_by(0x4201, handle, 0)?, move_by(0x4202, handle, 0)?);
    seek(handle, here).map(|()| end.saturating_sub(here))
}

/// Moves from the place that AL names, and returns the new offset.
#[inline(never)]
fn move_by(ax: u16, handle: u16, distance: u32) -> Result<u32, u16> {
    let (cx, dx) = ((distance >> 16) as u16, distance as u16);
    let mut registers = Registers { ax, bx: handle, cx, dx, ..Registers::default() };
    // SAFETY: takes no pointer.
    let low = unsafe { finish(&mut registers) }?;
    Ok(u32::from(registers.dx) << 16 | u32::from(low))
}
