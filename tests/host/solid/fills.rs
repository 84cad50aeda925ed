//! Textured and smooth faces, against rays.

use blit13::prelude::*;
use blit13::solid::{MAX_REPEATS, Uv, View};

use super::z_buffer::{Float3, Pose, Shot, dot, floats, normal_of, numbered_solid};
use super::{SCREEN, meshes, picture};
use crate::picture::{Picture, points};

/// A texture that is projected onto a face along the axis which is nearest to its normal.
struct Projection {
    /// Those of U, of V and of the projection.
    axes: [usize; 3],
    normal: Float3,
    offset: f64,
    /// The units in a side of the texture.
    side: f64,
}

impl Projection {
    fn onto(face: &Face, mesh: &Mesh, side: f64) -> Self {
        let corners = face.outline().iter().map(|&at| floats(mesh.vertices()[usize::from(at)]));
        let corners = Vec::from_iter(corners);
        let normal = normal_of(&corners);
        let axis = (0..3).max_by(|&a, &b| normal[a].abs().total_cmp(&normal[b].abs())).unwrap();
        let axes = [1, 2, 0].map(|step| (axis + step) % 3);
        Self { axes, normal, offset: dot(normal, corners[0]), side }
    }

    fn uv(&self, point: Float3) -> [f64; 2] {
        [0, 1].map(|axis| point[self.axes[axis]] / self.side + 0.37)
    }

    fn point(&self, uv: [f64; 2]) -> Float3 {
        let mut point = [0.0; 3];
        [0, 1].into_iter().for_each(|at| point[self.axes[at]] = (uv[at] - 0.37) * self.side);
        point[self.axes[2]] = (self.offset - dot(self.normal, point)) / self.normal[self.axes[2]];
        point
    }
}

fn textured_solid(mesh: &Mesh, projections: &[Projection]) -> Solid {
    let points = Vec::from_iter(mesh.faces().iter().zip(projections).map(|(face, projection)| {
        let corners = [face.outline(), &face.holes().concat()].concat();
        Vec::from_iter(corners.iter().map(|&at| {
            let uv = projection.uv(floats(mesh.vertices()[usize::from(at)]));
            let [u, v] = uv.map(|sides| Fixed::from_bits((sides * 65536.0).round() as i32));
            Uv { u, v }
        }))
    }));
    let faces = mesh.faces().iter().zip(&points).map(|(face, points)| face.with_texture(0, points));
    Solid::new(&Mesh::new(mesh.vertices(), &Vec::from_iter(faces))).unwrap()
}

fn textured(shot: &Shot, solid: &Solid, textures: &[Texture]) -> Picture<Index> {
    let (mut view, camera) = (View::new(), shot.camera());
    let view = view.look(&shot.object(solid), &camera);
    picture(|surface| surface.draw(&view.textured(textures), camera.centre))
}

fn smooth(shot: &Shot, solid: &Solid) -> Picture<Index> {
    let (mut view, camera) = (View::new(), shot.camera());
    let view = view.look(&shot.object(solid), &camera);
    picture(|surface| surface.draw(&view.smooth(), camera.centre))
}

/// The furthest that any pixel is from where its texel truly lies, and how many pixels there are.
fn worst_texel(mesh: &Mesh, shot: &Shot, size: Size, side: f64, is_repeated: bool) -> (f64, usize) {
    let projections = mesh.faces().iter().map(|face| Projection::onto(face, mesh, side));
    let projections = Vec::from_iter(projections);
    let (solid, facets) = (textured_solid(mesh, &projections), shot.facets(mesh));
    let [columns, rows] = [0, 1].map(|axis| {
        let texture = Texture::from_fn(size, |at| Index([at.x, at.y][axis] as u8)).unwrap();
        textured(shot, &solid, &[if is_repeated { texture.repeated().unwrap() } else { texture }])
    });
    let (numbers, texels) =
        (shot.draw(&numbered_solid(mesh)), [size.width, size.height].map(f64::from));
    let (mut worst, mut count) = (0.0f64, 0);
    for (place, at) in points(SCREEN).enumerate() {
        let Some(face) = usize::from(numbers.pixels[place].0).checked_sub(1) else { continue };
        let (projection, facet) = (&projections[face], &facets[face]);
        let drawn = [&columns, &rows].map(|picture| f64::from(picture.pixels[place].0));
        let distance = |repeat: [f64; 2]| {
            let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|corner| {
                projection
                    .point([0, 1].map(|it| repeat[it] + (drawn[it] + corner[it]) / texels[it]))
            });
            shot.distance_to_edge(&shot.facet(&corners), at)
        };
        let uv = projection.uv(shot.hit(facet, at));
        let repeat = [0, 1].map(|it| (uv[it] - (drawn[it] + 0.5) / texels[it]).round());
        count += 1;
        if [0, 1].iter().all(|&it| ((uv[it] - repeat[it]) * texels[it]).floor() == drawn[it]) {
            continue;
        }
        let mut error = distance(repeat);
        // At the edge of a face that is nearly edge on, the ray may miss it by a long way.
        if error > 2.0 && shot.distance_to_edge(facet, at) < 1.0 {
            let reach = (120.0 / side).ceil() as i32;
            let repeats = (-reach..=reach).flat_map(|u| (-reach..=reach).map(move |v| [u, v]));
            error = repeats.map(|it| distance(it.map(f64::from))).fold(error, f64::min);
        }
        worst = worst.max(error);
    }
    (worst, count)
}

