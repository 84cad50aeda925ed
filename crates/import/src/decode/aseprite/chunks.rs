//! The chunks of an Aseprite file, as its `ase-file-specs.md` lays them out.

use std::collections::HashMap;

use super::FORMAT;
use super::blend::Rgba;
use crate::animation::{Direction, Tag};
use crate::decode::{Reader, from_six_bits};
use crate::error::{Error, Result, refuse};
use crate::slices::{Key, Slice};

const OLD_PALETTE: u16 = 0x0004;
const SIX_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const SLICE: u16 = 0x2022;
const TILESET: u16 = 0x2023;

#[derive(Default)]
pub struct Document<'a> {
    pub width: usize,
    pub height: usize,
    /// 1 for indices, 2 for grey and alpha, and 4 for RGBA.
    pub pixel_bytes: usize,
    pub transparent_index: u8,
    /// Whether a group is flattened apart, and then blended like a layer.
    pub composes_groups: bool,
    has_layer_opacity: bool,
    /// From back to front, with each group before its children.
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tilesets: HashMap<u32, Tileset<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
}

pub struct Layer {
    pub name: String,
    pub kind: LayerKind,
    /// How many groups it is in.
    pub depth: usize,
    /// Whether it is visible and is not a reference layer.
    pub shows: bool,
    pub is_background: bool,
    pub blend_mode: u16,
    pub opacity: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LayerKind {
    Image,
    Group,
    /// With the number of its tileset.
    Tilemap(u32),
    Unknown(u16),
}

#[derive(Default)]
pub struct Frame<'a> {
    pub milliseconds: u16,
    /// The entries of the palette that change from this frame on.
    colours: Vec<(u16, Rgba)>,
    /// By the number of their layer.
    pub cels: HashMap<usize, Cel<'a>>,
}

#[derive(Clone, Copy)]
pub struct Cel<'a> {
    pub corner: [i16; 2],
    pub opacity: u8,
    pub z_index: i16,
    /// In pixels, or in tiles.
    pub size: [usize; 2],
    pub encoding: Encoding,
    pub data: &'a [u8],
}

#[derive(Clone, Copy)]
pub enum Encoding {
    Raw,
    Zlib,
    /// With the masks of a tile's number, and of its flips across, down and diagonally.
    Tiles {
        tile_bytes: usize,
        masks: [u32; 4],
    },
    Unknown(u16),
}

pub struct Tileset<'a> {
    pub name: String,
    pub count: usize,
    pub size: [usize; 2],
    pub first_is_empty: bool,
    /// The tiles one under another, unless they are in another file.
    pub zlib: Option<&'a [u8]>,
}

