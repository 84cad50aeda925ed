//! Converted pictures, and their bytes in each form.

use blit13_formats::form::{self, default_budget};
use blit13_formats::picture::{self, Layout};
use blit13_formats::scan::Scan;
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

    /// A frame in its form, from the encoders that a running program uses.
    pub(crate) fn encode(&self, frame: &Pixels) -> Result<Vec<u8>> {
        let plain = self.plain(frame);
        let image = self.image(&plain, self.depth());
        let (layout, scan) = (self.layout(&plain)?, &mut Scan::new(&image));
        let mut bytes = Vec::from_iter(layout.header().into_iter().flat_map(u32::to_le_bytes));
        if layout.form() == form::Form::Keyed {
            bytes.extend(&plain);
        } else {
            bytes.resize(layout.size() as usize, 0);
            layout.write_runs(scan, &mut Some(&mut bytes[..]));
            layout.write_code(scan, &mut Some(&mut bytes[..]));
        }
        if self.form == Form::Sprite {
            let size = [self.width, self.height].map(u32::from);
            picture::set_hot_spot(&mut bytes[..], size, self.hot_spot);
        }
        Ok(bytes)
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
            let (bytes, words) = (self.image(&bytes, Depth::Byte), self.image(&words, Depth::Word));
            let scan = &mut Scan::new(&bytes);
            sizes.rle += u64::from(Layout::runs(scan).bytes());
            sizes.rle565 += u64::from(Layout::runs(&mut Scan::new(&words)).bytes());
            let sprite = Layout::sprite(scan, form::Form::Compiled, self.budget()).ok();
            sizes.sprite = sizes.sprite.zip(sprite).map(|(sum, it)| sum + u64::from(it.bytes()));
        }
        sizes
    }

    /// How a frame with these plain pixels is kept.
    pub(crate) fn layout(&self, plain: &[u8]) -> Result<Layout> {
        let (image, width, height) = (self.image(plain, self.depth()), self.width, self.height);
        let scan = &mut Scan::new(&image);
        Ok(match self.form {
            Form::Sprite => match Layout::sprite(scan, form::Form::Compiled, self.budget()) {
                Ok(layout) => layout,
                Err(least) => {
                    refuse!("no form fits its budget. Raise `budget` to {least} or more.")
                }
            },
            Form::Rle | Form::Rle565 => Layout::runs(scan),
            Form::Masked => Layout::pixels(width, height, Depth::Byte, u32::from(width) * 2),
            _ => Layout::pixels(width, height, self.depth(), image.row_bytes()),
        })
    }

    fn image<'a>(&self, bytes: &'a [u8], depth: Depth) -> Image<&'a [u8]> {
        let (width, height) = (self.width, self.height);
        Image { bytes, depth, width, height, pitch: width * depth.bytes() }
    }
}
