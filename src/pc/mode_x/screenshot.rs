//! What the monitor shows of Mode X, by the card's own registers.

use blit13_formats::Depth;

use super::screen::WIDTH;
use crate::geometry::{Extent, Size, Window};
use crate::pc::screenshot::{header, write_up_to_rows};
use crate::raster::each_piece;
use crate::raster::kernels::Page;
use crate::sys::Sink;
use crate::sys::vga::Scan;

/// Hands over a BMP file.
pub(super) fn write(sink: Sink) -> Result<(), u16> {
    let Scan { rows, split, starts, pitch } = Scan::read();
    let mut result = write_up_to_rows(&header(Size::new(WIDTH, rows as u16), Depth::Byte), sink);
    for (start, height) in starts.into_iter().zip([split.min(rows), rows.saturating_sub(split)]) {
        let area = Window::whole(Extent { width: WIDTH.into(), height });
        each_piece(Page { origin: start as i32, pitch }, &area, &mut |piece| {
            let area = piece.area();
            result = result
                .and_then(|()| sink(piece.far_at(area.corner()), area.size().size().area() as u16));
        });
    }
    result
}