impl<'a> Document<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut file = Reader(bytes);
        let mut header = Reader(file.take(128)?);
        let [frames, width, height, bits] = fields(header.skip(6)?, Reader::word)?;
        if !matches!(bits, 8 | 16 | 32) {
            return Err(damaged(format_args!("it claims {bits} bits a pixel")));
        }
        let (flags, usual_milliseconds) = (header.dword()?, header.word()?);
        let mut document = Self {
            width: width.into(),
            height: height.into(),
            pixel_bytes: usize::from(bits / 8),
            transparent_index: header.skip(8)?.byte()?,
            has_layer_opacity: flags & 1 != 0,
            composes_groups: flags & 2 != 0,
            ..Self::default()
        };
        let mut has_new_palette = false;
        for _ in 0..frames {
            let mut chunks = block(&mut file)?;
            let [_, _, milliseconds] = fields(&mut chunks, Reader::word)?;
            let milliseconds = if milliseconds == 0 { usual_milliseconds } else { milliseconds };
            let mut frame = Frame { milliseconds: milliseconds.max(1), ..Frame::default() };
            chunks.skip(6)?;
            while !chunks.0.is_empty() {
                let chunk = &mut block(&mut chunks)?;
                match chunk.word()? {
                    OLD_PALETTE if !has_new_palette => frame.old_palette(chunk, |level| level)?,
                    SIX_BIT_PALETTE if !has_new_palette => {
                        frame.old_palette(chunk, from_six_bits)?
                    }
                    PALETTE => has_new_palette = frame.palette(chunk).map(|()| true)?,
                    LAYER => document.layer(chunk)?,
                    CEL => frame.cel(chunk, &document.frames)?,
                    TAGS => document.tags(chunk, frames.into())?,
                    SLICE => document.slice(chunk)?,
                    TILESET => document.tileset(chunk)?,
                    // Colour profiles and user data do not change what Aseprite exports.
                    _ => {}
                }
            }
            document.frames.push(frame);
        }
        Ok(document)
    }

    pub fn is_indexed(&self) -> bool {
        self.pixel_bytes == 1
    }

    fn layer(&mut self, chunk: &mut Reader) -> Result<()> {
        let [flags, kind, depth, _, _, blend_mode] = fields(chunk, Reader::word)?;
        let (opacity, name) = (chunk.byte()?, string(chunk.skip(3)?)?);
        let kind = match kind {
            0 => LayerKind::Image,
            1 => LayerKind::Group,
            2 => LayerKind::Tilemap(chunk.dword()?),
            _ => LayerKind::Unknown(kind),
        };
        let [is_visible, is_background, is_reference] = [1, 8, 64].map(|flag| flags & flag != 0);
        let blends = !is_background && (kind != LayerKind::Group || self.composes_groups);
        self.layers.push(Layer {
            name,
            kind,
            depth: depth.into(),
            shows: is_visible && !is_reference,
            is_background,
            blend_mode: if blends { blend_mode } else { 0 },
            opacity: if blends && self.has_layer_opacity { opacity } else { 255 },
        });
        Ok(())
    }

    fn tags(&mut self, chunk: &mut Reader, frames: usize) -> Result<()> {
        let count = chunk.word()?;
        chunk.skip(8)?;
        for _ in 0..count {
            let [first, last] = fields(chunk, Reader::word)?.map(usize::from);
            let (direction, passes) = (chunk.byte()?, chunk.word()?);
            let name = string(chunk.skip(10)?)?;
            let Some(&(_, direction)) = Direction::ALL.get(usize::from(direction)) else {
                refuse!("tag `{name}` plays in a direction that is not known. Choose another.");
            };
            Tag::add(&mut self.tags, name, first..=last, direction, passes, frames)?;
        }
        Ok(())
    }

    fn slice(&mut self, chunk: &mut Reader) -> Result<()> {
        let [count, flags, _] = fields(chunk, Reader::dword)?;
        let (name, mut keys) = (string(chunk)?, Vec::new());
        let long = |chunk: &mut Reader| chunk.array().map(i32::from_le_bytes);
        for _ in 0..count {
            let (frame, bounds) = (chunk.dword()? as usize, fields(chunk, long)?);
            let centre = (flags & 1 != 0).then(|| fields(chunk, long)).transpose()?;
            let pivot = (flags & 2 != 0).then(|| fields(chunk, long)).transpose()?;
            keys.push((frame, Key::new(bounds, centre, pivot)));
        }
        Slice::add(&mut self.slices, name, keys)
    }

    fn tileset(&mut self, chunk: &mut Reader<'a>) -> Result<()> {
        let [number, flags, count] = fields(chunk, Reader::dword)?;
        let size = fields(chunk, Reader::word)?.map(usize::from);
        let name = string(chunk.skip(16)?)?;
        let [is_linked, has_tiles, first_is_empty] = [1, 2, 4].map(|flag| flags & flag != 0);
        chunk.skip(if is_linked { 8 } else { 0 })?;
        let zlib = if has_tiles { Some(chunk.skip(4)?.0) } else { None };
        let tileset = Tileset { name, count: count as usize, size, first_is_empty, zlib };
        self.tilesets.insert(number, tileset);
        Ok(())
    }
}

