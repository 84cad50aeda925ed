//! A level as either editor has it.

use blit13_formats::level::row::MAX_COLUMNS;
use blit13_formats::tile::MAX_SIDE;

use super::image::ImageId;
use crate::colour::Rgb;
use crate::error::{Error, Result, refuse};

/// Pixels across and down.
pub type Pair = (i32, i32);
/// An array has an entry for each item.
pub type Properties = Vec<(String, Value)>;

/// The most cells in a layer.
const MAX_CELLS: i64 = 1 << 22;

#[derive(Debug, Default)]
pub struct Map {
    pub name: String,
    pub class: String,
    pub size: Pair,
    pub background: Option<Rgb>,
    pub parallax_origin: Pair,
    /// From the back.
    pub layers: Vec<Layer>,
    /// What its cells can mean.
    pub meanings: Vec<Meaning>,
    pub properties: Properties,
}

#[derive(Debug)]
pub struct Layer {
    pub name: String,
    pub class: String,
    pub is_visible: bool,
    /// That of a layer of objects is 0, since their places have it.
    pub offset: Pair,
    pub parallax: (f64, f64),
    pub repeats: (bool, bool),
    pub properties: Properties,
    pub content: Content,
}

#[derive(Debug)]
pub enum Content {
    Tiles(Tiles),
    Picture(Stamp),
    Objects(Vec<Object>),
}

#[derive(Debug)]
pub struct Tiles {
    pub cell: Pair,
    /// Its columns and rows.
    pub cells: Pair,
    /// In the order that they are drawn, each with the meaning of the cells that it shows in.
    pub stamps: Vec<(Stamp, usize)>,
    /// Cells that have a meaning whatever shows in them.
    pub tagged: Vec<(Pair, usize)>,
}

/// Images of one size, each with the milliseconds from the start to its end. One alone has 0.
pub type Frames = Vec<(ImageId, u32)>;

/// A picture at a place, from its layer's corner.
#[derive(Clone, Debug)]
pub struct Stamp {
    pub at: Pair,
    pub frames: Frames,
    pub opacity: f64,
}

/// What a tile tells the program.
#[derive(Debug, Default)]
pub struct Meaning {
    pub number: u32,
    pub class: String,
    pub properties: Properties,
    pub shapes: Vec<Object>,
}

#[derive(Debug, Default)]
pub struct Object {
    pub id: u32,
    pub name: String,
    pub class: String,
    pub is_hidden: bool,
    /// One of [`blit13_formats::level::shape`].
    pub shape: u32,
    pub at: Pair,
    /// From its place: its top left corner, and its vertices.
    pub corner: Pair,
    pub points: Vec<Pair>,
    pub size: Pair,
    pub degrees: f64,
    pub picture: Option<Stamp>,
    pub properties: Properties,
}

#[derive(Clone, Debug)]
pub enum Value {
    Bool(bool),
    Int(i64),
    Number(f64),
    Text(String),
    Colour([u8; 4]),
    Object(u32),
    Point(Pair),
}

/// To the nearest pixel, and upwards from halfway. What is far past every limit stays past it.
pub fn round(pixels: impl Into<f64>) -> i32 {
    (pixels.into() + 0.5).floor().clamp(-1e8, 1e8) as i32
}

/// Says which layer an error is about.
pub fn in_layer(name: &str) -> impl Fn(Error) -> Error {
    move |error| error.about(format_args!("layer `{name}`"))
}

impl Map {
    /// Each object, with its layer.
    pub fn objects(&self) -> impl Iterator<Item = (&Layer, &Object)> {
        self.layers.iter().flat_map(|layer| {
            let objects =
                if let Content::Objects(objects) = &layer.content { &objects[..] } else { &[] };
            objects.iter().map(move |object| (layer, object))
        })
    }

    /// Refuses a size in pixels that a level cannot have.
    pub fn checked_size(width: i64, height: i64) -> Result<Pair> {
        if width.min(height) < 1 || width.max(height) > i16::MAX.into() {
            refuse!(
                "it is {width}x{height} pixels, and a level has 1 to 32767 each way. Resize it."
            );
        }
        Ok((width as i32, height as i32))
    }
}

impl Tiles {
    /// Empty cells, if they are within the limits.
    pub fn new(cell: (i64, i64), (columns, rows): (i64, i64)) -> Result<Self> {
        let (width, height) = cell;
        if width.min(height) < 1 || width.max(height) > MAX_SIDE.into() {
            refuse!(
                "its cells are {width}x{height} pixels, and may be 1 to {MAX_SIDE} each way. Use another grid."
            );
        }
        Map::checked_size(columns.saturating_mul(width), rows.saturating_mul(height))?;
        if columns > MAX_COLUMNS.into() || columns * rows > MAX_CELLS {
            refuse!(
                "it has {columns}x{rows} cells, and the limits are {MAX_COLUMNS} columns and {MAX_CELLS} cells. Split it."
            );
        }
        let (cell, cells) = ((width as i32, height as i32), (columns as i32, rows as i32));
        Ok(Self { cell, cells, stamps: Vec::new(), tagged: Vec::new() })
    }
}
