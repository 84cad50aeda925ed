//! Tiled's maps, through the `tiled` crate.

mod element;
mod json;
mod objects;
mod tiles;

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::io::Cursor;
use std::panic::AssertUnwindSafe;
use std::path::Path;

use ::tiled::{ChunkData, LayerType, Orientation, PropertyValue, RenderOrder, TileLayer};

use self::element::Element;
use self::tiles::TileKey;
use super::image::{Flips, Images};
use super::map::{
    Content, Layer, Map, Meaning, Pair, Properties, Stamp, Tiles, Value, in_layer, round,
};
use crate::colour::Rgb;
use crate::decode::without_panics;
use crate::error::{Error, Result, refuse};
use crate::files::{self, Files};

const FORMAT: &str = "a Tiled map";

struct Reader<'a> {
    map: &'a ::tiled::Map,
    files: &'a mut Files,
    images: &'a mut Images,
    /// The first column and row that the level has, and how many of each.
    first: (i64, i64),
    cells: (i64, i64),
    meanings: Vec<Meaning>,
    /// Each one's place, by the address of its tileset, its number there and its shapes' flips.
    meaning_places: HashMap<(usize, u32, Flips), usize>,
    layers: Vec<Layer>,
}

/// What a layer has from itself and its groups together.
#[derive(Clone)]
struct Settings {
    class: String,
    is_visible: bool,
    offset: (f64, f64),
    parallax: (f64, f64),
    opacity: f64,
    tint: Rgb,
    properties: ::tiled::Properties,
}

pub fn read(path: &Path, files: &mut Files, images: &mut Images) -> Result<Map> {
    let map = &load(path, files)?;
    if map.orientation != Orientation::Orthogonal {
        refuse!(
            "it is {}, and only orthogonal maps can be shown. Make the map orthogonal.",
            map.orientation
        );
    }
    let (first, cells) = extent(map);
    let (width, height) = (i64::from(map.tile_width), i64::from(map.tile_height));
    let size = Map::checked_size(cells.0.saturating_mul(width), cells.1.saturating_mul(height))?;
    let corner = ((first.0 * width) as f64, (first.1 * height) as f64);
    let (meanings, meaning_places, layers) = Default::default();
    let mut reader = Reader { map, files, images, first, cells, meanings, meaning_places, layers };
    let settings = Settings {
        class: String::new(),
        is_visible: true,
        offset: (0.0, 0.0),
        parallax: (1.0, 1.0),
        opacity: 1.0,
        tint: [255; 3],
        properties: HashMap::new(),
    };
    map.layers().try_for_each(|layer| reader.layer(layer, &settings, corner))?;
    let origin =
        (f64::from(map.parallax_origin_x) - corner.0, f64::from(map.parallax_origin_y) - corner.1);
    Ok(Map {
        name: String::new(),
        class: map.user_type.clone(),
        size,
        background: map.background_color.map(rgb),
        parallax_origin: (round(origin.0), round(origin.1)),
        layers: reader.layers,
        meanings: reader.meanings,
        properties: properties([&map.properties]),
    })
}

/// The map, its tilesets and its templates may each be XML or JSON.
fn load(map: &Path, files: &mut Files) -> Result<::tiled::Map> {
    struct Source<'a>(&'a mut Files, HashSet<std::path::PathBuf>);
    impl ::tiled::ResourceReader for Source<'_> {
        type Resource = Cursor<String>;
        type Error = Error;

        fn read_from(&mut self, path: &Path) -> Result<Cursor<String>> {
            if !self.1.insert(path.into()) {
                refuse!("it leads back to itself. Detach its template.");
            }
            let path = super::named(self.0, path);
            let (text, mut xml) = (super::read_text(self.0, &path)?, String::new());
            let mut root = match super::is_xml(&text) {
                true => Element::from_xml(&text)?,
                false => json::root(&files::json(&text)?)?,
            };
            root.mend()?;
            root.write(&mut xml);
            Ok(Cursor::new(xml))
        }
    }
    let mut loader = AssertUnwindSafe(::tiled::Loader::with_reader(Source(files, HashSet::new())));
    without_panics(FORMAT, move || {
        let loaded = loader.load_tmx_map(map);
        loaded.map_err(|error| match error {
            ::tiled::Error::ResourceLoadingError { path, err } if path == map => Error::new(err),
            ::tiled::Error::ResourceLoadingError { path, err } => Error::new(err).in_file(&path),
            other => Error::damaged(FORMAT, other),
        })
    })
}

