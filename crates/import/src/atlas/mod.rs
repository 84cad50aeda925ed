//! Texture atlases, as TexturePacker and Aseprite describe them in JSON.

mod field;
mod meta;
mod names;

use std::path::Path;

use serde_json::Value;

use crate::decode::{self, Frame, MAX_PIXELS, Picture};
use crate::error::{Error, Result, refuse};
use crate::files::Files;
use crate::sheet::{MAX_FRAMES, MAX_NAMES};
use field::Field;

/// The frames that share a stem.
pub struct Sequence {
    pub stem: String,
    /// The stem as part of a name.
    pub name: String,
    /// Whether its frames have numbers, so that it is an array however few they are.
    pub is_numbered: bool,
    pub picture: Picture,
}

/// A frame as the atlas lists it.
struct Entry<'a> {
    name: &'a str,
    stem: &'a str,
    number: Option<u64>,
    /// The place of its image.
    page: usize,
    /// Its corner in the image, and its size before it was turned.
    packed: [usize; 4],
    /// Whether the image has it turned a quarter clockwise.
    is_rotated: bool,
    /// Where it was before its clear borders were trimmed, and the size that it had.
    offset: [i32; 2],
    size: [usize; 2],
    pivot: Option<[i32; 2]>,
    milliseconds: Option<u16>,
}

/// Whether some JSON is an atlas, and not a map.
pub fn is_atlas(json: &Value) -> bool {
    json.get("frames").is_some() || json["textures"][0].get("frames").is_some()
}

/// Reads the image of an atlas, and cuts it up.
pub fn read(files: &mut Files, path: &Path, json: &Value) -> Result<Vec<Sequence>> {
    // Phaser's form lists several images, each with its frames.
    let root = Field::root(json);
    let pages =
        if json.get("frames").is_some() { vec![root] } else { root.get("textures").list()? };
    let mut entries = Vec::new();
    for (page, field) in pages.iter().enumerate() {
        for (name, frame) in field.get("frames").named_by("filename")? {
            let entry = Entry::read(name, frame, page);
            entries.push(entry.map_err(|error| error.about(format_args!("frame `{name}`")))?);
        }
    }
    entries.sort_by_key(|entry| (entry.stem, entry.number));
    let groups = Vec::from_iter(entries.chunk_by(|first, second| first.stem == second.stem));
    let mut pictures = blank_pictures(&groups)?;

    for (page, field) in pages.iter().enumerate() {
        let image = image(files, path, *field)?;
        for (group, picture) in groups.iter().zip(&mut pictures) {
            for (frame, entry) in group.iter().enumerate().filter(|(_, entry)| entry.page == page) {
                picture.frames[frame] = entry.pixels(&image, picture)?;
            }
            // Indices mean nothing across images whose palettes differ.
            if page == 0 {
                picture.palette = image.palette.clone();
                picture.transparent_index = image.transparent_index;
            } else if picture.palette != image.palette {
                picture.palette.clear();
            }
        }
    }
    meta::add(files, root.get("meta"), &groups, &mut pictures)?;
    let sequence = |(group, picture): (&&[Entry], _)| Sequence {
        stem: group[0].stem.into(),
        name: names::short(group[0].stem),
        is_numbered: group.iter().any(|entry| entry.number.is_some()),
        picture,
    };
    Ok(groups.iter().zip(pictures).map(sequence).collect())
}

/// One for each group, as large as its largest frame, if they are all within the limits.
fn blank_pictures(groups: &[&[Entry]]) -> Result<Vec<Picture>> {
    match groups.len() {
        0 => refuse!("it has no frames. Add some to the atlas."),
        1..=MAX_NAMES => {}
        count => refuse!("it has {count} stems, and the limit is {MAX_NAMES}. Split it."),
    }
    let mut pixels = 0;
    let blank = |group: &&[Entry]| {
        let side = |axis: usize| group.iter().map(|entry| entry.size[axis]).max().unwrap_or(0);
        let picture = Picture::sized(side(0), side(1), group.len())
            .map_err(|error| error.about(format_args!("frame `{}`", group[0].name)))?;
        pixels += side(0) * side(1) * group.len();
        if pixels > MAX_PIXELS || group.len() > MAX_FRAMES {
            refuse!("it passes the limit of {MAX_PIXELS} pixels or {MAX_FRAMES} frames. Split it.");
        }
        let has_pivots = group.iter().any(|entry| entry.pivot.is_some());
        let pivots = group.iter().filter(|_| has_pivots).map(|it| it.pivot.unwrap_or_default());
        let durations: Option<_> = group.iter().map(|entry| entry.milliseconds).collect();
        let (frames, durations) = (vec![Frame::new(); group.len()], durations.unwrap_or_default());
        Ok(Picture { frames, durations, pivots: pivots.collect(), ..picture })
    };
    groups.iter().map(blank).collect()
}

