//! Pixels, rectangles, lines and text.

use std::fmt::Debug;

use blit13::prelude::*;

use crate::picture::{Picture, Trial, pick, sprite_size};

/// Whether a line covers a pixel: the one nearest to it in each column, or row if it is steep.
fn is_on_line(start: Point, end: Point, x: i32, y: i32) -> bool {
    let widen = |point: Point| (i64::from(point.x), i64::from(point.y));
    let mut points = [widen(start), widen(end), (x.into(), y.into())];
    if start.x.abs_diff(end.x) < start.y.abs_diff(end.y) {
        points = points.map(|(x, y)| (y, x));
    }
    points[..2].sort_unstable();
    let [(x0, y0), (x1, y1), (x, y)] = points;
    let (run, rise) = ((x1 - x0).max(1), y1 - y0);
    (x0..=x1).contains(&x) && y == y0 + rise.signum() * (((x - x0) * rise.abs() + run / 2) / run)
}

fn shapes_match<P: Pixel + Debug>() {
    Trial::<P>::each(300, |trial| {
        let size = sprite_size(&mut trial.random);
        let area = Rect::at(trial.place(size), size);
        let inside = |area: Rect, x: i32, y: i32| area.contains(Point::new(x as i16, y as i16));
        let [a, b, c, d] = [(); 4].map(|()| P::from_bits(trial.random.bits() as u16));
        let paint = |is_covered: bool, colour: P, under: P| if is_covered { colour } else { under };

        trial.surface().fill(area, a);
        trial.expect(|x, y, under| paint(inside(area, x, y), a, under));
        trial.check();

        trial.surface().outline(area, b);
        trial.expect(|x, y, under| {
            let is_inner = inside(area, x - 1, y - 1) && inside(area, x + 1, y + 1);
            paint(inside(area, x, y) && !is_inner, b, under)
        });
        trial.check();

        let Rect { left, top, right, bottom } = trial.window;
        for backwards in
            [Rect::new(right, top, left, bottom), Rect::new(left, i16::MAX, right, i16::MIN)]
        {
            trial.surface().fill(backwards, c);
            trial.surface().outline(backwards, c);
        }
        trial.check();

        let dot = trial.place(Size::new(1, 1));
        trial.surface().set_pixel(dot, c);
        trial.expect(|x, y, under| paint((x, y) == (dot.x.into(), dot.y.into()), c, under));
        trial.check();

        trial.surface().clear(d);
        trial.expect(|_, _, _| d);
        trial.check();
    });
}

#[test]
fn rectangles_and_pixels_match_the_reference() {
    shapes_match::<Index>();
    shapes_match::<Rgb565>();
}

fn lines_match<P: Pixel + Debug>() {
    Trial::<P>::each(250, |trial| {
        for _ in 0..6 {
            let (start, near) = (trial.place(Size::new(40, 40)), trial.place(Size::new(1, 1)));
            // Through the window from afar, level, upright, or a single point.
            let ends = [
                near,
                near + (near - start),
                Point::new(near.x, start.y),
                Point::new(start.x, near.y),
                start,
            ];
            let end = pick(&mut trial.random, &[&ends[..2], &ends].concat());
            let colour = P::from_bits(trial.random.bits() as u16);
            trial.surface().line(start, end, colour);
            trial.expect(|x, y, under| if is_on_line(start, end, x, y) { colour } else { under });
            trial.check();
        }
    });
}

#[test]
fn lines_match_the_reference() {
    lines_match::<Index>();
    lines_match::<Rgb565>();
}

#[test]
fn the_longest_lines_cross_the_surface_exactly() {
    let (low, high) = (i16::MIN, i16::MAX);
    let mut bitmap = Bitmap::new(Size::new(4, 3)).unwrap();
    bitmap.surface().line(Point::new(low, low), Point::new(high, high), Index(1));
    bitmap.surface().line(Point::new(high, 2), Point::new(low, 2), Index(2));
    assert_eq!(rows(&mut bitmap), ["1...", ".1..", "2222"]);
}

fn rows(bitmap: &mut Bitmap) -> Vec<String> {
    let picture = Picture::of(&mut bitmap.surface());
    let mark = |pixel: &Index| if pixel.0 == 0 { '.' } else { char::from(b'0' + pixel.0) };
    picture
        .pixels
        .chunks(picture.size.width.into())
        .map(|row| row.iter().map(mark).collect())
        .collect()
}

#[test]
fn glyphs_face_the_right_way() {
    let mut bitmap = Bitmap::new(Size::new(16, 8)).unwrap();
    bitmap.surface().print(&Font::portable(), Point::ZERO, Index(1), format_args!("F{}", 7));
    assert_eq!(
        rows(&mut bitmap),
        [
            "1111111.111111..",
            ".11...1.11..11..",
            ".11.1.......11..",
            ".1111......11...",
            ".11.1.....11....",
            ".11.......11....",
            "1111......11....",
            "................",
        ]
    );
}

#[test]
fn clipped_text_is_a_part_of_the_whole() {
    const TEXT: &str = "Wé█ y\n╬€";
    let font = Font::portable();
    assert_eq!(font.measure(TEXT), Size::new(40, 16));
    let mut whole = Bitmap::new(font.measure(TEXT)).unwrap();
    whole.surface().text(&font, Point::ZERO, Index(1), TEXT);
    let ink = Picture::of(&mut whole.surface());
    Trial::<Rgb565>::each(100, |trial| {
        let combine = |under, Index(over)| if over == 1 { Rgb565(0x1234) } else { under };
        trial.draw_and_check(&font.text(TEXT, Rgb565(0x1234)), &ink, combine);
    });
}
