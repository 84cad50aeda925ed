//! From a set to its converted art.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::colour::{Rgb, gradient, shown};
use crate::decode::{self, Picture};
use crate::error::{Error, Result, refuse};
use crate::files::Files;
use crate::options::{Form, HotSpot, Options};
use crate::palette::{self, Grant, Need, Plan, Remapper};
use crate::pictures::Pictures;
use crate::set::{Item, Set, Source};
use crate::sheet;

const USUAL_SHADES: usize = 16;

/// A converted set.
#[derive(Clone, Debug)]
pub struct Art {
    /// The colours as the VGA shows them.
    pub palette: [Rgb; 256],
    /// Whether every colour in the set found a place in the palette.
    pub is_exact: bool,
    /// What the items became, in order. One item may give several.
    pub assets: Vec<Asset>,
    /// The files that were read.
    pub files: Vec<PathBuf>,
}

/// Something with a name, for a program to use.
#[derive(Clone, Debug)]
pub struct Asset {
    /// The name of its constant, or its name in a pack.
    pub name: String,
    /// The file that it came from, or else its item's name.
    pub origin: String,
    /// What it is.
    pub content: Content,
    pub(crate) item: usize,
}

/// The kinds of asset.
#[derive(Clone, Debug)]
pub enum Content {
    /// Frames in some form.
    Pictures(Pictures),
    /// The bank of the palette for a `Masked16`.
    Bank(u8),
    /// The index of a colour.
    Colour(u8),
    /// The first index of a ramp, and how many shades it has.
    Ramp(u8, u8),
}

impl Asset {
    pub(crate) fn blame(&self, error: Error) -> Error {
        error.about(&self.origin).in_item(self.item)
    }
}

/// An item whose file has been read.
enum Loaded {
    Picture(Picture),
    Colours(Vec<Rgb>),
}

impl Set {
    /// Reads the files, by their paths from a folder, and converts them.
    pub fn convert(&self, folder: &Path) -> Result<Art> {
        self.convert_items(Files::new(folder)).map_err(|error| match error.item {
            Some(item) => error.about(self.items[item].label()),
            None => error,
        })
    }

    fn convert_items(&self, mut files: Files) -> Result<Art> {
        let fixed = (self.options.palette.as_deref())
            .map(|path| palette::read(&mut files, path).map_err(|error| error.in_file(path)))
            .transpose()?;
        let loaded: Vec<_> = (self.items.iter().enumerate())
            .map(|(place, item)| load(item, &mut files).map_err(|error| error.in_item(place)))
            .collect::<Result<_>>()?;
        let needs: Vec<_> =
            loaded.iter().zip(&self.items).map(|(loaded, item)| loaded.need(item)).collect();
        let plan = Plan::new(&needs, &self.options, fixed.as_deref())?;

        let mut remapper = Remapper::new(&plan);
        let (mut assets, mut names) = (Vec::new(), HashSet::from(["PALETTE".to_owned()]));
        for (place, (item, loaded)) in self.items.iter().zip(&loaded).enumerate() {
            let contents = loaded.finish(item, &plan.grants[place], &mut remapper);
            for (suffix, content) in contents.map_err(|error| error.in_item(place))? {
                let name = item.name.clone() + &suffix;
                if !names.insert(name.clone()) {
                    let text = format!("the name {name} is taken. Rename the item, file or tag.");
                    return Err(Error::new(text).in_item(place));
                }
                assets.push(Asset { name, origin: item.label(), content, item: place });
            }
        }
        Ok(Art { palette: plan.colours(), is_exact: plan.is_exact, assets, files: files.seen })
    }
}

fn load(item: &Item, files: &mut Files) -> Result<Loaded> {
    let options = &item.options;
    Ok(match &item.source {
        Source::Picture(path) => Loaded::Picture(sheet::cut(decode::read(files, path)?, options)?),
        Source::Colour(colour) => Loaded::Colours(vec![shown(*colour)]),
        Source::Ramp(stops) => {
            Loaded::Colours(gradient(stops, options.shades.unwrap_or(USUAL_SHADES)))
        }
    })
}

impl Loaded {
    fn need<'a>(&'a self, item: &'a Item) -> Need<'a> {
        match self {
            Self::Picture(_) if item.options.form.is_hi_colour() => Need::Nothing,
            Self::Picture(picture) => Need::Pixels(picture, &item.options),
            Self::Colours(colours) => Need::Run(colours.clone(), item.options.at),
        }
    }

    /// Its assets, each with what its name adds to the item's.
    fn finish(
        &self,
        item: &Item,
        grant: &Grant,
        remapper: &mut Remapper,
    ) -> Result<Vec<(String, Content)>> {
        let first = grant.indices.start as u8;
        let content = match self {
            Self::Picture(picture) => {
                return picture_assets(picture, &item.options, grant, remapper);
            }
            Self::Colours(colours) if colours.len() == 1 => Content::Colour(first),
            Self::Colours(colours) => Content::Ramp(first, colours.len() as u8),
        };
        Ok(vec![(String::new(), content)])
    }
}

fn picture_assets(
    picture: &Picture,
    options: &Options,
    grant: &Grant,
    remapper: &mut Remapper,
) -> Result<Vec<(String, Content)>> {
    let frames = if options.form.is_hi_colour() {
        palette::to_rgb565(picture, options)
    } else {
        remapper.indices(picture, grant, options.dither)
    };
    let is_array = frames.len() > 1 || options.grid.is_some() || options.frames.is_some();
    let pictures = Pictures {
        form: options.form,
        width: picture.width as u16,
        height: picture.height as u16,
        is_array: is_array && options.frame.is_none(),
        frames,
        hot_spot: hot_spot(picture, options)?,
        budget: options.budget,
        bank: (grant.indices.start / 16) as u8,
    };
    let mut assets = Vec::new();
    if options.form == Form::Masked16 {
        assets.push(("_BANK".into(), Content::Bank(pictures.bank)));
    }
    assets.insert(0, (String::new(), Content::Pictures(pictures)));
    Ok(assets)
}

/// It is given in the file's own pixels, so a flip mirrors it too.
fn hot_spot(picture: &Picture, options: &Options) -> Result<(i16, i16)> {
    let (width, height) = (picture.width as i16, picture.height as i16);
    let (x, y) = match options.hot_spot {
        None => return Ok((0, 0)),
        Some(_) if options.form != Form::Sprite => {
            refuse!("only a sprite has a hot spot. Remove `hot_spot`, or use `form: sprite`.")
        }
        Some(HotSpot::At(x, y)) => (x, y),
        Some(HotSpot::Centre) => (width / 2, height / 2),
    };
    let mirror = |flips: bool, along: i16, side: i16| if flips { side - 1 - along } else { along };
    Ok((mirror(options.flip.0, x, width), mirror(options.flip.1, y, height)))
}
