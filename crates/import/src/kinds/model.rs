//! Model files, and the solids that they become.

use std::sync::LazyLock;

use blit13_formats::mesh::words::has_shading;
use blit13_formats::pack::{Kind, Record};
use quote::quote;

use super::{Colours, Contents, FileKind, Input, Output, counted, only};
use crate::art::Content;
use crate::error::Result;
use crate::model::{Model, Shape};
use crate::options::{Form, Options, Subject};
use crate::palette::Need;
use crate::rust::{Definition, Far};
use crate::textures::{Texture, Textures};

pub const FILES: FileKind = FileKind {
    extensions: &["obj"],
    subject: Subject::Model,
    read: |files, path, options| Ok(Box::new(Shape::read(files, path, options)?)),
};

/// A set's `form` is for its pictures, and must not reach a model's textures.
static TEXTURE: LazyLock<Options> =
    LazyLock::new(|| Options { form: Form::Texture, ..Options::default() });

impl Input for Shape {
    fn needs<'a>(&'a self, options: &'a Options) -> Vec<Need<'a>> {
        let textures = self.textures.iter().map(|texture| Need::Pixels(texture, &TEXTURE));
        self.ramps(options).map(|ramp| Need::Run(ramp, None)).chain(textures).collect()
    }

    fn finish(&self, options: &Options, colours: &mut Colours) -> Result<Contents> {
        let mut contents = only(Content::Model(self.to_model(options, colours.grants)?));
        let mut list = Vec::new();
        let grants = &colours.grants[colours.grants.len() - self.textures.len()..];
        for (picture, grant) in self.textures.iter().zip(grants) {
            let frames = colours.remapper.indices(picture, grant, options.dither);
            list.extend(frames.iter().map(|frame| Texture::new(picture, frame)));
        }
        if !list.is_empty() {
            contents
                .push(("_TEXTURES".into(), Content::Textures(Textures { list, is_array: true })));
        }
        Ok(contents)
    }
}

impl Model {
    fn bytes(&self) -> Vec<u8> {
        self.words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }
}

impl Output for Model {
    fn to_rust(&self, far: &mut Far) -> Result<Definition> {
        let words = far.embed(self.bytes());
        Ok(Definition::call(quote!(solid::Solid), quote!(embedded(#words))))
    }

    fn to_record(&self) -> Result<(Record, Vec<u8>)> {
        let kind = if has_shading(&self.words) { Kind::ShadedSolid } else { Kind::Solid };
        Ok((Record::new(kind), self.bytes()))
    }

    fn describe(&self) -> String {
        format!(
            "a model of {} and {} vertices, which takes {} bytes as a solid",
            counted(self.faces.len(), "face"),
            self.vertices.len(),
            size_of_val(self.words.as_slice())
        )
    }
}
