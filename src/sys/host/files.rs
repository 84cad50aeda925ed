//! DOS's calls on files, served from the simulated disks. An error is an extended DOS error code.

use super::disk::{Disk, Handle, Key};
use super::{Far, Target, process, state};
use crate::sys::dos_error::{DENIED, DISK_FULL, NO_FOLDER, NOT_READY, TOO_MANY_OPEN};
use crate::sys::{Visit, exit_code};

const BAD_HANDLE: u16 = 6;
const STANDARD_OUTPUT: u16 = 1;
/// The handles that DOS has left for a program's files.
const HANDLES: core::ops::Range<u16> = 5..20;

/// Carries out one call, unless the power goes first.
fn call<T>(action: impl FnOnce(&mut Disk) -> Result<T, u16>) -> Result<T, u16> {
    let result = state::with(|state| match &mut state.disk {
        // The program is being unwound, and drops its files.
        Disk { is_off: true, .. } => Some(Err(NOT_READY)),
        disk @ Disk { calls_left: Some(0), .. } => {
            disk.cut_power();
            None
        }
        disk => {
            disk.calls_left = disk.calls_left.map(|left| left - 1);
            Some(action(disk))
        }
    });
    result.unwrap_or_else(|| process::end(exit_code::FAULT, "The power was cut."))
}

/// The same for a call on an open file.
fn on_handle<T>(
    handle: u16,
    action: impl FnOnce(&mut Handle, &mut Vec<u8>, &mut usize) -> Result<T, u16>,
) -> Result<T, u16> {
    call(|disk| {
        let handle = disk.handles.get_mut(&handle).ok_or(BAD_HANDLE)?;
        let node = handle.key.as_ref().and_then(|key| disk.nodes.get_mut(key));
        action(
            handle,
            node.and_then(|node| node.contents.as_mut()).ok_or(BAD_HANDLE)?,
            &mut disk.free,
        )
    })
}

fn text(path: Far) -> String {
    path.rest().iter().take_while(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect()
}

fn open_handle(
    committed: Option<usize>,
    find: impl FnOnce(&mut Disk) -> Result<Key, u16>,
) -> Result<u16, u16> {
    call(|disk| {
        let handle = HANDLES.into_iter().find(|handle| !disk.handles.contains_key(handle));
        let (handle, key) = (handle.ok_or(TOO_MANY_OPEN)?, Some(find(disk)?));
        disk.handles.insert(handle, Handle { key, position: 0, committed });
        Ok(handle)
    })
}

pub fn open(path: Far) -> Result<u16, u16> {
    open_handle(None, |disk| disk.find_file(&text(path)))
}

pub fn create(path: Far) -> Result<u16, u16> {
    open_handle(Some(0), |disk| {
        if let Ok(old) = disk.find_file(&text(path)) {
            disk.remove(&old);
        }
        disk.add(&text(path), Some(Vec::new()))
    })
}

pub fn read(handle: u16, buffer: &mut [u8]) -> Result<u16, u16> {
    on_handle(handle, |handle, contents, _| {
        let rest = contents.get(handle.position..).unwrap_or_default();
        let count = rest.len().min(buffer.len());
        buffer[..count].copy_from_slice(&rest[..count]);
        handle.position += count;
        Ok(count as u16)
    })
}

pub fn read_far(handle: u16, to: &mut Target, at: u32, count: u16) -> Result<u16, u16> {
    let mut to = to.lend();
    to.advance(at & !15);
    read(handle, to.span(at & 15, count.into()))
}

pub fn write(handle: u16, bytes: Far, count: u16) -> Result<(), u16> {
    let bytes = bytes.span(0, count.into());
    if handle == STANDARD_OUTPUT {
        state::with(|state| state.output.extend(bytes));
        return Ok(());
    }
    on_handle(handle, |handle, contents, free| {
        handle.committed.ok_or(DENIED)?;
        let fitting = bytes.len().min(*free);
        *free -= fitting;
        contents.extend(&bytes[..fitting]);
        handle.position = contents.len();
        if fitting == bytes.len() { Ok(()) } else { Err(DISK_FULL) }
    })
}

pub fn commit(handle: u16) -> Result<(), u16> {
    on_handle(handle, |handle, contents, _| {
        handle.committed = handle.committed.and(Some(contents.len()));
        Ok(())
    })
}

pub fn close(handle: u16) -> Result<(), u16> {
    call(|disk| disk.handles.remove(&handle).map(drop).ok_or(BAD_HANDLE))
}

pub fn delete(path: Far) -> Result<(), u16> {
    call(|disk| disk.find_file(&text(path)).map(|key| _ = disk.remove(&key)))
}

pub fn rename(from: Far, to: Far) -> Result<(), u16> {
    call(|disk| {
        let from = disk.find_file(&text(from))?;
        disk.add(&text(to), disk.nodes[&from].contents.clone())?;
        disk.remove(&from);
        Ok(())
    })
}

pub fn make_folder(path: Far) -> Result<(), u16> {
    call(|disk| disk.add(&text(path), None).map(drop))
}

pub fn remove_folder(path: Far) -> Result<(), u16> {
    call(|disk| {
        let key = find_folder(disk, &text(path))?;
        if disk.children(&key).next().is_some() {
            return Err(DENIED);
        }
        disk.remove(&key);
        Ok(())
    })
}

pub fn is_folder(path: Far) -> bool {
    call(|disk| find_folder(disk, &text(path))).is_ok()
}

fn find_folder(disk: &Disk, path: &str) -> Result<Key, u16> {
    Some(disk.resolve(path)?).filter(|key| disk.is_folder(key)).ok_or(NO_FOLDER)
}

/// Hands over the name of each match of a pattern that ends in `*.*`, and its size unless it is a
/// folder. They come backwards, since DOS keeps no order.
pub fn each_entry(pattern: Far, visit: Visit) -> Result<(), u16> {
    let entries = call(|disk| {
        let folder = find_folder(disk, text(pattern).trim_end_matches("*.*"))?;
        Ok(Vec::from_iter(disk.children(&folder).map(|(name, node)| {
            (name.clone(), node.contents.as_ref().map(|bytes| bytes.len() as u32))
        })))
    })?;
    entries.iter().rev().try_for_each(|(name, size)| visit(name.as_bytes(), *size))
}

/// Only a file that is read can move.
pub fn seek(handle: u16, offset: u32) -> Result<(), u16> {
    on_handle(handle, |handle, _, _| {
        handle.position = offset as usize;
        Ok(())
    })
}

pub fn bytes_left(handle: u16) -> Result<u32, u16> {
    on_handle(handle, |handle, contents, _| {
        Ok(contents.len().saturating_sub(handle.position) as u32)
    })
}
