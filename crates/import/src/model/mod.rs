//! Models: scaled to a size, painted with ramps of the palette, and sorted into a BSP tree.

mod materials;
mod obj;
mod resample;
mod statement;
mod texture;

use std::collections::HashMap;
use std::path::Path;

use blit13_formats::mesh::{self, Face, Mesh, Paint, Uv, Vector};

use crate::colour::{Rgb, distance, gradient};
use crate::decode::Picture;
use crate::error::{Error, Result, refuse};
use crate::files::Files;
use crate::options::Options;
use crate::palette::{Grant, quantize};

const USUAL_SIZE: u16 = 100;
/// The entries that a model's ramps share, and the most for one, unless the user says.
const USUAL_ENTRIES: usize = 96;
const USUAL_SHADES: usize = 16;
const LEAST_MERGED_SHADES: usize = 4;
/// The most for the mean of a texture, which shows only if the model is drawn without it.
const STAND_IN_SHADES: usize = 4;
/// A face numbers its texture with a byte.
const MOST_TEXTURES: usize = 256;
/// What a material's colour is divided by where the light misses it.
const DIMMING: u8 = 4;

/// A mesh with its centre at the origin.
#[derive(Clone, Debug)]
pub struct Model {
    /// Its vertices.
    pub vertices: Vec<Vector>,
    /// For each face: its outline, and the first index and the length of its ramp.
    pub faces: Vec<(Vec<u16>, u8, u8)>,
    /// Its built form.
    pub words: Vec<i16>,
}

/// A model as its file has it.
#[derive(Default)]
pub(crate) struct Shape {
    /// The corners of each face, the place of its colour, and its shading.
    faces: Vec<(Vec<[f32; 3]>, usize, Shading)>,
    colours: Vec<Rgb>,
    /// Each has a frame for each level of light.
    pub textures: Vec<Picture>,
    /// Whether any colour is from vertices or a texture, which can give one for each face.
    is_sampled: bool,
}

enum Shading {
    Flat,
    Group(u16),
    Normals(Vec<Vector>),
    Texture(usize, Vec<Uv>),
}

impl Shape {
    pub fn read(files: &mut Files, path: &Path, options: &Options) -> Result<Self> {
        let shape = obj::read(files, path, options)?;
        let textures = shape.textures.len() * options.lights.unwrap_or(1);
        if textures > MOST_TEXTURES {
            refuse!(
                "it needs {textures} textures, and the limit is {MOST_TEXTURES}. Use fewer `lights`, \
                 or join its textures into one."
            );
        }
        let (count, most) = (shape.colours.len(), USUAL_ENTRIES / 2);
        if !shape.is_sampled || count <= most || options.shades.is_some_and(|it| it * count < 256) {
            return Ok(shape);
        }
        let fewer = (USUAL_ENTRIES / options.shades.unwrap_or(LEAST_MERGED_SHADES)).max(1);
        files.warn(format_args!(
            "its faces have {count} colours, which were merged into {fewer}. To keep each one, \
             paint it with at most {most}."
        ));
        let colours = quantize(shape.faces.iter().map(|face| shape.colours[face.1]), fewer);
        let mut merged = Self { textures: shape.textures, ..Self::default() };
        for (corners, place, shading) in shape.faces {
            let own = shape.colours[place];
            let nearest = colours.iter().copied().min_by_key(|&colour| distance(colour, own));
            merged.add_face(corners, nearest.unwrap_or(own), shading);
        }
        Ok(merged)
    }

    fn add_face(&mut self, corners: Vec<[f32; 3]>, colour: Rgb, shading: Shading) {
        let known = self.colours.iter().position(|&known| known == colour);
        self.faces.push((corners, known.unwrap_or(self.colours.len()), shading));
        self.colours.extend(known.is_none().then_some(colour));
    }

    /// The shades of each material, from dark to its own colour.
    pub fn ramps(&self, options: &Options) -> impl Iterator<Item = Vec<Rgb>> {
        let usual = (USUAL_ENTRIES / self.colours.len()).clamp(2, USUAL_SHADES);
        let shades = options.shades;
        self.colours.iter().enumerate().map(move |(place, &lit)| {
            let mut users = self.faces.iter().filter(|face| face.1 == place);
            let stands_in = users.all(|face| matches!(face.2, Shading::Texture(..)));
            let usual = if stands_in { usual.min(STAND_IN_SHADES) } else { usual };
            gradient(&[lit.map(|level| level / DIMMING), lit], shades.unwrap_or(usual))
        })
    }

    /// `grants` starts with the places of its ramps.
    pub fn to_model(&self, options: &Options, grants: &[Grant]) -> Result<Model> {
        let fit = self.fit(options.size.unwrap_or(USUAL_SIZE))?;
        let (mut vertices, mut places) = (Vec::new(), HashMap::new());
        let mut faces = Vec::new();
        for (corners, colour, _) in &self.faces {
            let outline = corners.iter().map(|&corner| {
                *places.entry(fit(corner)).or_insert_with_key(|&vertex| {
                    vertices.push(vertex);
                    (vertices.len() - 1) as u16
                })
            });
            let ramp = &grants[*colour].indices;
            faces.push((outline.collect::<Vec<_>>(), ramp.start as u8, ramp.len() as u8));
        }
        let lights = options.lights.unwrap_or(1);
        let painted =
            faces.iter().zip(&self.faces).map(|((outline, first, shades), (.., shading))| {
                let face = Face::new(outline, Paint::ramp(*first, *shades));
                match shading {
                    Shading::Flat => face,
                    Shading::Group(group) => face.smooth(*group),
                    Shading::Normals(normals) => face.with_normals(normals),
                    Shading::Texture(number, points) => {
                        face.with_lit_texture((number * lights) as u8, lights as u8, points)
                    }
                }
            });
        let painted = Vec::from_iter(painted);
        let words = mesh::build(&Mesh::new(&vertices, &painted)).map_err(Error::new)?;
        Ok(Model { vertices, faces, words })
    }

    /// What centres its box on the origin and gives the box's longest side a length.
    fn fit(&self, size: u16) -> Result<impl Fn([f32; 3]) -> Vector> {
        let corners = || self.faces.iter().flat_map(|(corners, ..)| corners);
        let bounds = [0, 1, 2].map(|axis| {
            let along = corners().map(|corner| f64::from(corner[axis]));
            along.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)))
        });
        let longest = bounds.iter().map(|(low, high)| high - low).fold(0.0, f64::max);
        if longest == 0.0 || corners().flatten().any(|at| !at.is_finite()) {
            refuse!("its vertices are all at one point, or are not numbers. Mend the mesh.");
        }
        let scale = f64::from(size) * 65536.0 / longest;
        Ok(move |corner: [f32; 3]| {
            Vector::from_bits([0, 1, 2].map(|axis| {
                let (low, high) = bounds[axis];
                ((f64::from(corner[axis]) - low.midpoint(high)) * scale).round() as i32
            }))
        })
    }
}
