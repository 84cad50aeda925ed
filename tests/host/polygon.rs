//! Polygons against the fill rule, worked out for each pixel.

use std::fmt::Debug;

use blit13::math::Random;
use blit13::prelude::*;
use blit13::shape::polygon::MAX_VERTICES;

use crate::picture::{Picture, Trial, pick};

pub fn is_inside(rings: &[&[Point]], at: Point, x: i32, y: i32) -> bool {
    let (x, y) = (i64::from(x) - i64::from(at.x), i64::from(y) - i64::from(at.y));
    let edges = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    let is_left = |(a, b): &(&Point, &Point)| {
        let (top, bottom) = if a.y < b.y { (a, b) } else { (b, a) };
        let [x0, y0, x1, y1] = [top.x, top.y, bottom.x, bottom.y].map(i64::from);
        (y0..y1).contains(&y) && (2 * (x - x0) + 1) * (y1 - y0) >= (2 * (y - y0) + 1) * (x1 - x0)
    };
    edges.filter(is_left).count() % 2 == 1
}

/// On a small grid many vertices coincide or line up. On a large one, edges cross everywhere.
fn ring(random: &mut Random, side: u16) -> Vec<Point> {
    let count = pick(random, &[0, 1, 2, 3, 3, 4, 5, 7, 12, 32]);
    (0..count).map(|_| Point::new(random.below(side) as i16, random.below(side) as i16)).collect()
}

fn fill_and_check<P: Pixel + Debug>(trial: &mut Trial<P>, rings: &[&[Point]], at: Point) {
    let colour = P::from_bits(trial.random.bits() as u16);
    trial.surface().draw(&Polygon::with_holes(rings[0], &rings[1..], colour).unwrap(), at);
    trial.expect(|x, y, under| if is_inside(rings, at, x, y) { colour } else { under });
    trial.check();
}

fn any_outline<P: Pixel + Debug>(trial: &mut Trial<P>) {
    for side in [3, 9, 40, 300] {
        let rings = [(); 3].map(|()| ring(&mut trial.random, side));
        let rings = &rings.each_ref().map(Vec::as_slice)[..pick(&mut trial.random, &[1, 1, 2, 3])];
        let at = trial.place(Size::new(side, side));
        fill_and_check(trial, rings, at);
    }
}

#[test]
fn any_outline_follows_the_rule_at_both_depths() {
    Trial::<Index>::each(200, any_outline);
    Trial::<Rgb565>::each(70, any_outline);
}

#[test]
fn vertices_may_be_anywhere() {
    Trial::<Index>::each(200, |trial| {
        let mut coordinate = || match trial.random.below(4) {
            0 => pick(&mut trial.random, &[i16::MIN, i16::MAX]),
            1 => trial.random.between(0..60),
            _ => trial.random.bits() as i16,
        };
        let ring = [(); 6].map(|()| Point::new(coordinate(), coordinate()));
        let at = Point::new(coordinate(), coordinate());
        fill_and_check(trial, &[&ring], at);
    });
}

/// An edge between opposite points is as long as any, and passes next to many pixel centres.
#[test]
fn the_longest_edges_are_exact() {
    Trial::<Index>::each(200, |trial| {
        let mut extreme =
            || pick(&mut trial.random, &[32767, 10922, 1]) - trial.random.between(0..3);
        let (from, to) = (Point::new(extreme(), 32767), Point::new(-extreme(), i16::MIN));
        for to in [to, -from, Point::new(-from.x - 1, i16::MIN)] {
            fill_and_check(trial, &[&[from, to, Point::new(i16::MAX, i16::MIN)]], Point::ZERO);
        }
    });
}

#[test]
fn a_write_mask_leaves_the_other_planes_alone() {
    Trial::<Index>::each(100, |trial| {
        let (ring, at) = (ring(&mut trial.random, 60), trial.place(Size::new(60, 60)));
        let [colour, mask, ..] = trial.random.bits().to_le_bytes();
        trial.surface().draw(&Polygon::new(&ring, Index(colour)).unwrap().in_planes(mask), at);
        trial.expect(|x, y, under| match is_inside(&[&ring], at, x, y) {
            true => Index(under.0 & !mask | colour & mask),
            false => under,
        });
        trial.check();
    });
}

#[test]
fn triangles_that_share_edges_cover_each_pixel_once() {
    let corners = [(0, 0), (37, 0), (37, 29), (0, 29)].map(|(x, y)| Point::new(x, y));
    for middle in crate::picture::points(Size::new(38, 30)) {
        let mut bitmap = Bitmap::new(Size::new(37, 29)).unwrap();
        for side in 0..4 {
            let triangle = [corners[side], corners[(side + 1) % 4], middle];
            let polygon = Polygon::new(&triangle, Index(0xFF)).unwrap();
            bitmap.surface().draw(&polygon.in_planes(1 << side), Point::ZERO);
        }
        let pixels = Picture::of(&mut bitmap.surface()).pixels;
        assert!(pixels.iter().all(|pixel| pixel.0.count_ones() == 1), "about {middle:?}");
    }
}

#[test]
fn bounds_are_those_of_the_vertices() {
    let (outline, hole) = ([Point::new(-3, 9), Point::new(5, 2)], [Point::new(8, 4)]);
    let holes = [&hole[..]];
    let polygon = Polygon::with_holes(&outline, &holes, Index(1)).unwrap();
    assert_eq!(polygon.bounds(Point::new(10, 20)), Rect::new(7, 22, 18, 29));
    assert!(Polygon::new(&[], Index(1)).unwrap().bounds(Point::ZERO).is_empty());
}

#[test]
fn the_limit_is_drawn_and_one_more_is_refused() {
    Trial::<Index>::each(4, |trial| {
        let zigzag = |index: usize| Point::new(trial.random.between(0..90), index as i16 % 2 * 40);
        let ring: Vec<_> = (0..MAX_VERTICES).map(zigzag).collect();
        fill_and_check(trial, &[&ring], Point::ZERO);

        let error = Polygon::with_holes(&ring, &[&ring[..1]], Index(1)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadInput);
        let expected = format!("A polygon has 97 vertices, and the limit is {MAX_VERTICES}.");
        assert!(error.to_string().starts_with(&expected), "{error}");
        assert!(trial.surface().polygon(&ring.repeat(2), Point::ZERO, Index(1)).is_err());
        trial.check();
    });
}
