//! Writing the frames of a picture.

use std::collections::HashMap;

use blit13_formats::pack::frames::Entry;
use blit13_formats::pack::{Kind, Record};
use blit13_formats::picture;
use quote::quote;

use super::{Output, counted};
use crate::error::Result;
use crate::options::Form;
use crate::pictures::{Pictures, Sizes};
use crate::rust::{Definition, Far};

impl Output for Pictures {
    fn to_rust(&self, far: &mut Far) -> Result<Definition> {
        let kind = match self.form {
            Form::Sprite => quote!(Sprite),
            Form::Bitmap | Form::Font | Form::Texture => quote!(Bitmap::<::blit13::colour::Index>),
            Form::Rle => quote!(Rle::<::blit13::colour::Index>),
            Form::Masked => quote!(Masked),
            Form::Masked16 => quote!(Masked16),
            Form::Bitmap565 => quote!(Bitmap::<::blit13::colour::Rgb565>),
            Form::Rle565 => quote!(Rle::<::blit13::colour::Rgb565>),
        };
        let kind = quote!(::blit13::sprite::#kind);
        let mut values = Vec::new();
        for (frame, best) in self.frames_and_forms() {
            let bytes = self.encode_from(frame, best)?;
            let is_rare = bytes[picture::field::TAGS as usize] & picture::tag::RUNS == 0;
            far.has_rare_sprites |= is_rare && self.form == Form::Sprite;
            let picture = far.embed(bytes);
            values.push(quote!(#kind::embedded(#picture)));
        }
        Ok(Definition::of_values(&kind, &values, self.is_array))
    }

    fn to_record(&self) -> Result<(Record, Vec<u8>)> {
        let kind = match self.form {
            Form::Sprite | Form::Bitmap | Form::Rle | Form::Texture => Kind::Frames,
            Form::Bitmap565 | Form::Rle565 => Kind::Rgb565,
            Form::Masked => Kind::Masked,
            Form::Masked16 => Kind::Masked16,
            Form::Font => Kind::Font,
        };
        let data = match kind {
            Kind::Frames => self.with_entries(),
            _ => self.frames.iter().flat_map(|frame| self.plain(frame)).collect(),
        };
        let Self { width, height, hot_spot, .. } = *self;
        let (count, budget) = (self.frames.len() as u16, self.budget());
        Ok((Record { count, width, height, hot_spot, budget, ..Record::new(kind) }, data))
    }

    fn describe(&self) -> String {
        let Sizes { sprite, rle, rle565, area } = self.sizes();
        let sprite = sprite.map_or("over its budget".into(), |bytes| bytes.to_string());
        format!(
            "{} of {}x{}\n  bytes as sprite {sprite}, rle {rle}, bitmap {area}, masked {}, \
             masked16 {area}, rle565 {rle565}, bitmap565 {3}",
            counted(self.frames.len(), "frame"),
            self.width,
            self.height,
            area * 2,
        )
    }
}

impl Pictures {
    /// The data of a record of [`Kind::Frames`].
    fn with_entries(&self) -> Vec<u8> {
        let (mut data, mut starts, mut entries) = (Vec::new(), HashMap::new(), Vec::new());
        for (frame, best) in self.frames_and_forms() {
            let (at, plain) = (data.len(), self.plain(frame));
            data.extend([0; Entry::BYTES]);
            let pixels = *starts.entry(frame).or_insert_with(|| {
                data.extend(&plain);
                at + Entry::BYTES
            });
            entries.push((at, self.recipe(&plain, best), pixels, data.len()));
        }
        let size = data.len();
        for (at, recipe, pixels, next) in entries {
            let [pixels, next] = [pixels, next].map(|offset| (size - offset) as u32);
            let entry = Entry { trim: recipe.trim, best: recipe.best, pixels, next };
            data[at..][..Entry::BYTES].copy_from_slice(&entry.to_bytes());
        }
        data
    }
}
