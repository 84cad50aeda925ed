//! LDtk's projects.

use std::collections::HashMap;
use std::path::Path;

use blit13_formats::level::shape;
use serde_json::Value as Json;

use super::image::{Flips, ImageId, Images};
use super::map::{
    Content, Layer, Map, Meaning, Object, Pair, Properties, Stamp, Tiles, Value, in_layer, round,
};
use crate::error::{Error, Result, refuse};
use crate::files::{self, Files};
use crate::options::parse_colour;

struct Reader<'a> {
    defs: &'a Json,
    folder: &'a Path,
    files: &'a mut Files,
    images: &'a mut Images,
    /// The place of each level, and the number of each entity, by its `iid`.
    levels: HashMap<&'a str, usize>,
    entities: HashMap<&'a str, u32>,
    /// By the tileset, the place in it and the flips.
    tiles: HashMap<(i64, Pair, i64), ImageId>,
}

/// A level's meanings, by the `uid` of a tileset or a layer, and the tile's number or the value.
#[derive(Default)]
struct Meanings(Vec<Meaning>, HashMap<(i64, i64), usize>);

fn missing(key: &str) -> Error {
    Error::new(format_args!(
        "`{key}` is missing, or is of the wrong type. Save it again with LDtk 1.0 or later."
    ))
}

fn int(json: &Json, key: &str) -> Result<i64> {
    json[key].as_i64().ok_or_else(|| missing(key))
}

fn text<'a>(json: &'a Json, key: &str) -> Result<&'a str> {
    json[key].as_str().ok_or_else(|| missing(key))
}

fn numbers<const N: usize>(json: &Json, key: &str) -> Result<[f64; N]> {
    let all: Option<Vec<_>> = list(json, key).iter().map(Json::as_f64).collect();
    all.and_then(|all| all.try_into().ok()).ok_or_else(|| missing(key))
}

fn pair(json: &Json, key: &str) -> Result<Pair> {
    numbers(json, key).map(|[x, y]| (round(x), round(y)))
}

fn list<'a>(json: &'a Json, key: &str) -> &'a [Json] {
    json[key].as_array().map_or(&[], Vec::as_slice)
}

fn texts<'a>(
    name: &'a str,
    items: impl Iterator<Item = &'a Json>,
) -> impl Iterator<Item = (String, Value)> {
    items.filter_map(Json::as_str).map(|item| (name.into(), Value::Text(item.into())))
}

pub fn read(
    project: &Json,
    path: &Path,
    files: &mut Files,
    images: &mut Images,
) -> Result<Vec<Map>> {
    let folder = path.parent().unwrap_or(path);
    let worlds = list(project, "worlds")
        .iter()
        .flat_map(|world| list(world, "levels").iter().map(move |it| (world, it)));
    let load = |(world, level): (&Json, &Json)| {
        let prefix = world["identifier"].as_str().filter(|_| list(project, "worlds").len() > 1);
        let name = prefix.map_or(String::new(), |it| format!("{it}_")) + text(level, "identifier")?;
        let Some(path) = level["externalRelPath"].as_str().map(|it| folder.join(it)) else {
            return Ok((name, level.clone()));
        };
        let level = super::read_text(files, &path).and_then(|text| files::json(&text));
        Ok((name, level.map_err(|error| error.in_file(&path))?))
    };
    let levels = list(project, "levels").iter().map(|level| (project, level)).chain(worlds);
    let levels = levels.map(load).collect::<Result<Vec<_>>>()?;
    if levels.is_empty() {
        refuse!("it has no levels. Name an LDtk project that has one.");
    }
    let layers = levels.iter().flat_map(|it| list(&it.1, "layerInstances").iter().rev());
    let entities = layers.flat_map(|layer| list(layer, "entityInstances"));
    let mut reader = Reader {
        defs: &project["defs"],
        folder,
        files,
        images,
        levels: levels
            .iter()
            .zip(0..)
            .map(|(it, place)| Ok((text(&it.1, "iid")?, place)))
            .collect::<Result<_>>()?,
        entities: entities
            .zip(1..)
            .map(|(it, id)| Ok((text(it, "iid")?, id)))
            .collect::<Result<_>>()?,
        tiles: HashMap::new(),
    };
    levels
        .iter()
        .map(|(name, level)| reader.level(name, level).map_err(|it| it.about(name)))
        .collect()
}

