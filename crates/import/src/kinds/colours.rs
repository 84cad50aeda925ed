//! Named colours, ramps, banks and tables of mixed colours.

use blit13_formats::mixing::Mix;
use blit13_formats::pack::{Kind, Record};
use quote::quote;

use super::{Colours, Contents, Input, Output, only};
use crate::art::Content;
use crate::colour::{Rgb, gradient, shown};
use crate::error::{Result, refuse};
use crate::options::Options;
use crate::palette::{self, Need};
use crate::rust::{Definition, Far};

const USUAL_SHADES: usize = 16;

/// The colours of a named colour or a ramp.
pub struct Shades(Vec<Rgb>);

pub struct Colour(pub u8);
/// Its first index, and how many shades it has.
pub struct Ramp(pub u8, pub u8);
pub struct Bank(pub u8);
pub struct Table<'a>(pub &'a [u8]);

impl Shades {
    pub fn one(colour: Rgb) -> Self {
        Self(vec![shown(colour)])
    }

    pub fn through(stops: &[Rgb], options: &Options) -> Self {
        Self(gradient(stops, options.shades.unwrap_or(USUAL_SHADES)))
    }
}

impl Input for Shades {
    fn needs<'a>(&'a self, options: &'a Options) -> Vec<Need<'a>> {
        vec![Need::Run(self.0.clone(), options.at)]
    }

    fn finish(&self, _: &Options, colours: &mut Colours) -> Result<Contents> {
        let first = colours.grants[0].indices.start as u8;
        Ok(only(match self.0.len() {
            1 => Content::Colour(first),
            shades => Content::Ramp(first, shades as u8),
        }))
    }
}

impl Input for Mix {
    fn needs<'a>(&'a self, _: &'a Options) -> Vec<Need<'a>> {
        vec![Need::Mixes(*self)]
    }

    fn finish(&self, options: &Options, colours: &mut Colours) -> Result<Contents> {
        Ok(only(Content::Table(palette::table(colours.plan, options, *self))))
    }
}

impl Output for Colour {
    fn to_rust(&self, _: &mut Far) -> Result<Definition> {
        let (kind, index) = (quote!(::blit13::colour::Index), self.0);
        Ok(Definition::new(kind.clone(), quote!(#kind(#index))).constant())
    }

    fn to_record(&self) -> Result<(Record, Vec<u8>)> {
        Ramp(self.0, 1).to_record()
    }

    fn describe(&self) -> String {
        format!("index {}", self.0)
    }
}

impl Output for Ramp {
    fn to_rust(&self, _: &mut Far) -> Result<Definition> {
        let Self(first, shades) = self;
        let constructor = quote!(new(::blit13::colour::Index(#first), #shades));
        Ok(Definition::call(quote!(art::Ramp), constructor).constant())
    }

    fn to_record(&self) -> Result<(Record, Vec<u8>)> {
        Ok((Record::new(Kind::Indices), vec![self.0, self.1]))
    }

    fn describe(&self) -> String {
        format!("{} shades from index {}", self.1, self.0)
    }
}

impl Output for Bank {
    fn to_rust(&self, _: &mut Far) -> Result<Definition> {
        let bank = self.0;
        Ok(Definition::new(quote!(u8), quote!(#bank)).constant())
    }

    fn to_record(&self) -> Result<(Record, Vec<u8>)> {
        Ok((Record::new(Kind::Bank), vec![self.0]))
    }

    fn describe(&self) -> String {
        format!("bank {}", self.0)
    }
}

impl Output for Table<'_> {
    fn to_rust(&self, far: &mut Far) -> Result<Definition> {
        let entries = far.embed(self.0.to_vec());
        Ok(Definition::call(quote!(blend::MixTable), quote!(embedded(#entries))))
    }

    fn to_record(&self) -> Result<(Record, Vec<u8>)> {
        refuse!(
            "a pack holds no tables. Remove it, and call MixTable::new with the pack's palette."
        )
    }

    fn describe(&self) -> String {
        format!("a table of {} bytes", self.0.len())
    }
}
