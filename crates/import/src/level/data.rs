//! Writing a level's data. See [`blit13_formats::level`].

use std::collections::{BTreeSet, HashMap};

use blit13_formats::level::{self as stored, MAX_BYTES, NONE, layer, row, shape, value};
use bytemuck::Pod;

use super::Level;
use super::cells::{Grid, Tileset};
use super::image::ImageId;
use super::map::{Content, Frames, Layer, Object, Pair, Properties, Value, in_layer};
use super::names::{Named, Names};
use super::shared::Numbers;
use crate::error::{Result, refuse};

/// Cells that take up to this are all kept in the form that is quickest to read.
const SMALL_CELLS: usize = 48 << 10;

#[derive(Clone, Debug, Default)]
pub struct Written {
    pub bytes: Vec<u8>,
    pub cell_bytes: usize,
}

struct Writer<'a> {
    level: &'a Level,
    numbers: &'a Numbers,
    names: &'a mut Names,
    bytes: Vec<u8>,
    /// Where each list is. Equal ones are kept once.
    lists: HashMap<Vec<u8>, u32>,
}

pub fn write(level: &Level, numbers: &Numbers, names: &mut Names) -> Result<Written> {
    let (cut, map) = (&level.cut, &level.cut.map);
    let bytes = vec![0; size_of::<stored::Header>().next_multiple_of(16)];
    let mut out = Writer { level, numbers, names, bytes, lists: HashMap::new() };
    let (directories, cell_bytes) = out.rows();
    let (mut layers, mut objects) = (Vec::new(), Vec::new());
    for (place, layer) in map.layers.iter().enumerate() {
        let grid = cut.grids.get(&place).map(|grid| (grid, &directories[&place][..]));
        layers.push(out.layer(layer, grid, &mut objects).map_err(in_layer(&layer.name))?);
    }
    let tilesets = cut.tilesets.iter().map(|it| out.tileset(it)).collect::<Result<Vec<_>>>()?;
    let pictures: BTreeSet<_> = cut.scenery().map(|image| out.picture(image)).collect();
    let header = stored::Header {
        size: [map.size.0 as u32, map.size.1 as u32],
        parallax_origin: point(map.parallax_origin)
            .map_err(|it| it.about("the parallax origin"))?,
        background: level.background.map_or(NONE, u32::from),
        class: out.names.add(Named::Class, &map.class)?,
        tilesets: out.list(&tilesets),
        layers: out.list(&layers),
        objects: out.list(&objects),
        pictures: out.list(&Vec::from_iter(pictures)),
        properties: out.properties(&map.properties)?,
    };
    let mut bytes = out.bytes;
    bytes[..size_of_val(&header)].copy_from_slice(&little_endian(&[header]));
    if bytes.len() > MAX_BYTES as usize {
        let (size, limit) = (bytes.len() >> 10, MAX_BYTES >> 10);
        refuse!(
            "its cells and objects take {size} KiB, and the limit is {limit}. Split the level."
        );
    }
    Ok(Written { bytes, cell_bytes })
}

/// The bytes of some bytes, words, or records of dwords.
fn little_endian<T: Pod>(items: &[T]) -> Vec<u8> {
    let mut bytes = bytemuck::cast_slice(items).to_vec();
    if u16::from_ne_bytes([1, 0]) != 1 {
        bytes.chunks_mut(align_of::<T>()).for_each(<[u8]>::reverse);
    }
    bytes
}

fn point((x, y): Pair) -> Result<[i32; 2]> {
    if i16::try_from(x).and(i16::try_from(y)).is_err() {
        refuse!("({x}, {y}) is over 32767 pixels from the level's corner. Move it nearer.");
    }
    Ok([x, y])
}

fn fixed(number: f64) -> Result<i32> {
    if !(-32768.0..32768.0).contains(&number) {
        refuse!("{number} is past the limit of 32767 either way for a float. Use an int, or text.");
    }
    Ok((number * 65536.0).round() as i32)
}

