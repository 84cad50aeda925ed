//! The pixels that all the levels of a set share.

use std::collections::{BTreeMap, HashMap};

use blit13_formats::level::{SHARED_ART, Shelf};
use blit13_formats::pack::{Kind, Record};
use blit13_formats::tile::{Encoder, MAX_SHEET_BYTES, USUAL_BUDGET};
use blit13_formats::{Depth, Image};
use proc_macro2::Ident;
use quote::quote;

use super::names::Names;
use super::{Level, data};
use crate::art::{Asset, Content};
use crate::error::{Error, Result, refuse};
use crate::kinds::{Output, counted};
use crate::options::Form;
use crate::pictures::Pictures;
use crate::rust::{Definition, Far};

/// Rows of indices, in which 0 is transparent.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Plain {
    pub size: (u16, u16),
    pub bytes: Vec<u8>,
}

/// The tiles and pictures of a set's levels, each kept once.
#[derive(Clone, Debug, Default)]
pub struct LevelArt {
    /// The tiles of each size, from the most used.
    sheets: BTreeMap<(u16, u16), Vec<Plain>>,
    pictures: Vec<Plain>,
    /// The most bytes of code in a sheet.
    budget: u32,
    names: Names,
    /// The levels of each item that has several.
    arrays: BTreeMap<String, Vec<String>>,
}

/// Where things are in a [`LevelArt`].
#[derive(Default)]
pub struct Numbers {
    pub sheets: HashMap<(u16, u16), u32>,
    pub tiles: HashMap<Plain, u32>,
    pub pictures: HashMap<Plain, u32>,
}

fn level(asset: &Asset) -> Option<&Level> {
    if let Content::Level(level) = &asset.content { Some(level) } else { None }
}

/// If there are any levels, adds an asset of their pixels and writes their data.
pub fn share(assets: &mut Vec<Asset>) -> Result<()> {
    let Some(first) = assets.iter().find(|asset| level(asset).is_some()) else { return Ok(()) };
    let (origin, item) = (first.origin.clone(), first.item);
    let (mut art, numbers) = LevelArt::of(assets.iter().filter_map(level));
    for asset in assets.iter_mut() {
        if let Content::Level(level) = &mut asset.content {
            let data = data::write(level, &numbers, &mut art.names);
            let several = level.suffix.strip_prefix('_').map(|_| &asset.name);
            level.data =
                data.map_err(|it| several.iter().fold(it, Error::about).in_item(asset.item))?;
            if let Some(name) = several {
                let array = &name[..name.len() - level.suffix.len()];
                art.arrays.entry(array.into()).or_default().push(name.clone());
            }
        }
    }
    if let Some(taken) =
        assets.iter().find(|it| it.name == SHARED_ART || art.arrays.contains_key(&it.name))
    {
        let text = format!("the name {} is taken by levels. Rename the item.", taken.name);
        return Err(Error::new(text).in_item(taken.item));
    }
    assets.push(Asset { name: SHARED_ART.into(), origin, content: Content::LevelArt(art), item });
    Ok(())
}

impl Plain {
    fn is_keyed(&self) -> bool {
        self.bytes.contains(&0)
    }

    /// As a `Bitmap` keeps it, or an `Rle` if it has holes.
    fn encode(&self) -> Result<Vec<u8>> {
        let frame = Vec::from_iter(self.bytes.iter().map(|&it| (it != 0).then_some(it.into())));
        let form = if self.is_keyed() { Form::Rle } else { Form::Bitmap };
        let ((width, height), frames, best) = (self.size, Vec::new(), Vec::new());
        Pictures {
            form,
            width,
            height,
            frames,
            is_array: false,
            hot_spot: (0, 0),
            budget: None,
            best,
        }
        .encode(&frame)
    }
}

