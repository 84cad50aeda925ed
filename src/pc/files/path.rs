//! A path that DOS takes as it is, and the errors that name it.

use blit13_formats::cp437;
use blit13_formats::dos_path::{self, Fault, is_slash};

use crate::error::{Error, ErrorKind};
use crate::sys::Far;
use crate::sys::dos_error::{
    DENIED, DISK_FULL, IS_DEVICE, NO_FILE, NO_FOLDER, NOT_READY, TOO_MANY_OPEN, WRITE_PROTECTED,
};

/// The longest path that DOS takes, with its zero.
const CAPACITY: usize = 80;

/// A path in ASCII, with zeros after it.
#[derive(Clone, Debug)]
pub struct Path {
    bytes: [u8; CAPACITY],
    length: usize,
}

impl Path {
    const EMPTY: Self = Self { bytes: [0; _], length: 0 };

    /// Refuses a path that DOS would cut, change or take for a device.
    #[inline(never)]
    pub fn new(text: &str) -> Result<Self, Error> {
        let mut path = Self::EMPTY;
        text.chars().for_each(|character| path.push(&[cp437::encode(character)]));
        path.check().map(|()| path)
    }

    /// Adds bytes. Past the capacity they are only counted, for [`Self::check`] to refuse.
    #[inline(never)]
    pub fn push(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.bytes.get_mut(self.length).into_iter().for_each(|slot| *slot = byte);
            self.length += 1;
        }
    }

    /// Whether DOS still takes it, after names have been added.
    pub fn fits(&self) -> bool {
        self.fault().is_none()
    }

    fn fault(&self) -> Option<Fault<'_>> {
        if self.length < CAPACITY {
            dos_path::check(self.bytes()).err()
        } else {
            Some(Fault::TooDeep)
        }
    }

    #[inline(never)]
    pub fn check(&self) -> Result<(), Error> {
        let Some(fault) = self.fault() else { return Ok(()) };
        let (text, name, used): (_, _, &[u8]) = match &fault {
            Fault::Changed(name, used) => (
                "DOS would take @ for &: a name has 8 characters at most, then a dot and 3.",
                *name,
                used,
            ),
            Fault::Device(name, used) => {
                ("DOS would take @ for the device &: choose another name.", *name, used)
            }
            Fault::Illegal(name) => {
                ("DOS cannot use the name @: keep to A-Z, 0-9, -, _ and one dot.", *name, &[])
            }
            Fault::TooDeep => ("The path with @ in it is too long for DOS.", self.bytes(), &[]),
        };
        Err(Error::about_two(ErrorKind::BadInput, text, name, used))
    }

    pub fn bytes(&self) -> &[u8] {
        self.bytes.get(..self.length).unwrap_or(&self.bytes)
    }

    /// Its first bytes.
    #[inline(never)]
    pub fn start(&self, length: usize) -> Self {
        let mut start = Self::EMPTY;
        start.push(self.bytes.get(..length).unwrap_or_default());
        start
    }

    /// The drive and the folders with their last slash, and the name that follows.
    #[inline(never)]
    pub fn split(&self) -> (Self, &[u8]) {
        let bytes = self.bytes();
        let last = bytes.iter().rposition(|&byte| is_slash(byte) || byte == b':');
        let length = last.map_or(0, |last| last + 1);
        (self.start(length), bytes.get(length..).unwrap_or_default())
    }

    #[inline(never)]
    pub fn for_dos(&self) -> Far<'_> {
        Far::near(&self.bytes)
    }

    #[inline(never)]
    pub fn error(&self, kind: ErrorKind, text: &'static str, number: u16) -> Error {
        Error::about(kind, text, self.bytes(), number)
    }

    /// Puts an extended DOS error code into words.
    #[inline(never)]
    pub fn dos_error(&self, code: u16) -> Error {
        use ErrorKind::{BadInput, File, NotFound};
        let (kind, text) = match code {
            NO_FILE => (NotFound, "Cannot find @."),
            NO_FOLDER => (NotFound, "Cannot find @: there is no such folder."),
            TOO_MANY_OPEN => (File, "Cannot open @: too many files are open."),
            DENIED => (File, "Cannot use @: it is read-only or a folder, or its folder is full."),
            WRITE_PROTECTED => (File, "Cannot write @: the disk is write-protected."),
            NOT_READY => (File, "Cannot reach @: the drive is not ready. Put a disk in."),
            DISK_FULL => (File, "Cannot write @: the disk is full."),
            IS_DEVICE => (BadInput, "DOS takes @ for a driver's device: choose another name."),
            _ => (File, "Cannot use @: DOS error #."),
        };
        self.error(kind, text, code)
    }
}
