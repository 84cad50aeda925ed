//! Laying the cels of each frame on one another, as Aseprite does when it exports.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Read;

use flate2::bufread::ZlibDecoder;

use super::blend::{self, LAST_MODE, Rgba};
use super::chunks::{self, Cel, Document, Encoding, Layer, LayerKind, damaged};
use crate::decode::{Dot, Frame, MAX_PIXELS, Picture};
use crate::error::{Result, refuse};

/// The most groups that a layer may be in.
const MAX_DEPTH: usize = 32;
/// The most pixels in all the visible layers of all the frames.
const MAX_LAID: usize = 64 * MAX_PIXELS;

/// The colour of each pixel, and the index that was last laid on it.
type Canvas = Vec<(Rgba, u8)>;

/// A layer that shows.
struct Node<'a> {
    layer: &'a Layer,
    number: usize,
    /// What its cels' z-index is added to.
    order: i32,
    /// Those of a group that is flattened apart.
    children: Vec<Self>,
}

struct Painter<'a> {
    document: &'a Document<'a>,
    /// The pixels of each tileset that shows.
    tiles: HashMap<u32, Vec<u8>>,
    palette: Vec<Rgba>,
}

pub fn frames(document: &Document) -> Result<Vec<Frame>> {
    let nodes = nodes(document, &mut 0, 0)?;
    let mut painter = Painter { document, tiles: HashMap::new(), palette: Vec::new() };
    painter.prepare(&nodes, &mut 0)?;
    let flatten = |frame: &chunks::Frame| {
        frame.change(&mut painter.palette);
        let dot = |(colour, index): (Rgba, u8)| Some(Dot { index, ..Dot::direct(&colour)? });
        Ok(painter.paint(&nodes, frame)?.into_iter().map(dot).collect())
    };
    document.frames.iter().map(flatten).collect()
}

/// The layers that show, from the `next` one to the end of its group.
fn nodes<'a>(document: &'a Document, next: &mut usize, depth: usize) -> Result<Vec<Node<'a>>> {
    if depth > MAX_DEPTH {
        refuse!("its groups are nested past the limit of {MAX_DEPTH}. Flatten some of them.");
    }
    let mut siblings = Vec::new();
    for place in 0.. {
        let number = *next;
        let Some(layer) = document.layers.get(number).filter(|it| it.depth >= depth) else { break };
        *next += 1;
        let is_group = layer.kind == LayerKind::Group;
        let children = if is_group { nodes(document, next, depth + 1)? } else { Vec::new() };
        if layer.shows && is_group && !document.composes_groups {
            siblings.extend(children);
        } else if layer.shows {
            let order = if document.composes_groups { place } else { number as i32 };
            siblings.push(Node { layer, number, order, children });
        }
    }
    Ok(siblings)
}