#[test]
fn no_texel_is_over_two_pixels_from_its_place_through_cuts_holes_and_the_near_plane() {
    let textures =
        [(256, 256, 200.0), (64, 64, 60.0), (8, 32, 90.0), (128, 16, 25.0), (2, 2, 150.0)];
    let mut pixels = 0;
    for seed in 0..90 {
        let mesh = &[meshes::BARS, meshes::LETTER, meshes::GEM][seed as usize % 3];
        let (width, height, side) = textures[seed as usize % 5];
        let mut shot = Shot::tumbled(seed, [900, 250, 140, 95, 70, 40, 20][seed as usize % 7]);
        shot.lens.focal_length = [256, 100, 256, 900][seed as usize % 4];
        let is_repeated = width < 256 && seed % 2 == 1;
        let (worst, count) = worst_texel(mesh, &shot, Size::new(width, height), side, is_repeated);
        assert!(worst <= 2.0, "seed {seed}: {worst}");
        pixels += count;
    }
    assert!(pixels > 1_000_000, "{pixels}");
}

const FLOOR: [Vector; 4] = [
    Vector::new(-100, 0, -100),
    Vector::new(-100, 0, 100),
    Vector::new(100, 0, 100),
    Vector::new(100, 0, -100),
];
const QUAD: Face = Face::new(&[0, 1, 2, 3], Paint::flat(9));

#[test]
fn a_floor_that_runs_under_the_eye_keeps_its_texels_in_place() {
    for seed in 0..12 {
        let angles = [Angle(5000) * seed, Angle::degrees(-9), Angle(700) * seed];
        let eye = Pose(Vector::new(7, [2, 5, 20][usize::from(seed % 3)], -11), angles);
        let (shot, mesh) = (Shot { eye, ..Shot::default() }, Mesh::new(&FLOOR, &[QUAD]));
        let (worst, count) = worst_texel(&mesh, &shot, Size::new(64, 64), 16.0, false);
        assert!(worst <= 2.0 && count > 10_000, "seed {seed}: {worst} in {count}");
    }
}

fn plain(index: u8) -> Texture {
    Texture::from_fn(Size::new(4, 4), |_| Index(index)).unwrap()
}

#[test]
fn textured_and_smooth_solids_cover_what_flat_ones_do() {
    for (seed, mesh) in (0..24).zip([meshes::TORUS, meshes::LETTER, meshes::BARS].iter().cycle()) {
        let shot = Shot::tumbled(seed, [400, 150, 60, 20][seed as usize % 4]);
        let projections = mesh.faces().iter().map(|face| Projection::onto(face, mesh, 50.0));
        let solid = textured_solid(mesh, &Vec::from_iter(projections));
        let cover = |it: Picture<Index>| Vec::from_iter(it.pixels.iter().map(|it| it.0 != 0));
        let flat = cover(shot.draw(&solid));
        let rounded = Solid::new(&mesh.smooth()).unwrap();
        for drawn in [textured(&shot, &solid, &[plain(1)]), smooth(&shot, &rounded)] {
            let gaps = cover(drawn).iter().zip(&flat).filter(|(a, b)| a != b).count();
            assert_eq!(gaps, 0, "seed {seed}");
        }
    }
}

#[test]
fn the_light_picks_a_texture_and_a_face_without_its_own_keeps_its_paint() {
    static SOLID: Solid =
        blit13::solid!(Mesh::new(&FLOOR, &[QUAD.with_lit_texture(1, 4, &Uv::SQUARE)]));
    let textures = [10, 11, 12, 13, 14].map(plain);
    let middle = |light: Vector, textures: &[Texture]| {
        let mut shot =
            Shot { object: Pose(Vector::new(0, -20, -150), [Angle(0); 3]), ..Shot::default() };
        shot.lens.light = light.unit();
        textured(&shot, &SOLID, textures).pixels[130 * 320 + 160].0
    };
    let lights = [(0, -1), (3, 1), (4, 3), (0, 1)].map(|(x, y)| Vector::new(x, y, 0));
    assert_eq!(lights.map(|light| middle(light, &textures)), [11, 12, 13, 14]);
    assert_eq!(middle(lights[3], &textures[..4]), 9);
}

