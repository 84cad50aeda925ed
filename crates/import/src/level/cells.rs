//! Cutting tile layers to their grid, so that each cell has one tile of its own size. A tile that is
//! larger or out of place is sliced, and what shares a cell is merged.

use std::collections::{BTreeSet, HashMap};

use blit13_formats::level::row;
use blit13_formats::tile::MAX_TILES;

use super::image::{Image, ImageId, Images};
use super::map::{Content, Frames, Map, Pair, Stamp, Tiles, in_layer};
use crate::error::{Result, refuse};

/// The most frames that the animations in one cell may take to come round together.
const MAX_FRAMES: usize = 256;

/// A map, and its cells.
#[derive(Debug)]
pub struct Cut {
    /// Its tile layers have given up their stamps.
    pub map: Map,
    pub tilesets: Vec<Tileset>,
    /// For each tile layer, by its place among all the layers.
    pub grids: HashMap<usize, Grid>,
}

/// The tiles of one size.
#[derive(Debug)]
pub struct Tileset {
    pub size: Pair,
    pub tiles: Vec<Tile>,
    /// The place of each, by its frames and its meaning.
    places: HashMap<(Frames, usize), u16>,
}

#[derive(Debug)]
pub struct Tile {
    /// None if it shows nothing.
    pub frames: Frames,
    pub meaning: usize,
    pub is_opaque: bool,
    /// The cells that have it.
    pub uses: usize,
}

#[derive(Debug)]
pub struct Grid {
    pub tileset: usize,
    pub columns: usize,
    /// See [`row::cell_of`].
    pub cells: Vec<u16>,
}

/// Some frames, and where their corner is from a cell's.
type Piece<'a> = (&'a Frames, Pair);

impl Cut {
    pub fn new(mut map: Map, images: &mut Images) -> Result<Self> {
        let (mut tilesets, mut grids) = (Vec::<Tileset>::new(), HashMap::new());
        for (place, layer) in map.layers.iter_mut().enumerate() {
            let Content::Tiles(tiles) = &mut layer.content else { continue };
            let tileset =
                tilesets.iter().position(|it| it.size == tiles.cell).unwrap_or_else(|| {
                    tilesets.push(Tileset {
                        size: tiles.cell,
                        tiles: Vec::new(),
                        places: HashMap::new(),
                    });
                    tilesets.len() - 1
                });
            widen(tiles, &mut layer.offset, map.size, images).map_err(in_layer(&layer.name))?;
            let cells = tilesets[tileset].cut(tiles, images).map_err(in_layer(&layer.name))?;
            grids.insert(place, Grid { tileset, columns: tiles.cells.0 as usize, cells });
            (tiles.stamps, tiles.tagged) = Default::default();
        }
        Ok(Self { map, tilesets, grids })
    }

    /// The images of its picture layers and its objects.
    pub fn scenery(&self) -> impl Iterator<Item = ImageId> {
        let layers = self.map.layers.iter().filter_map(|layer| match &layer.content {
            Content::Picture(stamp) => Some(stamp),
            _ => None,
        });
        let objects = self.map.objects().filter_map(|(_, object)| object.picture.as_ref());
        layers.chain(objects).flat_map(|stamp| &stamp.frames).map(|frame| frame.0)
    }

    /// Every image that it shows.
    pub fn images(&self) -> impl Iterator<Item = ImageId> {
        let tiles = self.tilesets.iter().flat_map(|tileset| &tileset.tiles);
        tiles.flat_map(|tile| &tile.frames).map(|frame| frame.0).chain(self.scenery())
    }
}

impl Tileset {
    fn cut(&mut self, tiles: &Tiles, images: &mut Images) -> Result<Vec<u16>> {
        let ((width, height), (columns, rows)) = (tiles.cell, tiles.cells);
        let mut stacks: Vec<(Vec<Piece>, Option<usize>)> =
            vec![Default::default(); (columns * rows) as usize];
        let mut shows = HashMap::new();
        for (stamp, meaning) in &tiles.stamps {
            let ((left, top), size) = (stamp.at, images.get(stamp.frames[0].0).size);
            let touched = |start: i32, length: i32, side: i32, cells: i32| {
                start.div_euclid(side).max(0)..cells.min((start + length - 1).div_euclid(side) + 1)
            };
            for y in touched(top, size.1, height, rows) {
                for x in touched(left, size.0, width, columns) {
                    let piece = (&stamp.frames, (left - x * width, top - y * height));
                    if *shows.entry(piece).or_insert_with(|| self.shows(piece, images)) {
                        let stack = &mut stacks[(y * columns + x) as usize];
                        stack.0.push(piece);
                        stack.1 = Some(*meaning);
                    }
                }
            }
        }
        for &((x, y), meaning) in &tiles.tagged {
            stacks[(y * columns + x) as usize].1 = Some(meaning);
        }
        let mut known = HashMap::new();
        let cell = |(pieces, meaning)| {
            let Some(meaning) = meaning else { return Ok(0) };
            let key: (Vec<Piece>, usize) = (pieces, meaning);
            let place = match known.get(&key) {
                Some(&place) => place,
                None => {
                    let place = self.add(self.merged(&key.0, images)?, meaning, images)?;
                    *known.entry(key).or_insert(place)
                }
            };
            self.tiles[usize::from(place)].uses += 1;
            Ok(row::cell_of(place))
        };
        stacks.into_iter().map(cell).collect()
    }

