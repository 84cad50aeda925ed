//! Translucent, additive and shadow sprites in mode 13h.

use blit13_formats::mixing::{self, Mix};

use crate::colour::{Index, Palette, Rgb};
use crate::draw::sprite::{Bitmap, View};
use crate::error::Error;
use crate::geometry::{Place, Point, Rect};
use crate::raster::kernels::Source;
use crate::raster::kernels::blend::Lookup;
use crate::raster::{Draw, Surface};
use crate::sys::{Block, Embedded};

/// The index that a palette has for each mix of two of its colours.
///
/// ```
/// use blit13::prelude::*;
///
/// let (blue, green, cyan) = (Index(1), Index(2), Index(3));
/// let glow = MixTable::new(&Palette::VGA, Mix::Additive)?;
/// let spark = Bitmap::from_bytes(Size::new(2, 1), &[green.0, 0])?;
///
/// let mut picture = Bitmap::from_fn(Size::new(2, 1), |_| blue)?;
/// let mut surface = picture.surface();
/// surface.draw(&spark.mixed(&glow), Point::ZERO);
/// assert_eq!(surface.pixel(Point::new(0, 0)), Some(cyan));
/// assert_eq!(surface.pixel(Point::new(1, 0)), Some(blue));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct MixTable {
    entries: Block,
    /// Chosen when the table is made, so that a program carries only the loop that it needs.
    lookup: Lookup,
}

/// Borrowed pixels and a [`MixTable`], to [`draw`](crate::surface::Surface::draw). Index 0 is
/// transparent.
#[derive(Clone, Copy, Debug)]
pub struct Mixed<'a> {
    source: Source<'a, Index>,
    table: &'a MixTable,
}

impl MixTable {
    /// Works out a table. It takes 64 KiB of far memory, or 256 bytes for a shadow, and 32 KiB
    /// more while it is made.
    #[inline]
    pub fn new(palette: &Palette, mix: Mix) -> Result<Self, Error> {
        Ok(Self::of(build(palette, mix)?, mix.rows()))
    }

    /// A table that is 256 wide and [`Mix::rows`] tall.
    #[doc(hidden)]
    pub const fn embedded(entries: Embedded) -> Self {
        Self::of(entries.block(), (entries.size() / 256) as u16)
    }

    #[inline]
    const fn of(entries: Block, rows: u16) -> Self {
        Self { entries, lookup: if rows == 1 { Lookup::SHADE } else { Lookup::MIX } }
    }

    /// The far memory that it takes.
    pub fn bytes(&self) -> u32 {
        self.entries.size()
    }
}

#[inline(never)]
fn build(palette: &Palette, mix: Mix) -> Result<Block, Error> {
    let mut colours = [[0; 3]; 256];
    for (colour, &Rgb(red, green, blue)) in colours.iter_mut().zip(&palette.0) {
        *colour = [red, green, blue];
    }
    // The cube comes second, so that freeing it leaves no hole.
    let (mut entries, mut cube) = (Block::new(mix.bytes())?, Block::new(mixing::CUBE_BYTES)?);
    mixing::fill_cube(&colours, &mut cube);
    mixing::fill_table(&colours, mix, &cube.far(), &mut entries);
    Ok(entries)
}

impl Bitmap {
    /// The same pixels, to be mixed through a table with what they are drawn on.
    #[inline]
    pub fn mixed<'a>(&'a self, table: &'a MixTable) -> Mixed<'a> {
        self.view().mixed(table)
    }
}

impl<'a> View<'a> {
    /// The same pixels, to be mixed through a table with what they are drawn on.
    #[inline]
    pub fn mixed(self, table: &'a MixTable) -> Mixed<'a> {
        Mixed { source: self.0, table }
    }
}

impl Draw for Mixed<'_> {
    fn bounds(&self, at: Point) -> Rect {
        Rect::at(at, self.source.size())
    }

    #[inline]
    fn paint(&self, surface: &mut Surface, at: Point) {
        let MixTable { entries, lookup } = self.table;
        surface.blit(&self.source, Place::new(at), lookup.through(entries.far()));
    }
}
