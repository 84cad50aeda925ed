//! Converted pictures, and their bytes in each form.

use std::collections::HashSet;
use std::iter::repeat;

use blit13_formats::form::{self, Recipe, Trim, default_budget};
use blit13_formats::picture::{Forms, HEADER, Layout};
use blit13_formats::{Depth, Image, masked};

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
    /// The fastest form that the set's budget leaves each frame of a sprite.
    pub(crate) best: Vec<form::Form>,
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
        let (key, index) = (self.depth().key(), |pixel: &Option<u16>| pixel.map(|it| it as u8));
        match self.form {
            Form::Masked => (frame.chunks(self.width.into()))
                .flat_map(|row| {
                    let half = |half| row.iter().map(move |pixel| masked::pair(index(pixel))[half]);
                    half(0).chain(half(1))
                })
                .collect(),
            Form::Masked16 => frame.iter().map(index).map(masked::byte).collect(),
            Form::Bitmap565 | Form::Rle565 => {
                frame.iter().flat_map(|pixel| pixel.unwrap_or(key).to_le_bytes()).collect()
            }
            _ => frame.iter().map(|pixel| pixel.unwrap_or(key) as u8).collect(),
        }
    }

    /// Each frame, with the fastest form that it may have.
    pub(crate) fn frames_and_forms(&self) -> impl Iterator<Item = (&Pixels, form::Form)> {
        self.frames.iter().zip(self.best.iter().copied().chain(repeat(form::Form::Compiled)))
    }

    /// A frame in its fastest form, from the encoders that a running program uses.
    pub(crate) fn encode(&self, frame: &Pixels) -> Result<Vec<u8>> {
        self.encode_from(frame, form::Form::Compiled)
    }

    /// The same, but a sprite's form is no faster than `best`.
    pub(crate) fn encode_from(&self, frame: &Pixels, best: form::Form) -> Result<Vec<u8>> {
        let plain = self.plain(frame);
        let recipe = self.recipe(&plain, best);
        let (image, layout) = (self.stored(&plain, recipe.trim), self.layout(&plain, &recipe)?);
        let mut bytes = vec![0; self.far_bytes(&layout) as usize];
        let mut put =
            |at: u32, part: &[u8]| bytes[at as usize..][..part.len()].copy_from_slice(part);
        let is_sprite = self.form == Form::Sprite;
        let header = if is_sprite { layout.sprite_header(&recipe) } else { layout.header() };
        put(0, header.map(u32::to_le_bytes).as_flattened());
        if is_sprite {
            put(layout.trim_start(), recipe.trim.to_dwords().map(u32::to_le_bytes).as_flattened());
        }
        match layout.form() {
            form::Form::Keyed if is_sprite => {
                let rows = image.bytes.chunks(image.pitch.into()).zip(layout.pixel_rows());
                rows.for_each(|(row, (at, count))| put(at, &row[..count as usize]));
            }
            form::Form::Keyed => put(HEADER, &plain),
            _ => layout.write_runs(&image, blit13_formats::compiled::PITCH, &mut bytes[..]),
        }
        Ok(bytes)
    }

    /// All the far memory that a frame takes in a layout. The set's budget counts just this.
    pub(crate) fn far_bytes(&self, layout: &Layout) -> u32 {
        if self.form == Form::Sprite { layout.sprite_size() } else { layout.size() }
    }

    /// The far memory that the frames would take in each form, with equal ones counted once.
    pub fn sizes(&self) -> Sizes {
        let frames: HashSet<_> = self.frames.iter().collect();
        let area = u64::from(self.width) * u64::from(self.height) * frames.len() as u64;
        let mut sizes = Sizes { sprite: Some(0), rle: 0, rle565: 0, area };
        for frame in frames {
            // Sizes depend only on which pixels show.
            let bytes: Vec<_> = frame.iter().map(|pixel| u8::from(pixel.is_some())).collect();
            let word = |pixel: &Option<u16>| pixel.map_or(Depth::Word.key(), |_| 1).to_le_bytes();
            let words: Vec<_> = frame.iter().flat_map(word).collect();
            let (bytes, words) = (self.image(&bytes, Depth::Byte), self.image(&words, Depth::Word));
            sizes.rle += u64::from(Forms::of(&bytes).runs().bytes());
            sizes.rle565 += u64::from(Forms::of(&words).runs().bytes());
            let forms = Forms::of(&Trim::of(&bytes).apply(bytes, skip));
            let sprite = forms.sprite(form::Form::Compiled, self.budget()).ok();
            sizes.sprite = sizes.sprite.zip(sprite).map(|(sum, it)| sum + u64::from(it.bytes()));
        }
        sizes
    }

    /// How a frame with these plain pixels becomes a sprite. Other forms are not trimmed.
    pub(crate) fn recipe(&self, plain: &[u8], best: form::Form) -> Recipe {
        let trim = match self.form {
            Form::Sprite => Trim::of(&self.image(plain, Depth::Byte)),
            _ => Trim::NONE,
        };
        Recipe { trim, hot_spot: self.hot_spot, best, budget: self.budget() }
    }

    /// What a trim leaves of some plain pixels.
    pub(crate) fn stored<'a>(&self, plain: &'a [u8], trim: Trim) -> Image<&'a [u8]> {
        trim.apply(self.image(plain, self.depth()), skip)
    }

    /// How a frame with these plain pixels is kept.
    pub(crate) fn layout(&self, plain: &[u8], recipe: &Recipe) -> Result<Layout> {
        let (image, width, height) = (self.stored(plain, recipe.trim), self.width, self.height);
        Ok(match self.form {
            Form::Sprite => match Forms::of(&image).sprite(recipe.best, recipe.budget) {
                Ok(layout) => layout,
                Err(least) => {
                    refuse!("no form fits its budget. Raise `budget` to {least} or more.")
                }
            },
            Form::Rle | Form::Rle565 => Forms::of(&image).runs(),
            Form::Masked => Layout::pixels(width, height, Depth::Byte, u32::from(width) * 2),
            _ => Layout::pixels(width, height, self.depth(), image.row_bytes()),
        })
    }

    /// What a sprite of some pixels becomes with each form as its best.
    pub(crate) fn sprite_layouts(image: &Image<&[u8]>, budget: u32) -> Vec<Layout> {
        use form::Form::{Compiled, CompiledRows, Keyed, Rle};
        let forms = Forms::of(image);
        let layout = |best| forms.sprite(best, budget).ok();
        [Compiled, CompiledRows, Rle, Keyed].into_iter().filter_map(layout).collect()
    }

    fn image<'a>(&self, bytes: &'a [u8], depth: Depth) -> Image<&'a [u8]> {
        let (width, height) = (self.width, self.height);
        Image { bytes, depth, width, height, pitch: width * depth.bytes() }
    }
}

fn skip(bytes: &[u8], count: u32) -> &[u8] {
    &bytes[count as usize..]
}