impl Painter<'_> {
    /// Refuses what cannot be drawn or is too large, and unpacks the tilesets.
    fn prepare(&mut self, nodes: &[Node], laid: &mut usize) -> Result<()> {
        let Document { width, height, frames, .. } = self.document;
        for Node { layer, number, children, .. } in nodes {
            let unknown = |feature: &str, number: u16| {
                refuse!(
                    "layer `{}` has {feature} {number}, which is from a later Aseprite. Flatten \
                     the layers, or export a sprite sheet.",
                    layer.name
                )
            };
            match layer.kind {
                _ if layer.blend_mode > LAST_MODE => {
                    return unknown("blend mode", layer.blend_mode);
                }
                LayerKind::Unknown(kind) => return unknown("type", kind),
                LayerKind::Tilemap(tileset) => self.unpack(tileset)?,
                LayerKind::Group => self.prepare(children, laid)?,
                LayerKind::Image => {}
            }
            for frame in frames {
                let cel = frame.cels.get(number);
                if let Some(&Cel { encoding: Encoding::Unknown(kind), .. }) = cel {
                    return unknown("a cel of type", kind);
                }
                let [across, down] = cel.map_or([1; 2], |cel| cel.size.map(|side| side.max(1)));
                Picture::sized(across, down, 1)
                    .map_err(|error| error.about(format_args!("layer `{}`", layer.name)))?;
                *laid += across * down;
                *laid += if layer.kind == LayerKind::Image { 16 } else { width * height };
            }
            if *laid > MAX_LAID {
                refuse!("its layers pass the limit of {MAX_LAID} pixels. Flatten or split it.");
            }
        }
        Ok(())
    }

    fn unpack(&mut self, number: u32) -> Result<()> {
        if self.tiles.contains_key(&number) {
            return Ok(());
        }
        let Document { tilesets, pixel_bytes, .. } = self.document;
        let tileset = tilesets.get(&number).ok_or_else(|| damaged("a layer has no tileset"))?;
        let (name, [width, height]) = (&tileset.name, tileset.size);
        let Some(zlib) = tileset.zlib else {
            refuse!("its tileset `{name}` is in another file. Convert the tilemap to a layer.");
        };
        Picture::sized(width, height, tileset.count.max(1))
            .map_err(|error| error.about(format_args!("tileset `{name}`")))?;
        let bytes = width * height * tileset.count * pixel_bytes;
        if bytes + self.tiles.values().map(Vec::len).sum::<usize>() > MAX_PIXELS * pixel_bytes {
            refuse!("its tilesets pass the limit of {MAX_PIXELS} pixels. Split it.");
        }
        self.tiles.insert(number, inflate(zlib, bytes)?);
        Ok(())
    }

    fn paint(&self, nodes: &[Node], frame: &chunks::Frame) -> Result<Canvas> {
        let mut canvas = vec![([0; 4], 0); self.document.width * self.document.height];
        let mut nodes = Vec::from_iter(nodes);
        nodes.sort_by_key(|node| {
            let z_index = frame.cels.get(&node.number).map_or(0, |cel| cel.z_index.into());
            (!node.layer.is_background, node.order + z_index, z_index)
        });
        for Node { layer, number, children, .. } in nodes {
            if layer.kind == LayerKind::Group {
                for (under, pixel) in canvas.iter_mut().zip(self.paint(children, frame)?) {
                    lay(under, pixel, layer.blend_mode, layer.opacity);
                }
                continue;
            }
            if layer.is_background && self.document.is_indexed() {
                // There, the transparent index is a colour like any other.
                canvas.fill(self.entry(self.document.transparent_index));
            }
            if let Some(cel) = frame.cels.get(number) {
                self.cel(&mut canvas, layer, cel)?;
            }
        }
        Ok(canvas)
    }

    fn cel(&self, canvas: &mut Canvas, layer: &Layer, cel: &Cel) -> Result<()> {
        let (pixel_bytes, [across, down]) = (self.document.pixel_bytes, cel.size);
        let bytes = across * down * pixel_bytes;
        let pixels = match (cel.encoding, layer.kind) {
            (Encoding::Raw, _) if cel.data.len() >= bytes => Cow::from(cel.data),
            (Encoding::Zlib, _) => inflate(cel.data, bytes)?.into(),
            (Encoding::Tiles { tile_bytes: bytes @ 1..=4, masks }, LayerKind::Tilemap(number)) => {
                let (tileset, pixels) = (&self.document.tilesets[&number], &self.tiles[&number]);
                let ([width, height], map) =
                    (tileset.size, inflate(cel.data, across * down * bytes)?);
                let drawn = usize::from(tileset.first_is_empty)..tileset.count;
                self.area(canvas, layer, cel, [across * width, down * height], |x, y| {
                    let tile = &map[(y / height * across + x / width) * bytes..][..bytes];
                    let tile = tile.iter().rfold(0, |tile, &byte| tile << 8 | u32::from(byte));
                    let number =
                        (tile & masks[0]).unbounded_shr(masks[0].trailing_zeros()) as usize;
                    let [_, flips_x, flips_y, swaps] = masks.map(|mask| tile & mask != 0);
                    let x = if flips_x { width - 1 - x % width } else { x % width };
                    let y = if flips_y { height - 1 - y % height } else { y % height };
                    let (x, y) = if swaps { (y, x) } else { (x, y) };
                    (drawn.contains(&number) && x < width && y < height)
                        .then(|| &pixels[((number * height + y) * width + x) * pixel_bytes..])
                });
                return Ok(());
            }
            _ => return Err(damaged("a cel does not match its header")),
        };
        self.area(canvas, layer, cel, cel.size, |x, y| {
            Some(&pixels[(y * across + x) * pixel_bytes..])
        });
        Ok(())
    }

    /// Lays the part of a cel that is on the canvas. `source` gives the bytes from a pixel on.
    fn area<'b>(
        &self,
        canvas: &mut Canvas,
        layer: &Layer,
        cel: &Cel,
        size: [usize; 2],
        source: impl Fn(usize, usize) -> Option<&'b [u8]>,
    ) {
        let &Document { width, height, pixel_bytes, transparent_index, .. } = self.document;
        let opacity = blend::product(cel.opacity.into(), layer.opacity.into()) as u8;
        // Each place on the canvas, with the place in the cel that is there.
        let places = |axis: usize, side: usize| {
            let start = isize::from(cel.corner[axis]);
            (start.max(0) as usize..side).zip((-start).max(0) as usize..size[axis])
        };
        for (row, y) in places(1, height) {
            for (column, x) in places(0, width) {
                let pixel = match source(x, y).map(|bytes| &bytes[..pixel_bytes]) {
                    Some(&[red, green, blue, alpha]) => ([red, green, blue, alpha], 0),
                    Some(&[grey, alpha]) => ([grey, grey, grey, alpha], 0),
                    Some(&[index]) if index != transparent_index => self.entry(index),
                    _ => continue,
                };
                lay(&mut canvas[row * width + column], pixel, layer.blend_mode, opacity);
            }
        }
    }

    /// Aseprite shows nothing for an index that is past the palette.
    fn entry(&self, index: u8) -> (Rgba, u8) {
        (self.palette.get(usize::from(index)).copied().unwrap_or_default(), index)
    }
}

fn lay(under: &mut (Rgba, u8), (colour, index): (Rgba, u8), mode: u16, opacity: u8) {
    if colour[3] > 0 && opacity > 0 {
        *under = (blend::over(under.0, colour, mode, opacity), index);
    }
}

fn inflate(zlib: &[u8], size: usize) -> Result<Vec<u8>> {
    let mut bytes = vec![0; size];
    let read = ZlibDecoder::new(zlib).read_exact(&mut bytes);
    read.map(|()| bytes).map_err(|_| damaged("some of its pixels do not unpack"))
}
