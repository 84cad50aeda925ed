//! Tiled's JSON, of any version, as the elements that its XML would have.

use serde_json::Value as Json;

use super::element::Element;
use crate::error::{Result, refuse};

/// A map, a tileset or a template.
pub fn root(json: &Json) -> Result<Element> {
    let tag = match json {
        _ if json.get("layers").is_some() => "map",
        _ if json.get("object").is_some() => "template",
        _ => "tileset",
    };
    let mut root = element(tag, json)?;
    // It says what the file is, and is no class.
    root.take("type");
    Ok(root)
}

fn list(json: &Json) -> &[Json] {
    json.as_array().map_or(&[], Vec::as_slice)
}

fn entries(json: &Json) -> impl Iterator<Item = (&String, &Json)> {
    json.as_object().into_iter().flatten()
}

fn plain(json: &Json) -> String {
    json.as_str().map_or_else(|| json.to_string(), String::from)
}

fn holding(tag: &str, children: Vec<Element>) -> Element {
    Element { children, ..Element::new(tag) }
}

/// Plain values become attributes, and the rest children.
fn element(tag: &str, json: &Json) -> Result<Element> {
    let mut own = Element::new(tag);
    for (key, value) in entries(json)
        .filter(|(key, _)| key.bytes().all(|it| it.is_ascii_lowercase()) && !key.is_empty())
    {
        match value {
            &Json::Bool(is_set) => own.set(key, u8::from(is_set)),
            Json::Number(_) | Json::String(_) => own.set(key, plain(value)),
            _ => {}
        }
    }
    let mut children = vec![properties(&json["properties"], &json["propertytypes"])];
    for (key, tag) in [("tilesets", "tileset"), ("objects", "object")] {
        children.extend(
            list(&json[key]).iter().map(|it| element(tag, it)).collect::<Result<Vec<_>>>()?,
        );
    }
    for key in ["tileset", "object", "objectgroup", "tileoffset", "text"] {
        if json[key].is_object() {
            children.push(element(key, &json[key])?);
        }
    }
    for layer in list(&json["layers"]) {
        let tag = match layer["type"].as_str().unwrap_or_default() {
            "tilelayer" => "layer",
            tag @ ("objectgroup" | "imagelayer" | "group") => tag,
            other => {
                refuse!("it has a layer of the type `{other}`, which cannot be read. Remove that.")
            }
        };
        children.push(element(tag, layer)?);
        children.last_mut().and_then(|layer| layer.take("type"));
    }
    if let Some(source) = own.take("image") {
        let mut image = Element::new("image");
        image.set("source", source);
        own.take("transparentcolor").inspect(|colour| image.set("trans", colour));
        children.push(image);
    }
    match tag {
        "tileset" => children.extend(tiles(json)?),
        "tile" if json["animation"].is_array() => {
            let frames = list(&json["animation"]).iter().map(|frame| element("frame", frame));
            children.push(holding("animation", frames.collect::<Result<_>>()?));
        }
        "layer" => children.push(cells(json)?),
        "object" => children.extend(shape(json)),
        "text" => return Ok(Element { text: own.take("text").unwrap_or_default(), ..own }),
        _ => {}
    }
    Ok(Element { children, ..own })
}

/// Before Tiled 1.2, tiles and their properties were two objects whose keys were the ids.
fn tiles(tileset: &Json) -> Result<Vec<Element>> {
    let mut tiles =
        list(&tileset["tiles"]).iter().map(|it| element("tile", it)).collect::<Result<Vec<_>>>()?;
    let ids = entries(&tileset["tiles"]).chain(entries(&tileset["tileproperties"])).map(|it| it.0);
    for id in ids.collect::<std::collections::BTreeSet<_>>() {
        let mut tile = element("tile", &tileset["tiles"][id])?;
        tile.set("id", id);
        tile.children[0] =
            properties(&tileset["tileproperties"][id], &tileset["tilepropertytypes"][id]);
        tiles.push(tile);
    }
    Ok(tiles)
}

fn cells(layer: &Json) -> Result<Element> {
    let text = |data: &Json| match data {
        Json::Array(cells) => Vec::from_iter(cells.iter().map(plain)).join(","),
        other => other.as_str().unwrap_or_default().into(),
    };
    let chunk = |json: &Json| {
        Ok(Element { text: text(&json["data"]), children: Vec::new(), ..element("chunk", json)? })
    };
    let mut data =
        holding("data", list(&layer["chunks"]).iter().map(chunk).collect::<Result<_>>()?);
    data.text = text(&layer["data"]);
    data.set("encoding", layer["encoding"].as_str().unwrap_or("csv"));
    layer["compression"].as_str().inspect(|method| data.set("compression", method));
    Ok(data)
}

fn shape(object: &Json) -> Option<Element> {
    if let Some(tag) = ["ellipse", "point", "capsule"].into_iter().find(|&tag| object[tag] == true)
    {
        return Some(Element::new(tag));
    }
    let tag = ["polygon", "polyline"].into_iter().find(|&tag| object[tag].is_array())?;
    let (mut shape, points) = (Element::new(tag), list(&object[tag]).iter());
    shape.set(
        "points",
        Vec::from_iter(points.map(|it| format!("{},{}", it["x"], it["y"]))).join(" "),
    );
    Some(shape)
}

/// A list of them; or, as in a class and before Tiled 1.2, an object of their values.
fn properties(all: &Json, types: &Json) -> Element {
    let listed = list(all).iter().map(|it| (plain(&it["name"]), &it["type"], &it["value"]));
    let keyed = entries(all).map(|(name, value)| (name.clone(), &types[name], value));
    let property = |(name, kind, value)| {
        let mut property = typed("property", kind, value);
        property.set("name", name);
        property
    };
    holding("properties", listed.chain(keyed).map(property).collect())
}

fn typed(tag: &str, kind: &Json, value: &Json) -> Element {
    let (mut own, implied) = (
        Element::new(tag),
        match value {
            Json::Bool(_) => "bool",
            Json::Number(number) if number.is_i64() => "int",
            Json::Number(_) => "float",
            Json::Array(_) => "list",
            Json::Object(_) => "class",
            _ => "string",
        },
    );
    own.set("type", kind.as_str().unwrap_or(implied));
    match value {
        Json::Array(items) => {
            own.children.extend(items.iter().map(|it| typed("item", &it["type"], &it["value"])))
        }
        Json::Object(_) => own.children.push(properties(value, &Json::Null)),
        _ => own.set("value", plain(value)),
    }
    own
}
