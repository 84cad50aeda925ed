//! Wavefront OBJ, and the colours in its material files.

use std::fs;
use std::path::{Path, PathBuf};

use tobj::LoadOptions;

use super::Shape;
use crate::colour::Rgb;
use crate::decode::without_panics;
use crate::error::{Error, Result, refuse};
use crate::files::Files;

const FORMAT: &str = "a Wavefront OBJ";
/// For a face that has no material, or whose material has no `Kd`.
const PLAIN: Rgb = [200; 3];

pub fn read(files: &mut Files, path: &Path) -> Result<Shape> {
    let text = statements(&files.text(path)?, &["v", "vt", "vn", "f", "mtllib", "usemtl"]);
    let mut materials = String::new();
    for name in text.lines().filter_map(|line| line.strip_prefix("mtllib ")) {
        let library = beside(files, path, name);
        let text = files.text(&library).map_err(|error| error.in_file(&library))?;
        let text = statements(&text, &["newmtl", "Kd"]);
        tobj::load_mtl_buf(&mut text.as_bytes())
            .map_err(|error| Error::damaged("materials", error).in_file(&library))?;
        materials += &text;
    }
    let options = LoadOptions { ignore_points: true, ignore_lines: true, ..LoadOptions::default() };
    let (parts, materials) = without_panics(FORMAT, || {
        let load_materials = |_: &Path| tobj::load_mtl_buf(&mut materials.as_bytes());
        tobj::load_obj_buf(&mut text.as_bytes(), &options, load_materials)
            .map_err(|error| Error::damaged(FORMAT, error))
    })?;
    let materials = materials.unwrap_or_default();
    let mut used = text.lines().filter_map(|line| line.strip_prefix("usemtl "));
    if let Some(name) = used.find(|name| materials.iter().all(|material| material.name != *name))
        && text.lines().any(|line| line.starts_with("mtllib "))
        && !matches!(name, "None" | "(null)" | "default")
    {
        refuse!("its material `{name}` is not in its .mtl file. Export the two together.");
    }

    let mut shape = Shape::default();
    for tobj::Model { mesh, .. } in parts {
        let diffuse = mesh.material_id.and_then(|id| materials.get(id)?.diffuse);
        let colour =
            diffuse.map_or(PLAIN, |levels| levels.map(|level| (level * 255.0).round() as u8));
        let corner = |&index: &u32| mesh.positions.as_chunks().0[index as usize];
        let (mut corners, mut counts) = (mesh.indices.iter().map(corner), mesh.face_arities.iter());
        while corners.len() > 0 {
            // The counts are left out when every face is a triangle.
            let count = counts.next().map_or(3, |&count| count as usize);
            shape.add_face(corners.by_ref().take(count).collect(), colour);
        }
    }
    Ok(shape)
}

/// The statements of some kinds, one to a line and with single spaces, as the decoder needs them.
fn statements(text: &str, kinds: &[&str]) -> String {
    let joined = text.replace("\\\n", " ");
    let statement = |line: &str| {
        let words: Vec<_> = line.split_whitespace().collect();
        // A name may have a # in it, and so may start with one.
        let is_named = matches!(words.first(), Some(&("mtllib" | "usemtl" | "newmtl")));
        let kept = if is_named { 2.min(words.len()) } else { 0 };
        let end = kept + words[kept..].iter().take_while(|word| !word.starts_with('#')).count();
        let line = words[..end].join(" ");
        let line = if is_named { &line } else { line.split('#').next()? };
        kinds.contains(words.first()?).then(|| format!("{line}\n"))
    };
    joined.lines().filter_map(statement).collect()
}

/// The path of a file that a model names. Models made on Windows pay no heed to case.
fn beside(files: &Files, model: &Path, name: &str) -> PathBuf {
    let path = model.with_file_name("").join(name.replace('\\', "/"));
    let whole = files.resolve(&path);
    let folder = fs::read_dir(whole.with_file_name("."));
    let names = folder.into_iter().flatten().flatten().map(|entry| entry.file_name());
    let wanted = path.file_name().unwrap_or_default();
    match names.filter(|name| name.eq_ignore_ascii_case(wanted)).min() {
        Some(name) if !whole.exists() => path.with_file_name(name),
        _ => path,
    }
}
