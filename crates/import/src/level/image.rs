//! The images of a file's levels, each kept once.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use blit13_formats::MAX_SIDE;

use super::map::{Pair, round};
use crate::colour::Rgb;
use crate::decode::{self, Dot, Picture};
use crate::error::{Result, refuse};
use crate::files::Files;

/// The most pixels in all the images of a file, cut up and turned.
const MAX_PIXELS: usize = 1 << 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ImageId(usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub size: Pair,
    pub dots: Vec<Option<Dot>>,
    /// The number of the palette that all its indices are of, if there is one.
    pub palette: Option<usize>,
}

/// How a tile is mirrored: across its diagonal first, then left to right, and top to bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    pub diagonal: bool,
    pub across: bool,
    pub down: bool,
}

#[derive(Default)]
pub struct Images {
    list: Vec<Rc<Image>>,
    ids: HashMap<Rc<Image>, ImageId>,
    files: HashMap<(PathBuf, Option<Rgb>), Rc<Image>>,
    /// Each with its transparent index.
    palettes: Vec<(Vec<Rgb>, Option<u8>)>,
    pixels: usize,
}

impl Hash for Image {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(&Vec::from_iter(
            self.dots.iter().flat_map(|dot| dot.map_or([1, 2, 3], |it| it.colour)),
        ));
    }
}

impl Image {
    pub fn from_fn(
        (width, height): Pair,
        palette: Option<usize>,
        mut dot: impl FnMut(Pair) -> Option<Dot>,
    ) -> Result<Self> {
        if width.min(height) < 1 || width.max(height) > MAX_SIDE.into() {
            refuse!(
                "a picture in it is {width}x{height} pixels, and may be 1 to {MAX_SIDE} each way. Resize it."
            );
        }
        let dots = (0..width * height).map(|at| dot((at % width, at / width))).collect();
        Ok(Self { size: (width, height), dots, palette })
    }

    /// Outside it, all is transparent.
    pub fn dot(&self, (x, y): Pair) -> Option<Dot> {
        let is_inside = (0..self.size.0).contains(&x) && (0..self.size.1).contains(&y);
        if is_inside { self.dots[(y * self.size.0 + x) as usize] } else { None }
    }

    pub fn is_clear(&self) -> bool {
        self.dots.iter().all(Option::is_none)
    }

    pub fn is_opaque(&self) -> bool {
        self.dots.iter().all(Option::is_some)
    }

    pub fn part(&self, (left, top): Pair, size: Pair) -> Result<Self> {
        Self::from_fn(size, self.palette, |(x, y)| {
            self.dot((left.saturating_add(x), top.saturating_add(y)))
        })
    }

    pub fn flipped(&self, Flips { diagonal, across, down }: Flips) -> Result<Self> {
        let (width, height) = if diagonal { (self.size.1, self.size.0) } else { self.size };
        Self::from_fn((width, height), self.palette, |(x, y)| {
            let (x, y) =
                (if across { width - 1 - x } else { x }, if down { height - 1 - y } else { y });
            self.dot(if diagonal { (y, x) } else { (x, y) })
        })
    }

    /// With each channel multiplied.
    pub fn tinted(mut self, tint: Rgb) -> Self {
        if tint != [255; 3] {
            self.palette = None;
            for dot in self.dots.iter_mut().flatten() {
                let level =
                    |at: usize| (u32::from(dot.colour[at]) * u32::from(tint[at]) + 127) / 255;
                *dot = Dot { colour: [0, 1, 2].map(|at| level(at) as u8), index: 0 };
            }
        }
        self
    }

