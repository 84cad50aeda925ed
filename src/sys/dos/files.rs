//! DOS file handles. An error is an extended DOS error code.

use core::ffi::CStr;

use super::interrupt::{dos, near};
use super::shutdown::take_critical_error;

/// # Safety
/// DX must point at what the function reads or writes.
unsafe fn call(ax: u16, bx: u16, cx: u16, dx: u16) -> Result<u16, u16> {
    // SAFETY: passed on to the caller.
    let result = unsafe { dos(ax, bx, cx, dx) };
    take_critical_error().map_or(result, Err)
}

pub fn open(path: &CStr) -> Result<u16, u16> {
    // SAFETY: DOS reads the path up to its zero.
    unsafe { call(0x3D00, 0, 0, near(path)) }
}

pub fn create(path: &CStr) -> Result<u16, u16> {
    // SAFETY: DOS reads the path up to its zero.
    unsafe { call(0x3C00, 0, 0, near(path)) }
}

pub fn read(handle: u16, buffer: &mut [u8]) -> Result<u16, u16> {
    // SAFETY: DOS writes at most the buffer's length.
    unsafe { call(0x3F00, handle, buffer.len() as u16, near(core::ptr::from_mut(buffer))) }
}

/// Writes bytes, of which there must be some: DOS would cut the file short for none.
pub fn write(handle: u16, bytes: &[u8]) -> Result<u16, u16> {
    // SAFETY: DOS reads the bytes.
    unsafe { call(0x4000, handle, bytes.len() as u16, near(bytes)) }
}

pub fn close(handle: u16) -> Result<u16, u16> {
    // SAFETY: takes no pointer.
    unsafe { call(0x3E00, handle, 0, 0) }
}
