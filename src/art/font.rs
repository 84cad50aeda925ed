//! Text in a font that was cut from a sheet.

use core::fmt;

use blit13_formats::cp437;
use blit13_formats::pack::font;

use crate::geometry::{Extent, Place, Point, Size};
use crate::sprite::{Bitmap, Keyed};
use crate::surface::{Band, Draw, Surface};
use crate::sys::{Block, Embedded};

/// Glyphs in their own colours, of one width or proportional: an item with `form: font`.
///
/// A letter that it lacks is drawn in the other case, and any other character as a space.
#[derive(Debug)]
pub struct SheetFont {
    pub(super) sheet: Bitmap,
    pub(super) metrics: Block,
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
        Self { sheet: Bitmap::embedded(sheet), metrics: metrics.block() }
    }

    /// The size of a cell. Its height is that of a line.
    pub fn glyph_size(&self) -> Size {
        let (width, height) = font::cell_size(&self.metrics.far());
        Size::new(width.into(), height.into())
    }

    /// The size that a string takes.
    pub fn measure(&self, text: &str) -> Size {
        let (mut at, mut width) = (Place::ZERO, 0);
        for character in text.chars() {
            self.next(&mut at, character, 0);
            width = width.max(at.x);
        }
        let height = at.y + i32::from(self.glyph_size().height);
        Size::new(width.min(u16::MAX.into()) as u16, height.min(u16::MAX.into()) as u16)
    }

    /// A string in this font, as something to draw.
    pub fn text<'a>(&'a self, text: &'a str) -> SheetText<'a> {
        SheetText { font: self, text }
    }

    /// Draws the output of [`format_args!`] with its top left corner at a point.
    pub fn print(&self, surface: &mut Surface, at: Point, text: fmt::Arguments) {
        let at = Place::new(at);
        _ = fmt::write(&mut Pen { surface, font: self, margin: at.x, at }, text);
    }

    /// Gives a character's picture and moves past it, in lines that start at `margin`.
    #[inline(never)]
    fn next(&self, at: &mut Place, character: char, margin: i32) -> Keyed<'_> {
        let (size, mut cell) = (self.glyph_size(), u16::MAX);
        if character == '\n' {
            *at = Place { x: margin, y: at.y + i32::from(size.height) };
        } else {
            let glyph = font::glyph(&self.metrics.far(), cp437::encode(character));
            (cell, at.x) = (glyph.cell, at.x + i32::from(glyph.advance));
        }
        self.sheet.view().cell(size, cell).keyed()
    }
}

impl Draw for SheetText<'_> {
    fn extent(&self, at: Place) -> (Place, Extent) {
        // Metrics from a pack need not keep the last glyph within its advance.
        let mut size = self.font.measure(self.text);
        size.width = size.width.saturating_add(self.font.glyph_size().width);
        (at, Extent::new(size))
    }

    #[inline(never)]
    fn paint(&self, band: &mut Band, corner: Place) {
        let mut next = corner;
        for character in self.text.chars() {
            let at = next;
            self.font.next(&mut next, character, corner.x).paint(band, at);
        }
    }
}

/// Draws formatted text as it arrives.
struct Pen<'a, 'b> {
    surface: &'a mut Surface<'b>,
    font: &'a SheetFont,
    margin: i32,
    at: Place,
}

impl fmt::Write for Pen<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            let at = self.at;
            self.surface.draw_at(&self.font.next(&mut self.at, character, self.margin), at);
        }
        Ok(())
    }
}
