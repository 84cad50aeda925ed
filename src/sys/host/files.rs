//! Files in memory. An error is an extended DOS error code.

use blit13_formats::cp437;

use super::state::{self, State};
use super::{Far, Target};
use crate::sys::DISK_FULL;

const NOT_FOUND: u16 = 2;
const TOO_MANY_OPEN: u16 = 4;
const DENIED: u16 = 5;
const BAD_HANDLE: u16 = 6;
const STANDARD_OUTPUT: u16 = 1;
/// The handles that DOS has left for a program's files.
const HANDLES: core::ops::Range<u16> = 5..20;

/// The name of the file at a path. DOS takes either slash.
fn name_of(path: Far) -> String {
    let bytes = path.rest().iter().take_while(|&&byte| byte != 0);
    let name = bytes.map(|&byte| cp437::decode(byte)).collect::<String>().to_uppercase();
    let is_the_same = |known: &&String| known.replace('/', "\\") == name.replace('/', "\\");
    state::with(|state| state.files.keys().find(is_the_same).cloned()).unwrap_or(name)
}

fn open_handle(state: &mut State, name: String) -> Result<u16, u16> {
    let handle = HANDLES.into_iter().find(|handle| !state.handles.contains_key(handle));
    let handle = handle.ok_or(TOO_MANY_OPEN)?;
    state.handles.insert(handle, (name, 0));
    Ok(handle)
}

pub fn open(path: Far) -> Result<u16, u16> {
    let name = name_of(path);
    state::with(|state| {
        if state.files.contains_key(&name) { open_handle(state, name) } else { Err(NOT_FOUND) }
    })
}

pub fn create(path: Far) -> Result<u16, u16> {
    let name = name_of(path);
    state::with(|state| state.files.insert(name, Vec::new()));
    open(path)
}

pub fn read(handle: u16, buffer: &mut [u8]) -> Result<u16, u16> {
    state::with(|state| {
        let (name, position) = state.handles.get_mut(&handle).ok_or(BAD_HANDLE)?;
        let rest = state.files.get(name).ok_or(BAD_HANDLE)?.get(*position..).unwrap_or_default();
        let count = rest.len().min(buffer.len());
        buffer[..count].copy_from_slice(&rest[..count]);
        *position += count;
        Ok(count as u16)
    })
}

pub fn read_far(handle: u16, to: &mut Target, at: u32, count: u16) -> Result<u16, u16> {
    let (mut to, offset) = to.skip(at);
    read(handle, to.span(offset.into(), count.into()))
}

pub fn write(handle: u16, bytes: Far, count: u16) -> Result<(), u16> {
    let bytes = bytes.span(0, count.into());
    state::with(|state| {
        if handle == STANDARD_OUTPUT {
            state.output.extend(bytes);
            return Ok(());
        }
        let (name, _) = state.handles.get(&handle).ok_or(BAD_HANDLE)?;
        let fitting = bytes.len().min(state.free_disk);
        state.free_disk -= fitting;
        state.files.get_mut(name).ok_or(BAD_HANDLE)?.extend(&bytes[..fitting]);
        if fitting == bytes.len() { Ok(()) } else { Err(DISK_FULL) }
    })
}

pub fn close(handle: u16) -> Result<(), u16> {
    state::with(|state| {
        state.handles.remove(&handle).ok_or(BAD_HANDLE)?;
        super::unattended::collect(state);
        Ok(())
    })
}

pub fn delete(path: Far) -> Result<(), u16> {
    let name = name_of(path);
    state::with(|state| state.files.remove(&name).map(drop).ok_or(NOT_FOUND))
}

pub fn rename(from: Far, to: Far) -> Result<(), u16> {
    let (from, to) = (name_of(from), name_of(to));
    state::with(|state| {
        if state.files.contains_key(&to) {
            return Err(DENIED);
        }
        let contents = state.files.remove(&from).ok_or(NOT_FOUND)?;
        state.files.insert(to, contents);
        Ok(())
    })
}

/// Only a file that is read can move.
pub fn seek(handle: u16, offset: u32) -> Result<(), u16> {
    state::with(|state| {
        state.handles.get_mut(&handle).ok_or(BAD_HANDLE)?.1 = offset as usize;
        Ok(())
    })
}

pub fn bytes_left(handle: u16) -> Result<u32, u16> {
    state::with(|state| {
        let (name, position) = state.handles.get(&handle).ok_or(BAD_HANDLE)?;
        Ok(state.files.get(name).ok_or(BAD_HANDLE)?.len().saturating_sub(*position) as u32)
    })
}
