//! The solids of the showcase, as constants. Each reaches about 80 units from its origin. A ramp is
//! the brighter part of a bank of 16 shades.

use blit13::solid::{Face, Mesh, Paint, Vector};

const fn bank(bank: u8) -> Paint {
    Paint::ramp(bank * 16 + 3, 12)
}

const RED: Paint = bank(1);
const ORANGE: Paint = bank(2);
const YELLOW: Paint = bank(3);
const GREEN: Paint = bank(4);
const TEAL: Paint = bank(5);
const BLUE: Paint = bank(6);

/// A constant array from an expression of the index.
macro_rules! table {
    ($index:ident => $item:expr) => {{
        let mut table = [{
            let $index = 0;
            $item
        }; _];
        let mut $index = 0;
        while $index < table.len() {
            table[$index] = $item;
            $index += 1;
        }
        table
    }};
}

/// 96 faces: twelve lengths of a tube with eight sides.
pub const TORUS: Mesh = {
    /// The cosine of some 24ths of a turn, in 65536ths.
    const fn cosine(steps: usize) -> i64 {
        const QUARTER: [i64; 7] = [65536, 63303, 56756, 46341, 32768, 16962, 0];
        let steps = (steps % 24).abs_diff(12);
        if steps < 6 { -QUARTER[steps] } else { QUARTER[12 - steps] }
    }
    const VERTICES: [Vector; 96] = table!(index => {
        let (around, tube) = (index / 8 * 2, index % 8 * 3);
        let reach = 55 * 65536 + 25 * cosine(tube);
        let (x, y) = ((reach * cosine(around)) >> 16, (reach * cosine(around + 18)) >> 16);
        Vector::from_bits([x as i32, y as i32, 25 * cosine(tube + 18) as i32])
    });
    const QUADS: &[[u16; 4]; 96] = &table!(index => {
        let (here, next) = (index as u16, (index / 8 * 8 + (index + 1) % 8) as u16);
        [here, (here + 8) % 96, (next + 8) % 96, next]
    });
    const FACES: [Face; 96] =
        table!(index => Face::new(&QUADS[index], [ORANGE, TEAL][(index / 8 + index) % 2]));
    Mesh::new(&VERTICES, &FACES)
};

/// An R, extruded. Its front and back are each one concave face with a hole.
pub const LETTER: Mesh = {
    /// Twelve corners anticlockwise, then six of the hole clockwise.
    #[rustfmt::skip]
    const CORNERS: [(i16, i16); 18] = [
        (-46, -62), (-18, -62), (-18, -14), (-4, -14), (18, -62), (50, -62),
        (23, -8), (44, 12), (44, 42), (24, 62), (-38, 62), (-46, 54),
        (-18, 10), (-18, 38), (10, 38), (17, 31), (17, 17), (10, 10),
    ];
    const VERTICES: [Vector; 36] = table!(index => {
        Vector::new(CORNERS[index % 18].0, CORNERS[index % 18].1, [16, -16][index / 18])
    });
    const WALLS: &[[u16; 4]; 18] = &table!(index => {
        let next = match index {
            11 => 0,
            17 => 12,
            _ => index as u16 + 1,
        };
        [next, index as u16, index as u16 + 18, next + 18]
    });
    const FRONT: Face = Face::new(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11], YELLOW)
        .with_holes(&[&[12, 13, 14, 15, 16, 17]]);
    const BACK: Face = Face::new(&[29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18], ORANGE)
        .with_holes(&[&[30, 31, 32, 33, 34, 35]]);
    const FACES: [Face; 20] = table!(index => match index {
        18 => FRONT,
        19 => BACK,
        _ => Face::new(&WALLS[index], BLUE),
    });
    Mesh::new(&VERTICES, &FACES)
};

/// The sides of a box, where the three bits of a corner say which ends of it the corner is at.
const BOX: [[u16; 4]; 6] =
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

/// Three bars that lock around each other: each lies over the next, so no order of them is right.
pub const BARS: Mesh = {
    const VERTICES: [Vector; 24] = table!(index => {
        let (bar, mut place) = (index / 8, [0; 3]);
        place[bar] = [-72, 72][index & 1];
        place[(bar + 1) % 3] = [2, 24][index >> 1 & 1];
        place[(bar + 2) % 3] = [-24, -2][index >> 2 & 1];
        Vector::new(place[0], place[1], place[2])
    });
    const QUADS: &[[u16; 4]; 18] =
        &table!(index => table!(corner => BOX[index % 6][corner] + index as u16 / 6 * 8));
    const FACES: [Face; 18] =
        table!(index => Face::new(&QUADS[index], [RED, GREEN, BLUE][index / 6]));
    Mesh::new(&VERTICES, &FACES)
};

/// With these masks the face in front of [`GEM`] picks a pixel's bank, and the face behind its shade.
/// One plane is left for the background to show through.
pub const FRONT_PLANES: u8 = 0b1111_0000;
pub const BACK_PLANES: u8 = 0b0000_1100;

/// A cube with a low pyramid on each side, chequered.
pub const GEM: Mesh = {
    const VERTICES: [Vector; 14] = table!(index => {
        let mut place = table!(axis => [-46, 46][index >> axis & 1]);
        if index >= 8 {
            place = [0; 3];
            place[index / 2 - 4] = [-78, 78][index % 2];
        }
        Vector::new(place[0], place[1], place[2])
    });
    const TRIANGLES: &[[u16; 3]; 24] = &table!(index => {
        let side = BOX[index / 4];
        [side[index % 4], side[(index + 1) % 4], 8 + index as u16 / 4]
    });
    const FACES: [Face; 24] = table!(index => {
        // Neighbours run opposite ways between the cube's odd and even corners.
        let is_odd = TRIANGLES[index][0].count_ones() % 2 == 1;
        Face::new(&TRIANGLES[index], Paint::flat(if is_odd { 0x18 } else { 0x0C }))
    });
    Mesh::new(&VERTICES, &FACES)
};
