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
}

/// Bytes of far memory.
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    /// As `Sprite`s, if they can meet their budget.
    pub sprite: Option<u64>,
    /// As `Rle`s.
    pub rle: u64,
    /// As `Rle<Rgb565>`s.
    pub rle565: u64,
    /// The pixels, of which each takes one or two bytes in the other forms.
    pub area: u64,
}

/// A frame in some form.
pub(crate) struct Encoded {
    /// How a `Sprite` is kept.
    pub sprite_form: Option<form::Form>,
    /// Its pixels or runs.
    pub data: Vec<u8>,
    /// The code of a compiled sprite.
    pub code: Vec<u8>,
}

impl Pictures {
    /// The size of a pixel.
    pub(crate) fn depth(&self) -> Depth {
        if self.form.is_hi_colour() { Depth::Word } else { Depth::Byte }
    }

    /// The most bytes for each frame of a sprite.
    pub(crate) fn budget(&self) -> u32 {
        self.budget.unwrap_or(default_budget(self.width, self.height))
    }

    /// A frame's rows as a `Bitmap`, a `Masked` or a `Masked16` keeps them.
    pub(crate) fn plain(&self, frame: &Pixels) -> Vec<u8> {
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
    pub(crate) fn encode(&self, frame: &Pixels) -> Result<Encoded> {
        let plain = self.plain(frame);
        let image = self.image(&plain, self.depth());
        let runs = || filled(|store| rle::encode(&image, store));
        let code = |with_columns| filled(|store| compiled::compile(&image, with_columns, store));
        let sprite_form = self.sprite_form(&plain)?;
        let (data, code) = match (sprite_form, self.form) {
            (Some(form::Form::Compiled), _) => (runs(), code(true)),
            (Some(form::Form::CompiledRows), _) => (runs(), code(false)),
            (Some(form::Form::Rle), _) | (_, Form::Rle | Form::Rle565) => (runs(), Vec::new()),
            _ => (plain, Vec::new()),
        };
        Ok(Encoded { sprite_form, data, code })
    }

    /// The far memory that all the frames would take in each form.
    pub fn sizes(&self) -> Sizes {
        let area = u64::from(self.width) * u64::from(self.height) * self.frames.len() as u64;
        let mut sizes = Sizes { sprite: Some(0), rle: 0, rle565: 0, area };
        for frame in &self.frames {
            // Sizes depend only on which pixels show.
            let bytes: Vec<_> = frame.iter().map(|pixel| u8::from(pixel.is_some())).collect();
            let word = |pixel: &Option<u16>| pixel.map_or(Depth::Word.key(), |_| 1).to_le_bytes();
            let words: Vec<_> = frame.iter().flat_map(word).collect();
            let (image, nowhere) = (self.image(&bytes, Depth::Byte), &mut None::<&mut [u8]>);
            let runs = rle::encode(&image, nowhere);
            sizes.rle += u64::from(runs);
            sizes.rle565 += u64::from(rle::encode(&self.image(&words, Depth::Word), nowhere));
            let form = form::Form::choose(&image, self.budget());
            let sprite = form.ok().map(|form| match form {
                form::Form::Keyed => bytes.len() as u32,
                form::Form::Rle => runs,
                _ => runs + compiled::compile(&image, form == form::Form::Compiled, nowhere),
            });
            sizes.sprite = sizes.sprite.zip(sprite).map(|(sum, size)| sum + u64::from(size));
        }
        sizes
    }

    /// How a frame with these plain pixels is kept, if it is a sprite.
    pub(crate) fn sprite_form(&self, plain: &[u8]) -> Result<Option<form::Form>> {
        if self.form != Form::Sprite {
            return Ok(None);
        }
        match form::Form::choose(&self.image(plain, Depth::Byte), self.budget()) {
            Ok(form) => Ok(Some(form)),
            Err(least) => refuse!("no form fits its budget. Raise `budget` to {least} or more."),
        }
    }

    fn image<'a>(&self, bytes: &'a [u8], depth: Depth) -> Image<&'a [u8]> {
        let (width, height) = (self.width, self.height);
        Image { bytes, depth, width, height, pitch: width * depth.bytes() }
    }
}

/// Runs an encoder once for the size, and again for the bytes.
fn filled(encode: impl Fn(&mut Option<&mut [u8]>) -> u32) -> Vec<u8> {
    let mut bytes = vec![0; encode(&mut None) as usize];
    encode(&mut Some(&mut bytes));
    bytes
}
