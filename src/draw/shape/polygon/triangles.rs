//! Cutting a polygon into triangles, by clipping its ears.

use arrayvec::ArrayVec;

use super::MAX_VERTICES;
use crate::geometry::{Place, Point};

/// Twice the area of a triangle, which is positive if it runs clockwise.
fn turn([a, b, c]: [Place; 3]) -> i64 {
    let (b, c) = (b - a, c - a);
    i64::from(b.x) * i64::from(c.y) - i64::from(c.x) * i64::from(b.y)
}

/// Hands over triangles that cover a polygon once, if it does not cross itself.
#[inline]
pub(super) fn each<T: Copy>(vertices: &[(Point, T)], mut visit: impl FnMut(&[(Point, T); 3])) {
    match vertices.try_into() {
        Ok(triangle) => visit(triangle),
        Err(_) => {
            let places: ArrayVec<_, MAX_VERTICES> =
                vertices.iter().take(MAX_VERTICES).map(|it| it.0).collect();
            clip_ears(&places, &mut |[a, b, c]| visit(&[vertices[a], vertices[b], vertices[c]]));
        }
    }
}

#[inline(never)]
fn clip_ears(places: &[Point], visit: &mut dyn FnMut([usize; 3])) {
    let place = |index: usize| Place::new(places[index]);
    let area: i64 = (2..places.len()).map(|index| turn([0, index - 1, index].map(place))).sum();
    let inwards = |triangle: [Place; 3]| if area < 0 { -turn(triangle) } else { turn(triangle) };
    let mut ring: ArrayVec<u8, MAX_VERTICES> = (0..places.len() as u8).collect();
    let (mut at, mut refusals) = (1, 0);
    while ring.len() >= 3 {
        let count = ring.len();
        let ear = [at + count - 1, at, at + 1].map(|index| usize::from(ring[index % count]));
        let [a, b, c] = ear.map(place);
        let is_inside = |&index: &u8| {
            let point = places[usize::from(index)];
            let other = Place::new(point);
            ear.iter().all(|&corner| places[corner] != point)
                && [[a, b, other], [b, c, other], [c, a, other]]
                    .into_iter()
                    .all(|it| inwards(it) >= 0)
        };
        let size = inwards([a, b, c]);
        // One that crosses itself may have no ear.
        if refusals >= count || size == 0 || size > 0 && !ring.iter().any(is_inside) {
            visit(ear);
            ring.remove(at % count);
            (at, refusals) = (at % count, 0);
        } else {
            (at, refusals) = (at + 1, refusals + 1);
        }
    }
}
