//! Small image files, each of one row unless it says otherwise.

use std::borrow::Cow;

use gif::DisposalMethod;

use crate::studio::Rgb;

fn png(
    width: usize,
    pixels: &[u8],
    channels: usize,
    palette: Option<(&[Rgb], Vec<u8>)>,
) -> Vec<u8> {
    let mut file = Vec::new();
    let height = pixels.len() / channels / width;
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    if let Some((colours, alphas)) = palette {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(colours.as_flattened());
        encoder.set_trns(alphas);
    }
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    file
}

pub fn indexed_png(palette: &[Rgb], transparent: Option<u8>, row: &[u8]) -> Vec<u8> {
    let alpha = |index: usize| if Some(index as u8) == transparent { 0 } else { 255 };
    png(row.len(), row, 1, Some((palette, (0..palette.len()).map(alpha).collect())))
}

pub fn rgba_png(width: usize, pixels: &[[u8; 4]]) -> Vec<u8> {
    png(width, pixels.as_flattened(), 4, None)
}

pub fn rgb_png(width: usize, pixels: &[Rgb]) -> Vec<u8> {
    rgba_png(width, &pixels.iter().map(|&[r, g, b]| [r, g, b, 255]).collect::<Vec<_>>())
}

pub fn bmp(palette: &[Rgb], row: &[u8]) -> Vec<u8> {
    let (colours, width) = (palette.len() as u32, row.len() as u32);
    let (pixels_at, padded) = (54 + colours * 4, width.next_multiple_of(4));
    // One plane of eight bits shares a field.
    let header =
        [pixels_at + padded, 0, pixels_at, 40, width, 1, 0x8_0001, 0, padded, 0, 0, colours, 0];
    let mut file = b"BM".to_vec();
    file.extend(header.iter().flat_map(|field| field.to_le_bytes()));
    file.extend(palette.iter().flat_map(|&[red, green, blue]| [blue, green, red, 0]));
    file.extend(row);
    file.resize((pixels_at + padded) as usize, 0);
    file
}

pub fn pcx(palette: &[Rgb], row: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = pcx::WriterPaletted::new(&mut file, (row.len() as u16, 1), (72, 72)).unwrap();
    writer.write_row(row).unwrap();
    writer.write_palette(palette.as_flattened()).unwrap();
    file
}

/// Each patch has its left edge, its pixels, its hundredths of a second and its disposal.
pub fn gif(
    palette: &[Rgb],
    transparent: Option<u8>,
    patches: &[(u16, &[u8], u16, DisposalMethod)],
) -> Vec<u8> {
    let width = patches[0].1.len() as u16;
    let mut encoder = gif::Encoder::new(Vec::new(), width, 1, palette.as_flattened()).unwrap();
    for &(left, row, delay, dispose) in patches {
        let (width, buffer) = (row.len() as u16, Cow::from(row));
        let frame = gif::Frame { left, width, height: 1, buffer, ..gif::Frame::default() };
        encoder.write_frame(&gif::Frame { delay, dispose, transparent, ..frame }).unwrap();
    }
    encoder.into_inner().unwrap()
}

/// An indexed file of one layer. Each frame has its pixels and its milliseconds, and each tag its
/// name, first and last frames, direction and repeats.
pub fn aseprite(
    palette: &[Rgb],
    transparent: u8,
    frames: &[(&[u8], u16)],
    tags: &[(&str, [u16; 2], u8, u16)],
) -> Vec<u8> {
    let words =
        |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let sized = |parts: &[&[u8]]| {
        let contents = parts.concat();
        [&(contents.len() as u32 + 4).to_le_bytes(), &contents[..]].concat()
    };
    let text = |text: &str| [words(&[text.len() as u16]), text.into()].concat();
    let (width, count) = (frames[0].0.len() as u16, palette.len() as u16);

    let entries: Vec<_> = palette.iter().flat_map(|&[r, g, b]| [0, 0, r, g, b, 255]).collect();
    let tag_list = tags.iter().flat_map(|&(name, range, direction, repeats)| {
        [words(&range), vec![direction], words(&[repeats]), vec![0; 10], text(name)].concat()
    });
    let mut chunks = vec![
        sized(&[&words(&[0x2019, count, 0, 0, 0, count - 1, 0, 0, 0, 0, 0]), &entries]),
        sized(&[&words(&[0x2004, 1, 0, 0, 0, 0, 0, 255, 0]), &text("layer")]),
        sized(&[&words(&[0x2018, tags.len() as u16, 0, 0, 0, 0]), &tag_list.collect::<Vec<_>>()]),
    ];
    let mut body = words(&[0xA5E0, frames.len() as u16, width, 1, 8, 1, 0, 100, 0, 0, 0, 0]);
    body.extend(words(&[transparent.into(), 0, count, 0x0101]));
    body.resize(124, 0);
    for &(row, millis) in frames {
        chunks.push(sized(&[
            &words(&[0x2005, 0, 0, 0]),
            &[255],
            &[0; 9],
            &words(&[width, 1]),
            row,
        ]));
        let count = chunks.len() as u16;
        body.extend(sized(&[&words(&[0xF1FA, count, millis, 0, count, 0]), &chunks.concat()]));
        chunks.clear();
    }
    sized(&[&body])
}
