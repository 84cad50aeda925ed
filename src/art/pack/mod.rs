//! Loading art from a pack file.

mod items;
mod pictures;
mod sounds;

use alloc::vec::Vec;
use core::marker::PhantomData;

use blit13_formats::pack::{CHECKSUM, Header, Kind, Record, VERSION};
pub use pictures::Frame;

use crate::error::{Error, ErrorKind};
use crate::pc::{File, Files};

/// The bytes that pass through the stack at a time: whole sectors.
const CHUNK: usize = 2048;
/// The offset of the first record.
const TOP: u32 = Header::BYTES as u32;

/// An open pack file, as `cargo dos convert` writes it.
///
/// The pack stays on the disk, so only what is loaded takes memory, and dropping that frees it.
/// Items load fastest in the order that they were packed.
///
/// ```
/// use blit13::prelude::*;
///
/// fn level(pc: &mut Pc) -> Result<(), Error> {
///     let mut pack = Pack::open(&pc.files, "LEVEL1.PAK")?;
///     let palette: Palette = pack.load("PALETTE")?;
///     let gems: Vec<Sprite> = pack.load("GEMS")?;
///     let twinkle: Animation = pack.load("GEMS_ANIMATION")?;
///     # assert_eq!((gems.len(), twinkle.steps().len()), (3, 3));
///     Ok(())
/// }
/// # let disk = blit13::simulator::Simulator::new();
/// # let disk = disk.file("LEVEL1.PAK", std::fs::read("tests/art/VERSION1.PAK").unwrap());
/// # assert_eq!(disk.play(level).exit_code, 0);
/// ```
#[derive(Debug)]
pub struct Pack<'a> {
    files: PhantomData<&'a Files>,
    file: File,
    /// The offset of the record after the current one.
    next: u32,
    /// The offset after the last record.
    end: u32,
    /// The bytes of the current record's data that have not been read.
    in_record: u32,
    record: Record,
}

/// What a [`Pack`] can load: the types that [`include_art!`](crate::include_art) makes, but for
/// tables. A `Vec` gets all of an item's frames, and a single [`Frame`] gets the first.
pub trait Load: Sized {
    /// Reads the current record.
    #[doc(hidden)]
    fn read(pack: &mut Pack) -> Result<Self, Error>;
}

impl<'a> Pack<'a> {
    /// Opens a pack, and reads it through once to check it.
    ///
    /// # Errors
    /// If the file is missing, is not a pack, is of a later version, is cut short or is damaged.
    #[inline(never)]
    pub fn open(files: &'a Files, path: &str) -> Result<Self, Error> {
        let (file, record) = (files.open(path)?, Record::new(Kind::Palette));
        let mut pack = Self { files: PhantomData, file, next: TOP, end: TOP, in_record: 0, record };
        let Header { size, checksum, .. } = pack.read_header()?;
        pack.end = TOP.saturating_add(size);
        if pack.checksum_of(size)? == checksum { Ok(pack) } else { Err(pack.damaged()) }
    }

    /// Reads some bytes for their checksum.
    #[inline(never)]
    fn checksum_of(&mut self, mut bytes: u32) -> Result<u32, Error> {
        let (mut buffer, mut digest) = ([0; CHUNK], CHECKSUM.digest());
        while bytes > 0 {
            let chunk = &mut buffer[..CHUNK.min(bytes as usize)];
            self.file.read_exact(chunk)?;
            bytes -= chunk.len() as u32;
            // This unrolls the checksum's loop, which the compiler would not do, to save code.
            let (groups, rest) = chunk.as_chunks();
            for &[first, second, third, fourth] in groups {
                digest.update(&[first]);
                digest.update(&[second]);
                digest.update(&[third]);
                digest.update(&[fourth]);
            }
            digest.update(rest);
        }
        Ok(digest.finalize())
    }

