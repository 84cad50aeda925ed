//! Saving a surface as a BMP file.

use blit13_formats::Depth;

use super::File;
use super::files::Path;
use crate::colour::{Pixel, Rgb};
use crate::error::Error;
use crate::surface::Surface;
use crate::sys::{self, Moment};

/// Saves the screen if an unattended run, or the simulator, wants a picture now.
#[inline(always)]
pub(super) fn offer<P: Pixel>(moment: Moment, screen: &mut Surface<P>) {
    if let Some(path) = sys::unattended::picture_due(moment) {
        // Whoever asked will miss the file; the program itself has done nothing wrong.
        _ = save(Path::from_dos(path.as_ref()), screen);
    }
}

/// The rows of every screen are whole dwords, as the format needs.
#[inline(never)]
pub(super) fn save<P: Pixel>(path: Path, screen: &mut Surface<P>) -> Result<(), Error> {
    const CHANNEL_MASKS: [u32; 3] = [0xF800, 0x07E0, 0x001F];
    let size = screen.bounds().size();
    let (colours, compression) = if P::DEPTH == Depth::Byte { (256, 0) } else { (3, 3) };
    let pixels_at = 54 + colours * 4;
    let header: [u32; 13] = [
        pixels_at + size.area() * P::DEPTH as u32,
        0,
        pixels_at,
        40,
        size.width.into(),
        u32::from(size.height).wrapping_neg(), // The top row comes first.
        (P::DEPTH as u32 * 8) << 16 | 1,
        compression,
        0,
        0,
        0,
        0,
        0,
    ];
    let mut file = File::create(path)?;
    file.write(b"BM")?;
    for index in 0..header.len() + colours as usize {
        let dword = match index.checked_sub(header.len()) {
            None => header[index],
            Some(index) if P::DEPTH == Depth::Word => CHANNEL_MASKS[index],
            Some(index) => {
                let Rgb(red, green, blue) = Rgb::from_dac(sys::video::colour(index as u8));
                u32::from_le_bytes([blue, green, red, 0])
            }
        };
        file.write(&dword.to_le_bytes())?;
    }
    file.write_pixels(screen)?;
    file.close()
}
