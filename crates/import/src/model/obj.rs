//! Wavefront OBJ: its polygons, and what gives each its colour.

use std::path::Path;

use blit13_formats::mesh::MAX_FACES;

use super::Shape;
use super::materials::{Libraries, PLAIN, from_fractions};
use super::statement::{Statement, statements};
use crate::error::{Result, refuse};
use crate::files::Files;
use crate::options::Options;

#[derive(Default)]
struct Obj<'a> {
    /// Each place, and its colour if it has one.
    vertices: Vec<([f32; 3], Option<[f32; 3]>)>,
    texture_points: Vec<[f32; 2]>,
    faces: Vec<Face<'a>>,
    libraries: Vec<&'a str>,
}

struct Face<'a> {
    statement: Statement<'a>,
    /// The places in the lists of each corner's vertex and texture point.
    corners: Vec<(usize, Option<usize>)>,
    material: &'a str,
}

pub fn read(files: &mut Files, path: &Path, options: &Options) -> Result<Shape> {
    let text = files.text(path)?.replace("\\\n", " ");
    let obj = parse(&text)?;
    let mut libraries = Libraries::read(files, path, &obj.libraries, &text)?;
    // Scanners write levels up to 255.
    let mut levels = obj.vertices.iter().filter_map(|vertex| vertex.1).flatten();
    let full = if levels.any(|level| level >= 2.0) { 255.0 } else { 1.0 };

    let mut shape = Shape::default();
    for Face { statement, corners, material } in &obj.faces {
        let vertices = corners.iter().map(|corner| obj.vertices.get(corner.0).copied());
        let Some(vertices) = vertices.collect::<Option<Vec<_>>>() else {
            return statement.refuse(format_args!("Use vertices 1 to {}", obj.vertices.len()));
        };
        let points = corners.iter().map(|corner| obj.texture_points.get(corner.1?).copied());
        let points = points.collect::<Option<Vec<_>>>();
        let tints = vertices.iter().map(|vertex| vertex.1).collect::<Option<Vec<_>>>();
        let tint = tints.map(|tints| {
            let sum = |channel: usize| tints.iter().map(|tint| tint[channel]).sum::<f32>();
            from_fractions([0, 1, 2].map(|channel| sum(channel) / full / tints.len() as f32))
        });
        let (texel, diffuse) = libraries.colours(files, material, points.as_deref(), options)?;
        // Exporters write white for the vertices that nobody has painted.
        let sampled = texel.or(tint.filter(|&tint| tint != [255; 3] || diffuse.is_none()));
        shape.is_sampled |= sampled.is_some();
        let colour = sampled.or(diffuse).unwrap_or(PLAIN);
        shape.add_face(vertices.iter().map(|vertex| vertex.0).collect(), colour);
    }
    Ok(shape)
}

fn parse(text: &str) -> Result<Obj<'_>> {
    let is_face = |it: &Statement| it.keyword == "f" && it.words().count() >= 3;
    match statements(text).filter(is_face).count() {
        0 => refuse!("it has no faces. Export it as a Wavefront OBJ of polygons, not of curves."),
        1..=MAX_FACES => {}
        count => refuse!("it has {count} faces, and the limit is {MAX_FACES}. Simplify it."),
    }
    let (mut obj, mut material) = (Obj::default(), "");
    for statement in statements(text) {
        match statement.keyword {
            "v" => obj.vertices.push(match statement.numbers()?[..] {
                [x, y, z] | [x, y, z, _] => ([x, y, z], None),
                [x, y, z, red, green, blue, ..] => ([x, y, z], Some([red, green, blue])),
                _ => return statement.refuse("Write x, y and z there, and perhaps a colour"),
            }),
            "vt" => {
                let numbers = statement.numbers()?;
                obj.texture_points.push([0, 1].map(|at| numbers.get(at).copied().unwrap_or(0.0)));
            }
            "f" if is_face(&statement) => {
                let corners = statement.words().map(|word| obj.corner(word)).collect();
                let Some(corners) = corners else {
                    return statement.refuse("Write the numbers of its vertices there, from 1");
                };
                obj.faces.push(Face { statement, corners, material });
            }
            "usemtl" => material = statement.name(),
            "mtllib" => obj.libraries.push(statement.name()),
            "surf" => refuse!("it has a curved surface, which cannot be drawn. Make it a mesh."),
            _ => {}
        }
    }
    Ok(obj)
}

impl Obj<'_> {
    /// From `vertex/point/normal`, whose numbers count from 1, or back from the last so far.
    fn corner(&self, word: &str) -> Option<(usize, Option<usize>)> {
        let place = |text: &str, count: usize| match text.parse::<isize>().ok()? {
            back @ ..0 => count.checked_add_signed(back),
            number => (number as usize).checked_sub(1),
        };
        let mut parts = word.split('/');
        let vertex = place(parts.next()?, self.vertices.len())?;
        Some((vertex, parts.next().and_then(|text| place(text, self.texture_points.len()))))
    }
}
