//! Loading what is not a picture.

use blit13_formats::pack::font::METRICS_BYTES;
use blit13_formats::pack::{Kind, Record};

use super::{Frame, Load, Pack};
use crate::art::{Animation, Cycle, Ramp, SheetFont};
use crate::colour::{Index, Palette, Rgb};
use crate::draw::solid::{Face, Mesh, Paint, Solid, Vector};
use crate::draw::texture::Texture;
use crate::error::{Error, ErrorKind};
use crate::geometry::{Extent, Point, Rect, Size};
use crate::raster::kernels::Texels;
use crate::sys::{Block, colour_watch};

impl Pack<'_> {
    fn word(&mut self) -> Result<u16, Error> {
        self.bytes().map(u16::from_le_bytes)
    }

    /// Reads some bytes into far memory.
    pub(super) fn block(&mut self, size: u32) -> Result<Block, Error> {
        let mut block = Block::uncleared(size)?;
        self.fill_block(&mut block).map(|()| block)
    }

    #[inline(never)]
    pub(super) fn fill_block(&mut self, block: &mut Block) -> Result<(), Error> {
        let size = block.size();
        self.take(size)?.read_far(&mut block.target(0), 0, size)
    }
}

impl Load for Palette {
    fn read(pack: &mut Pack) -> Result<Self, Error> {
        pack.expect(Kind::Palette)?;
        if core::mem::take(&mut pack.is_watched) {
            colour_watch::stop();
        }
        let (mut levels, mut palette) = ([[0; 3]; 256], Self([Rgb::default(); 256]));
        pack.fill(levels.as_flattened_mut())?;
        for (colour, &[red, green, blue]) in palette.0.iter_mut().zip(&levels) {
            *colour = Rgb(red, green, blue);
        }
        Ok(palette)
    }
}

impl Load for Ramp {
    fn read(pack: &mut Pack) -> Result<Self, Error> {
        pack.expect(Kind::Indices)?;
        pack.bytes().map(|[first, shades]| Self::new(Index(first), shades))
    }
}

impl Load for Index {
    fn read(pack: &mut Pack) -> Result<Self, Error> {
        Ramp::read(pack).map(|ramp| ramp.shade(0))
    }
}

/// The bank of a [`Masked16`](crate::sprite::Masked16).
impl Load for u8 {
    fn read(pack: &mut Pack) -> Result<Self, Error> {
        pack.expect(Kind::Bank)?;
        pack.bytes().map(|[bank]| bank)
    }
}

impl Load for Animation {
    fn read(pack: &mut Pack) -> Result<Self, Error> {
        pack.expect(Kind::Animation)?;
        let repeats = pack.word()? != 0;
        let steps = pack.list(pack.record.count, |pack| Ok((pack.word()?, pack.word()?)))?;
        Ok(Self { steps: steps.into(), repeats })
    }
}

impl Frame for Point {
    fn read_frame(pack: &mut Pack) -> Result<Self, Error> {
        pack.expect(Kind::Points)?;
        pack.bytes::<4>().map(bytemuck::cast)
    }
}

impl Frame for Rect {
    fn read_frame(pack: &mut Pack) -> Result<Self, Error> {
        pack.expect(Kind::Rects)?;
        pack.bytes::<8>().map(bytemuck::cast)
    }
}

impl Frame for Cycle {
    fn read_frame(pack: &mut Pack) -> Result<Self, Error> {
        pack.expect(Kind::Cycles)?;
        let [first, last] = pack.bytes()?.map(Index);
        Ok(Self::new(first..=last, pack.word()? as i16))
    }
}

impl Frame for Texture {
    fn read_frame(pack: &mut Pack) -> Result<Self, Error> {
        pack.expect(Kind::Textures)?;
        let size = Size::new(pack.word()?, pack.word()?);
        if !Texels::are_sides(Extent::new(size)) {
            return Err(pack.damaged());
        }
        Ok(Self::from_block(pack.block(size.area())?, size))
    }
}

impl Load for SheetFont {
    fn read(pack: &mut Pack) -> Result<Self, Error> {
        pack.expect(Kind::Font)?;
        let metrics = pack.block(METRICS_BYTES as u32)?;
        Ok(Self::new(pack.pixels(Kind::Font)?, metrics))
    }
}

impl Load for Solid {
    fn read(pack: &mut Pack) -> Result<Self, Error> {
        if pack.record.kind == Kind::Mesh as u16 {
            return build_mesh(pack).map_err(|error| match error.kind() {
                ErrorKind::OutOfMemory => {
                    let text = "There is no room to build @, from an old pack. Convert it again.";
                    Error::about(ErrorKind::OutOfMemory, text, pack.name(), 0)
                }
                _ => error,
            });
        }
        if pack.record.kind != Kind::ShadedSolid as u16 {
            pack.expect(Kind::Solid)?;
        }
        Self::from_stored(pack.block(pack.record.size)?).ok_or_else(|| pack.damaged())
    }
}

/// Builds a solid from the mesh that a pack of version 1 holds.
fn build_mesh(pack: &mut Pack) -> Result<Solid, Error> {
    let Record { count: faces, width: vertices, height: corners, .. } = pack.record;
    let vertices = pack.list(vertices, |pack| {
        let mut bits = [[0; 4]; 3];
        pack.fill(bits.as_flattened_mut())?;
        Ok(Vector::from_bits(bits.map(i32::from_le_bytes)))
    })?;
    let corners = pack.list(corners, Pack::word)?;
    let mut corners = corners.as_slice();
    let faces = pack.list(faces, |pack| {
        let [count, first, shades] = pack.bytes()?;
        let outline = corners.split_off(..usize::from(count)).ok_or_else(|| pack.damaged())?;
        Ok(Face::new(outline, Paint::ramp(first, shades)))
    })?;
    Solid::new(&Mesh::new(&vertices, &faces))
}
