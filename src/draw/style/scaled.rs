//! A picture at another size.

use super::Styled;
use super::art::Stored;
use crate::colour::Index;
use crate::geometry::{Extent, Place, Point, Rect, Size, Window};
use crate::math::Fixed;
use crate::raster::kernels::{Part, Pen, Picture, Scale, Stretch, scale};
use crate::raster::{Draw, Surface};

/// A picture stretched to a size. [`Style::scaled`](super::Style::scaled) makes one.
///
/// Each pixel of the surface takes the picture's pixel that is under its centre.
#[derive(Clone, Copy, Debug)]
pub struct Scaled<'a> {
    pub(super) picture: Styled<'a>,
    pub(super) size: Size,
}

pub(super) fn zoomed(Extent { width, height }: Extent, zoom: Fixed) -> Size {
    let times = |side: u32| (i64::from(side) * i64::from(zoom.to_bits()) + 0x8000) >> 16;
    Size::new(times(width).try_into().unwrap_or(0), times(height).try_into().unwrap_or(0))
}

/// A draw of it at a point.
struct Scales([Scale; 2]);

impl Scaled<'_> {
    #[inline]
    fn at(&self, at: Place) -> Option<Scales> {
        let (Styled { art, flips, .. }, size) = (&self.picture, Extent::new(self.size));
        let whole = art.whole();
        let (corner, pixels) = (art.mirrored(&whole, *flips).corner(), whole.size());
        if whole.is_empty()
            || !(1..0x8000).contains(&size.width)
            || !(1..0x8000).contains(&size.height)
        {
            return None;
        }
        let side =
            |at: i32, corner: i32, first: i32, pixels: u32, length: u32, is_mirrored: bool| {
                let start =
                    if corner == 0 { at } else { at + scale(corner, length as i32, pixels as i32) };
                Scale { start, length, first, pixels, is_mirrored }
            };
        Some(Scales([
            side(at.x, corner.x, whole.left, pixels.width, size.width, flips[0]),
            side(at.y, corner.y, whole.top, pixels.height, size.height, flips[1]),
        ]))
    }
}

impl Scales {
    #[inline]
    fn whole(&self) -> Window {
        let [across, down] = &self.0;
        Extent { width: across.length, height: down.length }
            .at(Place { x: across.start, y: down.start })
    }

    /// What an area of the picture covers.
    #[inline]
    fn cover(&self, area: &Window) -> Window {
        let (columns, rows) =
            (self.0[0].cover(area.left..area.right), self.0[1].cover(area.top..area.bottom));
        Window { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end }
    }

    /// Draws an area of a part that starts at a corner.
    #[inline]
    fn paint(&self, surface: &mut Surface, part: Part, corner: Place, area: &Window, pen: Pen) {
        let stretch = &Stretch { scales: &self.0, part, corner, area: *area, pen };
        surface.trace(|| self.cover(&stretch.area), move |band| band.stretch(stretch));
    }

    /// Draws runs that are not too wide, a piece at a time.
    #[inline]
    fn paint_runs(&self, surface: &mut Surface, picture: &Picture<Index>, all: &Window, pen: Pen) {
        let Some(mut piece) = picture.only_piece().or_else(|| picture.first_piece()) else {
            return;
        };
        let mut area = *all;
        loop {
            area.bottom = all.bottom.min(all.top + piece.rows().end);
            self.paint(surface, Part::Runs(piece, all.size().width), area.corner(), &area, pen);
            if area.bottom == all.bottom {
                return;
            }
            (area.top, piece) = (area.bottom, piece.next());
        }
    }

    #[inline(never)]
    fn paint_pixels(&self, surface: &mut Surface, stored: &Stored, pen: Pen) {
        let window = *surface.window();
        stored.each_source(
            &|area| window.clip(&self.cover(area)).is_some(),
            &mut |source, area| {
                self.paint(surface, Part::Pixels(source), source.area().corner(), area, pen);
            },
        );
    }
}

impl Draw for Scaled<'_> {
    fn bounds(&self, at: Point) -> Rect {
        self.at(Place::new(at))
            .map_or(Rect::at(at, Size::new(0, 0)), |scales| scales.whole().rect())
    }

    #[inline(never)]
    fn paint(&self, surface: &mut Surface, at: Point) {
        let Some(scales) = self.at(Place::new(at)) else { return };
        if surface.window().misses(&scales.whole()) {
            return;
        }
        self.picture.with_pen(|pen| match self.picture.art.stored() {
            Stored::Runs(picture)
                if let all = picture.area()
                    && all.size().width <= Part::MOST_RUN_COLUMNS =>
            {
                scales.paint_runs(surface, picture, &all, pen)
            }
            stored => scales.paint_pixels(surface, &stored, pen),
        });
    }
}
