//! Levels from Tiled and LDtk.
//!
//! Each editor's reader gives a [`Map`](map::Map). Its translucency is [blended](blend) and its
//! tiles are [cut](cells) to their grid. Once the set has its palette, its levels
//! [share](shared) their pixels, and each one's [data] is written.

mod blend;
mod cells;
mod data;
mod image;
mod ldtk;
mod map;
mod names;
mod shared;
mod tiled;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use blit13_formats::pack::{Kind, Record};
use quote::{format_ident, quote};
pub use shared::{LevelArt, share};

use self::cells::Cut;
use self::image::{ImageId, Images};
use self::map::Map;
use self::shared::Plain;
use crate::art::Content;
use crate::colour::shown;
use crate::decode::Picture;
use crate::error::{Result, refuse};
use crate::files::{self, Files, extension};
use crate::kinds::{Colours, Contents, FileKind, Input, Output, counted};
use crate::options::{Form, Options, Subject};
use crate::palette::Need;
use crate::rust::{Definition, Far};
use crate::set::constant_name;

pub const FILES: FileKind =
    FileKind { extensions: &["tmx", "tmj", "ldtk"], subject: Subject::Level, read };

/// A converted level.
#[derive(Clone, Debug)]
pub struct Level {
    cut: Arc<Cut>,
    /// The indices of each image of its file that is used.
    pixels: Arc<BTreeMap<ImageId, Plain>>,
    background: Option<u8>,
    /// What its name adds to its item's.
    suffix: String,
    code: Option<u32>,
    /// Empty until the set's levels have shared their pixels.
    data: data::Written,
}

/// The levels of a file, and their images in pictures that the palette can take.
struct Project {
    levels: Vec<(String, Arc<Cut>)>,
    pictures: Vec<(Picture, Vec<ImageId>)>,
    options: Options,
}

/// Whether a `.json` file is a map or a project.
pub fn is_level(json: &serde_json::Value) -> bool {
    json["layers"].is_array() || json["defs"].is_object()
}

pub fn read(files: &mut Files, path: &Path, options: &Options) -> Result<Box<dyn Input>> {
    let (text, mut images) = (read_text(files, path)?, Images::default());
    let json = if is_xml(&text) { None } else { Some(files::json(&text)?) };
    let maps = match &json {
        Some(json) if json.get("defs").is_some() || extension(path) == "ldtk" => {
            ldtk::read(json, path, files, &mut images)?
        }
        Some(json) if json.get("layers").is_none() => {
            refuse!("it is not a map from Tiled or a project from LDtk. Name one of those.")
        }
        _ => vec![tiled::read(path, files, &mut images)?],
    };
    let has_several = maps.len() > 1;
    let cut = |mut map: Map| {
        let name = map.name.clone();
        let cut = blend::flatten(&mut map, &mut images).and_then(|()| Cut::new(map, &mut images));
        let cut = cut.map_err(|error| if has_several { error.about(&name) } else { error })?;
        let suffix = if has_several { format!("_{}", constant_name(&name)) } else { String::new() };
        Ok((suffix, Arc::new(cut)))
    };
    let levels = maps.into_iter().map(cut).collect::<Result<Vec<_>>>()?;
    let used: BTreeSet<_> = levels.iter().flat_map(|level| level.1.images()).collect();
    // Index 0 is the key, whatever form the set's pictures have.
    let options = Options { form: Form::Sprite, ..options.clone() };
    Ok(Box::new(Project { levels, pictures: images.to_pictures(used), options }))
}

/// A file that another names. An editor on Windows opens it whatever the case of its name.
fn named(files: &Files, path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    files.beside(path, &name).unwrap_or_else(|| path.into())
}

/// Its names and properties reach the program, so a letter that cannot be read is refused.
fn read_text(files: &mut Files, path: &Path) -> Result<String> {
    let bytes = files.bytes(path)?;
    let text = files::text(&bytes);
    let lost = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER));
    if let Some(line) = lost.filter(|_| str::from_utf8(&bytes).is_err()) {
        refuse!("line {} is not UTF-8. Save the file in that encoding.", line + 1);
    }
    Ok(text)
}

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

impl Input for Project {
    fn needs<'a>(&'a self, _: &'a Options) -> Vec<Need<'a>> {
        let pictures = self.pictures.iter().map(|it| Need::Pixels(&it.0, &self.options));
        let backgrounds = self.levels.iter().filter_map(|level| level.1.map.background);
        pictures.chain(backgrounds.map(|colour| Need::Run(vec![shown(colour)], None))).collect()
    }

    fn finish(&self, options: &Options, colours: &mut Colours) -> Result<Contents> {
        let (mut pixels, mut grants) = (BTreeMap::new(), colours.grants.iter());
        for ((picture, images), grant) in self.pictures.iter().zip(&mut grants) {
            let size = (picture.width as u16, picture.height as u16);
            let frames = colours.remapper.indices(picture, grant, options.dither);
            for (&image, frame) in images.iter().zip(frames) {
                let bytes = frame.iter().map(|pixel| pixel.unwrap_or(0) as u8).collect();
                pixels.insert(image, Plain { size, bytes });
            }
        }
        let pixels = Arc::new(pixels);
        let level = |(suffix, cut): &(String, Arc<Cut>)| {
            let grant = cut.map.background.and_then(|_| grants.next());
            let level = Level {
                cut: cut.clone(),
                pixels: pixels.clone(),
                background: grant.map(|grant| grant.indices.start as u8),
                suffix: suffix.clone(),
                code: options.tile_code,
                data: data::Written::default(),
            };
            (suffix.clone(), Content::Level(level))
        };
        Ok(self.levels.iter().map(level).collect())
    }
}

impl Level {
    /// Its width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        (self.cut.map.size.0 as u32, self.cut.map.size.1 as u32)
    }

    /// The bytes that its cells take, with what finds their rows.
    pub fn cell_bytes(&self) -> usize {
        self.data.cell_bytes
    }
}

impl Output for Level {
    fn to_rust(&self, far: &mut Far) -> Result<Definition> {
        let data = far.embed(self.data.bytes.clone());
        let art = format_ident!("{}", blit13_formats::level::SHARED_ART);
        Ok(Definition::call(quote!(level::Map), quote!(embedded(#data, &#art))))
    }

    fn to_record(&self) -> Result<(Record, Vec<u8>)> {
        Ok((Record::new(Kind::Level), self.data.bytes.clone()))
    }

    fn describe(&self) -> String {
        let Cut { map, tilesets, .. } = &*self.cut;
        format!(
            "a level of {}x{} with {}, {} and {}, in {} bytes, of which {} are cells",
            map.size.0,
            map.size.1,
            counted(map.layers.len(), "layer"),
            counted(tilesets.iter().map(|tileset| tileset.tiles.len()).sum(), "tile"),
            counted(map.objects().count(), "object"),
            self.data.bytes.len(),
            self.data.cell_bytes,
        )
    }
}