/// The first column and row, and how many there are. An infinite map has those of its chunks.
fn extent(map: &::tiled::Map) -> ((i64, i64), (i64, i64)) {
    let (mut rest, mut chunks) = (Vec::from_iter(map.layers()), Vec::new());
    while let Some(layer) = rest.pop() {
        match layer.layer_type() {
            LayerType::Group(group) => rest.extend(group.layers()),
            LayerType::Tiles(TileLayer::Infinite(tiles)) => {
                chunks.extend(tiles.chunks().map(|it| it.0))
            }
            _ => {}
        }
    }
    let along = |place: fn(&Pair) -> i32, side: u32, otherwise: u32| {
        let starts = chunks.iter().map(|chunk| i64::from(place(chunk)) * i64::from(side));
        let ends = starts.clone().min().zip(starts.max());
        ends.map_or((0, otherwise.into()), |(low, high)| (low, high + i64::from(side) - low))
    };
    let (x, y) = (
        along(|it| it.0, ChunkData::WIDTH, map.width),
        along(|it| it.1, ChunkData::HEIGHT, map.height),
    );
    ((x.0, y.0), (x.1, y.1))
}

fn rgb(colour: ::tiled::Color) -> Rgb {
    [colour.red, colour.green, colour.blue]
}

/// The properties of several owners, in order of name. A later owner's replace an earlier one's.
fn properties<'a>(owners: impl IntoIterator<Item = &'a ::tiled::Properties>) -> Properties {
    fn add(name: &str, value: &PropertyValue, all: &mut Properties) {
        let value = match value {
            &PropertyValue::BoolValue(is_set) => Value::Bool(is_set),
            &PropertyValue::FloatValue(number) => Value::Number(number.into()),
            &PropertyValue::IntValue(number) => Value::Int(number.into()),
            PropertyValue::ColorValue(it) => Value::Colour([it.red, it.green, it.blue, it.alpha]),
            PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => {
                Value::Text(text.clone())
            }
            &PropertyValue::ObjectValue(id) => Value::Object(id),
            PropertyValue::ListValue(items) => {
                return items.iter().for_each(|item| add(name, item, all));
            }
            PropertyValue::ClassValue { properties, .. } => {
                return properties
                    .iter()
                    .for_each(|(member, it)| add(&format!("{name}.{member}"), it, all));
            }
        };
        all.push((name.into(), value));
    }
    let mut all = Vec::new();
    owners
        .into_iter()
        .flatten()
        .collect::<HashMap<_, _>>()
        .iter()
        .for_each(|(name, it)| add(name, it, &mut all));
    all.sort_by(|first, second| first.0.cmp(&second.0));
    all
}

impl Settings {
    fn within(&self, layer: &::tiled::LayerData) -> Self {
        let (tint, alpha) = layer.tint_color.map_or(([255; 3], 255), |it| (rgb(it), it.alpha));
        Self {
            class: if layer.user_type.is_empty() { &self.class } else { &layer.user_type }.clone(),
            is_visible: self.is_visible && layer.visible,
            offset: (
                self.offset.0 + f64::from(layer.offset_x),
                self.offset.1 + f64::from(layer.offset_y),
            ),
            parallax: (
                self.parallax.0 * f64::from(layer.parallax_x),
                self.parallax.1 * f64::from(layer.parallax_y),
            ),
            opacity: self.opacity * f64::from(layer.opacity) * f64::from(alpha) / 255.0,
            tint: [0, 1, 2].map(|it| (u32::from(self.tint[it]) * u32::from(tint[it]) / 255) as u8),
            properties: self
                .properties
                .clone()
                .into_iter()
                .chain(layer.properties.clone())
                .collect(),
        }
    }
}

