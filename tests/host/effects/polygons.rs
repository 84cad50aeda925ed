//! Textured and Gouraud polygons.

use blit13::prelude::*;

use super::{any_texture, around, wrapped};
use crate::picture::{Trial, pick};
use crate::polygon::is_inside;

fn any_point(random: &mut Random, reach: i16) -> Point {
    Point::new(random.between(-reach..reach), random.between(-reach..reach))
}

/// The value at a pixel's centre.
fn interpolated(corners: [Point; 3], values: [i16; 3], x: i32, y: i32) -> f64 {
    let [[x0, y0], [x1, y1], [x2, y2]] = corners.map(|it| [it.x, it.y].map(f64::from));
    let ([a, b, c], area) = (values.map(f64::from), (x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0));
    let across = ((b - a) * (y2 - y0) - (c - a) * (y1 - y0)) / area;
    let down = ((c - a) * (x1 - x0) - (b - a) * (x2 - x0)) / area;
    a + across * (f64::from(x) + 0.5 - x0) + down * (f64::from(y) + 0.5 - y0)
}

/// A simple outline that is mostly concave, since each vertex has its own distance from the middle.
fn star(random: &mut Random) -> Vec<Point> {
    let (count, way) = (pick(random, &[4, 5, 8, 13]), pick(random, &[1, -1]));
    let vertex = |index: i16| {
        let (angle, reach) = (Angle::degrees(index * 360 / count * way), random.between(9..50));
        Point::new((angle.cos() * reach).round(), (angle.sin() * reach).round())
    };
    (0..count).map(vertex).collect()
}

#[test]
fn a_triangle_takes_the_texel_at_each_centre() {
    Trial::<Index>::each(300, |trial| {
        let (picture, plain) = any_texture(&mut trial.random);
        let repeated = plain.repeated().ok();
        for (texture, slack) in [(Some(&plain), 0.25), (repeated.as_ref(), 0.51)] {
            let Some(texture) = texture else { continue };
            let reach = pick(&mut trial.random, &[2, 15, 60, 400, 9000]);
            let spread = pick(&mut trial.random, &[reach / 2, reach, reach * 3]);
            let corners = [(); 3].map(|()| any_point(&mut trial.random, reach));
            let texels = [(); 3].map(|()| any_point(&mut trial.random, spread));
            let (vertices, at) =
                ([0, 1, 2].map(|it| (corners[it], texels[it])), trial.place(Size::new(1, 1)));
            trial.surface().draw(&TexturedPolygon::new(&vertices, texture).unwrap(), at);
            trial.allow(|x, y, under, found| {
                if !is_inside(&[&corners], at, x, y) {
                    return found == under;
                }
                let (x, y) = (x - i32::from(at.x), y - i32::from(at.y));
                let [u, v] = [texels.map(|it| it.x), texels.map(|it| it.y)]
                    .map(|it| interpolated(corners, it, x, y));
                around([u, v], slack).any(|(u, v)| wrapped(&picture, u, v) == found)
            });
        }
    });
}

#[test]
fn a_triangle_takes_the_nearest_shade_at_each_centre() {
    Trial::<Index>::each(300, |trial| {
        let reach = pick(&mut trial.random, &[2, 15, 60, 400, i16::MAX]);
        let corners = [(); 3].map(|()| any_point(&mut trial.random, reach));
        let shades = [(); 3].map(|()| trial.random.between(0..256));
        let vertices = [0, 1, 2].map(|it| (corners[it], Index(shades[it] as u8)));
        let at = trial.place(Size::new(1, 1));
        trial.surface().draw(&GouraudPolygon::new(&vertices).unwrap(), at);
        trial.allow(|x, y, under, found| match is_inside(&[&corners], at, x, y) {
            true => {
                let shade = interpolated(corners, shades, x - i32::from(at.x), y - i32::from(at.y));
                (f64::from(found.0) - shade).abs() < 0.501 + f64::from(reach) / 500_000.0
            }
            false => found == under,
        });
    });
}

#[test]
fn a_concave_polygon_fills_what_a_flat_one_does() {
    Trial::<Index>::each(150, |trial| {
        let ((picture, texture), ring) = (any_texture(&mut trial.random), star(&mut trial.random));
        let at = trial.place(Size::new(1, 1));
        let local = |x: i32, y: i32| (x - i32::from(at.x), y - i32::from(at.y));

        let vertices: Vec<_> = ring.iter().map(|&it| (it, Point::new(it.y + 7, -it.x))).collect();
        trial.surface().draw(&TexturedPolygon::new(&vertices, &texture).unwrap(), at);
        trial.expect(|x, y, under| match (is_inside(&[&ring], at, x, y), local(x, y)) {
            (true, (x, y)) => wrapped(&picture, y + 7, -x - 1),
            _ => under,
        });
        trial.check();

        let vertices: Vec<_> = ring.iter().map(|&it| (it, Index((100 + it.x * 2) as u8))).collect();
        trial.surface().draw(&GouraudPolygon::new(&vertices).unwrap(), at);
        trial.expect(|x, y, under| match (is_inside(&[&ring], at, x, y), local(x, y)) {
            (true, (x, _)) => Index((101 + x * 2) as u8),
            _ => under,
        });
        trial.check();
    });
}

#[test]
fn an_outline_with_no_area_draws_nothing_and_a_tangle_keeps_within_its_bounds() {
    Trial::<Index>::each(60, |trial| {
        let (step, at) = (any_point(&mut trial.random, 9), trial.place(Size::new(1, 1)));
        for count in 0..6 {
            let line: Vec<_> =
                (0..count).map(|it| (step * (it * 3 % 5), Index(it as u8))).collect();
            trial.surface().draw(&GouraudPolygon::new(&line).unwrap(), at);
            trial.check();
        }
        let tangle = [(); 20].map(|()| (any_point(&mut trial.random, 30), Index(9)));
        let tangle = GouraudPolygon::new(&tangle).unwrap();
        trial.surface().draw(&tangle, at);
        trial.allow(|x, y, under, found| {
            found == under
                || found == Index(9) && tangle.bounds(at).contains(Point::new(x as i16, y as i16))
        });
    });
}
