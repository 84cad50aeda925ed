//! Making each form of picture from a pack's plain pixels.

use alloc::vec::Vec;

use arrayvec::ArrayVec;
use blit13_formats::Depth;
use blit13_formats::form::Recipe;
use blit13_formats::pack::frames::Entry;
use blit13_formats::pack::{Kind, Record};

use super::{Load, Pack};
use crate::colour::{Index, Pixel};
use crate::draw::sprite::{Bitmap, Masked, Masked16, Rle, Sprite};
use crate::error::{Error, ErrorKind};
use crate::geometry::{Extent, Size, Window};
use crate::raster::kernels::{Picture, Source};
use crate::sys::Block;

/// A picture that a [`Pack`] can load. An item of indices can become a [`Sprite`], a [`Bitmap`] or
/// an [`Rle`], and one of RGB565 either of the last two. The masked forms must be packed as such.
/// Textures, a slice's rectangles and points, and cycling ranges load in the same way.
pub trait Frame: Sized {
    /// Reads the current record's next frame.
    #[doc(hidden)]
    fn read_frame(pack: &mut Pack) -> Result<Self, Error>;
}

impl<T: Frame> Load for T {
    fn read(pack: &mut Pack) -> Result<Self, Error> {
        Self::read_frame(pack)
    }
}

impl<T: Frame> Load for Vec<T> {
    fn read(pack: &mut Pack) -> Result<Self, Error> {
        pack.list(pack.record.count.max(1), T::read_frame)
    }
}

/// It needs no heap, which spares a program that has no other use for one some KiB of code.
impl<T: Frame, const N: usize> Load for [T; N] {
    #[inline(never)]
    fn read(pack: &mut Pack) -> Result<Self, Error> {
        let count = pack.record.count;
        if usize::from(count) != N {
            let text = "@ in the pack has # frames. Load it into an array of that many.";
            return Err(Error::about(ErrorKind::BadInput, text, pack.name(), count));
        }
        let mut frames = ArrayVec::<T, N>::new();
        while !frames.is_full() {
            _ = frames.try_push(T::read_frame(pack)?);
        }
        // `into_inner` compiles to a move for each frame.
        frames.reverse();
        Ok(core::array::from_fn(|_| frames.pop().unwrap()))
    }
}

impl Pack<'_> {
    fn frame_size(&self) -> Size {
        Size::new(self.record.width, self.record.height)
    }

    /// Goes to the pixels of the next frame, which must be of a kind.
    #[inline(never)]
    fn start_frame(&mut self, kind: Kind) -> Result<(), Error> {
        if kind != Kind::Indexed || self.record.kind != Kind::Frames as u16 {
            self.entry = [0; _];
            return self.expect(kind);
        }
        if self.in_record != self.record.size {
            self.seek_back(Entry::from_bytes(&self.entry).next)?;
        }
        self.file.read_exact(&mut self.entry)?;
        self.seek_back(Entry::from_bytes(&self.entry).pixels)
    }

    /// Reads on from some bytes before the end of the record.
    #[inline(never)]
    fn seek_back(&mut self, bytes: u32) -> Result<(), Error> {
        if bytes >= self.record.size {
            return Err(self.damaged());
        }
        self.in_record = bytes;
        self.seek(self.next.wrapping_sub(bytes))
    }

    #[inline(never)]
    pub(super) fn pixels<P: Pixel>(&mut self, kind: Kind) -> Result<Bitmap<P>, Error> {
        self.start_frame(kind)?;
        let size = self.frame_size();
        let bytes = size.area().saturating_mul(P::DEPTH as u32);
        let file = self.take(bytes)?;
        let mut bitmap = Bitmap::uncleared(size)?;
        file.read_far(&mut bitmap.0.target(), 0, bytes)?;
        Ok(bitmap)
    }
}

impl<P: Pixel> Frame for Bitmap<P> {
    fn read_frame(pack: &mut Pack) -> Result<Self, Error> {
        pack.pixels(if P::DEPTH == Depth::Byte { Kind::Indexed } else { Kind::Rgb565 })
    }
}

impl<P: Pixel> Frame for Rle<P> {
    fn read_frame(pack: &mut Pack) -> Result<Self, Error> {
        Self::new(&Bitmap::read_frame(pack)?)
    }
}

impl Frame for Sprite {
    #[inline(never)]
    fn read_frame(pack: &mut Pack) -> Result<Self, Error> {
        pack.start_frame(Kind::Indexed)?;
        let (Record { width, hot_spot, budget, .. }, size) = (pack.record, pack.frame_size());
        let mut pixels = Block::new(size.area())?;
        pack.fill_block(&mut pixels)?;
        let source = Source::new(pixels.far(), &Window::whole(Extent::new(size)), width.into());
        let Entry { trim, best, .. } = Entry::from_bytes(&pack.entry);
        Picture::sprite(&source, &Recipe { trim, hot_spot, best, budget }).map(Self)
    }
}

impl Frame for Masked {
    fn read_frame(pack: &mut Pack) -> Result<Self, Error> {
        pack.expect(Kind::Masked)?;
        let size = pack.frame_size();
        let bytes = size.area().saturating_mul(2);
        let file = pack.take(bytes)?;
        let mut planes = Picture::pixels(size, 2, false)?;
        file.read_far(&mut planes.target(), 0, bytes)?;
        Ok(Self(planes))
    }
}

impl Frame for Masked16 {
    fn read_frame(pack: &mut Pack) -> Result<Self, Error> {
        let sheet = pack.pixels::<Index>(Kind::Masked16)?;
        let pixels = sheet.view();
        let colour = |at| pixels.pixel(at).map(|Index(byte)| byte).filter(|&byte| byte != 0);
        Self::from_fn(pack.frame_size(), colour)
    }
}
