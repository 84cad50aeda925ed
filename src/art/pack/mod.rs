//! Loading art from a pack file.

mod items;
mod level;
mod pictures;
mod sounds;

use alloc::vec::Vec;
use core::marker::PhantomData;

use blit13_formats::pack::frames::Entry;
use blit13_formats::pack::{CHECKSUM, Header, Kind, Record, VERSION};
pub use pictures::Frame;

use crate::error::{Error, ErrorKind};
use crate::pc::{File, Files};
use crate::sys::{self, colour_watch};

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
    /// The entry of the frame that was read last, or zeros.
    entry: [u8; Entry::BYTES],
    /// Whether the screen's colours were watched for its art.
    is_watched: bool,
}

/// What a [`Pack`] can load: the types that [`include_art!`](crate::include_art) makes, but for
/// tables. A `Vec` or an array gets all of an item's frames, and a single [`Frame`] gets the first.
pub trait Load: Sized {
    /// Reads the current record.
    #[doc(hidden)]
    fn read(pack: &mut Pack) -> Result<Self, Error>;
}

impl<'a> Pack<'a> {
    /// Opens a pack, and reads it through once to check it.
    ///
    /// If the program then never gives the screen the colours of the pack's art, and never loads
    /// its `PALETTE`, it says so as it ends.
    ///
    /// # Errors
    /// If the file is missing, is not a pack, is of a later version, is cut short or is damaged.
    #[inline]
    pub fn open(files: &'a Files, path: &str) -> Result<Self, Error> {
        let mut pack = Self {
            files: PhantomData,
            file: files.open(path)?,
            next: 0,
            end: 0,
            in_record: 0,
            record: Record::BLANK,
            entry: [0; _],
            is_watched: false,
        };
        pack.check()?;
        Ok(pack)
    }

    /// Checks the header and the checksum, and has the screen watched for the art's colours.
    #[inline(never)]
    fn check(&mut self) -> Result<(), Error> {
        const CUT_SHORT: &str = "@ is cut short. Copy it again.";
        let mut buffer = [0; CHUNK];
        let header = buffer.first_chunk_mut().unwrap();
        self.file.read(header)?;
        let Header { size: mut left, checksum, .. } = match Header::from_bytes(header) {
            None => return self.refuse("@ is not a pack. Make one with cargo dos convert."),
            Some(header @ Header { version: 1..=VERSION, size: 1.., .. }) => header,
            Some(Header { version: 0..=VERSION, .. }) => return self.refuse(CUT_SHORT),
            Some(_) => {
                let text = "@ is a pack for a later version of blit13. Convert it with this one.";
                return self.refuse(text);
            }
        };
        (self.next, self.end) = (TOP, TOP.wrapping_add(left));
        let mut sum = u32::MAX;
        while left > 0 {
            let chunk = &mut buffer[..CHUNK.min(left as usize)];
            if self.file.read(chunk)? < chunk.len() {
                return self.refuse(CUT_SHORT);
            }
            left -= chunk.len() as u32;
            sum = sys::crc32(&CHECKSUM.table()[0], sum, chunk);
        }
        if !sum != checksum {
            return Err(self.damaged());
        }
        self.next_record()?;
        if self.record.kind == Kind::Colours as u16 {
            let levels = buffer.as_chunks_mut().0.first_chunk_mut().unwrap();
            self.fill(levels.as_flattened_mut())?;
            let text = "The screen never had the colours of @. Set its PALETTE, or convert it \
                        again with --palette src/main.rs.";
            self.is_watched = colour_watch::start(levels, self.about_file(text));
        }
        self.next = TOP;
        Ok(())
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
    #[inline(never)]
    fn next_record(&mut self) -> Result<(), Error> {
        let (at, mut bytes) = (core::mem::replace(&mut self.next, TOP), [0; Record::BYTES]);
        self.seek(at)?;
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
    fn seek(&mut self, offset: u32) -> Result<(), Error> {
        self.file.seek(offset)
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

    #[inline(never)]
    fn about_file(&self, text: &'static str) -> Error {
        self.file.error(ErrorKind::BadInput, text)
    }

    fn refuse(&self, text: &'static str) -> Result<(), Error> {
        Err(self.about_file(text))
    }

    #[cold]
    #[inline(never)]
    fn damaged(&self) -> Error {
        self.about_file("@ is damaged. Copy it or convert it again.")
    }
}
