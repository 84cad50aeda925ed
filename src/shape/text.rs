//! Text in one colour, in fonts that are eight pixels wide.

use core::fmt;

use blit13_formats::cp437;

use crate::colour::{Index, Pixel};
use crate::geometry::{Extent, Fit, Place, Point, Size};
use crate::surface::{Band, Draw, Surface};
use crate::sys::{self, Far, loops};

const GLYPH_WIDTH: u16 = 8;
const UTF8_CONTINUATION: u8 = 0x80;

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

impl Font {
    /// An 8x8 font that looks the same on every PC and on the host, unlike those of the BIOS.
    /// It adds 2 KiB of far memory to a program.
    pub fn portable() -> Self {
        Self::new([sys::STAND_IN_FONT, sys::STAND_IN_FONT.skip(128 * 8)], 8)
    }

    pub(crate) fn new(halves: [Far<'static>; 2], height: u8) -> Self {
        Self { halves, height }
    }

    /// The size of each glyph.
    pub fn glyph_size(&self) -> Size {
        Size::new(GLYPH_WIDTH, self.height.into())
    }

    /// The size that a string takes.
    #[inline(never)]
    pub fn measure(&self, text: &str) -> Size {
        let (mut columns, mut widest, mut lines) = (0, 0, 1);
        for byte in text.bytes() {
            if byte == b'\n' {
                (columns, lines) = (0, lines + 1);
            } else if byte & 0xC0 != UTF8_CONTINUATION {
                columns += 1;
                widest = columns.max(widest);
            }
        }
        let pixels =
            |count: u32, each: u16| (count.min(0xFFFF) * u32::from(each)).min(0xFFFF) as u16;
        Size::new(pixels(widest, GLYPH_WIDTH), pixels(lines, self.height.into()))
    }

    /// A string in this font, as something to draw.
    pub fn text<'a, P: Pixel>(&'a self, text: &'a str, colour: P) -> Text<'a, P> {
        Text { font: self, text, colour }
    }

    /// Where the next character goes, in lines that start at `margin`.
    #[inline(always)]
    fn advance(&self, at: Place, character: char, margin: i32) -> Place {
        match character {
            '\n' => Place { x: margin, y: at.y + i32::from(self.height) },
            _ => Place { x: at.x + i32::from(GLYPH_WIDTH), y: at.y },
        }
    }

    #[inline(never)]
    fn paint_glyph<P: Pixel>(&self, band: &mut Band, at: Place, character: char, colour: P) {
        let Some(visible) = band.window.clip(at, Extent::new(self.glyph_size())) else { return };
        let code = cp437::encode(character);
        let first_row = u32::from(code & 0x7F) * u32::from(self.height) + visible.skip_y;
        let bits = self.halves[usize::from(code >> 7)].skip(first_row);
        let columns = (0xFF00u16 >> visible.width) as u8 >> visible.skip_x;
        let origin = band.offset::<P>(at.x, visible.y);
        let rows = (bits, visible.height as u16);
        loops::glyph(&mut band.target, origin, rows, columns, colour.bits(), P::DEPTH);
    }
}

impl<P: Pixel> Draw<P> for Text<'_, P> {
    fn extent(&self, at: Place) -> (Place, Extent) {
        (at, Extent::new(self.font.measure(self.text)))
    }

    #[inline(never)]
    fn paint(&self, band: &mut Band, corner: Place) {
        // No character is under a byte long, so the text ends no further right than this.
        let widest = Extent {
            width: self.text.len().min(0xFFFF) as u32 * u32::from(GLYPH_WIDTH),
            height: 0,
        };
        if corner.y >= band.window.bottom || band.window.fit_columns(corner, widest) == Fit::Outside
        {
            return;
        }
        let mut at = corner;
        for character in self.text.chars() {
            if !matches!(character, ' ' | '\n') {
                self.font.paint_glyph(band, at, character, self.colour);
            }
            at = self.font.advance(at, character, corner.x);
        }
    }
}

/// Draws formatted text as it arrives.
struct Pen<'a, 'b, P: Pixel> {
    surface: &'a mut Surface<'b, P>,
    font: &'a Font,
    colour: P,
    margin: i32,
    at: Place,
}

impl<P: Pixel> fmt::Write for Pen<'_, '_, P> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            self.surface
                .draw_at(&self.font.text(character.encode_utf8(&mut [0; 4]), self.colour), self.at);
            self.at = self.font.advance(self.at, character, self.margin);
        }
        Ok(())
    }
}

impl<P: Pixel> Surface<'_, P> {
    /// Draws a string with its top left corner at a point.
    #[inline(never)]
    pub fn text(&mut self, font: &Font, at: Point, colour: P, text: &str) {
        self.draw(&font.text(text, colour), at);
    }

    /// Draws the output of [`format_args!`] with its top left corner at a point.
    pub fn print(&mut self, font: &Font, at: Point, colour: P, text: fmt::Arguments) {
        let at = Place::new(at);
        _ = fmt::write(&mut Pen { surface: self, font, colour, margin: at.x, at }, text);
    }
}
