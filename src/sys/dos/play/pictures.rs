//! The frames that a scripted play keeps, for the tool.
//!
//! Each is its number as a dword and then a BMP file. They go in `D:\FRAMESA.BIN`, and on through
//! the alphabet, since a strict run's files hold only 8 MiB.

use blit13_formats::memory::CLOSING_FRAME;

use super::{frames, hurries, or_fail};
use crate::sys::dos::{Far, files, shared};
use crate::sys::{Moment, Sink};

const FULL: u32 = 7 << 20;

#[derive(Clone, Copy)]
struct Album {
    wanted: Option<u32>,
    file: Option<u16>,
    files: u8,
    bytes: u32,
}

shared!(static ALBUM: Album = Album { wanted: None, file: None, files: 0, bytes: 0 });

pub fn want(frame: u32) {
    ALBUM.update(|album| album.wanted = Some(frame));
}

pub fn offer_picture(moment: Moment, write: impl FnOnce(Sink) -> Result<(), u16>) {
    let save = |frame: u32| {
        let (file, mut bytes) = (file_with_room()?, 0);
        files::write(file, Far::near(&frame.to_le_bytes()), 4)?;
        write(&mut |part, count| {
            bytes += u32::from(count);
            files::write(file, part, count)
        })?;
        ALBUM.update(|album| album.bytes += bytes);
        Ok(())
    };
    if moment == Moment::Closing && hurries() {
        // The program may be ending already, and so cannot fail.
        _ = save(CLOSING_FRAME);
    } else if moment == Moment::Frame && ALBUM.update(|album| album.wanted) == Some(frames()) {
        or_fail(save(frames()), "Cannot keep so many frames: the disk is full. Ask for fewer.");
    }
}

fn file_with_room() -> Result<u16, u16> {
    let album = ALBUM.update(|album| *album);
    match album.file {
        Some(file) if album.bytes < FULL => return Ok(file),
        Some(file) => files::close(file)?,
        None => {}
    }
    let mut path = *b"D:\\FRAMESA.BIN\0";
    path[9] += album.files;
    let file = files::create(Far::near(&path))?;
    ALBUM.update(|it| *it = Album { file: Some(file), files: album.files + 1, bytes: 0, ..album });
    Ok(file)
}
