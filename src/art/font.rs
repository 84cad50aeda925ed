//! Text in a font that was cut from a sheet.

use core::fmt;

use blit13_formats::cp437;
use blit13_formats::pack::font::{self, Glyph};

use crate::draw::shape::{Typeface, typeset};
use crate::draw::sprite::Bitmap;
use crate::geometry::{Extent, Place, Point, Rect, Size, Window};
use crate::raster::kernels::{Cells, Loop};
use crate::raster::{Draw, Surface};
use crate::sys::{Block, Embedded};

/// Glyphs in their own colours, of one width or proportional: an item with `form: font`.
///
/// A letter that it lacks is drawn in the other case, and any other character as a space.
///
/// ```
/// # use blit13::prelude::*;
/// fn show_score(surface: &mut Surface, font: &blit13::art::SheetFont, score: u16) {
///     surface.draw(&font.text("Game over"), Point::new(120, 90));
///     font.print(surface, Point::new(120, 100), format_args!("Score {score}"));
/// }
/// ```
#[derive(Debug)]
pub struct SheetFont {
    sheet: Bitmap,
    metrics: Block,
    /// No glyph or advance is wider, and it is not 0.
    widest: u8,
}

/// A string and a [`SheetFont`], to [`draw`](Surface::draw). A `\n` starts a new line.
#[derive(Clone, Copy, Debug)]
pub struct SheetText<'a> {
    font: &'a SheetFont,
    text: &'a str,
}

impl SheetFont {
    #[doc(hidden)]
    pub const fn embedded(sheet: Embedded, metrics: Embedded) -> Self {
        let (mut widest, mut code) = (if metrics.byte(0) > 0 { metrics.byte(0) } else { 1 }, 0);
        while code < 256 {
            let advance = metrics.byte(font::advance_place(code as u8) as usize);
            (widest, code) = (if advance > widest { advance } else { widest }, code + 1);
        }
        Self { sheet: Bitmap::embedded(sheet), metrics: metrics.block(), widest }
    }

    pub(super) fn new(sheet: Bitmap, metrics: Block) -> Self {
        let advances = (0..=u8::MAX).map(|code| font::glyph(&metrics.far(), code).advance);
        let widest = advances.fold(font::cell_size(&metrics.far()).0.max(1), u8::max);
        Self { sheet, metrics, widest }
    }

    /// The size of a cell. Its height is that of a line.
    pub fn glyph_size(&self) -> Size {
        let (width, height) = font::cell_size(&self.metrics.far());
        Size::new(width.into(), height.into())
    }

    /// The size that a string takes.
    #[inline(never)]
    pub fn measure(&self, text: &str) -> Size {
        let (mut x, mut width, mut lines) = (0, 0u32, 1u32);
        for character in text.chars() {
            if character == '\n' {
                (x, lines) = (0, lines + 1);
            } else {
                x += u32::from(self.glyph(character).advance);
                width = width.max(x);
            }
        }
        let height = lines * u32::from(self.glyph_size().height);
        Size::new(width.min(u16::MAX.into()) as u16, height.min(u16::MAX.into()) as u16)
    }

    /// A string in this font, as something to draw.
    pub fn text<'a>(&'a self, text: &'a str) -> SheetText<'a> {
        SheetText { font: self, text }
    }

    /// Draws the output of [`format_args!`] with its top left corner at a point.
    pub fn print(&self, surface: &mut Surface, at: Point, text: fmt::Arguments) {
        let (window, height) = (*surface.window(), self.glyph_size().height);
        typeset::print(window, Place::new(at), height, text, &mut |at, part| {
            (self.paint_line(surface, at, part) - at.x).min(u16::MAX.into()) as u16
        });
    }

    #[inline(always)]
    fn glyph(&self, character: char) -> Glyph {
        font::glyph(&self.metrics.far(), cp437::encode(character))
    }

    /// Returns the column after it, or one past the window.
    #[inline(never)]
    fn paint_line(&self, surface: &mut Surface, mut at: Place, line: &str) -> i32 {
        let (size, Window { left, right, .. }) =
            (Extent::new(self.glyph_size()), *surface.window());
        let (mut cells, hidden) =
            (Cells::new(&self.sheet.view().0, size), left - size.width as i32);
        surface.marking_once(|surface| {
            let start = at;
            let mut last = hidden;
            for character in line.chars() {
                if at.x >= right {
                    break;
                }
                let Glyph { cell, advance } = self.glyph(character);
                if at.x > hidden
                    && let Some(pixels) = cells.get(cell.into())
                {
                    surface.blit(pixels, at, Loop::KEYED);
                    last = at.x;
                }
                at.x += i32::from(advance);
            }
            Window { right: last + size.width as i32, ..size.at(start) }
        });
        at.x
    }
}

impl Typeface for SheetFont {
    fn glyph_size(&self) -> Size {
        self.glyph_size()
    }

    fn advance(&self, character: char) -> u16 {
        self.glyph(character).advance.into()
    }

    fn draw_line(&self, surface: &mut Surface, at: Point, line: &str) {
        self.paint_line(surface, Place::new(at), line);
    }
}

impl Draw for SheetText<'_> {
    fn bounds(&self, at: Point) -> Rect {
        // Metrics from a pack need not keep the last glyph within its advance.
        let mut size = self.font.measure(self.text);
        size.width = size.width.saturating_add(self.font.glyph_size().width);
        Rect::at(at, size)
    }

    fn paint(&self, surface: &mut Surface, at: Point) {
        let most =
            Extent { width: self.font.widest.into(), height: self.font.glyph_size().height.into() };
        typeset::paint_lines(*surface.window(), Place::new(at), self.text, most, |at, line| {
            self.font.paint_line(surface, at, line);
        });
    }
}
