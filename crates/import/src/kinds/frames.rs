//! Writing the frames of a picture.

use blit13_formats::pack::{Kind, Record};
use blit13_formats::{form, picture};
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
            Form::Bitmap | Form::Font => quote!(Bitmap::<::blit13::colour::Index>),
            Form::Rle => quote!(Rle::<::blit13::colour::Index>),
            Form::Masked => quote!(Masked),
            Form::Masked16 => quote!(Masked16),
            Form::Bitmap565 => quote!(Bitmap::<::blit13::colour::Rgb565>),
            Form::Rle565 => quote!(Rle::<::blit13::colour::Rgb565>),
        };
        let kind = quote!(::blit13::sprite::#kind);
        let mut values = Vec::new();
        for frame in &self.frames {
            let bytes = self.encode(frame)?;
            let is_rare = bytes[picture::field::TAGS as usize] & picture::tag::RUNS == 0;
            far.has_rare_sprites |= is_rare && self.form == Form::Sprite;
            let picture = far.embed(bytes);
            values.push(quote!(#kind::embedded(#picture)));
        }
        let count = values.len();
        Ok(if self.is_array {
            Definition::new(quote!([#kind; #count]), quote!([#(#values),*]))
        } else {
            Definition::new(kind, values.remove(0))
        })
    }

    fn to_record(&self) -> Result<(Record, Vec<u8>)> {
        let kind = match self.form {
            Form::Sprite | Form::Bitmap | Form::Rle => Kind::Indexed,
            Form::Bitmap565 | Form::Rle565 => Kind::Rgb565,
            Form::Masked => Kind::Masked,
            Form::Masked16 => Kind::Masked16,
            Form::Font => Kind::Font,
        };
        let mut data = Vec::new();
        for frame in &self.frames {
            let plain = self.plain(frame);
            if self.budget.is_some() {
                self.layout(&plain, &self.recipe(&plain, form::Form::Compiled))?;
            }
            data.extend(plain);
        }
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
