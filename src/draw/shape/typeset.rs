//! Setting text in lines, for every kind of font.

use core::fmt;
use core::ops::Range;

use crate::geometry::{Extent, Place, Window};
use crate::raster::kernels::split_line;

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
            &mut Pen {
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

struct Pen<'a> {
    draw: &'a mut dyn FnMut(Place, &str) -> u16,
    /// Where the top of a line must be for it to show.
    rows: Range<i32>,
    line_height: u16,
    margin: i32,
    at: Place,
}

impl fmt::Write for Pen<'_> {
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
