//! The builder: its limits, its errors, and its two ways of running.

use blit13::prelude::*;
use blit13::solid;
use blit13::solid::{MAX_COORDINATE, MAX_FACE_EDGES, MAX_FACES};

use super::meshes::{BARS, LETTER, TORUS};
use super::z_buffer::Shot;

const PAINT: Paint = Paint::flat(1);
const CORNERS: [Vector; 3] = [Vector::new(-50, 0, 0), Vector::new(50, 0, 0), Vector::new(0, 50, 0)];
const GOOD: Face = Face::new(&[0, 1, 2], PAINT);

#[track_caller]
fn assert_refused(vertices: &[Vector], faces: &[Face], start: &str) {
    let mesh = Mesh::new(vertices, faces);
    let error = Solid::new(&mesh).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BadInput);
    assert!(error.to_string().starts_with(start), "{error}");
    assert_eq!(blit13_formats::mesh::build(&mesh).unwrap_err().to_string(), error.to_string());
}

#[test]
fn the_compiler_builds_what_a_program_does() {
    static BAKED: [Solid; 3] = [solid!(TORUS), solid!(LETTER), solid!(BARS.in_declared_order())];
    assert_eq!(
        BAKED,
        [TORUS, LETTER, BARS.in_declared_order()].map(|mesh| Solid::new(&mesh).unwrap())
    );
}

#[test]
fn a_solid_takes_far_memory_unless_it_is_built_in() {
    let run = blit13::simulator::Simulator::new().free_memory(10_000).play(|pc| {
        let built_in = [solid!(TORUS), solid!(TORUS).clone()];
        assert_eq!(pc.free_memory(), 10_000 - 16);
        let built = Solid::new(&TORUS)?;
        let copy = built.clone();
        assert_eq!(Solid::new(&TORUS).unwrap_err().kind(), ErrorKind::OutOfMemory);
        assert_eq!([built, copy], built_in);
        assert_ne!(built_in[0], solid!(LETTER));
        Ok(())
    });
    assert_eq!((run.exit_code, run.free_memory), (0, 10_000), "{}", run.output);
}

#[test]
fn a_torus_needs_no_cuts() {
    assert_eq!(Solid::new(&TORUS).unwrap().face_count(), 96);
}

#[test]
fn a_bad_face_is_named() {
    let [a, b, c] = CORNERS;
    let far = Vector { z: Fixed::new(-MAX_COORDINATE) - Fixed::from_bits(1), ..a };
    let vertices = [a, b, c, far, Vector::new(0, 0, -MAX_COORDINATE)];
    let too_many = [0; MAX_FACE_EDGES + 1];
    for (bad, problem) in [
        (Face::new(&[0, 1, 5], PAINT), "names a vertex past the last"),
        (GOOD.with_holes(&[&[0, 1, 9]]), "names a vertex past the last"),
        (Face::new(&[0, 1], PAINT), "has an outline or a hole of under 3"),
        (GOOD.with_holes(&[&[]]), "has an outline or a hole of under 3"),
        (Face::new(&too_many, PAINT), &format!("has over {MAX_FACE_EDGES} edges")),
        (Face::new(&[0, 1, 3], PAINT), &format!("has a coordinate beyond {MAX_COORDINATE}")),
    ] {
        let mut faces = vec![Face::new(&[0, 1, 4], PAINT); 14];
        faces[12] = bad;
        assert_refused(&vertices, &faces, &format!("Face 12 of a mesh {problem}"));
    }
}

#[test]
fn the_limit_on_faces_holds_before_and_after_cutting() {
    assert!(Solid::new(&Mesh::new(&CORNERS, &[GOOD; MAX_FACES])).is_ok());
    assert_refused(&CORNERS, &[GOOD; MAX_FACES + 1], "A mesh of 1025 faces passes 1024");

    let mut random = Random::new(1);
    let mut coordinate = || random.between(-99..99);
    let tangle = [(); 300].map(|()| Vector::new(coordinate(), coordinate(), coordinate()));
    let indices: Vec<u16> = (0..300).collect();
    let faces: Vec<_> = indices.chunks(3).map(|triangle| Face::new(triangle, PAINT)).collect();
    assert_refused(&tangle, &faces, "A mesh of 100 faces passes 1024");
}

#[test]
fn faces_with_no_area_are_dropped() {
    for faces in [&[][..], &[Face::new(&[0, 1, 1], PAINT)]] {
        let solid = Solid::new(&Mesh::new(&CORNERS, faces)).unwrap();
        assert_eq!(solid.face_count(), 0);
        assert!(Shot::tumbled(0, 200).draw(&solid).pixels.iter().all(|pixel| pixel.0 == 0));
    }
}

#[test]
fn a_later_face_covers_an_earlier_one_in_the_same_plane() {
    let vertices = [LETTER.vertices(), &CORNERS.map(|at| at + Vector::new(0, 0, 30))].concat();
    let sign = |index| Face::new(&[36, 37, 38], Paint::flat(index));
    let faces = [&[sign(201)], LETTER.faces(), &[sign(202), sign(203)]].concat();
    let mut shot = Shot::default();
    shot.object.0 = Vector::new(0, 0, -200);
    let drawn = shot.draw(&Solid::new(&Mesh::new(&vertices, &faces)).unwrap()).pixels;
    assert_eq!([201, 202, 203].map(|index| drawn.contains(&Index(index))), [false, false, true]);
}
