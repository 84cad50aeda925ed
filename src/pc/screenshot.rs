//! Saving the screen as a BMP file.

use blit13_formats::Depth;

use super::files;
use crate::error::Error;
use crate::geometry::Size;
use crate::sys::{self, Far, Sink};

pub(super) const HEADER_BYTES: usize = 54;
pub(super) const RGB565_HEADER_BYTES: usize = HEADER_BYTES + 12;

/// The header for rows from the top, each a whole number of dwords. The palette, or the masks of
/// the channels, comes between it and them.
pub(super) const fn header(size: Size, depth: Depth) -> [u8; HEADER_BYTES] {
    const BIT_FIELDS: u32 = 3;
    let (colours, compression) = if let Depth::Byte = depth { (256, 0) } else { (3, BIT_FIELDS) };
    let pixels_at = HEADER_BYTES as u32 + colours * 4;
    let file_bytes = pixels_at + size.area() * depth as u32;
    let (width, height) = (size.width as u32, (size.height as u32).wrapping_neg());
    let planes_and_bits = (depth as u32 * 8) << 16 | 1;
    let fields = [file_bytes, 0, pixels_at, 40, width, height, planes_and_bits, compression];
    let mut bytes = [0; HEADER_BYTES];
    (bytes[0], bytes[1]) = (b'B', b'M');
    let mut at = 0;
    while at < fields.len() * 4 {
        bytes[2 + at] = fields[at / 4].to_le_bytes()[at % 4];
        at += 1;
    }
    bytes
}

/// All that comes before rows of RGB565 pixels.
pub(super) const fn rgb565_header(size: Size) -> [u8; RGB565_HEADER_BYTES] {
    const MASKS: [[u8; 4]; 3] =
        [0xF800u32.to_le_bytes(), 0x07E0u32.to_le_bytes(), 0x001Fu32.to_le_bytes()];
    let mut bytes = [0; RGB565_HEADER_BYTES];
    let (start, masks) = bytes.split_at_mut(HEADER_BYTES);
    start.copy_from_slice(&header(size, Depth::Word));
    masks.copy_from_slice(MASKS.as_flattened());
    bytes
}

/// Saves what `write` hands over, as safely as any other file.
pub(super) fn save(
    path: &str,
    mut write: impl FnMut(Sink) -> Result<(), u16>,
) -> Result<(), Error> {
    files::save(path, &mut |file| {
        write(&mut |bytes, count| file.put(bytes, count)).map_err(|code| file.dos_error(code))
    })
}

/// Hands over a file of mode 13h.
#[inline(never)]
pub(super) fn write(pixels: Far, sink: Sink) -> Result<(), u16> {
    const SIZE: Size = super::DirectScreen::SIZE;
    static HEADER: [u8; HEADER_BYTES] = header(SIZE, Depth::Byte);
    write_up_to_rows(&HEADER, sink)?;
    sink(pixels, SIZE.area() as u16)
}

/// Hands over a header, and the colours that show.
pub(super) fn write_up_to_rows(header: &[u8; HEADER_BYTES], sink: Sink) -> Result<(), u16> {
    /// A few at a time, since this may run on what a panic has left of the stack.
    const COLOURS: u8 = 16;
    sink(Far::near(header), HEADER_BYTES as u16)?;
    let mut entries = [[0; 4]; COLOURS as usize];
    for index in 0..=u8::MAX {
        let [red, green, blue] = sys::video::colour(index);
        let levels = u32::from_le_bytes([blue, green, red, 0]);
        // `Rgb::from_dac`, on all three at once.
        entries[usize::from(index % COLOURS)] =
            (levels << 2 | levels >> 4 & 0x03_0303).to_le_bytes();
        if index % COLOURS == COLOURS - 1 {
            sink(Far::near(entries.as_flattened()), size_of_val(&entries) as u16)?;
        }
    }
    Ok(())
}
