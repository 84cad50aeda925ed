//! DOS file handles. An error is an extended DOS error code, and a path ends in a zero.

use super::faults::take_critical_error;
use super::interrupt::Registers;
use super::{Far, Target};
use crate::sys::Visit;
use crate::sys::dos_error::{DENIED, DISK_FULL, IS_DEVICE, NO_FILE, NO_FOLDER};

const NO_SUCH_CALL: u16 = 0x01;
const NO_MORE_FILES: u16 = 0x12;
/// A bit of a file's attributes.
const FOLDER: u16 = 0x10;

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

/// A call that takes a path, and only reads it.
fn on_path(ax: u16, path: Far) -> Result<u16, u16> {
    // SAFETY: DOS only reads.
    unsafe { call(ax, path, 0, 0) }
}

/// A call that takes a handle, and no pointer.
fn on_handle(ax: u16, handle: u16) -> Result<u16, u16> {
    // SAFETY: takes no pointer.
    unsafe { call(ax, Far::NOWHERE, handle, 0) }
}

pub fn open(path: Far) -> Result<u16, u16> {
    on_path(0x3D00, path).and_then(refuse_device)
}

pub fn create(path: Far) -> Result<u16, u16> {
    // DOSBox blames the file.
    on_path(0x3C00, path)
        .map_err(|code| if code == NO_FILE { NO_FOLDER } else { code })
        .and_then(refuse_device)
}

/// Any driver can add a name, so only DOS knows them all.
fn refuse_device(handle: u16) -> Result<u16, u16> {
    const DEVICE: u16 = 0x80;
    let mut registers = Registers { ax: 0x4400, bx: handle, ..Registers::default() };
    // SAFETY: takes no pointer.
    if unsafe { finish(&mut registers) }.is_ok() && registers.dx & DEVICE != 0 {
        return close(handle).and(Err(IS_DEVICE));
    }
    Ok(handle)
}

pub fn read(handle: u16, buffer: &mut [u8]) -> Result<u16, u16> {
    let count = buffer.len() as u16;
    // SAFETY: DOS writes at most the buffer's length.
    unsafe { call(0x3F00, Far::lent(buffer), handle, count) }
}

/// Reads to an offset in a target, as far as that has room. At most `REACH` bytes are in reach.
#[inline(always)]
pub fn read_far(handle: u16, to: &mut Target, at: u32, count: u16) -> Result<u16, u16> {
    let count = to.size().saturating_sub(at).min(count.into()) as u16;
    // SAFETY: the bytes are the target's.
    unsafe { call(0x3F00, to.far().skip(at), handle, count) }
}

/// Writes bytes, of which there must be some: DOS would cut the file short for none.
#[inline(never)]
pub fn write(handle: u16, bytes: Far, count: u16) -> Result<(), u16> {
    // SAFETY: DOS only reads.
    let written = unsafe { call(0x4000, bytes, handle, count) }?;
    if written == count { Ok(()) } else { Err(DISK_FULL) }
}

/// Has DOS write out what it holds of a file. Before 3.3 only closing does that.
pub fn commit(handle: u16) -> Result<(), u16> {
    const COMMIT: u16 = 0x6800;
    // Such a DOS leaves AX and the carry as they were.
    match on_handle(COMMIT, handle) {
        Ok(_) | Err(COMMIT | NO_SUCH_CALL) => Ok(()),
        Err(code) => Err(code),
    }
}

pub fn close(handle: u16) -> Result<(), u16> {
    on_handle(0x3E00, handle).map(drop)
}

pub fn delete(path: Far) -> Result<(), u16> {
    on_path(0x4100, path).map(drop)
}

pub fn make_folder(path: Far) -> Result<(), u16> {
    match on_path(0x3900, path) {
        // DOSBox says this of a file in the way.
        Err(NO_FOLDER) if on_path(0x4300, path).is_ok() => Err(DENIED),
        made => made.map(drop),
    }
}

pub fn remove_folder(path: Far) -> Result<(), u16> {
    on_path(0x3A00, path).map(drop)
}

pub fn is_folder(path: Far) -> bool {
    let mut registers = Registers { ax: 0x4300, ..pointing_at(path) };
    // SAFETY: DOS only reads.
    unsafe { finish(&mut registers) }.is_ok() && registers.cx & FOLDER != 0
}

/// Hands over the name of each match of a pattern, and its size unless it is a folder.
pub fn each_entry(pattern: Far, visit: Visit) -> Result<(), u16> {
    /// DOS goes on pointing here after the search, so this is no local.
    static mut FOUND: [u8; 43] = [0; _];
    let found = &raw mut FOUND;
    // SAFETY: DOS writes only the buffer, which is only read between its calls.
    unsafe {
        _ = call(0x1A00, Far::lent(&mut *found), 0, 0);
        let mut step = call(0x4E00, pattern, 0, FOLDER);
        while step.is_ok() {
            let entry = found.read_volatile();
            let size = u32::from_le_bytes([entry[0x1A], entry[0x1B], entry[0x1C], entry[0x1D]]);
            let name = entry[0x1E..].split(|&byte| byte == 0).next().unwrap_or_default();
            visit(name, (u16::from(entry[0x15]) & FOLDER == 0).then_some(size))?;
            step = call(0x4F00, Far::NOWHERE, 0, 0);
        }
        if let Err(NO_FILE | NO_MORE_FILES) = step { Ok(()) } else { step.map(drop) }
    }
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
