//! The boss's shape: a star of six arms, with a red eye.

use blit13::solid::{Face, Mesh, Paint, Solid, Vector};

use crate::art::{GREYS, REDS, VIOLETS};

pub static BOSS: Solid = blit13::solid!(Mesh::new(&VERTICES, &FACES));

const ARMS: usize = 6;
/// Each arm has a tip, a notch after it, and a corner of the eye.
const EYE: u16 = ARMS as u16 * 3;
const BACK: u16 = EYE + 1;

const VERTICES: [Vector; ARMS * 3 + 2] = {
    /// The cosines of twelfths of a turn, in hundredths.
    const COSINES: [i16; 12] = [100, 87, 50, 0, -50, -87, -100, -87, -50, 0, 50, 87];
    const fn polar(twelfths: usize, radius: i16, z: i16) -> Vector {
        Vector::new(
            COSINES[twelfths] * radius / 100,
            COSINES[(twelfths + 9) % 12] * radius / 100,
            z,
        )
    }
    let mut vertices = [Vector::new(0, 0, 70); _];
    vertices[BACK as usize] = Vector::new(0, 0, -50);
    let mut arm = 0;
    while arm < ARMS {
        vertices[arm * 3] = polar(arm * 2, 200, 20);
        vertices[arm * 3 + 1] = polar(arm * 2 + 1, 85, 0);
        vertices[arm * 3 + 2] = polar(arm * 2, 58, 45);
        arm += 1;
    }
    vertices
};

const TRIANGLES: &[[[u16; 3]; 6]; ARMS] = &{
    let mut triangles = [[[0; 3]; 6]; ARMS];
    let mut arm = 0;
    while arm < ARMS {
        let (tip, next_tip) = (arm as u16 * 3, (arm as u16 * 3 + 3) % EYE);
        let (notch, corner, next_corner) = (tip + 1, tip + 2, next_tip + 2);
        triangles[arm] = [
            [corner, next_corner, EYE],
            [notch, next_corner, corner],
            [tip, notch, corner],
            [next_tip, next_corner, notch],
            [tip, BACK, notch],
            [next_tip, notch, BACK],
        ];
        arm += 1;
    }
    triangles
};

const FACES: [Face; ARMS * 6] = {
    const RAMPS: [u8; 6] = [REDS, VIOLETS, GREYS, GREYS, VIOLETS, VIOLETS];
    let mut faces = [Face::new(&[], Paint::flat(0)); _];
    let mut face = 0;
    while face < faces.len() {
        faces[face] =
            Face::new(&TRIANGLES[face / 6][face % 6], Paint::ramp(RAMPS[face % 6] + 3, 11));
        face += 1;
    }
    faces
};
