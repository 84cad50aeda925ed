//! Fonts from the cells of a sheet.

use blit13_formats::cp437;
use blit13_formats::pack::font::{COLUMNS, Glyph, write_metrics};

use crate::error::{Result, refuse};
use crate::options::Options;
use crate::pictures::{Pictures, Pixels};

/// The most pixels each way in a glyph, so that its advance fits a byte.
const MAX_SIDE: u16 = 200;

/// Glyphs from a sheet.
#[derive(Clone, Debug)]
pub struct Font {
    /// One frame, with the glyphs in a grid.
    pub sheet: Pictures,
    /// The size of a cell, and each character's cell and advance.
    pub metrics: Vec<u8>,
}

impl Font {
    pub(crate) fn new(mut cells: Pictures, options: &Options) -> Result<Self> {
        let (width, height) = (usize::from(cells.width), usize::from(cells.height));
        if options.grid.is_none() || cells.width.max(cells.height) > MAX_SIDE {
            refuse!("a font needs cells of at most {MAX_SIDE} pixels each way. Give a `grid`.");
        }
        let codes = codes(options, cells.frames.len())?;
        cells.frames.truncate(codes.len());
        let blank = options.gap.map_or(width, |_| width.div_ceil(2));
        let mut glyphs = [None; 256];
        for (cell, (frame, code)) in (0..).zip(cells.frames.iter_mut().zip(codes)) {
            let trimmed = options.gap.and_then(|gap| Some(trim(frame, width)? + gap));
            glyphs[usize::from(code)] =
                Some(Glyph { cell, advance: trimmed.unwrap_or(blank) as u8 });
        }
        let glyph = |code: usize| {
            let stand_ins = [(code as u8).to_ascii_uppercase(), (code as u8).to_ascii_lowercase()];
            let stand_in = stand_ins.into_iter().find_map(|code| glyphs[usize::from(code)]);
            glyphs[code].or(stand_in).unwrap_or(Glyph { cell: u16::MAX, advance: blank as u8 })
        };
        let metrics = write_metrics((width as u8, height as u8), glyph).to_vec();

        let columns = cells.frames.len().min(COLUMNS);
        let rows = cells.frames.len().div_ceil(columns);
        let pixel = |place: usize| {
            let (x, y) = (place % (columns * width), place / (columns * width));
            cells.frames.get(y / height * columns + x / width)?[y % height * width + x % width]
        };
        let sheet = Pictures {
            width: (columns * width) as u16,
            height: (rows * height) as u16,
            frames: vec![(0..columns * width * rows * height).map(pixel).collect()],
            ..cells
        };
        Ok(Self { sheet, metrics })
    }
}

/// The code of the character in each cell.
fn codes(options: &Options, cells: usize) -> Result<Vec<u8>> {
    let Some(characters) = &options.characters else {
        let first = if matches!(cells, 128 | 256) { 0 } else { b' ' };
        return Ok((first..=255).take(cells).collect());
    };
    let count = characters.chars().count();
    if !(1..=cells.min(256)).contains(&count) {
        refuse!("it has {cells} cells for {count} characters. Correct `characters` or `grid`.");
    }
    let code = |character| match cp437::encode(character) {
        b'?' if character != '?' => {
            refuse!("`{character}` is not in code page 437. Name another in `characters`.")
        }
        code => Ok(code),
    };
    characters.chars().map(code).collect()
}

/// Moves a glyph to the left of its cell and returns its width, unless it is blank.
fn trim(frame: &mut Pixels, width: usize) -> Option<usize> {
    let inked = (0..frame.len()).filter(|&place| frame[place].is_some()).map(|place| place % width);
    let (left, right) = (inked.clone().min()?, inked.max()?);
    frame.chunks_mut(width).for_each(|row| row.rotate_left(left));
    Some(right + 1 - left)
}
