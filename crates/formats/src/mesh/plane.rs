//! Planes among vertices that have been scaled to 14 bits.

use super::words::{ONE, Plane, Vertex};

/// A vertex this near a plane lies in it. That absorbs rounding, and is at most 1/680 of the way
/// across a mesh that is centred on its origin.
const THICKNESS: i32 = 12 * ONE;

/// The sides of a plane, as bits that add up to describe a face. A vertex in it has neither.
pub const BEHIND: u8 = 1;
pub const AHEAD: u8 = 2;
pub const ACROSS: u8 = BEHIND | AHEAD;

pub const fn dot(a: Vertex, b: Vertex) -> i32 {
    a[0] as i32 * b[0] as i32 + a[1] as i32 * b[1] as i32 + a[2] as i32 * b[2] as i32
}

pub const fn normal([x, y, z, _]: Plane) -> Vertex {
    [x, y, z]
}

/// How far a vertex is ahead of a plane, times [`ONE`].
pub const fn distance(plane: Plane, vertex: Vertex) -> i32 {
    dot(normal(plane), vertex) - plane[3] as i32 * ONE
}

pub const fn side(plane: Plane, vertex: Vertex) -> u8 {
    match distance(plane, vertex) {
        THICKNESS.. => AHEAD,
        distance if distance <= -THICKNESS => BEHIND,
        _ => 0,
    }
}

/// Where the line between two vertices on opposite sides of a plane meets it.
pub const fn crossing(plane: Plane, mut from: Vertex, to: Vertex) -> Vertex {
    let (before, after) = (distance(plane, from).abs() >> 12, distance(plane, to).abs() >> 12);
    each!(axis in 0..3 => {
        let length = to[axis] as i32 - from[axis] as i32;
        let whole = before + after;
        from[axis] += ((length * before + whole / 2 * length.signum()) / whole) as i16;
    });
    from
}

/// Adds a cross product to a sum. Over the edges of an outline, that makes its normal.
#[inline(never)]
pub const fn add_cross(sum: &mut [i64; 3], a: Vertex, b: Vertex) {
    each!(axis in 0..3 => {
        let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
        sum[axis] += (a[u] as i32 * b[v] as i32 - a[v] as i32 * b[u] as i32) as i64;
    });
}

/// A direction with a length of [`ONE`], or zero.
#[inline(never)]
pub const fn unit(mut direction: [i64; 3]) -> Vertex {
    // With 15 bits in the longest part, the sum of the squares just fits.
    loop {
        match direction[0].abs() | direction[1].abs() | direction[2].abs() {
            0 => return [0; 3],
            ..0x4000 => each!(axis in 0..3 => { direction[axis] *= 2 }),
            0x8000.. => each!(axis in 0..3 => { direction[axis] /= 2 }),
            _ => break,
        }
    }
    let mut unit = [direction[0] as i16, direction[1] as i16, direction[2] as i16];
    let (mut squares, mut length) = (0, 0xFFFF);
    each!(axis in 0..3 => { squares += (unit[axis] as i32 * unit[axis] as i32) as u32 });
    while length * length > squares {
        length = (length + squares / length) / 2;
    }
    each!(axis in 0..3 => { unit[axis] = (unit[axis] as i32 * ONE / length as i32) as i16 });
    unit
}

/// The plane through a vertex across a direction, unless that is zero.
pub const fn through(vertex: Vertex, direction: [i64; 3]) -> Option<Plane> {
    match unit(direction) {
        [0, 0, 0] => None,
        [x, y, z] => Some([x, y, z, ((dot([x, y, z], vertex) + ONE / 2) >> ONE.ilog2()) as i16]),
    }
}
