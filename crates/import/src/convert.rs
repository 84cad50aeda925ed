//! From a set to its converted art.

use std::collections::HashSet;
use std::path::Path;

use blit13_formats::mixing::Mix;

use crate::art::{Art, Asset, Content};
use crate::colour::{Rgb, gradient, shown};
use crate::decode::{self, Picture};
use crate::error::{Error, Result, refuse};
use crate::files::Files;
use crate::font::Font;
use crate::model::Shape;
use crate::options::{Form, HotSpot, Options};
use crate::palette::{self, BANK, Grant, Need, Plan, Remapper};
use crate::pictures::Pictures;
use crate::set::{Item, Set, Source};
use crate::{animation, sheet};

const USUAL_SHADES: usize = 16;

/// An item whose file has been read.
enum Loaded {
    Picture(Picture),
    Shape(Shape),
    Colours(Vec<Rgb>),
    Table(Mix),
}

/// An item's assets, each with what its name adds to the item's.
type Contents = Vec<(String, Content)>;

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
        let (owners, needs): (Vec<_>, Vec<_>) = (loaded.iter().zip(&self.items).enumerate())
            .flat_map(|(place, (loaded, item))| {
                loaded.needs(&item.options).into_iter().map(move |need| (place, need))
            })
            .unzip();
        let plan = Plan::new(&needs, &self.options, fixed.as_deref()).map_err(|mut error| {
            error.item = error.item.map(|need| owners[need]);
            error
        })?;

        let mut remapper = Remapper::new(&plan);
        let (mut assets, mut names) = (Vec::new(), HashSet::from(["PALETTE".to_owned()]));
        for (place, (item, loaded)) in self.items.iter().zip(&loaded).enumerate() {
            let grants = &plan.grants[owners.partition_point(|&owner| owner < place)..];
            let contents = loaded.finish(&item.options, &plan, grants, &mut remapper);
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
        Source::Model(path) => Loaded::Shape(Shape::read(files, path)?),
        Source::Colour(colour) => Loaded::Colours(vec![shown(*colour)]),
        Source::Ramp(stops) => {
            Loaded::Colours(gradient(stops, options.shades.unwrap_or(USUAL_SHADES)))
        }
        Source::Table(mix) => Loaded::Table(*mix),
    })
}

impl Loaded {
    fn needs<'a>(&'a self, options: &'a Options) -> Vec<Need<'a>> {
        match self {
            Self::Picture(_) if options.form.is_hi_colour() => Vec::new(),
            Self::Picture(picture) => vec![Need::Pixels(picture, options)],
            Self::Shape(shape) => shape.ramps(options).map(|ramp| Need::Run(ramp, None)).collect(),
            Self::Colours(colours) => vec![Need::Run(colours.clone(), options.at)],
            Self::Table(mix) => vec![Need::Mixes(*mix)],
        }
    }

    /// `grants` starts with those for its own needs.
    fn finish(
        &self,
        options: &Options,
        plan: &Plan,
        grants: &[Grant],
        remapper: &mut Remapper,
    ) -> Result<Contents> {
        let first = || grants[0].indices.start as u8;
        let content = match self {
            Self::Picture(picture) => return picture_assets(picture, options, grants, remapper),
            Self::Shape(shape) => Content::Model(shape.to_model(options, grants)?),
            Self::Colours(colours) if colours.len() == 1 => Content::Colour(first()),
            Self::Colours(colours) => Content::Ramp(first(), colours.len() as u8),
            Self::Table(mix) => Content::Table(palette::table(plan, options, *mix)),
        };
        Ok(vec![(String::new(), content)])
    }
}

fn picture_assets(
    picture: &Picture,
    options: &Options,
    grants: &[Grant],
    remapper: &mut Remapper,
) -> Result<Contents> {
    let frames = if options.form.is_hi_colour() {
        palette::to_rgb565(picture, options)
    } else {
        remapper.indices(picture, &grants[0], options.dither)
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
    };
    if options.form == Form::Font {
        return Ok(vec![(String::new(), Content::Font(Font::new(pictures, options)?))]);
    }
    let animations = if pictures.is_array { animation::of(picture) } else { Vec::new() };
    let mut contents = vec![(String::new(), Content::Pictures(pictures))];
    if options.form == Form::Masked16 {
        contents.push(("_BANK".into(), Content::Bank((grants[0].indices.start / BANK) as u8)));
    }
    contents.extend(animations.into_iter().map(|(name, steps)| (name, Content::Animation(steps))));
    Ok(contents)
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
