//! A picture at another size.

use super::Styled;
use super::art::Stored;
use crate::geometry::{Extent, Place, Point, Rect, Size, Window};
use crate::math::Fixed;
use crate::raster::kernels::{Part, Pen, Scale, scale};
use crate::raster::{Draw, Surface, effects};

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
struct Stretch([Scale; 2]);

impl Scaled<'_> {
    #[inline]
    fn at(&self, at: Place) -> Option<Stretch> {
        let (Styled { art, flips, .. }, size) = (&self.picture, Extent::new(self.size));
        let whole = art.whole();
        let (corner, pixels) = (art.mirrored(&whole, *flips).corner(), whole.size());
        if whole.is_empty()
            || ![size.width, size.height].iter().all(|side| (1..0x8000).contains(side))
        {
            return None;
        }
        let side =
            |at: i32, corner: i32, first: i32, pixels: u32, length: u32, is_mirrored: bool| {
                let start =
                    if corner == 0 { at } else { at + scale(corner, length as i32, pixels as i32) };
                Scale { start, length, first, pixels, is_mirrored }
            };
        Some(Stretch([
            side(at.x, corner.x, whole.left, pixels.width, size.width, flips[0]),
            side(at.y, corner.y, whole.top, pixels.height, size.height, flips[1]),
        ]))
    }
}

impl Stretch {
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

    #[inline(never)]
    fn paint(&self, surface: &mut Surface, part: &Part, area: &Window, pen: &Pen) {
        let area = self.cover(area);
        surface.trace(|| area, |band| band.stretch(&area, *part, &self.0, *pen));
    }
}

impl Draw for Scaled<'_> {
    fn bounds(&self, at: Point) -> Rect {
        self.at(Place::new(at))
            .map_or(Rect::at(at, Size::new(0, 0)), |stretch| stretch.whole().rect())
    }

    #[inline(never)]
    fn paint(&self, surface: &mut Surface, at: Point) {
        let window = *surface.window();
        let Some(stretch) = self.at(Place::new(at)).filter(|it| !window.misses(&it.whole())) else {
            return;
        };
        self.picture.with_pen(|pen| {
            let stored = self.picture.art.stored();
            if let Stored::Runs(picture) = stored
                && let all = picture.area()
                && all.size().width <= Part::MOST_RUN_COLUMNS
            {
                let mut next = picture.first_piece();
                while let Some(piece) = next {
                    let bottom = all.bottom.min(all.top + piece.rows().end);
                    let area = Window { top: all.top + piece.rows().start, bottom, ..all };
                    stretch.paint(surface, &Part::Runs(piece, &all), &area, &pen);
                    next = (bottom < all.bottom).then(|| piece.next());
                }
                return;
            }
            let visit: effects::Visit =
                &mut |source, area| stretch.paint(surface, &Part::Pixels(source), area, &pen);
            match stored {
                Stored::Pixels(source) => effects::each_band(&source, visit),
                Stored::Runs(picture) => effects::each_tile(
                    picture,
                    &|area| window.clip(&stretch.cover(area)).is_some(),
                    visit,
                ),
            }
        });
    }
}