impl LevelArt {
    fn of<'a>(levels: impl Iterator<Item = &'a Level> + Clone) -> (Self, Numbers) {
        let budget = levels.clone().filter_map(|level| level.code).max().unwrap_or(USUAL_BUDGET);
        let (mut art, mut numbers) = (Self { budget, ..Self::default() }, Numbers::default());
        let mut uses = BTreeMap::<&Plain, usize>::new();
        for Level { cut, pixels, .. } in levels {
            for tileset in &cut.tilesets {
                art.sheets.entry((tileset.size.0 as u16, tileset.size.1 as u16)).or_default();
                for tile in &tileset.tiles {
                    tile.frames
                        .iter()
                        .for_each(|it| *uses.entry(&pixels[&it.0]).or_default() += tile.uses);
                }
            }
            for picture in cut.scenery().map(|image| &pixels[&image]) {
                if !numbers.pictures.contains_key(picture) {
                    numbers.pictures.insert(picture.clone(), art.pictures.len() as u32);
                    art.pictures.push(picture.clone());
                }
            }
        }
        let mut uses = Vec::from_iter(uses);
        uses.sort_by_key(|it| std::cmp::Reverse(it.1));
        for (tile, _) in uses {
            let sheet = art.sheets.entry(tile.size).or_default();
            numbers.tiles.insert(tile.clone(), sheet.len() as u32);
            sheet.push(tile.clone());
        }
        numbers.sheets = art.sheets.keys().copied().zip(0..).collect();
        (art, numbers)
    }

    fn count(things: &[Plain]) -> Result<u16> {
        let text = format!(
            "its levels have {} pictures of one kind, and the limit is 65535. Split the set.",
            things.len()
        );
        u16::try_from(things.len()).map_err(|_| Error::new(text))
    }

    fn encode(&self, (width, height): (u16, u16), tiles: &[Plain]) -> Result<Vec<u8>> {
        let count = Self::count(tiles)?;
        let Some(mut encoder) = Encoder::new(width, height, count, count, self.budget) else {
            let limit = MAX_SHEET_BYTES >> 10;
            refuse!(
                "its {count} tiles of {width}x{height} take over {limit} KiB. Use fewer, or put the levels in packs."
            );
        };
        let mut bytes = vec![0; encoder.most_bytes() as usize];
        let store = &mut bytes[..];
        encoder.start::<&[u8]>(store);
        for (number, tile) in (0..).zip(tiles) {
            let image =
                Image { bytes: &tile.bytes[..], depth: Depth::Byte, width, height, pitch: width };
            encoder.add(number, &image, false, store);
        }
        bytes.truncate(encoder.used() as usize);
        Ok(bytes)
    }

    /// The far memory that it takes when it is built in, if it can be.
    pub fn bytes(&self) -> Option<usize> {
        let sheets = self.sheets.iter().map(|(&size, tiles)| self.encode(size, tiles));
        sheets
            .chain(self.pictures.iter().map(Plain::encode))
            .map(|it| it.ok().map(|it| it.len()))
            .sum()
    }

    /// How many different tiles it has.
    pub fn tiles(&self) -> usize {
        self.sheets.values().map(Vec::len).sum()
    }
}

impl Output for LevelArt {
    fn to_rust(&self, far: &mut Far) -> Result<Definition> {
        let sheets = self.sheets.iter().map(|(&size, tiles)| self.encode(size, tiles));
        let parts = sheets.chain(self.pictures.iter().map(Plain::encode));
        let parts = parts.map(|bytes| Ok(far.embed(bytes?))).collect::<Result<Vec<_>>>()?;
        let (sheets, pictures) = parts.split_at(self.sheets.len());
        let (sheet_count, picture_count) = (sheets.len(), pictures.len());
        let value = quote!({
            use ::blit13::level::{Scenery, SharedArt, TileSheet};
            static __SHEETS: [TileSheet; #sheet_count] = [#(TileSheet::embedded(#sheets)),*];
            static __PICTURES: [Scenery; #picture_count] = [#(Scenery::embedded(#pictures)),*];
            SharedArt { sheets: &__SHEETS, pictures: &__PICTURES }
        });
        let mut definition = Definition::new(quote!(::blit13::level::SharedArt), value);
        definition.beside = self.names.to_rust()?;
        let ident = |name: &String| syn::parse_str::<Ident>(name).map_err(Error::new);
        for (array, levels) in &self.arrays {
            let (array, count) = (ident(array)?, levels.len());
            let levels = levels.iter().map(ident).collect::<Result<Vec<_>>>()?;
            definition.beside.extend(quote! {
                /// The levels of a project, in its order.
                #[allow(dead_code)]
                pub static #array: [&::blit13::level::Map; #count] = [#(&#levels),*];
            });
        }
        Ok(definition)
    }

    fn to_record(&self) -> Result<(Record, Vec<u8>)> {
        let (count, width) = (self.sheets.len() as u16, Self::count(&self.pictures)?);
        let sheets = self.sheets.iter().map(|(&size, tiles)| (size, &tiles[..], self.budget));
        let pictures = self
            .pictures
            .iter()
            .map(|it| (it.size, std::slice::from_ref(it), it.is_keyed().into()));
        let (mut shelves, mut pixels) = (Vec::new(), Vec::<u8>::new());
        let start = (usize::from(count) + usize::from(width)) * size_of::<Shelf>();
        for ((width, height), frames, detail) in sheets.chain(pictures) {
            let at = (start + pixels.len()) as u32;
            let fields = [width.into(), height.into(), Self::count(frames)?.into(), detail, at];
            shelves.extend(fields.map(u32::to_le_bytes).as_flattened());
            frames.iter().for_each(|frame| pixels.extend(&frame.bytes));
        }
        shelves.extend(pixels);
        Ok((Record { count, width, ..Record::new(Kind::LevelArt) }, shelves))
    }

    fn describe(&self) -> String {
        let size =
            self.bytes().map_or("too many to build in".into(), |it| format!("in {it} bytes"));
        format!(
            "{} and {} for the levels, {size}",
            counted(self.tiles(), "tile"),
            counted(self.pictures.len(), "picture")
        )
    }
}
