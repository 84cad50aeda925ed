//! Setting text in lines, for every kind of font.

use core::fmt;
use core::ops::Range;

use crate::colour::Pixel;
use crate::geometry::{Extent, Place, Size, Window};
use crate::raster::Surface;
use crate::raster::kernels::split_line;
use crate::sys::Far;

/// The columns of a [`GlyphStrip`].
pub(crate) const STRIP_WIDTH: u32 = 8;

/// Eight columns of each glyph of a font, as a byte a row.
pub(crate) struct GlyphStrip<F> {
    pub advance: u8,
    pub height: u8,
    /// Finds a character's rows.
    pub glyph: F,
}

impl<'a, F: Fn(char) -> Far<'a> + Copy> GlyphStrip<F> {
    #[inline(always)]
    pub fn paint<P: Pixel>(self, surface: &mut Surface<P>, at: Place, line: &str, colour: P) {
        let Self { advance, height, glyph } = self;
        // No character is under a byte long.
        let width = line.len().min(0xFFFF) as u32 * u32::from(advance);
        let area = Extent { width, height: height.into() }.at(at);
        let area = Window { right: area.right + STRIP_WIDTH as i32 - i32::from(advance), ..area };
        if !surface.window().misses(&area) {
            surface.trace(
                || area,
                move |band| band.glyphs(at, [advance, height], line, glyph, colour),
            );
        }
    }
}

/// Whether a byte of UTF-8 starts a character.
pub(crate) fn starts_character(byte: u8) -> bool {
    byte & 0xC0 != 0x80
}

/// The size that a string takes, if every character takes the same.
#[inline]
pub(crate) fn measure(text: &str, character: Extent) -> Size {
    let (mut columns, mut widest, mut lines) = (0, 0, 1);
    for byte in text.bytes() {
        if byte == b'\n' {
            (columns, lines) = (0, lines + 1);
        } else if starts_character(byte) {
            columns += 1;
            widest = columns.max(widest);
        }
    }
    let pixels = |count: u32, each: u32| (count.min(0xFFFF) * each).min(0xFFFF) as u16;
    Size::new(pixels(widest, character.width), pixels(lines, character.height))
}

/// Paints each line that the window may show, given the most that a character can take.
pub(crate) fn paint_lines(
    window: Window,
    mut at: Place,
    text: &str,
    character: Extent,
    mut paint: impl FnMut(Place, &str),
) {
    // No character is under a byte long.
    let Window { left, right, .. } = &window;
    if at.x >= *right
        || at.x < *left && (left - at.x) as usize / character.width as usize >= text.len()
    {
        return;
    }
    let mut rest = Some(text);
    while at.y < window.bottom
        && let Some(text) = rest
    {
        let (line, next_row);
        ((line, rest), next_row) = (split_line(text), at.y + character.height as i32);
        if next_row > window.top {
            paint(at, line);
        }
        at.y = next_row;
    }
}

/// Hands formatted text to `draw` as it arrives, in parts of lines. That returns their widths.
pub(crate) fn print(
    window: Window,
    at: Place,
    line_height: u16,
    text: fmt::Arguments,
    draw: &mut dyn FnMut(Place, &str) -> u16,
) {
    if at.x < window.right && at.y < window.bottom {
        _ = fmt::write(
            &mut Printer {
                draw,
                rows: window.top - i32::from(line_height) + 1..window.bottom,
                line_height,
                margin: at.x,
                at,
            },
            text,
        );
    }
}

struct Printer<'a> {
    draw: &'a mut dyn FnMut(Place, &str) -> u16,
    /// Where the top of a line must be for it to show.
    rows: Range<i32>,
    line_height: u16,
    margin: i32,
    at: Place,
}

impl fmt::Write for Printer<'_> {
    fn write_str(&mut self, mut text: &str) -> fmt::Result {
        // No surface reaches this far, and stopping there keeps the sums from overflowing.
        const FAR_AWAY: i32 = 0x1_0000;
        loop {
            let (part, rest) = split_line(text);
            if self.rows.contains(&self.at.y) {
                self.at.x = FAR_AWAY.min(self.at.x + i32::from((self.draw)(self.at, part)));
            }
            let Some(rest) = rest else { return Ok(()) };
            let y = FAR_AWAY.min(self.at.y + i32::from(self.line_height));
            (self.at, text) = (Place { x: self.margin, y }, rest);
        }
    }
}