impl Meanings {
    fn place(
        &mut self,
        uid: i64,
        number: i64,
        make: impl FnOnce() -> (String, Properties),
    ) -> usize {
        *self.1.entry((uid, number)).or_insert_with(|| {
            let (class, properties) = make();
            self.0.push(Meaning { number: number as u32, class, properties, shapes: Vec::new() });
            self.0.len() - 1
        })
    }

    fn of_value(&mut self, uid: i64, layer: &Json, value: i64) -> usize {
        self.place(uid, value, || {
            let own = list(layer, "intGridValues")
                .iter()
                .find(|it| it["value"] == value)
                .unwrap_or(&Json::Null);
            let groups =
                list(layer, "intGridValuesGroups").iter().filter(|it| it["uid"] == own["groupUid"]);
            let class = own["identifier"].as_str().unwrap_or_default();
            (class.into(), texts("group", groups.map(|it| &it["identifier"])).collect())
        })
    }

    fn of_tile(&mut self, uid: i64, tileset: &Json, tile: i64) -> usize {
        self.place(uid, tile, || {
            let tags = list(tileset, "enumTags")
                .iter()
                .filter(|tag| list(tag, "tileIds").iter().any(|it| *it == tile));
            let mut tags = tags.map(|tag| &tag["enumValueId"]).peekable();
            let class = tags.peek().and_then(|tag| tag.as_str()).unwrap_or_default();
            let data = list(tileset, "customData").iter().filter(|it| it["tileId"] == tile);
            (
                class.into(),
                texts("tags", tags).chain(texts("data", data.map(|it| &it["data"]))).collect(),
            )
        })
    }
}

