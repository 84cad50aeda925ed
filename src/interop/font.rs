//! The fonts of `embedded-graphics`, as glyphs for our own loop.

use core::fmt;

use blit13_formats::{Bytes, Store};
use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::mono_font::mapping::GlyphMapping;
use embedded_graphics::prelude::{self as eg, OriginDimensions};

use crate::colour::Pixel;
use crate::draw::shape::Typeface;
use crate::draw::shape::typeset::{self, GlyphStrip, STRIP_WIDTH};
use crate::error::{Error, ErrorKind};
use crate::geometry::{Extent, Place, Point, Rect, Size};
use crate::raster::{Draw, Surface};
use crate::sys::Block;

/// The characters whose glyphs are looked up beforehand, since a font's own mapping searches a string.
const ASCII: u32 = 128;

/// A `MonoFont` that has been converted, so that it draws as fast as a [`Font`](crate::shape::Font), in any
/// colour of either depth. It has all of that font's glyphs, but a space is always blank.
///
/// The [module](super) has an example.
pub struct ConvertedFont<'a> {
    /// A dword for each ASCII character: the offset of its glyph. Then the glyphs, of which the first is blank.
    /// Each has a byte a row for its first eight columns, then the same for the next eight, and so on.
    glyphs: Block,
    count: u32,
    mapping: &'a dyn GlyphMapping,
    width: u8,
    height: u8,
    advance: u8,
}

/// A converted font in a colour.
#[derive(Clone, Copy)]
struct Coloured<'a, P> {
    font: &'a ConvertedFont<'a>,
    colour: P,
}

struct Text<'a, P> {
    ink: Coloured<'a, P>,
    text: &'a str,
}

impl<'a> ConvertedFont<'a> {
    /// Converts a font. It takes far memory: 512 bytes, and for each glyph a bit a pixel, in whole bytes a row.
    ///
    /// # Errors
    /// If its characters are empty or too large, or memory runs out.
    pub fn new(font: &MonoFont<'a>) -> Result<Self, Error> {
        let (cell, sheet) = (font.character_size, font.image.size());
        let sides = [cell.width, cell.height, cell.width.saturating_add(font.character_spacing)];
        let [Ok(width @ 1..), Ok(height @ 1..), Ok(advance)] = sides.map(u8::try_from) else {
            let text = "A font's characters must be 1 to 255 pixels each way, with their spacing.";
            return Err(Error::with(ErrorKind::BadInput, text, 0));
        };
        let columns = sheet.width / cell.width;
        let (count, mapping) = (columns * (sheet.height / cell.height), font.glyph_mapping);
        let mut converted = Self { glyphs: Block::NONE, count, mapping, width, height, advance };
        converted.glyphs = Block::new(converted.offset(count + 1))?;
        for code in 0..ASCII {
            let offset = converted.look_up(char::from(code as u8));
            converted.glyphs.set_dword(code * 4, offset);
        }
        for index in 0..count {
            let (left, top) = (index % columns * cell.width, index / columns * cell.height);
            let mut offset = converted.offset(index + 1);
            for strip in (0..cell.width).step_by(STRIP_WIDTH as usize) {
                for y in top..top + cell.height {
                    let bits = (strip..cell.width.min(strip + STRIP_WIDTH)).fold(0, |bits, x| {
                        let pixel = font.image.pixel(eg::Point::new((left + x) as i32, y as i32));
                        bits | u8::from(pixel.is_some_and(|pixel| pixel.is_on())) << (7 - x % 8)
                    });
                    converted.glyphs.set(offset, bits);
                    offset += 1;
                }
            }
        }
        Ok(converted)
    }

    /// The size of each glyph, without the spacing after it.
    pub fn glyph_size(&self) -> Size {
        Size::new(self.width.into(), self.height.into())
    }

    /// The size that a string takes, with the spacing after each character.
    pub fn measure(&self, text: &str) -> Size {
        typeset::measure(text, self.pitch())
    }

    /// A string in this font, to [`draw`](Surface::draw) from its top left corner. A `\n` starts a new line.
    pub fn text<'b, P: Pixel>(&'b self, text: &'b str, colour: P) -> impl Draw<P> + 'b {
        Text { ink: Coloured { font: self, colour }, text }
    }

    /// This font in a colour, for a [`Paragraph`](crate::shape::Paragraph).
    pub fn in_colour<P: Pixel>(&self, colour: P) -> impl Typeface<P> {
        Coloured { font: self, colour }
    }

    /// From a character to the next, and from a line to the next.
    fn pitch(&self) -> Extent {
        Extent { width: self.advance.into(), height: self.height.into() }
    }

    fn strips(&self) -> u32 {
        u32::from(self.width).div_ceil(STRIP_WIDTH)
    }

    /// Where one of the stored glyphs is.
    fn offset(&self, number: u32) -> u32 {
        ASCII * 4 + number * self.strips() * u32::from(self.height)
    }

    /// Where a character's glyph is. As in `embedded-graphics`, one that is off the font's image is blank.
    #[inline(never)]
    fn look_up(&self, character: char) -> u32 {
        let index = self.mapping.index(character);
        self.offset(if index < self.count as usize { index as u32 + 1 } else { 0 })
    }

    #[inline(never)]
    fn paint_line<P: Pixel>(&self, surface: &mut Surface<P>, mut at: Place, line: &str, colour: P) {
        let (table, mut rows) = (self.glyphs.far(), self.glyphs.far());
        for _ in 0..self.strips() {
            let glyph = move |character: char| match u32::from(character) {
                code @ ..ASCII => rows.skip(table.dword(code * 4)),
                _ => rows.skip(self.look_up(character)),
            };
            let strip = GlyphStrip { advance: self.advance, height: self.height, glyph };
            strip.paint(surface, at, line, colour);
            (rows, at.x) = (rows.skip(self.height.into()), at.x + STRIP_WIDTH as i32);
        }
    }
}

impl fmt::Debug for ConvertedFont<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("ConvertedFont").field("size", &self.glyph_size()).finish_non_exhaustive()
    }
}

impl<P: Pixel> Typeface<P> for Coloured<'_, P> {
    fn glyph_size(&self) -> Size {
        self.font.glyph_size()
    }

    fn advance(&self, _: char) -> u16 {
        self.font.advance.into()
    }

    fn draw_line(&self, surface: &mut Surface<P>, at: Point, line: &str) {
        self.font.paint_line(surface, Place::new(at), line, self.colour);
    }
}

impl<P: Pixel> Draw<P> for Text<'_, P> {
    fn bounds(&self, at: Point) -> Rect {
        Rect::at(at, self.ink.font.measure(self.text))
    }

    fn paint(&self, surface: &mut Surface<P>, at: Point) {
        let (Coloured { font, colour }, window) = (self.ink, *surface.window());
        typeset::paint_lines(window, Place::new(at), self.text, font.pitch(), |at, line| {
            font.paint_line(surface, at, line, colour);
        });
    }
}
