//! Image files, and the assets that they become.

use super::{Colours, Contents, FileKind, Input, add_named, only};
use crate::art::Content;
use crate::decode::{self, Picture};
use crate::error::{Result, refuse};
use crate::font::Font;
use crate::options::{Form, HotSpot, Options, Subject};
use crate::palette::{self, BANK, Need};
use crate::pictures::Pictures;
use crate::textures::Textures;
use crate::{animation, cycles, sheet, slices};

pub const FILES: FileKind = FileKind {
    extensions: &[],
    subject: Subject::Picture,
    read: |files, path, options| {
        let picture = sheet::cut(decode::read(files, path)?, options)?;
        picture.warnings.iter().for_each(|warning| files.warn(warning));
        Ok(Box::new(picture))
    },
};

impl Input for Picture {
    fn needs<'a>(&'a self, options: &'a Options) -> Vec<Need<'a>> {
        if options.form.is_hi_colour() { Vec::new() } else { vec![Need::Pixels(self, options)] }
    }

    fn finish(&self, options: &Options, colours: &mut Colours) -> Result<Contents> {
        let frames = if options.form.is_hi_colour() {
            palette::to_rgb565(self, options)
        } else {
            colours.remapper.indices(self, &colours.grants[0], options.dither)
        };
        let is_array = frames.len() > 1 || options.grid.is_some() || options.frames.is_some();
        let pictures = Pictures {
            form: options.form,
            width: self.width as u16,
            height: self.height as u16,
            is_array: is_array && options.frame.is_none(),
            frames,
            hot_spot: hot_spot(self, options)?,
            budget: options.budget,
            best: Vec::new(),
        };
        if options.form == Form::Font {
            return Ok(only(Content::Font(Font::new(pictures, options)?)));
        }
        let animations = if pictures.is_array { animation::of(self) } else { Vec::new() };
        let places = slices::assets(self, options, pictures.is_array);
        let mut contents = only(match options.form {
            Form::Texture => Content::Textures(Textures::of(self, &pictures)?),
            _ => Content::Pictures(pictures),
        });
        if options.form == Form::Masked16 {
            let bank = colours.grants[0].indices.start / BANK;
            contents.push(("_BANK".into(), Content::Bank(bank as u8)));
        }
        let cycles = Some(cycles::of(self, options).to_vec()).filter(|cycles| !cycles.is_empty());
        let cycles = cycles.map(|cycles| ("cycles".into(), Content::Cycles(cycles)));
        let animations = animations.into_iter().map(|(name, it)| (name, Content::Animation(it)));
        for (name, content) in animations.chain(cycles).chain(places) {
            add_named(&mut contents, &name, content);
        }
        Ok(contents)
    }
}

/// It is given in the file's own pixels, so a flip mirrors it too.
fn hot_spot(picture: &Picture, options: &Options) -> Result<(i16, i16)> {
    let (width, height) = (picture.width as i16, picture.height as i16);
    let (x, y) = match options.hot_spot {
        Some(HotSpot::Off) => return Ok((0, 0)),
        Some(_) if options.form != Form::Sprite => {
            refuse!("only a sprite has a hot spot. Remove `hot_spot`, or use `form: sprite`.")
        }
        None | Some(HotSpot::Pivot(_)) => match picture.pivots.first() {
            Some(&[x, y]) => (x.clamp(-4096, 4096) as i16, y.clamp(-4096, 4096) as i16),
            None => return Ok((0, 0)),
        },
        Some(HotSpot::At(x, y)) => (x, y),
        Some(HotSpot::Centre) => (width / 2, height / 2),
    };
    let mirror = |flips: bool, along: i16, side: i16| if flips { side - 1 - along } else { along };
    Ok((mirror(options.flip.0, x, width), mirror(options.flip.1, y, height)))
}