/// The image that a page names, or else the PNG with the atlas's own name.
fn image(files: &mut Files, atlas: &Path, page: Field) -> Result<Picture> {
    let own = atlas.with_extension("png");
    let own = own.file_name().unwrap_or_default().to_string_lossy();
    let [meta, image] = [page.get("meta"), page].map(|field| field.get("image").text().ok());
    let name = meta.or(image).unwrap_or(&own);
    let Some(path) = files.beside(atlas, name) else {
        refuse!("its image, {name}, is missing. Put it beside the atlas.");
    };
    let picture = decode::read(files, &path).map_err(|error| error.in_file(&path))?;
    let stated = [page.get("meta"), page].map(|field| field.get("size").sizes(["w", "h"]).ok());
    match stated[0].or(stated[1]) {
        Some([width, height]) if [width, height] != [picture.width, picture.height] => refuse!(
            "it is for an image of {width}x{height}, and {name} is {}x{}. Export the two together.",
            picture.width,
            picture.height
        ),
        _ => Ok(picture),
    }
}

impl<'a> Entry<'a> {
    fn read(name: &'a str, frame: Field, page: usize) -> Result<Self> {
        if frame.get("vertices").given().is_some() {
            refuse!(
                "it is packed as a polygon, so others may overlap it. Set the trim mode to Trim."
            );
        }
        let packed = frame.get("frame").sizes(["x", "y", "w", "h"])?;
        let offset = frame.get("spriteSourceSize").given().map(|it| it.integers(["x", "y"]));
        let size = frame.get("sourceSize").given().map(|it| it.sizes(["w", "h"]));
        let size = size.transpose()?.unwrap_or([packed[2], packed[3]]);
        let pivot = frame.get("pivot").given().or(frame.get("anchor").given());
        // It is a fraction of the size, to six places.
        let pixel = |share: f64, axis: usize| (share * size[axis] as f64 + 0.01).floor();
        let pixel = |share, axis| pixel(share, axis).clamp(-4096.0, 4096.0) as i32;
        let pivot = pivot.map(|pivot| -> Result<_> {
            Ok([pixel(pivot.get("x").number()?, 0), pixel(pivot.get("y").number()?, 1)])
        });
        let milliseconds = frame.get("duration").given().map(Field::number).transpose()?;
        let (stem, number) = names::split(name);
        Ok(Self {
            name,
            stem,
            number,
            page,
            packed,
            is_rotated: frame.get("rotated").given().map_or(Ok(false), Field::flag)?,
            offset: offset.transpose()?.unwrap_or_default(),
            size,
            pivot: pivot.transpose()?,
            milliseconds: milliseconds.map(|milliseconds| (milliseconds as u16).max(1)),
        })
    }

    /// As it was before it was packed, at the top left of a frame of `picture`.
    fn pixels(&self, image: &Picture, picture: &Picture) -> Result<Frame> {
        let [left, top, width, height] = self.packed;
        let (across, down) = if self.is_rotated { (height, width) } else { (width, height) };
        if left + across > image.width || top + down > image.height {
            let text = "it lies outside its image. Export the atlas and the image together.";
            return Err(Error::new(text).about(format_args!("frame `{}`", self.name)));
        }
        // Each place in the frame, with the place in the trimmed part that is there.
        let places = |axis: usize, side: usize| {
            let start = self.offset[axis];
            (start.max(0) as usize..self.size[axis]).zip((-start).max(0) as usize..side)
        };
        let mut frame = vec![None; picture.width * picture.height];
        for (row, y) in places(1, height) {
            for (column, x) in places(0, width) {
                let (x, y) = if self.is_rotated { (height - 1 - y, x) } else { (x, y) };
                frame[row * picture.width + column] =
                    image.frames[0][(top + y) * image.width + left + x];
            }
        }
        Ok(frame)
    }
}
