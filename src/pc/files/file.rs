//! Reading and writing an open file.

use blit13_formats::REACH;

use super::Path;
use crate::error::{Error, ErrorKind};
use crate::sys::dos_error::DISK_FULL;
use crate::sys::{Far, Target, files};

/// The most bytes for one call to DOS, in whole sectors.
const MOST_BYTES: u32 = REACH & !511;

/// An open file, which is closed when it is dropped.
#[derive(Debug)]
pub struct File {
    handle: u16,
    /// What the program has tried to write.
    written: u32,
    path: Path,
}

impl File {
    /// The file that a call to DOS has opened, or its error.
    #[inline(never)]
    pub(super) fn new(opened: Result<u16, u16>, path: &Path) -> Result<Self, Error> {
        match opened {
            Ok(handle) => Ok(Self { handle, written: 0, path: path.clone() }),
            Err(code) => Err(path.dos_error(code)),
        }
    }

    /// An error whose text has `@` for the file's name.
    #[inline(always)]
    pub(crate) fn error(&self, kind: ErrorKind, text: &'static str) -> Error {
        self.path.error(kind, text, 0)
    }

    /// How many bytes there are to read.
    pub fn bytes_left(&mut self) -> Result<u32, Error> {
        files::bytes_left(self.handle).map_err(|code| self.dos_error(code))
    }

    /// Reads until the buffer is full or the file ends, and returns how many bytes it read.
    #[inline(never)]
    pub fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Error> {
        let mut total = 0;
        for chunk in buffer.chunks_mut(MOST_BYTES as usize) {
            let count = files::read(self.handle, chunk).map_err(|code| self.dos_error(code))?;
            total += usize::from(count);
        }
        Ok(total)
    }

    /// Fills the buffer. It is an error if the file ends first.
    #[inline(never)]
    pub fn read_exact(&mut self, buffer: &mut [u8]) -> Result<(), Error> {
        if self.read(buffer)? < buffer.len() {
            return Err(self.cut_short());
        }
        Ok(())
    }

    /// Reads just so many bytes to an offset in a target, which must have room.
    #[inline(never)]
    pub(crate) fn read_far(&mut self, to: &mut Target, at: u32, bytes: u32) -> Result<(), Error> {
        in_calls(bytes, |done, count| match files::read_far(self.handle, to, at + done, count) {
            Ok(read) if read == count => Ok(()),
            Ok(_) => Err(self.cut_short()),
            Err(code) => Err(self.dos_error(code)),
        })
    }

    #[inline(always)]
    fn cut_short(&self) -> Error {
        self.error(ErrorKind::File, "@ is cut short.")
    }

    /// Reads on from an offset.
    #[inline(always)]
    pub(crate) fn seek(&mut self, offset: u32) -> Result<(), Error> {
        files::seek(self.handle, offset).map_err(|code| self.dos_error(code))
    }

    /// Writes all the bytes.
    #[inline]
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.write_far(Far::near(bytes), bytes.len() as u32)
    }

    #[inline(never)]
    pub(crate) fn write_far(&mut self, from: Far, bytes: u32) -> Result<(), Error> {
        in_calls(bytes, |done, count| {
            self.put(from.skip(done), count).map_err(|code| self.dos_error(code))
        })
    }

    /// One call to DOS, with some bytes.
    pub(crate) fn put(&mut self, from: Far, count: u16) -> Result<(), u16> {
        self.written += u32::from(count);
        files::write(self.handle, from, count)
    }

    pub(crate) fn dos_error(&self, code: u16) -> Error {
        self.path.dos_error(code)
    }

    /// Closes the file. Unlike dropping it, this makes sure that all that was written is on the disk.
    pub fn close(self) -> Result<(), Error> {
        let path = self.path.clone();
        self.close_as(&path)
    }

    /// The same for a file that is on the disk under another name than its errors give.
    #[inline(never)]
    pub(super) fn close_as(self, place: &Path) -> Result<(), Error> {
        let file = core::mem::ManuallyDrop::new(self);
        let closed = match file.written {
            0 => files::close(file.handle),
            written => files::commit(file.handle)
                .and(files::close(file.handle))
                .and_then(|()| check_length(place, written)),
        };
        closed.map_err(|code| file.dos_error(code))
    }
}

/// DOSBox puts off its last write, and says nothing if the host's disk is then full.
fn check_length(path: &Path, written: u32) -> Result<(), u16> {
    let handle = files::open(path.for_dos())?;
    let length = files::bytes_left(handle);
    files::close(handle)?;
    if length? < written { Err(DISK_FULL) } else { Ok(()) }
}

impl Drop for File {
    #[inline(never)]
    fn drop(&mut self) {
        _ = files::close(self.handle);
    }
}

/// Cuts some bytes into calls to DOS, and hands each the bytes before it and its own.
#[inline(always)]
fn in_calls(bytes: u32, mut call: impl FnMut(u32, u16) -> Result<(), Error>) -> Result<(), Error> {
    let mut done = 0;
    while done < bytes {
        let count = (bytes - done).min(MOST_BYTES);
        call(done, count as u16)?;
        done += count;
    }
    Ok(())
}