    #[inline(never)]
    fn read_header(&mut self) -> Result<Header, Error> {
        let mut bytes = [0; Header::BYTES];
        self.file.read(&mut bytes)?;
        let sizes = 1..=self.file.bytes_left()?;
        let text = match Header::from_bytes(&bytes) {
            None => "@ is not a pack. Make one with cargo dos convert.",
            Some(header @ Header { version: 1..=VERSION, size, .. }) if sizes.contains(&size) => {
                return Ok(header);
            }
            Some(Header { version: 0..=VERSION, .. }) => "@ is cut short. Copy it again.",
            Some(_) => "@ is a pack for a later version of blit13. Convert it with this one.",
        };
        Err(self.file.error(ErrorKind::BadInput, text))
    }

    /// Loads the item with a name, in capitals or not. `PALETTE` is the palette that they share.
    ///
    /// # Errors
    /// If there is no such item, if it is not of this type, or if memory runs out.
    #[inline]
    pub fn load<T: Load>(&mut self, name: &str) -> Result<T, Error> {
        self.find(name.as_bytes())?;
        T::read(self)
    }

    /// Goes on to a record, and starts again from the top if it is not ahead.
    #[inline(never)]
    fn find(&mut self, name: &[u8]) -> Result<(), Error> {
        let mut has_restarted = false;
        loop {
            if self.next < self.end {
                self.next_record()?;
                if self.name().eq_ignore_ascii_case(name) {
                    return Ok(());
                }
            } else if has_restarted {
                let text = "The pack has no item named @. Convert it again with that item.";
                return Err(Error::about(ErrorKind::NotFound, text, name, 0));
            } else {
                (self.next, has_restarted) = (TOP, true);
            }
        }
    }

    /// After an error the next search starts from the top.
    #[inline(always)]
    fn next_record(&mut self) -> Result<(), Error> {
        let (at, mut bytes) = (core::mem::replace(&mut self.next, TOP), [0; Record::BYTES]);
        self.file.seek(at)?;
        self.file.read_exact(&mut bytes)?;
        self.record = Record::from_bytes(&bytes);
        self.in_record = self.record.size;
        let size = self.in_record.saturating_add(Record::BYTES as u32);
        if size > self.end - at {
            return Err(self.damaged());
        }
        self.next = at + size;
        Ok(())
    }

    #[inline(never)]
    fn name(&self) -> &[u8] {
        self.record.name.split(|&byte| byte == 0).next().unwrap_or_default()
    }

    #[inline(never)]
    fn expect(&self, kind: Kind) -> Result<(), Error> {
        let text = "@ in the pack is not of the type that is asked for. Check its form.";
        if self.record.kind == kind as u16 { Ok(()) } else { Err(self.about_item(text)) }
    }

    /// The file, if the record still has that many bytes to read.
    #[inline(never)]
    fn take(&mut self, bytes: u32) -> Result<&mut File, Error> {
        self.in_record = self.in_record.checked_sub(bytes).ok_or_else(|| self.damaged())?;
        Ok(&mut self.file)
    }

    #[inline(never)]
    fn fill(&mut self, buffer: &mut [u8]) -> Result<(), Error> {
        self.take(buffer.len() as u32)?.read_exact(buffer)
    }

    #[inline(always)]
    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let mut bytes = [0; N];
        self.fill(&mut bytes).map(|()| bytes)
    }

    /// Reads some things onto the heap.
    #[inline(always)]
    fn list<T>(
        &mut self,
        count: u16,
        mut read: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut list = Vec::new();
        if list.try_reserve_exact(count.into()).is_err() {
            let text = "The heap is too small for the # parts of @ in the pack. Split the item.";
            return Err(Error::about(ErrorKind::OutOfMemory, text, self.name(), count));
        }
        for _ in 0..count {
            let item = read(self)?;
            // Always true, but it keeps growing, and the panic for a full heap, out of the program.
            if list.len() < list.capacity() {
                list.push(item);
            }
        }
        Ok(list)
    }

    #[inline(always)]
    fn about_item(&self, text: &'static str) -> Error {
        Error::about(ErrorKind::BadInput, text, self.name(), 0)
    }

    #[cold]
    #[inline(never)]
    fn damaged(&self) -> Error {
        self.file.error(ErrorKind::BadInput, "@ is damaged. Copy it or convert it again.")
    }
}
