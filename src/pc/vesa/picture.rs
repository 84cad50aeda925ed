//! The screen as a BMP file. This needs only the card, so it also works as a panic ends the program.

use super::Resolution;
use super::modes::Layout;
use crate::pc::screenshot::{RGB565_HEADER_BYTES, rgb565_header};
use crate::sys::vesa::Mode;
use crate::sys::{self, Far, Moment, Sink, shared};

shared!(static SHOWN: Option<(Resolution, Layout)> = None);

/// Keeps the mode that has been set, for [`write`].
pub fn describe(resolution: Resolution, layout: Layout) {
    SHOWN.update(|shown| *shown = Some((resolution, layout)));
}

pub fn on_close(mode: &mut Mode) {
    sys::unattended::offer_picture(Moment::Closing, |sink| write(mode, sink));
}

#[inline(never)]
pub fn write(mode: &mut Mode, sink: Sink) -> Result<(), u16> {
    static HEADERS: [[u8; RGB565_HEADER_BYTES]; 2] =
        [rgb565_header(Resolution::Low.size()), rgb565_header(Resolution::High.size())];
    /// What one call to DOS can take.
    const MOST_BYTES: u32 = 0x8000;
    let Some((resolution, layout)) = SHOWN.update(|shown| *shown) else { return Ok(()) };
    sink(Far::near(&HEADERS[resolution as usize]), RGB565_HEADER_BYTES as u16)?;
    let Layout { pitch, granule, window_bytes, reader, .. } = layout;
    let (row_bytes, rows) =
        (u32::from(resolution.size().width) * 2, resolution.size().height.into());
    let (bytes, rows) = if pitch == row_bytes { (pitch * rows, 1) } else { (row_bytes, rows) };
    for row in 0..rows {
        let (mut at, end) = (row * pitch, row * pitch + bytes);
        while at < end {
            let (position, offset) = (at / granule.max(1), at % granule.max(1));
            let count = (end - at).min(window_bytes - offset).min(MOST_BYTES);
            mode.move_window(reader.number, position as u16);
            sink(mode.read(reader.segment, offset..offset + count), count as u16)?;
            at += count;
        }
    }
    Ok(())
}
