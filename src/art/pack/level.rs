//! Loading a level, with just those of the pack's shared pixels that it uses.

use alloc::vec::Vec;

use blit13_formats::level::{self as stored, SHARED_ART, Shelf};
use blit13_formats::pack::Kind;
use bytemuck::{Zeroable, bytes_of_mut};

use super::{Load, Pack};
use crate::draw::level::{Data, Gallery, Level};
use crate::draw::sprite::{Bitmap, Rle};
use crate::error::Error;
use crate::geometry::Size;
use crate::raster::kernels::{SheetMaker, TileSheet};
use crate::sys::{Block, ReadOnly};

impl Load for Level {
    fn read(pack: &mut Pack) -> Result<Self, Error> {
        pack.expect(Kind::Level)?;
        let size = pack.record.size;
        let mut block = Block::uncleared(size)?;
        pack.take(size)?.read_far(&mut block.target(0), 0, size)?;
        let bytes = ReadOnly::owning(block);
        let data = Data::new(&bytes);
        if !data.is_sound() {
            return Err(pack.damaged());
        }
        pack.find(SHARED_ART.as_bytes())?;
        pack.expect(Kind::LevelArt)?;
        let mut gallery = Gallery { built_in: &[], owned: Vec::new() };
        for number in data.list::<u32>(data.start::<stored::Header>().pictures) {
            let shelf = pack.shelf(number.saturating_add(pack.record.count.into()))?;
            let mut picture = Bitmap::uncleared(size_of_frame(&shelf))?;
            pack.read_frame(&shelf, 0, &mut picture)?;
            gallery
                .add(number, if shelf.detail == 0 { picture.0 } else { Rle::new(&picture)?.0 })?;
        }
        Self::from_data(bytes, gallery, &mut |data, tileset| pack.sheet(data, tileset))
    }
}

fn size_of_frame(shelf: &Shelf) -> Size {
    Size::new(shelf.width as u16, shelf.height as u16)
}

impl Pack<'_> {
    /// Goes to an offset in the current record's data.
    fn go_to(&mut self, at: u32) -> Result<(), Error> {
        self.in_record = self.record.size.checked_sub(at).ok_or_else(|| self.damaged())?;
        self.seek(self.next - self.in_record)
    }

    fn shelf(&mut self, number: u32) -> Result<Shelf, Error> {
        let mut shelf = Shelf::zeroed();
        self.go_to(number.saturating_mul(size_of::<Shelf>() as u32))?;
        self.fill(bytes_of_mut(&mut shelf)).map(|()| shelf)
    }

    fn read_frame(&mut self, shelf: &Shelf, frame: u32, to: &mut Bitmap) -> Result<(), Error> {
        let bytes = to.bytes();
        if frame >= shelf.count {
            return Err(self.damaged());
        }
        let at = frame.saturating_mul(bytes).saturating_add(shelf.at);
        if at != self.record.size - self.in_record {
            self.go_to(at)?;
        }
        self.take(bytes)?.read_far(&mut to.0.target(), 0, bytes)
    }

    fn sheet(&mut self, data: Data, tileset: &stored::Tileset) -> Result<TileSheet, Error> {
        let (shelf, used) = (self.shelf(tileset.sheet)?, data.list::<u32>(tileset.pictures));
        let mut tile = Bitmap::uncleared(size_of_frame(&shelf))?;
        let mut sheet =
            SheetMaker::new(tile.size(), shelf.count as u16, used.count as u16, shelf.detail)?;
        for number in used {
            self.read_frame(&shelf, number, &mut tile)?;
            sheet.add(number as u16, &tile.view().0, false);
        }
        Ok(sheet.finish())
    }
}
