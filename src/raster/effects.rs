//! The draws of effects, and pictures in parts that their loops can take.

use core::mem::MaybeUninit;

use blit13_formats::REACH;

use super::kernels::{Canvas, Ink, Pen, Picture, Source, Texels};
use super::{Primitive, Surface};
use crate::colour::Index;
use crate::geometry::{Extent, Place, Point, Window};
use crate::sys::Target;

/// Takes pixels that one segment reaches, and the area that is theirs to draw. They go one pixel past it
/// wherever the picture does.
pub type Visit<'a> = &'a mut dyn FnMut(&Source<Index>, &Window);

/// The side of the squares that runs are decoded in, with their borders.
const TILE: i32 = 64;

impl Surface<'_> {
    /// Draws some pixels, each in its own colour. That is several times as fast as [`Self::set_pixel`].
    ///
    /// ```
    /// use blit13::prelude::*;
    ///
    /// let stars = [(Point::new(2, 1), Index(15)), (Point::new(-9, 3), Index(7))];
    /// let mut picture = Bitmap::new(Size::new(8, 8))?;
    /// picture.surface().plot(&stars);
    /// assert_eq!(picture.pixel(Point::new(2, 1)), Some(Index(15)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn plot(&mut self, points: &[(Point, Index)]) {
        if self.canvas.is_in_reach() {
            return self.canvas.plot(points);
        }
        self.cut_up_as(
            &Window::POINTS,
            &|band| band.canvas.plot(points),
            &Primitive::Points(points),
        );
    }

    /// Draws runs that are in one piece, with their corner at a place.
    #[inline]
    pub(crate) fn restyle(
        &mut self,
        picture: &Picture<Index>,
        at: Place,
        flips: [bool; 2],
        ink: Ink,
    ) {
        let area = || Extent::new(picture.size()).at(at);
        self.together(area, &|surface| surface.canvas.restyle(picture, at, flips, ink));
    }

    #[inline]
    pub(crate) fn column(&mut self, texels: &Texels, column: u32, at: Place, rows: u16, pen: Pen) {
        if !self.canvas.column(texels, column, at, rows, pen) {
            self.column_in_bands(texels, column, at, rows, pen);
        }
    }

    #[cold]
    fn column_in_bands(&mut self, texels: &Texels, column: u32, at: Place, rows: u16, pen: Pen) {
        let area = Extent { width: 1, height: rows.into() }.at(at);
        self.cut_up(&area, &|band| _ = band.canvas.column(texels, column, at, rows, pen));
    }
}

/// Hands over pixels whole, or in bands if they are too many.
#[inline]
pub fn each_band(source: &Source<Index>, mut visit: impl FnMut(&Source<Index>, &Window)) {
    if source.is_one_band() {
        visit(source, &source.area())
    } else {
        each_of_many_bands(source, &mut { visit })
    }
}

#[cold]
fn each_of_many_bands(source: &Source<Index>, visit: Visit) {
    let (all, rows) = (source.area(), (REACH / source.pitch().max(1)).max(3) as i32 - 2);
    for top in (all.top..all.bottom).step_by(rows as usize) {
        let area = Window { top, bottom: all.bottom.min(top + rows), ..all };
        source.within(&area.grown(1)).iter().for_each(|band| visit(band, &area));
    }
}

/// Hands over runs as plain pixels, in those tiles that are wanted. Each has a border, clear if need be.
#[inline(never)]
pub fn each_tile(picture: &Picture<Index>, is_wanted: &dyn Fn(&Window) -> bool, visit: Visit) {
    let (all, mut room) =
        (picture.area(), MaybeUninit::<[u8; (TILE * TILE + 16) as usize]>::uninit());
    for top in (all.top..all.bottom).step_by(TILE as usize - 2) {
        for left in (all.left..all.right).step_by(TILE as usize - 2) {
            let (right, bottom) = (all.right.min(left + TILE - 2), all.bottom.min(top + TILE - 2));
            let area = Window { left, top, right, bottom };
            if is_wanted(&area) {
                let bordered = area.grown(1);
                let size = bordered.size();
                let target =
                    Target::scratch(&mut room, size.width * size.height, size.width as u16);
                let mut tile = Surface::in_reach(Canvas::small(target, size));
                tile.runs(picture, Place::ZERO - bordered.corner());
                visit(&Source::new(tile.canvas.far(), &bordered, size.width), &area);
            }
        }
    }
}
