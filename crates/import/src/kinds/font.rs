//! Writing a font.

use blit13_formats::pack::Record;
use quote::quote;

use super::Output;
use crate::error::Result;
use crate::font::Font;
use crate::rust::{Definition, Far};

impl Output for Font {
    fn to_rust(&self, far: &mut Far) -> Result<Definition> {
        let pixels = far.embed(self.sheet.encode(&self.sheet.frames[0])?);
        let metrics = far.embed(self.metrics.clone());
        Ok(Definition::call(quote!(art::SheetFont), quote!(embedded(#pixels, #metrics))))
    }

    fn to_record(&self) -> Result<(Record, Vec<u8>)> {
        let (record, pixels) = self.sheet.to_record()?;
        Ok((record, [&self.metrics[..], &pixels].concat()))
    }

    fn describe(&self) -> String {
        format!("a font of {} bytes", self.sheet.frames[0].len() + self.metrics.len())
    }
}
