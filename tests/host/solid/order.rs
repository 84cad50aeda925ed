//! The face that each pixel shows, against the z-buffer.

use blit13::math::{Fixed, Random};
use blit13::solid::{Camera, Face, Mesh, Object, Paint, Rotation, Solid, Vector};

use super::meshes::{BARS, GEM, LETTER, TORUS};
use super::picture;
use super::z_buffer::{Pose, Shot, numbered, numbered_solid};
use crate::picture::pick;

/// The orientations, of 200, in which some pixel away from the edges is wrong.
fn wrong_orientations(mesh: &Mesh, solid: &Solid) -> Vec<u32> {
    let is_wrong = |&seed: &u32| {
        let shot = Shot::tumbled(seed, 215);
        let facets = shot.facets(mesh);
        let expected = shot.render(&facets, true);
        assert!(expected.pixels.iter().filter(|pixel| pixel.0 > 0).count() > 2000);
        !shot.errors(&facets, [&shot.draw(solid), &expected]).is_empty()
    };
    (0..200).filter(is_wrong).collect()
}

macro_rules! matches_the_z_buffer {
    ($($name:ident: $mesh:ident),*) => {$(
        #[test]
        fn $name() {
            assert_eq!(wrong_orientations(&$mesh, &numbered_solid(&$mesh)), []);
        }
    )*};
}

matches_the_z_buffer!(torus: TORUS, letter: LETTER, bars: BARS, gem: GEM);

#[test]
fn the_bars_fail_in_declared_order() {
    let solid = Solid::new(&Mesh::new(BARS.vertices(), &numbered(&BARS)).in_declared_order());
    assert!(wrong_orientations(&BARS, &solid.unwrap()).len() > 100);
}

/// The near plane, and faces that pass through each other, make edges that the mesh does not have.
/// This forgives the pixels along those too, and returns how many the solid covers.
#[track_caller]
fn assert_matches(shot: &Shot, mesh: &Mesh, solid: &Solid) -> usize {
    let (facets, drawn) = (shot.facets(mesh), shot.draw(solid));
    let expected = shot.render(&facets, true);
    let mut errors = shot.errors(&facets, [&drawn, &expected]);
    errors.retain(|&at| {
        let numbers = [&drawn, &expected].map(|picture| picture.get(at.x.into(), at.y.into()));
        let [a, b] = numbers.map(|number| facets.get(usize::from(number?.0).checked_sub(1)?));
        [[a, b], [a, None], [None, b]].iter().all(|&pair| !shot.is_at_crossing(pair, at))
    });
    assert_eq!(errors, [], "{shot:?}");
    expected.pixels.iter().filter(|pixel| pixel.0 > 0).count()
}

#[test]
fn a_camera_may_be_anywhere_among_the_faces() {
    for mesh in [LETTER, BARS] {
        let (solid, mut shown) = (numbered_solid(&mesh), 0);
        for seed in 0..60 {
            let random = &mut Random::new(seed);
            let [object, eye] = [(); 2].map(|()| {
                let [x, y, z] = [(); 3].map(|()| 9000 + random.between(-30..30));
                Pose::random(random, Vector::new(x, y, z))
            });
            let near = pick(random, &[Fixed::ratio(1, 8), Fixed::ONE, Fixed::new(25)]);
            let lens = Camera { near, ..Camera::MODE_13H };
            shown += assert_matches(&Shot { object, eye, lens }, &mesh, &solid);
        }
        assert!(shown > 200_000, "{shown}");
    }
}

#[test]
fn concave_faces_may_pass_through_each_other() {
    for seed in 0..30 {
        // Two letters, one of them turned and moved.
        let turn = Pose::random(&mut Random::new(seed), Vector::ZERO).rotation();
        let moved = LETTER.vertices().iter().map(|&vertex| turn * vertex + Vector::new(9, 5, 3));
        let vertices: Vec<_> = LETTER.vertices().iter().copied().chain(moved).collect();
        let later = |ring: &[u16]| &*ring.iter().map(|index| index + 36).collect::<Vec<_>>().leak();
        let copies = LETTER.faces().iter().map(|face| {
            let holes: Vec<_> = face.holes().iter().map(|hole| later(hole)).collect();
            Face::new(later(face.outline()), Paint::flat(0)).with_holes(holes.leak())
        });
        let faces: Vec<_> = LETTER.faces().iter().copied().chain(copies).collect();
        let mesh = Mesh::new(&vertices, &faces);
        let solid = numbered_solid(&mesh);
        assert!(solid.face_count() > faces.len());
        for view in 0..3 {
            assert!(assert_matches(&Shot::tumbled(seed * 3 + view, 215), &mesh, &solid) > 2000);
        }
    }
}

#[test]
fn any_scale_and_distance_is_as_exact() {
    for (scale, distance, focal_length) in [
        (Fixed::ratio(1, 100), 3, 256),
        (Fixed::ONE, 2000, 2048),
        (Fixed::new(100), 32000, 256),
        (Fixed::ONE, 9000, 256),
    ] {
        let vertices: Vec<_> = TORUS.vertices().iter().map(|&vertex| vertex * scale).collect();
        let mesh = Mesh::new(&vertices, TORUS.faces());
        let (solid, lens) = (numbered_solid(&mesh), Camera { focal_length, ..Camera::MODE_13H });
        for seed in 0..8 {
            let shot = Shot { lens, ..Shot::tumbled(seed, distance) };
            assert!(assert_matches(&shot, &mesh, &solid) > 0);
        }
    }
}

#[test]
fn nearer_objects_cover_further_ones() {
    let solids = [BARS, LETTER, GEM].map(|mesh| Solid::new(&mesh).unwrap());
    let turn = Pose(Vector::ZERO, [20000, 3000, 9000].map(blit13::math::Angle)).rotation();
    let camera = Camera { position: Vector::new(5, 70, 9), rotation: turn, ..Camera::MODE_13H };
    let objects = [(0, 800), (1, 600), (2, 400)].map(|(number, depth)| {
        let position = camera.position + turn * Vector::new(number * 40, 0, -depth);
        Object { solid: &solids[number as usize], position, rotation: Rotation::NONE }
    });
    let in_turn = |order: [usize; 3]| {
        picture(|surface| order.iter().for_each(|&next| surface.solid(&objects[next], &camera)))
    };
    for order in [[2, 1, 0], [1, 2, 0], [0, 2, 1], [1, 0, 2]] {
        let sorted = picture(|surface| surface.solids(&mut order.map(|at| objects[at]), &camera));
        assert!(sorted == in_turn([0, 1, 2]) && sorted != in_turn(order));
    }
}
