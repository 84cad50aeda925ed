//! Text in one colour, in fonts that are eight pixels wide.

use core::fmt;

use blit13_formats::cp437;

use super::typeset;
use crate::colour::{Index, Pixel};
use crate::geometry::{Extent, Place, Point, Size, Window};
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

    #[inline(never)]
    fn paint_line<P: Pixel>(&self, band: &mut Band, mut at: Place, line: &str, colour: P) {
        let glyph = Extent::new(self.glyph_size());
        let widest = Extent { width: line.len().min(0xFFFF) as u32 * glyph.width, ..glyph };
        let Some(Window { top, bottom, .. }) = band.note(at, widest) else { return };
        let (hidden_rows, rows) = ((top - at.y) as u32, (bottom - top) as u16);
        let mut origin = band.offset::<P>(at.x, top);
        for character in line.chars() {
            if character != ' '
                && let Some(shown) = band.window.cut_columns(at, &glyph, |_| {})
            {
                let code = cp437::encode(character);
                let first_row = u32::from(code & 0x7F) * glyph.height + hidden_rows;
                let bits = (self.halves[usize::from(code >> 7)].skip(first_row), rows);
                let columns = (0xFF00u32 >> shown.width) as u8 >> shown.skip_x;
                loops::glyph(&mut band.target, origin, bits, columns, colour.bits(), P::DEPTH);
            }
            (at.x, origin) =
                (at.x + glyph.width as i32, origin.wrapping_add(GLYPH_WIDTH * P::DEPTH.bytes()));
        }
    }
}

impl<P: Pixel> Draw<P> for Text<'_, P> {
    fn extent(&self, at: Place) -> (Place, Extent) {
        (at, Extent::new(self.font.measure(self.text)))
    }

    #[inline(never)]
    fn paint(&self, band: &mut Band, at: Place) {
        let glyph = Extent::new(self.font.glyph_size());
        typeset::paint_lines(band, at, self.text, glyph, |band, at, line| {
            self.font.paint_line(band, at, line, self.colour);
        });
    }

    #[inline(always)]
    fn notes_itself(&self) -> bool {
        true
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
                self.draw_at(&font.text(part, colour), at);
                font.measure(part).width
            },
        );
    }
}
