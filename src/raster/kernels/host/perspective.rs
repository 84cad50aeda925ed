//! Spans in perspective.

use super::super::Row;
use super::super::perspective::Course;
use super::shaded::Shaded;
use crate::sys::Far;

pub fn texture(to: Shaded, texels: Far, course: &Course) {
    let texel = |[column, row]: [u32; 2]| {
        let offset = (u64::from(column >> 24) << 32 | u64::from(row)) >> (32 - course.row_bits);
        texels.rest()[offset as usize & usize::from(course.mask)]
    };
    to.fill(|row, place| span(row, place, course, texel));
}

pub fn gouraud(to: Shaded, course: &Course) {
    to.fill(|row, place| span(row, place, course, |[shade, _]| (shade >> 24) as u8));
}

fn span(row: Row, [x, y]: [u32; 2], course: &Course, colour: impl Fn([u32; 2]) -> u8) {
    let moved = |value: i32, step: i32, count: i32| value.wrapping_add(step.wrapping_mul(count));
    let at =
        |[value, across, down]: [i32; 3]| moved(moved(value, across, x as i32), down, y as i32);
    let (mut now, mut rest) = (course.planes.map(at), row.pixels());
    let mut from = sample(now, course);
    while !rest.is_empty() {
        let [_, steps] =
            *course.pieces.iter().find(|[least, _]| now[0] >= *least).expect("no piece");
        let left = rest.len() as i32;
        let (steps, count) =
            if left > steps + 1 { (steps, steps) } else { ((left - 1).max(1), left) };
        assert!(count <= Course::MOST_STEPS + 1, "a long piece");
        now = [0, 1, 2].map(|plane| moved(now[plane], course.planes[plane][1], steps));
        let (to, shifts) = (sample(now, course), [course.column_shift.into(), Course::SIDE_SHIFT]);
        for (pixel, number) in rest.split_off_mut(..count as usize).into_iter().flatten().zip(0..) {
            *pixel = colour([0, 1].map(|axis| {
                let value = moved(from[axis], (to[axis] - from[axis]) / steps, number);
                (value as u32).wrapping_add(course.starts[axis]) << shifts[axis]
            }));
        }
        from = to;
    }
}

/// How far each value is past its least.
fn sample([nearness, shares @ ..]: [i32; 3], course: &Course) -> [i32; 2] {
    let nearness = nearness.max(1);
    [0, 1].map(|axis| {
        let share = shares[axis].clamp(0, nearness - 1);
        (share as u64 * u64::from(course.extents[axis]) / nearness as u64) as i32
    })
}
