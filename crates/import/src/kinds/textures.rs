//! Writing textures.

use blit13_formats::pack::{Kind, Record};
use quote::quote;

use super::{Output, counted};
use crate::error::Result;
use crate::rust::{Definition, Far};
use crate::textures::{Texture, Textures};

impl Output for Textures {
    fn to_rust(&self, far: &mut Far) -> Result<Definition> {
        let kind = quote!(::blit13::texture::Texture);
        let values = Vec::from_iter(self.list.iter().map(|Texture { width, height, texels }| {
            let texels = far.embed(texels.clone());
            quote!(#kind::embedded(#texels, ::blit13::geometry::Size::new(#width, #height)))
        }));
        Ok(Definition::of_values(&kind, &values, self.is_array))
    }

    fn to_record(&self) -> Result<(Record, Vec<u8>)> {
        let stored = |it: &Texture| {
            [&it.width.to_le_bytes(), &it.height.to_le_bytes(), &it.texels[..]].concat()
        };
        let record = Record { count: self.list.len() as u16, ..Record::new(Kind::Textures) };
        Ok((record, self.list.iter().flat_map(stored).collect()))
    }

    fn describe(&self) -> String {
        let mut sizes =
            Vec::from_iter(self.list.iter().map(|it| format!("{}x{}", it.width, it.height)));
        sizes.dedup();
        let bytes: usize = self.list.iter().map(|it| it.texels.len()).sum();
        format!("{} of {}, in {bytes} bytes", counted(self.list.len(), "texture"), sizes.join(", "))
    }
}