    /// Whether a piece has any pixel in its cell.
    fn shows(&self, (frames, (x, y)): Piece, images: &Images) -> bool {
        frames.iter().any(|frame| {
            images.get(frame.0).part((-x, -y), self.size).is_ok_and(|it| !it.is_clear())
        })
    }

    fn add(&mut self, frames: Frames, meaning: usize, images: &Images) -> Result<u16> {
        let place =
            *self.places.entry((frames.clone(), meaning)).or_insert(self.tiles.len() as u16);
        if place >= MAX_TILES {
            refuse!(
                "the level passes the limit of {MAX_TILES} kinds of tile. Each way that tiles are \
                 flipped, stacked or mixed is a kind. Use fewer, or split the level."
            );
        }
        if usize::from(place) == self.tiles.len() {
            let is_opaque = frames.iter().any(|frame| images.get(frame.0).is_opaque());
            self.tiles.push(Tile { frames, meaning, is_opaque, uses: 0 });
        }
        Ok(place)
    }

    /// What some pieces show together, as time goes on.
    fn merged(&self, pieces: &[Piece], images: &mut Images) -> Result<Frames> {
        let frame = |end: u32| {
            let showing = |&(frames, at): &Piece| {
                let now = end.saturating_sub(1).checked_rem(period(frames)).unwrap_or(0);
                (images.get(frames.iter().find(|it| it.1 > now).unwrap_or(&frames[0]).0), at)
            };
            let stack = Vec::from_iter(pieces.iter().rev().map(showing));
            let palette = stack[0]
                .0
                .palette
                .filter(|_| stack.iter().all(|it| it.0.palette == stack[0].0.palette));
            let dot =
                |(x, y): Pair| stack.iter().find_map(|(image, at)| image.dot((x - at.0, y - at.1)));
            Ok((images.add(Image::from_fn(self.size, palette, dot)?)?, end))
        };
        if pieces.is_empty() {
            Ok(Vec::new())
        } else {
            changes(pieces)?.into_iter().map(frame).collect()
        }
    }
}

/// Adds cells for tiles that hang over a layer's edge, where its offset puts that inside the level.
fn widen(tiles: &mut Tiles, offset: &mut Pair, level: Pair, images: &Images) -> Result<()> {
    let along = |pick: fn(Pair) -> i32| {
        let (side, shown) = (pick(tiles.cell), -pick(*offset)..pick(level) - pick(*offset));
        let (mut first, mut end) = (0, pick(tiles.cells));
        for (stamp, _) in &tiles.stamps {
            let low = pick(stamp.at).max(shown.start);
            let high = shown.end.min(pick(stamp.at) + pick(images.get(stamp.frames[0].0).size));
            if low < high {
                (first, end) =
                    (first.min(low.div_euclid(side)), end.max((high - 1).div_euclid(side) + 1));
            }
        }
        (-first, i64::from(end - first))
    };
    let ((left, columns), (top, rows), (width, height)) =
        (along(|it| it.0), along(|it| it.1), tiles.cell);
    tiles.cells = Tiles::new((width.into(), height.into()), (columns, rows))?.cells;
    *offset = (offset.0 - left * width, offset.1 - top * height);
    for (Stamp { at, .. }, _) in &mut tiles.stamps {
        *at = (at.0 + left * width, at.1 + top * height);
    }
    tiles.tagged.iter_mut().for_each(|(cell, _)| *cell = (cell.0 + left, cell.1 + top));
    Ok(())
}

fn period(frames: &Frames) -> u32 {
    frames.last().map_or(0, |frame| frame.1)
}

/// When each frame of some pieces ends, until they all start again together.
fn changes(pieces: &[Piece]) -> Result<BTreeSet<u32>> {
    let mut ends = BTreeSet::from([0]);
    for &(frames, _) in pieces.iter().filter(|piece| period(piece.0) > 0) {
        let own = Vec::from_iter(frames.iter().map(|frame| frame.1));
        let Some(so_far @ 1..) = ends.last().copied() else {
            ends = own.into_iter().collect();
            continue;
        };
        let mut laps = (1..=MAX_FRAMES as u32).map_while(|laps| so_far.checked_mul(laps));
        let together = laps.find(|it| it % period(frames) == 0);
        let Some(together) = together.filter(|it| (it / period(frames)) as usize <= MAX_FRAMES)
        else {
            refuse!(
                "animated tiles overlap in a cell, and take over {MAX_FRAMES} rounds to start \
                 together again. Give them one length, or put them on separate layers."
            );
        };
        let repeated = |ends: Vec<u32>, period: u32| {
            (0..together / period)
                .flat_map(move |lap| ends.clone().into_iter().map(move |end| lap * period + end))
        };
        ends = repeated(ends.into_iter().collect(), so_far)
            .chain(repeated(own, period(frames)))
            .collect();
    }
    Ok(ends)
}