impl<'a> Reader<'a> {
    fn definition(&self, kind: &str, uid: i64) -> Result<&'a Json> {
        list(self.defs, kind).iter().find(|it| it["uid"] == uid).ok_or_else(|| missing(kind))
    }

    fn level(&mut self, name: &str, level: &Json) -> Result<Map> {
        let size = Map::checked_size(int(level, "pxWid")?, int(level, "pxHei")?)?;
        let (mut layers, mut meanings) =
            (Vec::from_iter(self.background(level)?), Meanings::default());
        for layer in level["layerInstances"]
            .as_array()
            .ok_or_else(|| missing("layerInstances"))?
            .iter()
            .rev()
        {
            let name = text(layer, "__identifier")?;
            layers.push(self.layer(name, layer, &mut meanings).map_err(in_layer(name))?);
        }
        let grid = list(level, "layerInstances").first().and_then(|it| it["__gridSize"].as_i64());
        let mut properties = self.fields(level, grid.unwrap_or(1), (0, 0))?;
        for (name, key) in
            [("world.x", "worldX"), ("world.y", "worldY"), ("world.depth", "worldDepth")]
        {
            properties.extend(level[key].as_i64().map(|it| (name.into(), Value::Int(it))));
        }
        for neighbour in list(level, "__neighbours") {
            let side = match text(neighbour, "dir")? {
                "<" => "below",
                ">" => "above",
                "o" => "overlapping",
                side => side,
            };
            let place = self.levels.get(text(neighbour, "levelIid")?);
            properties
                .extend(place.map(|&it| (format!("neighbours.{side}"), Value::Int(it as i64))));
        }
        Ok(Map {
            name: name.into(),
            class: String::new(),
            size,
            background: Some(parse_colour(text(level, "__bgColor")?)?),
            parallax_origin: (size.0 / 2, size.1 / 2),
            layers,
            meanings: meanings.0,
            properties,
        })
    }

    /// The level's picture, cropped and scaled, as a layer.
    fn background(&mut self, level: &Json) -> Result<Option<Layer>> {
        let Some(path) = level["bgRelPath"].as_str() else { return Ok(None) };
        let (image, place) =
            (self.images.read(self.files, &self.folder.join(path), None)?, &level["__bgPos"]);
        let ([left, top, width, height], [across, down]) =
            (numbers(place, "cropRect")?, numbers(place, "scale")?);
        let repeats = level["bgPos"] == "Repeat";
        let size = if repeats { image.size } else { (round(width), round(height)) };
        let part = image.part(if repeats { (0, 0) } else { (round(left), round(top)) }, size)?;
        let (image, _) =
            part.placed((0.0, 0.0), (f64::from(size.0) * across, f64::from(size.1) * down), 0.0)?;
        Ok(Some(Layer {
            name: "Background".into(),
            class: String::new(),
            is_visible: true,
            offset: pair(place, "topLeftPx")?,
            parallax: (1.0, 1.0),
            repeats: (repeats, repeats),
            properties: Vec::new(),
            content: Content::Picture(Stamp {
                at: (0, 0),
                frames: vec![(self.images.add(image)?, 0)],
                opacity: 1.0,
            }),
        }))
    }

    fn layer(&mut self, name: &str, layer: &Json, meanings: &mut Meanings) -> Result<Layer> {
        let definition = self.definition("layers", int(layer, "layerDefUid")?)?;
        let factor = |key: &str| 1.0 - definition[key].as_f64().unwrap_or(0.0);
        let parallax = (factor("parallaxFactorX"), factor("parallaxFactorY"));
        if parallax.0 != 1.0 && definition["parallaxScaling"] == true {
            refuse!(
                "it has parallax scaling, which cannot be shown. Turn that off in the layer's settings."
            );
        }
        let offset = (
            round(int(layer, "__pxTotalOffsetX")? as f64),
            round(int(layer, "__pxTotalOffsetY")? as f64),
        );
        let grid = int(layer, "__gridSize")?;
        let (content, offset) = if layer["__type"] == "Entities" {
            let entities =
                list(layer, "entityInstances").iter().map(|it| self.entity(it, grid, offset));
            (Content::Objects(entities.collect::<Result<_>>()?), (0, 0))
        } else {
            (Content::Tiles(self.tiles(layer, definition, grid, meanings)?), offset)
        };
        let (name, class, is_visible) = (name.into(), String::new(), layer["visible"] != false);
        Ok(Layer {
            name,
            class,
            is_visible,
            offset,
            parallax,
            repeats: (false, false),
            properties: Vec::new(),
            content,
        })
    }

    fn tiles(
        &mut self,
        layer: &Json,
        definition: &Json,
        grid: i64,
        meanings: &mut Meanings,
    ) -> Result<Tiles> {
        let mut tiles = Tiles::new((grid, grid), (int(layer, "__cWid")?, int(layer, "__cHei")?))?;
        let (uid, (columns, rows)) = (int(definition, "uid")?, tiles.cells);
        let has_values = layer["__type"] == "IntGrid";
        if has_values && list(layer, "intGridCsv").len() != (columns * rows) as usize {
            return Err(missing("intGridCsv"));
        }
        for (at, value) in (0..columns * rows).zip(list(layer, "intGridCsv")) {
            if let value @ 1.. = value.as_i64().ok_or_else(|| missing("intGridCsv"))? {
                tiles.tagged.push((
                    (at % columns, at / columns),
                    meanings.of_value(uid, definition, value),
                ));
            }
        }
        let opacity = |json: &Json, key: &str| json[key].as_f64().unwrap_or(1.0);
        for tile in list(layer, "autoLayerTiles").iter().chain(list(layer, "gridTiles")) {
            let tileset_uid = int(layer, "__tilesetDefUid")?;
            let tileset = self.definition("tilesets", tileset_uid)?;
            let key = (tileset_uid, pair(tile, "src")?, int(tile, "f")?);
            let side = round(int(tileset, "tileGridSize")? as f64);
            if !self.tiles.contains_key(&key) {
                let image = self.tile(tileset, key.1, side, key.2)?;
                self.tiles.insert(key, image);
            }
            let meaning = match has_values {
                true => meanings.of_value(uid, definition, 0),
                false => meanings.of_tile(tileset_uid, tileset, int(tile, "t")?),
            };
            // A tile that is not of the grid's size lies about its layer's pivot.
            let shift = |key: &str| {
                round(definition[key].as_f64().unwrap_or(0.0) * f64::from(tiles.cell.0 - side))
            };
            let at = pair(tile, "px")
                .map(|(x, y)| (x + shift("tilePivotX"), y + shift("tilePivotY")))?;
            let opacity = opacity(layer, "__opacity") * opacity(tile, "a");
            tiles
                .stamps
                .push((Stamp { at, frames: vec![(self.tiles[&key], 0)], opacity }, meaning));
        }
        Ok(tiles)
    }

    fn tile(&mut self, tileset: &Json, corner: Pair, side: i32, flips: i64) -> Result<ImageId> {
        let Some(path) = tileset["relPath"].as_str() else {
            let name = text(tileset, "identifier")?;
            refuse!(
                "its tileset `{name}` has no image file, as LDtk's own icons have none. Use one that has."
            );
        };
        let sheet = self.images.read(self.files, &self.folder.join(path), None)?;
        if corner.0 >= sheet.size.0 || corner.1 >= sheet.size.1 {
            refuse!(
                "a tile at {corner:?} is outside {path}. Open the project in LDtk, and save it again."
            );
        }
        let flips = Flips { diagonal: false, across: flips & 1 != 0, down: flips & 2 != 0 };
        self.images.add(sheet.part(corner, (side, side))?.flipped(flips)?)
    }

    fn entity(&self, entity: &Json, grid: i64, offset: Pair) -> Result<Object> {
        let (name, (x, y), [across, down]) =
            (text(entity, "iid")?, pair(entity, "px")?, numbers(entity, "__pivot")?);
        let (width, height) = (int(entity, "width")? as f64, int(entity, "height")? as f64);
        let mut properties = self.fields(entity, grid, offset)?;
        properties.extend(texts("tags", list(entity, "__tags").iter()));
        Ok(Object {
            id: self.entities[name],
            name: name.into(),
            class: text(entity, "__identifier")?.into(),
            shape: shape::RECTANGLE,
            at: (x + offset.0, y + offset.1),
            corner: (round(-across * width), round(-down * height)),
            size: (round(width), round(height)),
            properties,
            ..Object::default()
        })
    }

    /// A point becomes the centre of its cell, in a grid that has its corner at an offset.
    fn fields(&self, owner: &Json, grid: i64, offset: Pair) -> Result<Properties> {
        let mut properties = Vec::new();
        for field in list(owner, "fieldInstances") {
            let (name, kind) = (text(field, "__identifier")?, text(field, "__type")?);
            let kind =
                kind.strip_prefix("Array<").and_then(|it| it.strip_suffix('>')).unwrap_or(kind);
            let value = &field["__value"];
            let centre =
                |cell: i64, corner: i32| round((cell as f64 + 0.5) * grid as f64 - 0.5) + corner;
            for item in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                let value = match (kind, item) {
                    (_, Json::Null) => continue,
                    (_, &Json::Bool(is_set)) => Value::Bool(is_set),
                    ("Int", _) => Value::Int(item.as_i64().ok_or_else(|| missing(name))?),
                    ("Float", _) => Value::Number(item.as_f64().ok_or_else(|| missing(name))?),
                    ("Color", Json::String(text)) => {
                        parse_colour(text).map(|[r, g, b]| Value::Colour([r, g, b, 255]))?
                    }
                    (_, Json::String(text)) => Value::Text(text.clone()),
                    ("Point", _) => Value::Point((
                        centre(int(item, "cx")?, offset.0),
                        centre(int(item, "cy")?, offset.1),
                    )),
                    ("EntityRef", _) => Value::Object(
                        self.entities.get(text(item, "entityIid")?).copied().unwrap_or(0),
                    ),
                    ("Tile", _) => {
                        for key in ["x", "y", "w", "h"] {
                            properties.push((format!("{name}.{key}"), Value::Int(int(item, key)?)));
                        }
                        continue;
                    }
                    _ => refuse!(
                        "the field `{name}` is of the type {kind}, which cannot be read. Use another."
                    ),
                };
                properties.push((name.into(), value));
            }
        }
        Ok(properties)
    }
}
