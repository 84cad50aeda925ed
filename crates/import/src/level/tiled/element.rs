//! Tiled's files as trees, put in the one dialect of TMX that the `tiled` crate reads.

use std::fmt::Write;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use quick_xml::escape::escape;
use quick_xml::events::{BytesStart, Event};

use crate::error::{Error, Result, refuse};

const MAX_DEPTH: usize = 64;
/// Room for the largest layer.
const MAX_CELL_BYTES: u64 = 16 << 20;

#[derive(Debug, Default)]
pub struct Element {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::damaged("a Tiled file", cause)
}

impl Element {
    pub fn new(tag: &str) -> Self {
        Self { tag: tag.into(), ..Self::default() }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|it| it.0 == name).map(|it| it.1.as_str())
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        let place = self.attributes.iter().position(|it| it.0 == name)?;
        Some(self.attributes.remove(place).1)
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.take(name);
        self.attributes.push((name.into(), value.to_string()));
    }

    fn set_default(&mut self, name: &str, value: &str) {
        if self.get(name).is_none() {
            self.set(name, value);
        }
    }

    fn started(start: &BytesStart) -> quick_xml::Result<Self> {
        let mut element = Self::new(&String::from_utf8_lossy(start.name().as_ref()));
        for attribute in start.attributes() {
            let attribute = attribute?;
            element
                .set(&String::from_utf8_lossy(attribute.key.as_ref()), attribute.unescape_value()?);
        }
        Ok(element)
    }

    pub fn from_xml(text: &str) -> Result<Self> {
        let (mut reader, mut open) = (quick_xml::Reader::from_str(text), vec![Self::default()]);
        reader.expand_empty_elements(true);
        loop {
            let (event, top) = (reader.read_event().map_err(damaged)?, open.len() - 1);
            match event {
                Event::Start(_) if top > MAX_DEPTH => {
                    refuse!("its groups are over {MAX_DEPTH} deep. Use fewer.")
                }
                Event::Start(start) => open.push(Self::started(&start).map_err(damaged)?),
                Event::Text(text) => open[top].text += &text.unescape().map_err(damaged)?,
                Event::CData(text) => open[top].text += &String::from_utf8_lossy(&text),
                Event::End(_) if top == 1 => return Ok(open.remove(1)),
                Event::End(_) if top > 1 => {
                    let done = open.remove(top);
                    open[top - 1].children.push(done);
                }
                Event::End(_) | Event::Eof => return Err(damaged("it is cut short")),
                _ => {}
            }
        }
    }

    pub fn write(&self, xml: &mut String) {
        _ = write!(xml, "<{}", self.tag);
        self.attributes
            .iter()
            .for_each(|(name, value)| _ = write!(xml, " {name}=\"{}\"", escape(value)));
        // The crate would take an end tag of this for the map's.
        if self.tag == "tileset" && self.get("source").is_some() {
            return xml.push_str("/>");
        }
        _ = write!(xml, ">{}", escape(if self.children.is_empty() { &self.text } else { "" }));
        self.children.iter().for_each(|child| child.write(xml));
        _ = write!(xml, "</{}>", self.tag);
    }

    /// Rewrites what Tiled saves, or once saved, and the crate does not take.
    pub fn mend(&mut self) -> Result<()> {
        match self.tag.as_str() {
            // As in Tiled, the image says how many tiles there are.
            "tileset" if self.get("source").is_none() => {
                self.set("tilecount", 0);
                self.set("columns", 0);
                self.children.retain(|child| child.tag != "wangsets");
            }
            "image" if self.get("source").is_none() => {
                refuse!("an image is embedded in it. Keep the image in a file of its own.")
            }
            "image" => ["width", "height"].into_iter().for_each(|side| self.set(side, 0)),
            "imagelayer" => {
                self.children
                    .retain(|child| child.tag != "image" || child.get("source") != Some(""));
                for (old, new) in [("x", "offsetx"), ("y", "offsety")] {
                    self.take(old).inspect(|value| self.set_default(new, value));
                }
            }
            "object" => _ = self.take("class").inspect(|class| self.set_default("type", class)),
            "property" | "item"
                if self.get("type") == Some("color") && self.get("value") == Some("") =>
            {
                self.set("value", "#00000000");
            }
            "data" => self.mend_cells()?,
            _ => {}
        }
        self.children.iter_mut().try_for_each(Self::mend)
    }

    /// Cells may be elements, or be compressed with Zstandard.
    fn mend_cells(&mut self) -> Result<()> {
        let is_plain = self.get("encoding").is_none();
        let is_zstd = self.get("compression") == Some("zstd");
        if is_plain {
            self.set("encoding", "csv");
        }
        if is_zstd || self.get("compression") == Some("") {
            self.take("compression");
        }
        let has_chunks = self.children.iter().any(|child| child.tag == "chunk");
        for part in if has_chunks { &mut self.children[..] } else { std::slice::from_mut(self) } {
            if is_plain {
                part.text =
                    Vec::from_iter(part.children.iter().map(|it| it.get("gid").unwrap_or("0")))
                        .join(",");
                part.children.clear();
            } else if is_zstd && !part.text.trim().is_empty() {
                let (packed, mut bytes) =
                    (STANDARD.decode(part.text.trim()).map_err(damaged)?, Vec::new());
                let decoder =
                    ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(damaged)?;
                decoder.take(MAX_CELL_BYTES).read_to_end(&mut bytes).map_err(damaged)?;
                part.text = STANDARD.encode(bytes);
            }
        }
        Ok(())
    }
}