#[test]
fn shades_follow_the_normals_through_cuts() {
    const PAINT: Paint = Paint::ramp(100, 32);
    let (mut pixels, mut cut) = (0, 0);
    for seed in 0..40 {
        let random = &mut Random::new(seed);
        let mut vector = |z| {
            Vector::new(random.between(-90..90), random.between(-90..90), random.between(z..90))
        };
        let (vertices, normals) = ([-90; 9].map(&mut vector), [50; 9].map(&mut vector));
        let outlines = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        let faces = [0, 1, 2]
            .map(|it| Face::new(&outlines[it], PAINT).with_normals(&normals[it * 3..][..3]));
        let mesh = Mesh::new(&vertices, &faces);
        let (solid, mut shot) =
            (Solid::new(&mesh).unwrap(), Shot::tumbled(seed, [300, 150][seed as usize % 2]));
        shot.lens.light = shot.object.rotation() * Vector::new(0, 0, 1);
        cut += usize::from(solid.face_count() > 3);

        let (drawn, numbers) = (smooth(&shot, &solid), shot.draw(&numbered_solid(&mesh)));
        let facets = shot.facets(&mesh);
        for (place, at) in points(SCREEN).enumerate() {
            let Some(face) = usize::from(numbers.pixels[place].0).checked_sub(1) else { continue };
            if shot.distance_to_edge(&facets[face], at) < 2.0 {
                continue;
            }
            let corner = |number: usize| floats(vertices[face * 3 + number % 3]);
            let (whole, point) = (normal_of(&[0, 1, 2].map(corner)), shot.hit(&facets[face], at));
            let light = |number: usize| {
                let part = normal_of(&[point, corner(number + 1), corner(number + 2)]);
                let normal = floats(normals[face * 3 + number]);
                dot(part, whole) / dot(whole, whole) * normal[2] / dot(normal, normal).sqrt()
            };
            let shade = 100.0 + 32.0 * (0..3).map(light).sum::<f64>();
            let error = f64::from(drawn.pixels[place].0) + 0.5 - shade;
            assert!(error.abs() < 2.0, "seed {seed}, {at:?}: {error}");
            pixels += 1;
        }
    }
    assert!(pixels > 50_000 && cut > 10, "{pixels} {cut}");
}

#[test]
fn a_smoothing_group_has_no_steps_at_its_edges_and_stays_in_its_ramp() {
    let faces = meshes::GEM.faces().iter().map(|it| Face::new(it.outline(), Paint::ramp(64, 32)));
    let faces = Vec::from_iter(faces);
    let solid = Solid::new(&Mesh::new(meshes::GEM.vertices(), &faces).smooth()).unwrap();
    let shot = Shot::tumbled(1, 200);
    let steepest = |picture: Picture<Index>| {
        assert!(picture.pixels.iter().all(|it| matches!(it.0, 0 | 64..96)));
        let middle = picture.pixels.chunks(320).skip(70).take(60).map(|row| &row[120..200]);
        middle.flat_map(|row| row.windows(2)).map(|pair| pair[0].0.abs_diff(pair[1].0)).max()
    };
    assert_eq!(steepest(smooth(&shot, &solid)), Some(1));
    assert!(steepest(shot.draw(&solid)) > Some(4));
}

#[test]
fn wrong_counts_and_too_many_repeats_name_the_face() {
    let wide = [(0, 0), (0, 1), (MAX_REPEATS + 1, 1), (1, 0)].map(|(u, v)| Uv::new(u, v));
    let bad = [
        QUAD.with_texture(0, &wide[..3]),
        QUAD.with_normals(&FLOOR[..2]),
        QUAD.with_texture(0, &wide),
    ];
    for (face, word) in bad.into_iter().zip(["each corner", "each corner", "repeat"]) {
        let error = Solid::new(&Mesh::new(&FLOOR, &[QUAD, face])).unwrap_err().to_string();
        assert!(error.contains("ace 1") && error.contains(word), "{error}");
    }
}

#[test]
fn a_view_gives_where_its_vertices_and_other_points_are() {
    let (solid, mut counts) = (Solid::new(&meshes::GEM).unwrap(), [0; 2]);
    for seed in 0..40 {
        let (shot, mut view) =
            (Shot::tumbled(seed, [3000, 200, 60, 5][seed as usize % 4]), View::new());
        let (view, centre) = (view.look(&shot.object(&solid), &shot.camera()), shot.lens.centre);
        let vertices = Vec::from_iter(view.vertices(centre));
        assert_eq!(vertices.len(), 14);
        for &position in meshes::GEM.vertices().iter().chain(&[Vector::new(700, -300, 20)]) {
            let (seen, projected) = (shot.see(floats(position)), view.project(position, centre));
            if seen[2] > 0.0 {
                assert_eq!(projected, None, "seed {seed}");
                counts[0] += 1;
            } else if seen[2] < -20.0 {
                let ([x, y], it) = (shot.project(seen), projected.unwrap());
                let slack = 0.8 + (x - 160.0).hypot(y - 100.0) / 100.0;
                assert!(
                    (f64::from(it.at.x) - x).hypot(f64::from(it.at.y) - y) < slack,
                    "seed {seed}"
                );
                assert!(
                    (f64::from(it.depth.to_bits()) / 65536.0 + seen[2]).abs() < 0.5,
                    "seed {seed}"
                );
                assert_eq!(
                    vertices.contains(&projected),
                    position.x != Fixed::new(700),
                    "seed {seed}"
                );
                counts[1] += 1;
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
}
