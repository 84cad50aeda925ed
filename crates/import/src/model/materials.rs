//! The materials of a model, from its MTL files.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use super::statement::statements;
use super::texture::Map;
use crate::colour::Rgb;
use crate::decode::{self, Picture};
use crate::error::{Result, refuse};
use crate::files::Files;
use crate::options::{Options, Textures};

/// For a face that nothing gives a colour.
pub const PLAIN: Rgb = [200; 3];

#[derive(Default)]
struct Material {
    diffuse: Option<Rgb>,
    map: Option<Map>,
    /// As `d` has it, and as `Tr` does, which exporters write both ways up.
    opacity: [Option<f32>; 2],
    library: PathBuf,
}

#[derive(Default)]
pub struct Look<'a> {
    pub diffuse: Option<Rgb>,
    pub texture: Option<(&'a Map, &'a Picture)>,
}

#[derive(Default)]
pub struct Libraries {
    materials: HashMap<String, Material>,
    /// Whether the model names some, and all of them are there.
    is_complete: bool,
    /// By their names, with nothing for one that is missing.
    textures: HashMap<String, Option<Picture>>,
}

impl Libraries {
    /// Reads the files that some `mtllib` lines of a model name.
    pub fn read(files: &mut Files, model: &Path, lines: &[&str], obj: &str) -> Result<Self> {
        let mut names = Vec::from_iter(lines.iter().flat_map(|line| file_names(line)));
        names.dedup();
        let mut libraries = Self { is_complete: !names.is_empty(), ..Self::default() };
        for name in names {
            let Some(path) = files.beside(model, name) else {
                libraries.is_complete = false;
                files.warn(format_args!(
                    "{name} is missing, so its materials are grey. Put it beside the model."
                ));
                continue;
            };
            let text = files.text(&path).map_err(|error| error.in_file(&path))?;
            let is_linear = is_from_blender(&text) || is_from_blender(obj);
            let added = libraries.add(&text.replace("\\\n", " "), &path, is_linear);
            added.map_err(|error| error.in_file(&path))?;
        }
        Ok(libraries)
    }

    fn add(&mut self, text: &str, path: &Path, is_linear: bool) -> Result<()> {
        let mut materials: Vec<(String, Material)> = Vec::new();
        for statement in statements(text) {
            let keyword = statement.keyword.to_ascii_lowercase();
            if keyword == "newmtl" {
                let material = Material { library: path.into(), ..Material::default() };
                materials.push((single_spaced(statement.name()), material));
            }
            let Some((_, material)) = materials.last_mut() else { continue };
            let last_number = || statement.words().last()?.parse().ok();
            match keyword.as_str() {
                "kd" => {
                    let levels = match statement.numbers()?[..] {
                        [grey] => [grey; 3],
                        [red, green, blue, ..] => [red, green, blue],
                        _ => return statement.refuse("Write red, green and blue there"),
                    };
                    let levels = if is_linear { levels.map(to_srgb) } else { levels };
                    material.diffuse = Some(from_fractions(levels));
                }
                "map_kd" => material.map = Map::parse(statement.name()),
                "d" => material.opacity[0] = last_number(),
                "tr" => material.opacity[1] = last_number().filter(|&it| it > 0.0),
                _ => {}
            }
        }
        for (name, material) in materials {
            self.materials.entry(name).or_insert(material);
        }
        Ok(())
    }

    /// A material's own colour, and its texture if a face has points on one.
    pub fn look(
        &mut self,
        files: &mut Files,
        name: &str,
        has_points: bool,
        options: &Options,
    ) -> Result<Look<'_>> {
        let Some(material) = self.materials.get(&single_spaced(name)) else {
            if self.is_complete && !matches!(name, "" | "None" | "(null)" | "default") {
                refuse!("its material `{name}` is not in its .mtl file. Export the two together.");
            }
            return Ok(Look::default());
        };
        if material.opacity[0].or(material.opacity[1]).is_some_and(|opacity| opacity < 0.995) {
            refuse!(
                "its material `{name}` is see-through, and a solid's faces are opaque. Remove \
                 its `d` and `Tr` lines from {}.",
                material.library.display()
            );
        }
        let diffuse = material.diffuse;
        let map =
            material.map.as_ref().filter(|_| has_points && options.textures != Textures::Ignore);
        let Some(map) = map else { return Ok(Look { diffuse, texture: None }) };
        let texture = match self.textures.entry(map.file.clone()) {
            Entry::Occupied(texture) => texture.into_mut(),
            Entry::Vacant(place) => place.insert(texture(files, &material.library, &map.file)?),
        };
        Ok(Look { diffuse, texture: texture.as_ref().map(|texture| (map, texture)) })
    }
}

fn texture(files: &mut Files, library: &Path, name: &str) -> Result<Option<Picture>> {
    let Some(path) = files.beside(library, name) else {
        files.warn(format_args!(
            "its texture {name} is missing, so faces have their material's own colour. Put it \
             beside the model, or use `textures: ignore`."
        ));
        return Ok(None);
    };
    if !decode::is_image(&path) {
        refuse!("its texture {name} cannot be read. Make it a PNG, or use `textures: ignore`.");
    }
    decode::read(files, &path).map(Some).map_err(|error| error.in_file(&path))
}

/// Spaces part the names on a line, but exporters also write names that have them.
fn file_names(line: &str) -> Vec<&str> {
    let (mut names, mut start) = (Vec::new(), 0);
    let lower = line.to_ascii_lowercase();
    let ends = lower.match_indices(".mtl").map(|(at, _)| at + 4);
    for end in ends.filter(|&end| line[end..].starts_with([' ', '\t', '"'])).chain([line.len()]) {
        names.push(line[start..end].trim_matches([' ', '\t', '"']));
        start = end;
    }
    names.retain(|name| !name.is_empty() && !name.starts_with('#'));
    names
}

fn single_spaced(name: &str) -> String {
    Vec::from_iter(name.split_whitespace()).join(" ")
}

/// Blender writes colours in linear light, and signs its files in their first comment.
fn is_from_blender(text: &str) -> bool {
    let header = text.lines().map(str::trim).filter(|line| !line.is_empty());
    header.map_while(|line| line.strip_prefix('#')).any(|it| it.trim_start().starts_with("Blender"))
}

fn to_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

pub fn from_fractions(levels: [f32; 3]) -> Rgb {
    levels.map(|level| (level * 255.0).round() as u8)
}
