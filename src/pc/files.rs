//! Reading and writing files.

use blit13_formats::{REACH, cp437};

use crate::error::{Error, ErrorKind};
use crate::sys::{DISK_FULL, Far, Target, files};

/// The longest path that DOS takes, with its zero.
const PATH_BYTES: usize = 80;
/// The most bytes for one call to DOS, in whole sectors.
const MOST_BYTES: u32 = REACH & !511;

/// The disks. A path is as DOS takes it, such as `LEVEL1.DAT` or `A:\SAVES\ONE.SAV`.
///
/// ```
/// use blit13::prelude::*;
///
/// fn first_level(pc: &mut Pc) -> Result<(), Error> {
///     let mut cells = [0; 4];
///     pc.files.open("LEVEL1.DAT")?.read_exact(&mut cells)?;
///     # assert_eq!(cells, [1, 2, 3, 4]);
///     Ok(())
/// }
/// # let disk = blit13::simulator::Simulator::new().file("LEVEL1.DAT", [1, 2, 3, 4]);
/// # assert_eq!(disk.play(first_level).exit_code, 0);
/// ```
#[derive(Debug)]
pub struct Files(pub(super) ());

/// An open file, which is closed when it is dropped.
#[derive(Debug)]
pub struct File {
    handle: u16,
    path: Path,
}

/// A path in code page 437, with a zero after it.
#[derive(Clone, Debug)]
pub(super) struct Path {
    bytes: [u8; PATH_BYTES],
    length: usize,
}

impl Path {
    #[inline(never)]
    pub fn new(text: &str) -> Result<Self, Error> {
        let mut path = Self { bytes: [0; PATH_BYTES], length: 0 };
        for byte in text.chars().map(cp437::encode) {
            if matches!(byte, 0 | b'?' | b'*') || path.length >= PATH_BYTES - 1 {
                let text = "The path with @ in it is too long, or has a character DOS lacks.";
                return Err(path.error(ErrorKind::BadInput, text, 0));
            }
            path.bytes[path.length] = byte;
            path.length += 1;
        }
        Ok(path)
    }

    /// Gives it another extension.
    #[inline(always)]
    pub fn set_extension(&mut self, extension: [u8; 3]) -> Result<(), Error> {
        let mut stem = self.length;
        for (at, &byte) in self.bytes.iter().enumerate() {
            match byte {
                b'.' => stem = at,
                b'\\' | b'/' => stem = self.length,
                _ => {}
            }
        }
        let Some(end) = self.bytes.get_mut(stem..).and_then(<[u8]>::first_chunk_mut) else {
            return Err(self.error(ErrorKind::BadInput, "The path of @ is too long.", 0));
        };
        *end = [b'.', extension[0], extension[1], extension[2], 0];
        self.length = stem + 4;
        Ok(())
    }

    #[inline(never)]
    pub fn for_dos(&self) -> Far<'_> {
        Far::near(&self.bytes)
    }

    #[inline(never)]
    pub fn error(&self, kind: ErrorKind, text: &'static str, number: u16) -> Error {
        Error::about(kind, text, self.bytes.get(..self.length).unwrap_or(&[]), number)
    }

    /// Puts an extended DOS error code into words.
    #[cold]
    #[inline(never)]
    pub fn dos_error(&self, code: u16) -> Error {
        let text = match code {
            2 | 3 => return self.error(ErrorKind::NotFound, "Cannot find @.", code),
            4 => "Cannot open @: too many files are open.",
            5 => "Cannot use @: it is read-only or a folder, or its folder is full.",
            0x13 => "Cannot write @: the disk is write-protected.",
            0x15 => "Cannot reach @: the drive is not ready. Put a disk in.",
            DISK_FULL => "Cannot write @: the disk is full.",
            _ => "Cannot use @: DOS error #.",
        };
        self.error(ErrorKind::File, text, code)
    }
}

impl Files {
    /// Opens a file to read.
    pub fn open(&self, path: &str) -> Result<File, Error> {
        File::new(Path::new(path)?, files::open)
    }

    /// Creates a file to write, or empties one that exists.
    pub fn create(&self, path: &str) -> Result<File, Error> {
        File::new(Path::new(path)?, files::create)
    }
}

impl File {
    #[inline(always)]
    fn new(path: Path, open: fn(Far) -> Result<u16, u16>) -> Result<Self, Error> {
        match open(path.for_dos()) {
            Ok(handle) => Ok(Self { handle, path }),
            Err(code) => Err(path.dos_error(code)),
        }
    }

    pub(super) fn from_handle(handle: u16, path: Path) -> Self {
        Self { handle, path }
    }

    /// An error whose text has `@` for the file's name.
    #[inline(always)]
    pub(crate) fn error(&self, kind: ErrorKind, text: &'static str) -> Error {
        self.path.error(kind, text, 0)
    }

    /// How many bytes there are to read.
    pub fn bytes_left(&mut self) -> Result<u32, Error> {
        files::bytes_left(self.handle).map_err(|code| self.path.dos_error(code))
    }

    /// Reads until the buffer is full or the file ends, and returns how many bytes it read.
    #[inline(never)]
    pub fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Error> {
        let mut total = 0;
        for chunk in buffer.chunks_mut(MOST_BYTES as usize) {
            let count =
                files::read(self.handle, chunk).map_err(|code| self.path.dos_error(code))?;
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
            Err(code) => Err(self.path.dos_error(code)),
        })
    }

    #[inline(always)]
    fn cut_short(&self) -> Error {
        self.error(ErrorKind::File, "@ is cut short.")
    }

    /// Reads on from an offset.
    #[inline(always)]
    pub(crate) fn seek(&mut self, offset: u32) -> Result<(), Error> {
        files::seek(self.handle, offset).map_err(|code| self.path.dos_error(code))
    }

    /// Writes all the bytes.
    #[inline]
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.write_far(Far::near(bytes), bytes.len() as u32)
    }

    #[inline(never)]
    pub(super) fn write_far(&mut self, from: Far, bytes: u32) -> Result<(), Error> {
        in_calls(bytes, |done, count| {
            files::write(self.handle, from.skip(done), count)
                .map_err(|code| self.path.dos_error(code))
        })
    }

    /// Closes the file. Unlike dropping it, this reports a write that DOS had put off and failed.
    pub fn close(self) -> Result<(), Error> {
        let file = core::mem::ManuallyDrop::new(self);
        files::close(file.handle).map_err(|code| file.path.dos_error(code))
    }
}

impl Drop for File {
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