impl Writer<'_> {
    fn list<T: Pod>(&mut self, items: &[T]) -> u32 {
        if items.is_empty() {
            return 0;
        }
        let list = [little_endian(&[items.len() as u32]), little_endian(items)].concat();
        *self.lists.entry(list).or_insert_with_key(|list| {
            let at = self.bytes.len().next_multiple_of(4);
            self.bytes.resize(at, 0);
            self.bytes.extend(list);
            at as u32
        })
    }

    /// Writes every layer's rows. It gives each one's paragraphs, and the bytes of it all.
    fn rows(&mut self) -> (HashMap<usize, Vec<u16>>, usize) {
        let cut = &self.level.cut;
        let write = |dense_from: usize| {
            let (mut bytes, mut known, mut directories) =
                (self.bytes.clone(), HashMap::new(), HashMap::new());
            for (place, grid) in
                (0..cut.map.layers.len()).filter_map(|it| Some((it, cut.grids.get(&it)?)))
            {
                let paragraph = |cells: &[u16]| match cells.iter().any(|&cell| cell != 0) {
                    false => 0,
                    true => *known.entry(cells.to_vec()).or_insert_with(|| {
                        let at = bytes.len();
                        bytes.extend(little_endian(&row::encode(cells, dense_from)));
                        bytes.resize(bytes.len().next_multiple_of(16), 0);
                        (at / 16) as u16
                    }),
                };
                directories
                    .insert(place, Vec::from_iter(grid.cells.chunks(grid.columns).map(paragraph)));
            }
            (bytes, directories)
        };
        // The more groups are dense the quicker they are to read, so the last 3% of room goes on that.
        let smallest = write(row::GROUP as usize);
        let room = SMALL_CELLS.max(smallest.0.len() * 33 / 32);
        let mut others = [0, 1, 8, 16, 24].into_iter().map(write);
        let (bytes, directories) = others.find(|it| it.0.len() <= room).unwrap_or(smallest);
        let rows: usize = directories.values().map(Vec::len).sum();
        let size = bytes.len() - self.bytes.len() + rows * 2;
        self.bytes = bytes;
        (directories, size)
    }

    fn picture(&self, image: ImageId) -> u32 {
        self.numbers.pictures[&self.level.pixels[&image]]
    }

    fn steps(&mut self, frames: &Frames, number: impl Fn(&Self, ImageId) -> u32) -> u32 {
        let step = |&(image, end): &(ImageId, u32)| stored::Step {
            picture: number(self, image),
            end: end.max(1),
        };
        let steps = Vec::from_iter(frames.iter().map(step));
        self.list(&steps)
    }

    fn tileset(&mut self, tileset: &Tileset) -> Result<stored::Tileset> {
        let number = |out: &Self, image| out.numbers.tiles[&out.level.pixels[&image]];
        let (mut tiles, mut animations, mut pictures) = (Vec::new(), Vec::new(), BTreeSet::new());
        for (place, tile) in (0..).zip(&tileset.tiles) {
            let meaning = &self.level.cut.map.meanings[tile.meaning];
            let about = |error: crate::Error| error.about(format_args!("tile {}", meaning.number));
            let shapes: Result<Vec<_>> =
                meaning.shapes.iter().map(|it| self.object(it, "")).collect();
            tiles.push(stored::Tile {
                picture: tile.frames.first().map_or(NONE, |frame| number(self, frame.0)),
                number: meaning.number,
                class: self.names.add(Named::Class, &meaning.class)?,
                properties: self.properties(&meaning.properties).map_err(about)?,
                shapes: self.list(&shapes.map_err(about)?),
            });
            pictures.extend(tile.frames.iter().map(|frame| number(self, frame.0)));
            if tile.frames.len() > 1 {
                animations.push(stored::Animation {
                    tile: place,
                    steps: self.steps(&tile.frames, number),
                });
            }
        }
        Ok(stored::Tileset {
            sheet: self.numbers.sheets[&(tileset.size.0 as u16, tileset.size.1 as u16)],
            pictures: self.list(&Vec::from_iter(pictures)),
            tiles: self.list(&tiles),
            animations: self.list(&animations),
        })
    }

    fn layer(
        &mut self,
        layer: &Layer,
        grid: Option<(&Grid, &[u16])>,
        objects: &mut Vec<stored::Object>,
    ) -> Result<stored::Layer> {
        let flag = |is_set: bool, flag: u32| if is_set { flag } else { 0 };
        let mut record = stored::Layer {
            name: self.names.add(Named::Layer, &layer.name)?,
            class: self.names.add(Named::Class, &layer.class)?,
            flags: flag(!layer.is_visible, layer::HIDDEN)
                | flag(layer.repeats.0, layer::REPEATS_ACROSS)
                | flag(layer.repeats.1, layer::REPEATS_DOWN),
            offset: point(layer.offset)?,
            parallax: [fixed(layer.parallax.0)?, fixed(layer.parallax.1)?],
            properties: self.properties(&layer.properties)?,
            ..Default::default()
        };
        if let Some((grid, directory)) = grid {
            let tiles = &self.level.cut.tilesets[grid.tileset].tiles;
            let mut used = grid.cells.iter().filter_map(|&cell| row::tile_in(cell));
            record.flags |= layer::TILES
                | flag(used.any(|it| tiles[usize::from(it)].is_opaque), layer::HAS_OPAQUE);
            (record.source, record.count) = (grid.tileset as u32, grid.columns as u32);
            record.rows = self.list(directory);
        } else if let Content::Picture(stamp) = &layer.content {
            record.flags |= layer::PICTURE;
            record.source = self.picture(stamp.frames[0].0);
        } else if let Content::Objects(own) = &layer.content {
            record.flags |= if own.iter().any(|it| it.picture.is_some()) {
                layer::SCENERY
            } else {
                layer::DATA
            };
            (record.source, record.count) = (objects.len() as u32, own.len() as u32);
            for object in own {
                let record = self.object(object, &layer.name);
                objects.push(
                    record.map_err(|error| error.about(format_args!("object {}", object.id)))?,
                );
            }
        }
        Ok(record)
    }

    fn object(&mut self, object: &Object, layer: &str) -> Result<stored::Object> {
        let ([x, y], corner, size) = (point(object.at)?, object.corner, object.size);
        let [left, top] = point((x + corner.0, y + corner.1))?;
        let [right, bottom] = point((left + size.0, top + size.1))?;
        let points = object.points.iter().map(|&it| point(it)).collect::<Result<Vec<_>>>()?;
        let picture = object.picture.as_ref();
        Ok(stored::Object {
            id: object.id,
            class: self.names.add(Named::Class, &object.class)?,
            layer: self.names.add(Named::Layer, layer)?,
            name: self.list(object.name.as_bytes()),
            shape: object.shape | if object.is_hidden { shape::HIDDEN } else { 0 },
            at: [x, y],
            bounds: [left, top, right, bottom],
            angle: (object.degrees.rem_euclid(360.0) / 360.0 * 65536.0).round() as u32 & 0xFFFF,
            points: self.list(&points),
            steps: picture.map_or(0, |stamp| self.steps(&stamp.frames, Self::picture)),
            picture_at: point(picture.map_or((0, 0), |stamp| (stamp.at.0 - x, stamp.at.1 - y)))?,
            properties: self.properties(&object.properties)?,
        })
    }

    fn properties(&mut self, properties: &Properties) -> Result<u32> {
        let property = |(name, value): &(String, Value)| {
            let (kind, value) =
                self.value(value).map_err(|it| it.about(format_args!("property `{name}`")))?;
            Ok(stored::Property { name: self.names.add(Named::Property, name)?, kind, value })
        };
        let properties = properties.iter().map(property).collect::<Result<Vec<_>>>()?;
        Ok(self.list(&properties))
    }

    fn value(&mut self, value: &Value) -> Result<(u32, u32)> {
        Ok(match *value {
            Value::Bool(is_set) => (value::BOOL, is_set.into()),
            Value::Int(number) => match i32::try_from(number) {
                Ok(number) => (value::INT, number as u32),
                Err(_) => refuse!("{number} does not fit 32 bits. Use text."),
            },
            Value::Number(number) => (value::NUMBER, fixed(number)? as u32),
            Value::Text(ref text) => (value::TEXT, self.list(text.as_bytes())),
            Value::Colour(channels) => (value::COLOUR, u32::from_le_bytes(channels)),
            Value::Object(id) => (value::OBJECT, id),
            Value::Point(at) => {
                (value::POINT, point(at).map(|[x, y]| (y << 16 | x & 0xFFFF) as u32)?)
            }
        })
    }
}