impl Reader<'_> {
    /// Adds a layer, or those of a group. `corner` is where the level starts in the map.
    fn layer(&mut self, layer: ::tiled::Layer, group: &Settings, corner: (f64, f64)) -> Result<()> {
        let (settings, blame) = (group.within(&layer), in_layer(&layer.name));
        if settings.is_visible && !["", "normal"].contains(&layer.blend_mode.as_str()) {
            let text = format!(
                "its blend mode is {}, which cannot be shown. Make it normal.",
                layer.blend_mode
            );
            return Err(blame(Error::new(text)));
        }
        let moved = (settings.offset.0 - corner.0, settings.offset.1 - corner.1);
        let (mut offset, mut repeats) = ((0.0, 0.0), (false, false));
        let content = match layer.layer_type() {
            LayerType::Group(group) => {
                return group.layers().try_for_each(|it| self.layer(it, &settings, corner));
            }
            LayerType::Tiles(tiles) => {
                offset = settings.offset;
                self.tiles(&tiles, &settings).map(Content::Tiles)
            }
            LayerType::Objects(objects) => {
                self.objects(&objects, &settings, moved).map(Content::Objects)
            }
            LayerType::Image(picture) => {
                (offset, repeats) = (moved, (picture.repeat_x, picture.repeat_y));
                picture
                    .image
                    .as_ref()
                    .map_or(Ok(Content::Objects(Vec::new())), |it| self.picture(it, &settings))
            }
        };
        self.layers.push(Layer {
            name: layer.name.clone(),
            is_visible: settings.is_visible,
            offset: (round(offset.0), round(offset.1)),
            parallax: settings.parallax,
            repeats,
            properties: properties([&settings.properties]),
            content: content.map_err(blame)?,
            class: settings.class,
        });
        Ok(())
    }

    fn picture(&mut self, image: &::tiled::Image, settings: &Settings) -> Result<Content> {
        let image = (*self.image(image)?).clone().tinted(settings.tint);
        let frames = vec![(self.images.add(image)?, 0)];
        Ok(Content::Picture(Stamp { at: (0, 0), frames, opacity: settings.opacity }))
    }

    fn tiles(&mut self, layer: &TileLayer, settings: &Settings) -> Result<Tiles> {
        let mut tiles =
            Tiles::new((self.map.tile_width.into(), self.map.tile_height.into()), self.cells)?;
        let ((width, height), (columns, rows)) = (tiles.cell, tiles.cells);
        let order = self.map.render_order;
        let goes_left = matches!(order, RenderOrder::LeftDown | RenderOrder::LeftUp);
        let goes_up = matches!(order, RenderOrder::RightUp | RenderOrder::LeftUp);
        let places = (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y)));
        let places = places.map(|(x, y)| {
            (if goes_left { columns - 1 - x } else { x }, if goes_up { rows - 1 - y } else { y })
        });
        let tile_in =
            |(x, y): Pair| layer.get_tile(x + self.first.0 as i32, y + self.first.1 as i32);
        // The crate panics at a layer that has too few cells.
        let found = without_panics(FORMAT, || {
            Ok(Vec::from_iter(places.filter_map(|it| Some((it, tile_in(it)?)))))
        })?;
        let mut known = HashMap::new();
        for ((x, y), tile) in found {
            let flips = Flips { diagonal: tile.flip_d, across: tile.flip_h, down: tile.flip_v };
            let key = TileKey { tileset: tile.get_tileset(), id: tile.id(), flips };
            let name = (tile.tileset_index(), key.id, flips);
            let (stamp, meaning) = match known.entry(name) {
                Entry::Occupied(it) => it.into_mut(),
                Entry::Vacant(it) => it.insert((
                    self.in_cell(key, tiles.cell, settings)?,
                    self.meaning(key, tiles.cell)?,
                )),
            };
            let at = (x * width + stamp.at.0, (y + 1) * height + stamp.at.1);
            tiles.stamps.push((Stamp { at, ..stamp.clone() }, *meaning));
            tiles.tagged.push(((x, y), *meaning));
        }
        Ok(tiles)
    }
}
