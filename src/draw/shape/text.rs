//! Text in one colour, in fonts that are eight pixels wide.

use core::fmt;

use blit13_formats::cp437;

use super::Typeface;
use super::typeset::{self, GlyphStrip, STRIP_WIDTH};
use crate::colour::{Index, Pixel};
use crate::geometry::{Extent, Place, Point, Rect, Size};
use crate::raster::{Draw, Surface};
use crate::sys::{Far, STAND_IN_FONT};

const GLYPH_WIDTH: u16 = STRIP_WIDTH as u16;

/// The 256 glyphs of code page 437. Other characters are drawn as `?`.
///
/// The BIOS fonts come from [`Video`](crate::pc::Video).
#[derive(Clone, Copy, Debug)]
pub struct Font {
    /// The glyphs below 80h, and the rest, which the BIOS may keep apart.
    halves: [Far<'static>; 2],
    height: u8,
}

/// A string, a font and a colour, to [`draw`](Surface::draw). A `\n` starts a new line.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a, P: Pixel = Index> {
    font: &'a Font,
    text: &'a str,
    colour: P,
}

/// A font in a colour, for a [`Paragraph`](super::Paragraph).
#[derive(Clone, Copy, Debug)]
pub struct ColouredFont<P: Pixel = Index> {
    font: Font,
    colour: P,
}

impl Font {
    /// An 8x8 font that looks the same on every PC and on the host, unlike those of the BIOS.
    /// It adds 2 KiB of far memory to a program.
    pub fn portable() -> Self {
        Self::new([STAND_IN_FONT, STAND_IN_FONT.skip(128 * 8)], 8)
    }

    pub(crate) fn new(halves: [Far<'static>; 2], height: u8) -> Self {
        Self { halves, height }
    }

    /// The size of each glyph.
    pub fn glyph_size(&self) -> Size {
        Size::new(GLYPH_WIDTH, self.height.into())
    }

    /// The size that a string takes.
    pub fn measure(&self, text: &str) -> Size {
        typeset::measure(text, Extent::new(self.glyph_size()))
    }

    /// A string in this font, as something to draw.
    pub fn text<'a, P: Pixel>(&'a self, text: &'a str, colour: P) -> Text<'a, P> {
        Text { font: self, text, colour }
    }

    /// This font in a colour, for a [`Paragraph`](super::Paragraph).
    pub fn in_colour<P: Pixel>(&self, colour: P) -> ColouredFont<P> {
        ColouredFont { font: *self, colour }
    }

    fn glyph(&self, character: char) -> Far<'static> {
        let code = cp437::encode(character);
        self.halves[usize::from(code >> 7)].skip(u32::from(code & 0x7F) * u32::from(self.height))
    }

    #[inline(never)]
    fn paint_line<P: Pixel>(&self, surface: &mut Surface<P>, at: Place, line: &str, colour: P) {
        let glyph = move |character| self.glyph(character);
        let strip = GlyphStrip { advance: GLYPH_WIDTH as u8, height: self.height, glyph };
        strip.paint(surface, at, line, colour);
    }
}

impl<P: Pixel> Typeface<P> for ColouredFont<P> {
    fn glyph_size(&self) -> Size {
        self.font.glyph_size()
    }

    fn advance(&self, _: char) -> u16 {
        GLYPH_WIDTH
    }

    fn draw_line(&self, surface: &mut Surface<P>, at: Point, line: &str) {
        self.font.paint_line(surface, Place::new(at), line, self.colour);
    }
}

impl<P: Pixel> Draw<P> for Text<'_, P> {
    fn bounds(&self, at: Point) -> Rect {
        Rect::at(at, self.font.measure(self.text))
    }

    #[inline(never)]
    fn paint(&self, surface: &mut Surface<P>, at: Point) {
        let glyph = Extent::new(self.font.glyph_size());
        typeset::paint_lines(*surface.window(), Place::new(at), self.text, glyph, |at, line| {
            self.font.paint_line(surface, at, line, self.colour);
        });
    }
}

impl<P: Pixel> Surface<'_, P> {
    /// Draws a string with its top left corner at a point.
    #[inline]
    pub fn text(&mut self, font: &Font, at: Point, colour: P, text: &str) {
        self.draw(&font.text(text, colour), at);
    }

    /// Draws the output of [`format_args!`] with its top left corner at a point.
    pub fn print(&mut self, font: &Font, at: Point, colour: P, text: fmt::Arguments) {
        typeset::print(
            *self.window(),
            Place::new(at),
            font.height.into(),
            text,
            &mut |at, part| {
                font.paint_line(self, at, part, colour);
                let characters = part.bytes().filter(|&byte| typeset::starts_character(byte));
                (characters.count() * usize::from(GLYPH_WIDTH)).min(u16::MAX.into()) as u16
            },
        );
    }
}
