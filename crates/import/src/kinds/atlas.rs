//! Atlases, each of whose stems becomes what an image file would.

use std::path::Path;

use serde_json::Value;

use super::{Colours, Contents, FileKind, Input, add_named};
use crate::atlas::{self, Sequence};
use crate::error::{Result, refuse};
use crate::files::{self, Files};
use crate::options::{Options, Subject};
use crate::palette::Need;
use crate::sheet;

pub const FILES: FileKind = FileKind {
    extensions: &["json"],
    subject: Subject::Picture,
    read: |files, path, options| {
        let json = files::json(&files.text(path)?)?;
        if crate::level::is_level(&json) {
            return crate::level::read(files, path, options);
        }
        if !atlas::is_atlas(&json) {
            refuse!(
                "it has no `frames` or `layers`. Export an atlas as JSON (Hash or Array), or save a map."
            );
        }
        read(files, path, &json, options)
    },
};

struct Atlas(Vec<Sequence>);

pub fn read(
    files: &mut Files,
    path: &Path,
    json: &Value,
    options: &Options,
) -> Result<Box<dyn Input>> {
    let mut sequences = atlas::read(files, path, json)?;
    if let Some(stem) = &options.stem {
        let names = Vec::from_iter(sequences.iter().map(|it| it.name.as_str())).join(", ");
        let name = stem.replace('-', "_").to_lowercase();
        sequences.retain(|sequence| sequence.stem == *stem || sequence.name == name);
        if sequences.is_empty() {
            refuse!("none of its frames has the stem `{stem}`. Use one of: {names}.");
        }
    }
    for Sequence { stem, picture, .. } in &mut sequences {
        let cut = sheet::cut(std::mem::take(picture), options);
        *picture = cut.map_err(|error| error.about(format_args!("`{stem}`")))?;
        picture.warnings.iter().for_each(|warning| files.warn(format_args!("`{stem}`: {warning}")));
    }
    Ok(Box::new(Atlas(sequences)))
}

impl Input for Atlas {
    fn needs<'a>(&'a self, options: &'a Options) -> Vec<Need<'a>> {
        self.0.iter().flat_map(|sequence| sequence.picture.needs(options)).collect()
    }

    fn finish(&self, options: &Options, colours: &mut Colours) -> Result<Contents> {
        let mut contents = Contents::new();
        for Sequence { name, is_numbered, picture, .. } in &self.0 {
            // Asking for frames makes an array.
            let frames = is_numbered.then_some(0..picture.frames.len()).or(options.frames.clone());
            let own = picture.finish(&Options { frames, ..options.clone() }, colours)?;
            if self.0.len() == 1 {
                return Ok(own);
            }
            colours.grants = &colours.grants[picture.needs(options).len()..];
            let name = if name.is_empty() { "frames" } else { name };
            for (suffix, content) in own {
                add_named(&mut contents, &format!("{name}{suffix}"), content);
            }
        }
        Ok(contents)
    }
}
