//! Bitmaps: opaque and keyed, whole and in part, in and out.

use std::fmt::Debug;

use blit13::prelude::*;

use crate::picture::{Picture, Trial, keyed, opaque, sprite_size};

fn any_rect(trial: &mut Trial<impl Pixel + Debug>, size: Size) -> Rect {
    let mut edge = |side: u16| trial.random.between(-2..side as i16 + 3);
    Rect::new(edge(size.width / 2), edge(size.height / 2), edge(size.width), edge(size.height))
}

fn blits_match<P: Pixel + Debug>() {
    Trial::<P>::each(200, |trial| {
        let size = sprite_size(&mut trial.random);
        let picture = Picture::sprite(&mut trial.random, size);
        let (bitmap, area) = (picture.to_bitmap(), any_rect(trial, size));
        trial.draw_and_check(&bitmap, &picture, opaque);
        trial.draw_and_check(&bitmap.keyed(), &picture, keyed);
        trial.draw_and_check_part(&bitmap.part(area), &picture.part(area), opaque);
        trial.draw_and_check_part(&bitmap.part(area).keyed(), &picture.part(area), keyed);
    });
}

#[test]
fn blits_of_indices_match_the_reference() {
    blits_match::<Index>();
}

#[test]
fn blits_of_hi_colour_match_the_reference() {
    blits_match::<Rgb565>();
}

#[test]
fn flips_mirror_bitmaps_of_any_size() {
    for size in [Size::new(0, 3), Size::new(7, 5), Size::new(301, 130)] {
        let picture = Picture::<Rgb565>::noise(&mut blit13::math::Random::new(2), size);
        let flipped =
            |flip| Picture::of(&mut picture.to_bitmap().flipped(flip).unwrap().surface()).pixels;
        let rows = || picture.pixels.chunks(size.width.max(1).into());
        assert!(flipped(Flip::Vertical).iter().eq(rows().rev().flatten()));
        assert!(flipped(Flip::Horizontal).iter().eq(rows().flat_map(|row| row.iter().rev())));
        assert!(flipped(Flip::Both).iter().eq(picture.pixels.iter().rev()));
    }
}

#[test]
fn a_source_may_span_segments() {
    Trial::<Rgb565>::each(6, |trial| {
        let picture = Picture::sprite(&mut trial.random, Size::new(401, 190));
        trial.draw_and_check(&picture.to_bitmap().keyed(), &picture, keyed);
    });
}

#[test]
fn a_grab_has_the_surface_s_pixels_and_zeros_beyond() {
    Trial::<Index>::each(100, |trial| {
        let size = sprite_size(&mut trial.random);
        let area = Rect::at(trial.place(size), size);
        let whole = Picture::of(&mut trial.surface());
        let grabbed = Picture::of(&mut trial.surface().grab(area).unwrap().surface());
        assert_eq!(grabbed.size, area.size());
        for at in crate::picture::points(grabbed.size) {
            let (x, y) = (i32::from(at.x), i32::from(at.y));
            let expected = whole.get(x + i32::from(area.left), y + i32::from(area.top));
            assert_eq!(grabbed.get(x, y), Some(expected.unwrap_or(Index(0))));
        }
    });
}

#[test]
fn rows_are_clipped_going_in_and_left_alone_coming_out() {
    let mut bitmap = Bitmap::<Rgb565>::new(Size::new(2, 1)).unwrap();
    bitmap.surface().write_row(Point::new(-1, 0), &[1, 2, 3, 4, 5, 6, 7, 8]);
    let mut row = [9; 8];
    bitmap.surface().read_row(Point::new(-1, 0), &mut row);
    assert_eq!(row, [9, 9, 3, 4, 5, 6, 9, 9]);
}

#[test]
fn a_sheet_is_cut_into_whole_cells() {
    let sheet = Bitmap::from_fn(Size::new(5, 2), |at| Index((at.y * 10 + at.x) as u8)).unwrap();
    let cell = |index| {
        Picture::of(&mut sheet.view().cell(Size::new(2, 1), index).to_bitmap().unwrap().surface())
    };
    assert_eq!(cell(3).pixels, [Index(12), Index(13)]);
    assert_eq!(cell(4).pixels, []);
}

#[test]
fn bad_sizes_are_errors_that_say_why() {
    let short = Bitmap::<Rgb565>::from_bytes(Size::new(3, 2), &[0; 6]).unwrap_err();
    assert_eq!(short.kind(), ErrorKind::BadInput);
    assert!(short.to_string().contains("needs 12 bytes"), "{short}");

    let wide = Bitmap::<Index>::new(Size::new(4097, 1)).unwrap_err();
    assert!(wide.to_string().contains("4097x1") && wide.to_string().contains("4096"), "{wide}");
}

#[test]
fn memory_runs_out_and_comes_back() {
    let large = || Bitmap::<Index>::new(Size::new(1024, 300));
    let first = large().unwrap();
    let error = large().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfMemory);
    assert!(error.to_string().contains("301 KiB are needed and 147 are free"), "{error}");
    drop(first);
    assert!(large().is_ok());
}