    /// Stretched over a rectangle, which is then turned clockwise about (0, 0). It gives its
    /// corner too.
    pub fn placed(
        &self,
        (left, top): (f64, f64),
        (width, height): (f64, f64),
        degrees: f64,
    ) -> Result<(Self, Pair)> {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let corners = [(0.0, 0.0), (width, 0.0), (0.0, height), (width, height)]
            .map(|(x, y)| (left + x, top + y))
            .map(|(x, y)| (round(x * cos - y * sin), round(x * sin + y * cos)));
        let low =
            corners.into_iter().fold(corners[0], |low, it| (low.0.min(it.0), low.1.min(it.1)));
        let high = corners.into_iter().fold(low, |high, it| (high.0.max(it.0), high.1.max(it.1)));
        let size = ((high.0 - low.0).max(1), (high.1 - low.1).max(1));
        let image = Self::from_fn(size, self.palette, |(x, y)| {
            // A centre that is just on an edge goes with the pixel before it, as in `round`.
            let (x, y) = (f64::from(low.0 + x) + 0.5, f64::from(low.1 + y) + 0.5);
            let along = |at: f64, length: f64, side: i32| {
                (at / length * f64::from(side) - 1e-6).floor() as i32
            };
            let (x, y) = (x * cos + y * sin - left, y * cos - x * sin - top);
            self.dot((along(x, width, self.size.0), along(y, height, self.size.1)))
        });
        Ok((image?, low))
    }
}

impl Images {
    /// The first frame of a file, in which a colour may be transparent too.
    pub fn read(&mut self, files: &mut Files, path: &Path, key: Option<Rgb>) -> Result<Rc<Image>> {
        if let Some(image) = self.files.get(&(path.into(), key)) {
            return Ok(image.clone());
        }
        let found = super::named(files, path);
        let mut picture = decode::read(files, &found).map_err(|error| error.in_file(path))?;
        picture.warnings.iter().for_each(|it| files.warn(format_args!("{}: {it}", path.display())));
        let palette = (std::mem::take(&mut picture.palette), picture.transparent_index);
        let known = self.palettes.iter().position(|it| *it == palette);
        let number = (!palette.0.is_empty()).then(|| known.unwrap_or(self.palettes.len()));
        if number == Some(self.palettes.len()) {
            self.palettes.push(palette);
        }
        let dots = picture.frames.swap_remove(0).into_iter();
        let dots = dots.map(|dot| dot.filter(|dot| Some(dot.colour) != key)).collect();
        let image = Rc::new(Image {
            size: (picture.width as i32, picture.height as i32),
            dots,
            palette: number,
        });
        self.files.insert((path.into(), key), image.clone());
        Ok(image)
    }

    pub fn add(&mut self, image: Image) -> Result<ImageId> {
        if let Some(&id) = self.ids.get(&image) {
            return Ok(id);
        }
        self.pixels += image.dots.len();
        if self.pixels > MAX_PIXELS {
            refuse!(
                "its pictures pass the limit of {MAX_PIXELS} pixels in all. Use fewer, or smaller ones."
            );
        }
        let (image, id) = (Rc::new(image), ImageId(self.list.len()));
        self.ids.insert(image.clone(), id);
        self.list.push(image);
        Ok(id)
    }

    pub fn get(&self, id: ImageId) -> Rc<Image> {
        self.list[id.0].clone()
    }

    /// Some of them as the frames of pictures, one for each size and palette.
    pub fn to_pictures(&self, used: BTreeSet<ImageId>) -> Vec<(Picture, Vec<ImageId>)> {
        let mut pictures = BTreeMap::new();
        for id in used {
            let Image { size, dots, palette } = &*self.list[id.0];
            let (picture, ids) = pictures.entry((*size, *palette)).or_insert_with(|| {
                let (palette, transparent_index) =
                    palette.map(|it| self.palettes[it].clone()).unwrap_or_default();
                let (width, height) = (size.0 as usize, size.1 as usize);
                (
                    Picture { width, height, palette, transparent_index, ..Picture::default() },
                    Vec::new(),
                )
            });
            picture.frames.push(dots.clone());
            ids.push(id);
        }
        pictures.into_values().collect()
    }
}
