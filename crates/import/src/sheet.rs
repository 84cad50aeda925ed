//! Cutting a picture into the frames that an item asks for.

use std::ops::Range;

use crate::decode::{Frame, Picture};
use crate::error::{Result, refuse};
use crate::kinds::counted;
use crate::options::{Options, Transparent};
use crate::slices;

/// The most frames in an item, and the most steps in an animation.
pub const MAX_FRAMES: usize = u16::MAX as usize;
/// The most tags, slices or stems in a file.
pub const MAX_NAMES: usize = 4096;

/// Applies an item's transparent colour, grid, choice of frames, slice, duration and flips.
pub fn cut(mut picture: Picture, options: &Options) -> Result<Picture> {
    if let Some(transparent) = options.transparent {
        clear(&mut picture, transparent)?;
    }
    if let Some(cell) = options.grid {
        picture = cells(picture, cell, options)?;
    } else if options.margin + options.spacing > 0 {
        refuse!("it has a margin or spacing but no grid. Give the size of a cell as `grid`.");
    }
    let all = 0..picture.frames.len();
    keep(
        &mut picture,
        options.frame.map(|at| at..at + 1).or(options.frames.clone()).unwrap_or(all),
    )?;
    if picture.frames.len() > MAX_FRAMES {
        refuse!("it has more than the limit of {MAX_FRAMES} frames. Split it.");
    }
    slices::apply(&mut picture, options)?;
    if let Some(duration) = options.duration {
        picture.durations = vec![duration; picture.frames.len()];
    }
    let (horizontal, vertical) = options.flip;
    for frame in &mut picture.frames {
        // Reversing the whole frame mirrors it both ways.
        if vertical {
            frame.reverse();
        }
        if horizontal != vertical {
            frame.chunks_mut(picture.width).for_each(<[_]>::reverse);
        }
    }
    Ok(picture)
}

fn clear(picture: &mut Picture, transparent: Transparent) -> Result<()> {
    if matches!(transparent, Transparent::Index(_)) && picture.palette.is_empty() {
        refuse!("it has no palette, so no index can be transparent. Name a colour: \"#ff00ff\".");
    }
    for pixel in picture.frames.iter_mut().flatten() {
        let cleared = pixel.take_if(|dot| match transparent {
            Transparent::Colour(colour) => dot.colour == colour,
            Transparent::Index(index) => dot.index == index,
        });
        picture.transparent_index = cleared.map(|dot| dot.index).or(picture.transparent_index);
    }
    Ok(())
}

fn cells(
    mut sheet: Picture,
    (width, height): (usize, usize),
    options: &Options,
) -> Result<Picture> {
    let Options { margin, spacing, .. } = *options;
    let starts = |side: usize, cell: usize| {
        let starts: Vec<_> = (margin..=side.checked_sub(cell)?).step_by(cell + spacing).collect();
        // Tools differ in what they leave after the last cell.
        let after = side - starts.last()? - cell;
        let is_usual = [0, margin, spacing, margin + spacing].contains(&after);
        Some((starts, if is_usual { 0 } else { after }))
    };
    let (Some((lefts, columns)), Some((tops, rows))) =
        (starts(sheet.width, width), starts(sheet.height, height))
    else {
        refuse!(
            "a grid of {width}x{height} with a margin of {margin} and spacing of {spacing} does \
             not fit its {}x{} pixels. Correct `grid`, `margin` or `spacing`.",
            sheet.width,
            sheet.height
        );
    };
    if sheet.frames.len() * lefts.len() * tops.len() > MAX_FRAMES {
        refuse!("its grid makes more than the limit of {MAX_FRAMES} frames. Use larger cells.");
    }
    let spare = [(columns, "column", "at the right"), (rows, "row", "at the bottom")];
    let spare = spare.iter().filter(|spare| spare.0 > 0);
    let spare = Vec::from_iter(
        spare.map(|&(count, line, side)| counted(count, line) + " of pixels " + side),
    );
    if !spare.is_empty() {
        let pixels = sheet.width * sheet.height - (sheet.width - columns) * (sheet.height - rows);
        sheet.warnings.push(format!(
            "a grid of {width}x{height} leaves {} over: {}. Crop the sheet, or correct `grid`, \
             `margin` or `spacing`.",
            counted(pixels, "pixel"),
            spare.join(" and ")
        ));
    }
    let mut frames: Vec<Frame> = Vec::new();
    for frame in &sheet.frames {
        for (&top, &left) in tops.iter().flat_map(|top| lefts.iter().map(move |left| (top, left))) {
            let rows = frame.chunks(sheet.width).skip(top).take(height);
            frames.push(rows.flat_map(|row| &row[left..left + width]).copied().collect());
        }
    }
    let Picture { palette, transparent_index, cycles, warnings, .. } = sheet;
    Ok(Picture {
        width,
        height,
        frames,
        palette,
        transparent_index,
        cycles,
        warnings,
        ..Picture::default()
    })
}

/// Keeps some frames, and the tags that lie within them.
fn keep(picture: &mut Picture, wanted: Range<usize>) -> Result<()> {
    if wanted.end > picture.frames.len() {
        let (missing, last) = (wanted.end - 1, picture.frames.len() - 1);
        refuse!("it has no frame {missing}. Choose from frames 0 to {last}.");
    }
    picture.frames = picture.frames.drain(wanted.clone()).collect();
    picture.pivots = picture.pivots.get(wanted.clone()).unwrap_or_default().to_vec();
    picture.slices.iter_mut().for_each(|slice| slice.skip(wanted.start));
    picture.durations = picture.durations.get(wanted.clone()).unwrap_or_default().to_vec();
    picture.tags.retain(|tag| tag.frames.iter().all(|frame| wanted.contains(frame)));
    for frame in picture.tags.iter_mut().flat_map(|tag| &mut tag.frames) {
        *frame -= wanted.start;
    }
    Ok(())
}
