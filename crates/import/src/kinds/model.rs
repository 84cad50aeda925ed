//! Model files, and the solids that they become.

use blit13_formats::pack::{Kind, Record};
use quote::quote;

use super::{Colours, Contents, FileKind, Input, Output, counted, only};
use crate::art::Content;
use crate::error::Result;
use crate::model::{Model, Shape};
use crate::options::{Options, Subject};
use crate::palette::Need;
use crate::rust::{Definition, Far};

pub const FILES: FileKind = FileKind {
    extensions: &["obj"],
    subject: Subject::Model,
    read: |files, path, options| Ok(Box::new(Shape::read(files, path, options)?)),
};

impl Input for Shape {
    fn needs<'a>(&'a self, options: &'a Options) -> Vec<Need<'a>> {
        self.ramps(options).map(|ramp| Need::Run(ramp, None)).collect()
    }

    fn finish(&self, options: &Options, colours: &mut Colours) -> Result<Contents> {
        Ok(only(Content::Model(self.to_model(options, colours.grants)?)))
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
        Ok((Record::new(Kind::Solid), self.bytes()))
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
