//! Reading and writing files.

use blit13_formats::cp437;

use crate::colour::Pixel;
use crate::error::{Error, ErrorKind};
use crate::geometry::Point;
use crate::surface::Surface;
use crate::sys::{DISK_FULL, Far, files};

/// The longest path that DOS takes, with its zero.
const PATH_BYTES: usize = 80;
/// The most bytes for one call to DOS.
const MOST_BYTES: usize = 0x8000;
/// The bytes that pass through the stack at a time, between a file and far memory.
const CHUNK: usize = 640;

/// The disks. A path is as DOS takes it, such as `LEVEL1.DAT` or `A:\SAVES\ONE.SAV`.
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

    #[inline(always)]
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
        for chunk in buffer.chunks_mut(MOST_BYTES) {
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
            return Err(self.path.error(ErrorKind::File, "@ is cut short.", 0));
        }
        Ok(())
    }

    /// Writes all the bytes.
    #[inline(never)]
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        for chunk in bytes.chunks(MOST_BYTES) {
            files::write(self.handle, Far::near(chunk), chunk.len() as u16)
                .map_err(|code| self.path.dos_error(code))?;
        }
        Ok(())
    }

    /// Fills a surface's clip window with the next pixels in the file: by rows, low byte first.
    pub fn read_pixels<P: Pixel>(&mut self, surface: &mut Surface<P>) -> Result<(), Error> {
        each_chunk(surface, |surface, at, bytes| {
            self.read_exact(bytes).map(|()| surface.write_row(at, bytes))
        })
    }

    /// Writes the pixels in a surface's clip window: by rows, low byte first.
    pub fn write_pixels<P: Pixel>(&mut self, surface: &mut Surface<P>) -> Result<(), Error> {
        each_chunk(surface, |surface, at, bytes| {
            surface.read_row(at, bytes);
            self.write(bytes)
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

/// Walks the clip window with a buffer for each stretch of a row.
#[inline(always)]
fn each_chunk<P: Pixel>(
    surface: &mut Surface<P>,
    mut transfer: impl FnMut(&mut Surface<P>, Point, &mut [u8]) -> Result<(), Error>,
) -> Result<(), Error> {
    let (window, size) = (surface.clip(), usize::from(P::DEPTH.bytes()));
    let mut buffer = [0; CHUNK];
    for y in window.top..window.bottom {
        let mut x = window.left;
        while x < window.right {
            let pixels = ((window.right - x) as usize).min(CHUNK / size);
            transfer(surface, Point::new(x, y), &mut buffer[..pixels * size])?;
            x += pixels as i16;
        }
    }
    Ok(())
}
