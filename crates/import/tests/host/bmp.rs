//! BMP files of each depth, whose rows are padded to four bytes.

use fastrand::Rng;

use crate::studio::*;

const RUNS_OF_4: u32 = 2;
const BIT_FIELDS: u32 = 3;

/// The table is the palette, or the masks of the channels. A negative height goes downwards.
fn file(size: [i32; 2], bits: u32, compression: u32, table: &[u32], pixels: &[u8]) -> Vec<u8> {
    let (start, length) = (54 + table.len() as u32 * 4, pixels.len() as u32);
    let [width, height] = size.map(i32::cast_unsigned);
    let colours = if bits <= 8 { table.len() as u32 } else { 0 };
    let sizes = [start + length, 0, start, 40, width, height];
    let fields = [&sizes, &[bits << 16 | 1, compression, length, 0, 0, colours, 0][..], table];
    [b"BM", bytemuck::cast_slice(&fields.concat()), pixels].concat()
}

/// Each value in turn, then padding that is not zero.
fn row(values: &[u32], bits: u32) -> Vec<u8> {
    let pack = |values: &[u32]| match bits {
        ..8 => vec![(1..).zip(values).map(|(place, &it)| (it as u8) << (8 - place * bits)).sum()],
        _ => values[0].to_le_bytes()[..bits as usize / 8].into(),
    };
    let mut row = Vec::from_iter(values.chunks((8 / bits).max(1) as usize).flat_map(pack));
    row.resize(row.len().next_multiple_of(4), 0xFF);
    row
}

#[test]
fn every_depth_is_read_at_every_width_either_way_up() {
    let (random, shades) = (&mut Rng::with_seed(1), [BLUE, RED, GREEN, MAGENTA]);
    let rgb888 = [0xFF, 0xFF_0000, 0xFF00, 0xFF_00FF];
    let depths: [(_, _, &[u32], &[u32]); 8] = [
        (1, 0, &rgb888[..2], &[0, 1]),
        (2, 0, &rgb888, &[0, 1, 2, 3]),
        (4, 0, &rgb888, &[0, 1, 2, 3]),
        (8, 0, &rgb888, &[0, 1, 2, 3]),
        (16, 0, &[], &[0x1F, 0x7C00, 0x3E0, 0x7C1F]),
        (16, BIT_FIELDS, &[0xF800, 0x7E0, 0x1F], &[0x1F, 0xF800, 0x7E0, 0xF81F]),
        (24, 0, &[], &rgb888),
        (32, 0, &[], &rgb888),
    ];
    for (bits, compression, table, values) in depths {
        for (width, height) in [(1, 3), (2, -5), (3, 7), (5, 2), (9, -2), (16, 3), (33, 4_i32)] {
            let area = width * height.unsigned_abs() as usize;
            let picture = Vec::from_iter((0..area).map(|_| random.usize(..values.len())));
            let stored = Vec::from_iter(picture.iter().map(|&shade| values[shade]));
            let mut rows = Vec::from_iter(stored.chunks(width).map(|values| row(values, bits)));
            if height > 0 {
                rows.reverse();
            }
            let file = file([width as i32, height], bits, compression, table, &rows.concat());
            let art = Studio::with(&[("a.bmp", &file)]).convert(r#"A = "a.bmp""#);
            let wanted = Vec::from_iter(picture.iter().map(|&shade| Some(shades[shade])));
            assert_eq!(colours(&art, "A"), wanted, "{bits} bits, {width}x{height}");
        }
    }
}

#[test]
fn runs_may_end_their_last_row_before_the_picture() {
    let runs = [3, 0x12, 0, 0, 0, 3, 0x21, 0x30, 0, 0, 0, 1];
    let file = file([3, 2], 4, RUNS_OF_4, &[0, 0xFF, 0xFF00, 0xFF], &runs);
    let art = Studio::with(&[("a.bmp", &file)]).convert(r#"A = "a.bmp""#);
    assert_eq!(indices(&art, "A"), [2, 1, 3, 1, 2, 1]);
}
