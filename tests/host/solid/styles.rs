//! Shading, wireframe, glenz, hi-colour, and where a solid may write.

use blit13::prelude::*;
use blit13::solid::View;

use super::meshes::{BACK_PLANES, BARS, FRONT_PLANES, GEM, LETTER, TORUS};
use super::z_buffer::{Pose, Shot, numbered_solid};
use super::{SCREEN, picture};
use crate::picture::{Picture, Trial, pick, points};

const CENTRE: Point = Camera::MODE_13H.centre;

fn view<'a>(shot: &Shot, solid: &'a Solid) -> View<'a> {
    let mut view = View::new();
    view.look(&shot.object(solid), &shot.camera());
    view
}

fn painted(mesh: &Mesh, paint: Paint) -> Solid {
    let faces: Vec<_> = mesh.faces().iter().map(|face| Face::new(face.outline(), paint)).collect();
    Solid::new(&Mesh::new(mesh.vertices(), &faces)).unwrap()
}

#[test]
fn shades_follow_the_light_along_the_ramp() {
    let (numbers, shaded) = (numbered_solid(&TORUS), painted(&TORUS, Paint::ramp(100, 40)));
    for seed in 0..20 {
        let light = Vector::new(seed as i16 - 9, 7, 5).unit();
        let shot = Shot { lens: Camera { light, ..Camera::MODE_13H }, ..Shot::tumbled(seed, 215) };
        let facets = shot.facets(&TORUS);
        for (number, shade) in shot.draw(&numbers).pixels.iter().zip(shot.draw(&shaded).pixels) {
            if let Some(face) = usize::from(number.0).checked_sub(1) {
                let exact = 100.0 + facets[face].light(light).max(0.0) * 40.0;
                assert!((-0.1..1.1).contains(&(exact - f64::from(shade.0))), "{exact} {shade:?}");
            }
        }
    }
}

#[test]
fn a_ramp_has_a_shade_and_stops_at_the_last_index() {
    assert_eq!(Paint::ramp(9, 0), Paint::flat(9));
    assert_eq!(Paint::ramp(250, 200), Paint::ramp(250, 6));
}

#[test]
fn a_square_is_shorter_in_tall_pixels() {
    let corners = [(-60, -60), (60, -60), (60, 60), (-60, 60)].map(|(x, y)| Vector::new(x, y, 0));
    let square = Solid::new(&Mesh::new(&corners, &[Face::new(&[0, 1, 2, 3], Paint::flat(1))]));
    let (square, mut shot) = (square.unwrap(), Shot::default());
    shot.object.0 = Vector::new(0, 0, -256);
    assert_eq!(view(&shot, &square).bounds(CENTRE), Rect::new(100, 50, 220, 150));
    assert_eq!(view(&shot, &square).faces_showing(), 1);
    shot.object.1[0] = Angle::degrees(180);
    assert_eq!(view(&shot, &square).faces_showing(), 0);
    shot.object.0 = Vector::new(0, 0, 256);
    assert!(view(&shot, &square).bounds(CENTRE).is_empty());
}

#[test]
fn a_wireframe_has_the_edges_that_show_and_no_others() {
    for (mesh, seed) in [LETTER, BARS].iter().flat_map(|mesh| (0..12).map(move |seed| (mesh, seed)))
    {
        // The nearest put the ends of some lines beyond the range of a point.
        let mut shot = Shot::tumbled(seed, if seed < 8 { 215 } else { 50 });
        shot.lens.near = Fixed::ratio(1, 16);
        let (solid, facets) = (Solid::new(mesh).unwrap(), shot.facets(mesh));
        let faces = shot.render(&facets, true);
        let view = view(&shot, &solid);
        let drawn = picture(|surface| surface.draw(&view.wireframe(Index(1), Index(2)), CENTRE));
        let around = |picture: &Picture<Index>, at: Point| -> Vec<_> {
            let beside = points(Size::new(5, 5)).map(|by| at + by - Point::new(2, 2));
            beside.filter_map(|at| picture.get(at.x.into(), at.y.into())).collect()
        };
        for at in points(Size::new(314, 194)).map(|at| at + Point::new(3, 3)) {
            let face = |right| faces.get(i32::from(at.x) + right, at.y.into());
            if face(0) != face(1) {
                assert!(around(&drawn, at).contains(&Index(1)), "a gap at {at:?}, seed {seed}");
            }
            if drawn.get(at.x.into(), at.y.into()) == Some(Index(1)) {
                let is_inside = around(&faces, at).iter().all(|&other| Some(other) == face(0));
                // A face that is edge on has lines, though no pixel.
                let is_on_edge = |face: &_| shot.distance_to_edge(face, at) < 2.0;
                let is_stray = match face(0).unwrap().0 {
                    0 => !facets.iter().any(is_on_edge),
                    _ => is_inside && facets.iter().filter(|face| is_on_edge(face)).count() < 3,
                };
                assert!(!is_stray, "a line at {at:?}, seed {seed}");
            }
        }
    }
}

#[test]
fn glenz_keeps_the_front_the_back_and_the_background() {
    for (mesh, seed) in [GEM, LETTER].iter().flat_map(|mesh| (0..20).map(move |seed| (mesh, seed)))
    {
        let (solid, shot) = (numbered_solid(mesh), Shot::tumbled(seed, 215));
        let (view, facets) = (view(&shot, &solid), shot.facets(mesh));
        for (wants_fronts, front, back) in [(true, 31, 0), (false, 0, 31)] {
            let mut drawn = picture(|surface| {
                surface.clear(Index(0xA0));
                surface.draw(&view.glenz(front, back), CENTRE);
            });
            drawn.pixels.iter_mut().for_each(|pixel| pixel.0 ^= 0xA0);
            assert_eq!(shot.errors(&facets, [&drawn, &shot.render(&facets, wants_fronts)]), []);
        }
    }
}

