//! Converted pictures, and their bytes in each form.

use blit13_formats::form::{self, default_budget};
use blit13_formats::{Depth, Image, compiled, rle};

use crate::error::{Result, refuse};
use crate::options::Form;

/// Rows of indices or of RGB565 colours, with `None` where they are transparent.
pub type Pixels = Vec<Option<u16>>;

/// The frames of an image file.
#[derive(Clone, Debug)]
pub struct Pictures {
    /// What each frame becomes.
    pub form: Form,
    /// The width of each frame.
    pub width: u16,
    /// The height of each frame.
    pub height: u16,
    /// At least one frame.
    pub frames: Vec<Pixels>,
    /// Whether it becomes an array, as a grid does even if it has one cell.
    pub is_array: bool,
    /// The hot spot of a sprite.
    pub hot_spot: (i16, i16),
    /// The most bytes for each frame of a sprite, if the user has said.
    pub budget: Option<u32>,
    /// The bank in which a `Masked16` has the colours of its file.
    pub bank: u8,
}

/// A frame in some form.
pub struct Encoded {
    /// How a `Sprite` is kept.
    pub sprite_form: Option<form::Form>,
    /// Its pixels or runs.
    pub data: Vec<u8>,
    /// The code of a compiled sprite.
    pub code: Vec<u8>,
}

impl Pictures {
    /// The size of a pixel.
    pub fn depth(&self) -> Depth {
        if self.form.is_hi_colour() { Depth::Word } else { Depth::Byte }
    }

    /// The most bytes for each frame of a sprite.
    pub fn budget(&self) -> u32 {
        self.budget.unwrap_or(default_budget(self.width, self.height))
    }

    /// A frame's rows as a `Bitmap`, a `Masked` or a `Masked16` keeps them.
    pub fn plain(&self, frame: &Pixels) -> Vec<u8> {
        let key = self.depth().key();
        match self.form {
            Form::Masked => (frame.chunks(self.width.into()))
                .flat_map(|row| {
                    let mask = row.iter().map(|pixel| pixel.map_or(0xFF, |_| 0));
                    mask.chain(row.iter().map(|pixel| pixel.unwrap_or(0) as u8))
                })
                .collect(),
            Form::Masked16 => {
                frame.iter().map(|pixel| pixel.map_or(0, |index| 0xF0 | index as u8)).collect()
            }
            Form::Bitmap565 | Form::Rle565 => {
                frame.iter().flat_map(|pixel| pixel.unwrap_or(key).to_le_bytes()).collect()
            }
            _ => frame.iter().map(|pixel| pixel.unwrap_or(key) as u8).collect(),
        }
    }

    /// A frame in its form, from the encoders that a running program uses.
    pub fn encode(&self, frame: &Pixels) -> Result<Encoded> {
        let (plain, depth) = (self.plain(frame), self.depth());
        let (width, height) = (self.width, self.height);
        let image = Image { bytes: &plain[..], depth, width, height, pitch: width * depth.bytes() };
        let runs = || filled(|store| rle::encode(&image, store));
        let code = |with_columns| filled(|store| compiled::compile(&image, with_columns, store));
        let sprite_form = match self.form {
            Form::Sprite => match form::Form::choose::<[u8]>(&image, self.budget()) {
                Ok(form) => Some(form),
                Err(least) => {
                    refuse!("no form fits its budget. Raise `budget` to {least} or more.")
                }
            },
            _ => None,
        };
        let (data, code) = match (sprite_form, self.form) {
            (Some(form::Form::Compiled), _) => (runs(), code(true)),
            (Some(form::Form::CompiledRows), _) => (runs(), code(false)),
            (Some(form::Form::Rle), _) | (_, Form::Rle | Form::Rle565) => (runs(), Vec::new()),
            _ => (plain, Vec::new()),
        };
        Ok(Encoded { sprite_form, data, code })
    }
}

/// Runs an encoder once for the size, and again for the bytes.
fn filled(encode: impl Fn(&mut Option<&mut [u8]>) -> u32) -> Vec<u8> {
    let mut bytes = vec![0; encode(&mut None) as usize];
    encode(&mut Some(&mut bytes));
    bytes
}