impl<'a> Frame<'a> {
    /// Brings the palette of the frame before up to this one.
    pub fn change(&self, palette: &mut Vec<Rgba>) {
        for &(index, colour) in &self.colours {
            let index = usize::from(index);
            palette.resize(palette.len().max(index + 1), [0, 0, 0, 255]);
            palette[index] = colour;
        }
    }

    fn palette(&mut self, chunk: &mut Reader) -> Result<()> {
        let [_, first, last, _, _] = fields(chunk, Reader::dword)?;
        for index in first..=last {
            let (flags, colour) = (chunk.word()?, chunk.array()?);
            if flags & 1 != 0 {
                string(chunk)?;
            }
            self.colours.extend(u16::try_from(index).map(|index| (index, colour)));
        }
        Ok(())
    }

    fn old_palette(&mut self, chunk: &mut Reader, widen: fn(u8) -> u8) -> Result<()> {
        let mut index = 0_u16;
        for _ in 0..chunk.word()? {
            let [skipped, count] = chunk.array()?;
            index = index.saturating_add(skipped.into());
            // A count of 0 is 256.
            for _ in 0..=count.wrapping_sub(1) {
                let [red, green, blue] = chunk.array()?.map(widen);
                self.colours.push((index, [red, green, blue, 255]));
                index = index.saturating_add(1);
            }
        }
        Ok(())
    }

    fn cel(&mut self, chunk: &mut Reader<'a>, earlier: &[Self]) -> Result<()> {
        let short = |chunk: &mut Reader| chunk.array().map(i16::from_le_bytes);
        let (layer, corner) = (usize::from(chunk.word()?), fields(chunk, short)?);
        let (opacity, kind, z_index) = (chunk.byte()?, chunk.word()?, short(chunk)?);
        chunk.skip(5)?;
        let size = |chunk: &mut Reader| Ok(fields(chunk, Reader::word)?.map(usize::from));
        let (size, encoding, data) = match kind {
            0 => (size(chunk)?, Encoding::Raw, chunk.0),
            1 => match earlier.get(usize::from(chunk.word()?)).and_then(|it| it.cels.get(&layer)) {
                Some(linked) => (linked.size, linked.encoding, linked.data),
                None => return Err(damaged("a cel is linked to one that is not there")),
            },
            2 => (size(chunk)?, Encoding::Zlib, chunk.0),
            3 => {
                let (size, tile_bytes) = (size(chunk)?, usize::from(chunk.word()? / 8));
                let masks = fields(chunk, Reader::dword)?;
                (size, Encoding::Tiles { tile_bytes, masks }, chunk.skip(10)?.0)
            }
            _ => ([0; 2], Encoding::Unknown(kind), chunk.0),
        };
        self.cels.insert(layer, Cel { corner, opacity, z_index, size, encoding, data });
        Ok(())
    }
}

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::damaged(FORMAT.name, cause)
}

/// A frame or a chunk. Each starts with its size, which counts itself.
fn block<'a>(reader: &mut Reader<'a>) -> Result<Reader<'a>> {
    let size = (reader.dword()? as usize).checked_sub(4);
    reader.take(size.ok_or_else(|| damaged("a chunk has no size"))?).map(Reader)
}

fn fields<'a, T: Copy + Default, const N: usize>(
    reader: &mut Reader<'a>,
    read: impl Fn(&mut Reader<'a>) -> Result<T>,
) -> Result<[T; N]> {
    let mut fields = [T::default(); N];
    fields.iter_mut().try_for_each(|field| read(reader).map(|value| *field = value))?;
    Ok(fields)
}

fn string(reader: &mut Reader) -> Result<String> {
    let length = reader.word()?.into();
    Ok(String::from_utf8_lossy(reader.take(length)?).into())
}