#[test]
fn the_gem_shows_every_mix_of_its_colours() {
    let solid = Solid::new(&GEM).unwrap();
    let view = view(&Shot::tumbled(1, 215), &solid);
    let mut drawn = picture(|to| to.draw(&view.glenz(FRONT_PLANES, BACK_PLANES), CENTRE)).pixels;
    drawn.sort_by_key(|pixel| pixel.0);
    drawn.dedup();
    assert_eq!(drawn, [0, 0x08, 0x0C, 0x18, 0x1C].map(Index));
}

/// This covers windows, guard pixels, and surfaces that are cut into bands.
#[test]
fn a_solid_is_the_same_in_any_window_and_at_either_depth() {
    let solid = Solid::new(&LETTER).unwrap();
    let sample = |random: &mut _, place: Point| {
        let position = Vector::new(0, 0, pick(random, &[-300, -500, -2000]));
        let view =
            view(&Shot { object: Pose::random(random, position), ..Shot::default() }, &solid);
        let whole = picture(|surface| surface.draw(&view, CENTRE));
        let bounds = view.bounds(CENTRE);
        assert!(points(SCREEN).zip(&whole.pixels).all(|(at, p)| p.0 == 0 || bounds.contains(at)));
        (view, whole, place - CENTRE)
    };
    Trial::<Index>::each(40, |trial| {
        let at = trial.place(Size::new(1, 1));
        let (view, whole, corner) = sample(&mut trial.random, at);
        trial.surface().draw(&view, at);
        trial.expect_picture(&whole, corner, crate::picture::keyed);
        trial.check();
    });
    Trial::<Rgb565>::each(40, |trial| {
        let at = trial.place(Size::new(1, 1));
        let (view, whole, corner) = sample(&mut trial.random, at);
        trial.surface().draw(&view.hi_colour(&Palette::VGA), at);
        trial.expect_picture(&whole, corner, |under, over| match over {
            Index(0) => under,
            _ => Rgb565::from_rgb(Palette::VGA[over]),
        });
        trial.check();
    });
}

#[test]
fn no_camera_draws_outside_the_window() {
    let solids = [Fixed::from_bits(3), Fixed::ONE, Fixed::new(110)].map(|scale| {
        let vertices: Vec<_> = BARS.vertices().iter().map(|&vertex| vertex * scale).collect();
        Solid::new(&Mesh::new(&vertices, BARS.faces())).unwrap()
    });
    Trial::<Index>::each(300, |trial| {
        let random = &mut trial.random;
        let shift = random.below(32);
        let mut number = || pick(random, &[i32::MIN, i32::MAX, -1, 0, 0x1234_5678]) >> shift;
        let [object, eye, light, [near, aspect, focal]] =
            [(); 4].map(|()| [(); 3].map(|()| number()));
        let lens = Camera {
            light: Vector::from_bits(light),
            near: Fixed::from_bits(near),
            pixel_aspect: Fixed::from_bits(aspect),
            focal_length: focal as u16,
            ..Camera::MODE_13H
        };
        let [object, eye] = [object, eye].map(|at| Pose::random(random, Vector::from_bits(at)));
        let view = view(&Shot { object, eye, lens }, &solids[usize::from(random.below(3))]);
        let at = trial.place(Size::new(1, 1));
        let mut surface = trial.surface();
        surface.draw(&view, at);
        surface.draw(&view.wireframe(Index(1), Index(2)), at);
        surface.draw(&view.glenz(0xF0, 0x0F), at);
        surface.clear(Index(7));
        trial.expect(|_, _, _| Index(7));
        trial.check();
    });
}

#[test]
fn a_solid_is_passed_over_only_if_none_of_it_would_show() {
    static BUILT_IN: Solid = blit13::solid!(LETTER);
    let solids = [&BUILT_IN, &Solid::new(&LETTER).unwrap(), &painted(&GEM, Paint::flat(1))];
    let (mut passed_over, mut wasted) = (0, 0);
    for seed in 0..6000 {
        let random = &mut Random::new(seed);
        let reach = pick(random, &[150, 600, 5000]);
        let [x, y, z] = [(); 3].map(|()| random.between(-reach..reach));
        let lens = Camera {
            centre: Point::new(random.between(-100..400), random.between(-100..300)),
            focal_length: pick(random, &[0, 40, 256, 256, 900, 9000]),
            pixel_aspect: Fixed::ratio(random.between(1..13), 6),
            ..Camera::MODE_13H
        };
        let (object, eye) =
            (Pose::random(random, Vector::new(x, y, z)), Pose::random(random, Vector::ZERO));
        let (shot, solid) = (Shot { object, eye, lens }, solids[seed as usize % 3]);
        let window = Rect::new(random.between(0..150), random.between(0..90), 170, 110);
        let may_show = |solid| shot.camera().may_show(&shot.object(solid), window);
        assert_eq!(may_show(solids[0]), may_show(solids[1]));
        let view = view(&shot, solid);
        if may_show(solid) {
            wasted += usize::from(!view.bounds(lens.centre).overlaps(window));
            continue;
        }
        passed_over += 1;
        let mut bitmap = Bitmap::new(Size::new(170, 110)).unwrap();
        let mut surface = bitmap.surface();
        surface.set_clip(window);
        surface.draw(&view.wireframe(Index(1), Index(1)), lens.centre);
        surface.reset_clip();
        let mut row = [0; 170];
        for y in 0..110 {
            surface.read_row(Point::new(0, y), &mut row);
            assert_eq!(row, [0; 170], "seed {seed}");
        }
    }
    assert!(passed_over > 4000 && wasted < passed_over / 8, "{passed_over} and {wasted}");
}
