//! Wavefront OBJ: its polygons, and what gives each its colour and its shading.

use std::collections::HashMap;
use std::path::Path;

use blit13_formats::mesh::{MAX_FACES, Vector};

use super::materials::{Libraries, Look, PLAIN, from_fractions};
use super::statement::{Statement, statements};
use super::{Shading, Shape, resample};
use crate::colour::Rgb;
use crate::error::{Result, refuse};
use crate::files::Files;
use crate::options::{Options, Textures};

#[derive(Default)]
struct Obj<'a> {
    /// Each place, and its colour if it has one.
    vertices: Vec<([f32; 3], Option<[f32; 3]>)>,
    texture_points: Vec<[f32; 2]>,
    normals: Vec<Vector>,
    faces: Vec<Face<'a>>,
    libraries: Vec<&'a str>,
}

struct Face<'a> {
    statement: Statement<'a>,
    corners: Vec<Corner>,
    material: &'a str,
    /// Its smoothing group.
    group: Option<u16>,
}

/// Places in the lists.
struct Corner {
    vertex: usize,
    point: Option<usize>,
    normal: Option<usize>,
}

pub fn read(files: &mut Files, path: &Path, options: &Options) -> Result<Shape> {
    let text = files.text(path)?.replace("\\\n", " ");
    let obj = parse(&text)?;
    let mut libraries = Libraries::read(files, path, &obj.libraries, &text)?;
    // Scanners write levels up to 255.
    let mut levels = obj.vertices.iter().filter_map(|vertex| vertex.1).flatten();
    let full = if levels.any(|level| level >= 2.0) { 255.0 } else { 1.0 };

    let mut shape = Shape::default();
    let kept = obj.keep_textures(files, &mut libraries, &mut shape, options)?;
    for face @ Face { statement, corners, material, .. } in &obj.faces {
        let vertices = corners.iter().map(|corner| obj.vertices.get(corner.vertex).copied());
        let Some(vertices) = vertices.collect::<Option<Vec<_>>>() else {
            return statement.refuse(format_args!("Use vertices 1 to {}", obj.vertices.len()));
        };
        let (places, points) = (vertices.iter().map(|vertex| vertex.0).collect(), obj.points(face));
        let Look { diffuse, texture } =
            libraries.look(files, material, points.is_some(), options)?;
        let texture = texture.zip(points);
        if let (Some(((map, _), points)), Some(&(number, mean))) = (&texture, kept.get(material)) {
            shape.add_face(places, mean, Shading::Texture(number, map.for_solid(points)?));
            continue;
        }
        let tints = vertices.iter().map(|vertex| vertex.1).collect::<Option<Vec<_>>>();
        let tint = tints.map(|tints| {
            let sum = |channel: usize| tints.iter().map(|tint| tint[channel]).sum::<f32>();
            from_fractions([0, 1, 2].map(|channel| sum(channel) / full / tints.len() as f32))
        });
        let texel = texture.and_then(|((map, picture), points)| map.colour(picture, &points));
        // Exporters write white for the vertices that nobody has painted.
        let sampled = texel.or(tint.filter(|&tint| tint != [255; 3] || diffuse.is_none()));
        shape.is_sampled |= sampled.is_some();
        let colour = sampled.or(diffuse).unwrap_or(PLAIN);
        shape.add_face(places, colour, obj.smoothing(face));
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
    let (mut group, mut groups) = (None, HashMap::new());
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
            "vn" => {
                // Exporters write "nan" and "-1.#IND" for a face with no area.
                let numbers = statement.numbers().unwrap_or_default();
                let parts = [0, 1, 2].map(|at| numbers.get(at).copied().unwrap_or(0.0));
                let length = parts.into_iter().fold(0.0, f32::hypot);
                obj.normals.push(Vector::from_bits(parts.map(|it| (it / length * 65536.0) as i32)));
            }
            "s" => {
                let name = statement.words().next().filter(|name| !matches!(*name, "off" | "0"));
                let next = groups.len() as u16;
                group = name.map(|name| *groups.entry(name).or_insert(next));
            }
            "f" if is_face(&statement) => {
                let corners = statement.words().map(|word| obj.corner(word)).collect();
                let Some(corners) = corners else {
                    return statement.refuse("Write the numbers of its vertices there, from 1");
                };
                obj.faces.push(Face { statement, corners, material, group });
            }
            "usemtl" => material = statement.name(),
            "mtllib" => obj.libraries.push(statement.name()),
            "surf" => refuse!("it has a curved surface, which cannot be drawn. Make it a mesh."),
            _ => {}
        }
    }
    Ok(obj)
}

impl<'a> Obj<'a> {
    fn points(&self, face: &Face) -> Option<Vec<[f32; 2]>> {
        face.corners.iter().map(|corner| self.texture_points.get(corner.point?).copied()).collect()
    }

    fn smoothing(&self, face: &Face) -> Shading {
        let normals = face.corners.iter().map(|corner| self.normals.get(corner.normal?).copied());
        match normals.collect() {
            Some(normals) => Shading::Normals(normals),
            None => face.group.map_or(Shading::Flat, Shading::Group),
        }
    }

    /// Gives a shape the texture of each material that has a face of several colours. Returns the number
    /// of each such material's texture, and its mean colour.
    fn keep_textures(
        &self,
        files: &mut Files,
        libraries: &mut Libraries,
        shape: &mut Shape,
        options: &Options,
    ) -> Result<HashMap<&'a str, (usize, Rgb)>> {
        let (mut kept, mut made) = (HashMap::new(), HashMap::new());
        for face in self.faces.iter().filter(|_| options.textures == Textures::Exact) {
            if !kept.contains_key(face.material)
                && let Some(points) = self.points(face)
                && let look = libraries.look(files, face.material, true, options)?
                && let Some((map, picture)) = look.texture
                && map.varies(picture, &points)
            {
                let ground = look.diffuse.filter(|_| picture.has_holes()).unwrap_or(PLAIN);
                let texture = made.entry((map.file.clone(), ground)).or_insert_with(|| {
                    let texture = resample::texture(picture, ground, options);
                    let mean = resample::mean(&texture);
                    shape.textures.push(texture);
                    (shape.textures.len() - 1, mean)
                });
                kept.insert(face.material, *texture);
            }
        }
        Ok(kept)
    }

    /// From `vertex/point/normal`, whose numbers count from 1, or back from the last so far.
    fn corner(&self, word: &str) -> Option<Corner> {
        let place = |text: &str, count: usize| match text.parse::<isize>().ok()? {
            back @ ..0 => count.checked_add_signed(back),
            number => (number as usize).checked_sub(1),
        };
        let mut parts = word.split('/');
        let vertex = place(parts.next()?, self.vertices.len())?;
        let point = parts.next().and_then(|text| place(text, self.texture_points.len()));
        let normal = parts.next().and_then(|text| place(text, self.normals.len()));
        Some(Corner { vertex, point, normal })
    }
}
