//! Wavefront OBJ models.

use blit13_formats::mesh::words::has_shading;
use blit13_formats::mesh::{self, Face, Mesh, Paint, Uv, Vector};
use blit13_import::{Art, Content, Model};

use crate::studio::*;
use crate::write;

const OBJ: &str = include_str!("../../../../tests/art/wedge.obj");
const MTL: &str = include_str!("../../../../tests/art/wedge.mtl");

fn studio(obj: &str, mtl: &str) -> Studio {
    Studio::with(&[("a.obj", obj.as_bytes()), ("wedge.mtl", mtl.as_bytes())])
}

fn model(art: &Art) -> &Model {
    let Content::Model(model) = content(art, "A") else { panic!() };
    model
}

/// The brightest shade of each face.
pub fn lit(art: &Art) -> Vec<Rgb> {
    let faces = model(art).faces.iter();
    faces.map(|(_, first, shades)| art.palette[usize::from(first + (shades - 1))]).collect()
}

#[test]
fn a_model_is_centred_scaled_and_painted() {
    let art = studio(OBJ, MTL).convert(r#"A = "a.obj" { size: 40, shades: 4 }"#);
    let Model { vertices, faces, .. } = model(&art);
    let corners = vertices.iter().map(|vertex| vertex.to_bits().map(|bits| bits.abs() >> 16));
    assert_eq!(corners.collect::<Vec<_>>(), [[20, 5, 10]; 6]);
    let lit = faces.iter().map(|(outline, first, shades)| {
        (outline.len(), art.palette[usize::from(first + shades - 1)])
    });
    let sky = [0, 130, 255];
    assert_eq!(lit.collect::<Vec<_>>(), [(4, RED), (4, RED), (4, RED), (3, sky), (3, sky)]);
}

#[test]
fn the_way_that_it_is_written_changes_nothing() {
    let pack = |studio: Studio, list| studio.convert(list).to_pack().unwrap();
    let wanted = pack(studio(OBJ, MTL), r#"A = "a.obj""#);
    let changes: [fn(&str) -> String; 6] = [
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{FEFF}{text}"),
        |text| text.replace(' ', "\t"),
        |text| format!("# mine\n{}", text.replace('\n', " # so\n  ")),
        |text| text.replace(' ', " \\\n"),
        |text| text.replace("f 4 3 6", "g other\nf -3 -4 -1"),
    ];
    for change in changes {
        assert!(
            pack(studio(&change(OBJ), &change(MTL)), r#"A = "a.obj""#) == wanted,
            "{}",
            change(OBJ)
        );
    }
    let capitals = Studio::with(&[("A.OBJ", OBJ.as_bytes()), ("WEDGE.MTL", MTL.as_bytes())]);
    assert!(pack(capitals, r#"A = "A.OBJ""#) == wanted);
}

#[test]
fn a_bad_model_is_refused() {
    for (obj, words) in [
        (OBJ.replace("blue", "green"), ["`green`", ".mtl"]),
        (OBJ.replace("f 1 5 2", "f 1 5 9"), ["is `f 1 5 9`", "vertices 1 to 6"]),
        (OBJ.replace("v 4 0 0", "v 4,5 0 0"), ["is `v 4,5 0 0`", "a point for decimals"]),
        (OBJ.to_owned() + "surf 0 1 0 1 1 2 3 4", ["curved surface", "mesh"]),
        (OBJ.replace("v 4 0 0", "v nan 0 0"), ["not numbers", "Mend"]),
        ("v 0 0 0\n".into(), ["no faces", "Export"]),
        (OBJ.to_owned() + &"f 1 2 3\n".repeat(1020), ["1025 faces", "Simplify"]),
    ] {
        studio(&obj, MTL).assert_refuses(r#"A = "a.obj""#, &["a.obj", words[0], words[1]]);
    }
}

const TRIANGLE: &str = "mtllib wedge.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n";

#[test]
fn only_blender_s_colours_are_linear() {
    let grey = |header: &str| {
        let mtl = format!("{header}\nnewmtl m\nKd 0.2\n# not Blender\n");
        lit(&studio(TRIANGLE, &mtl).convert(r#"A = "a.obj""#))[0][0]
    };
    assert_eq!(["# Blender MTL File: 'a.blend'", "# Wings 3D", ""].map(grey), [125, 48, 48]);
}

#[test]
fn a_face_has_the_mean_of_its_vertices_colours() {
    for full in ["1", "255"] {
        let obj = "mtllib wedge.mtl\nusemtl m\nv 0 0 0\nv 1 0 0 F 0 0\nv 0 1 0 F 0 0 1\n\
                   v 0 0 1 0 0 F\nf 2 3 4\nf 1 3 2\n";
        let studio = studio(&obj.replace('F', full), "newmtl m\nKd 0 1 0\n");
        assert_eq!(lit(&studio.convert(r#"A = "a.obj""#)), [[170, 0, 85], GREEN]);
    }
}

#[test]
fn too_many_colours_from_vertices_are_merged() {
    let face = |n: usize| {
        let (red, green) = (n % 16 * 16, n / 16 * 16);
        let corners = [(0, 0), (1, 0), (0, 1)];
        corners.map(|(x, y)| format!("v {} {y} 0 {red} {green} 0\n", n + x)).concat()
            + "f -3 -2 -1\n"
    };
    let art = studio(&String::from_iter((0..200).map(face)), "").convert(r#"A = "a.obj""#);
    assert!(art.warnings[0].to_string().contains("200 colours, which were merged into 24"));
    let is_near = |(n, lit): (usize, &Rgb)| usize::from(lit[0]).abs_diff(n % 16 * 16) < 48;
    assert!(lit(&art).iter().enumerate().all(is_near));
}

#[test]
fn a_face_takes_one_colour_from_a_texture() {
    let with = |points: &str, map: &str| {
        let obj = format!("{points}\n{}", TRIANGLE.replace("f 1 2 3", "f 1/1 2/2 3/3"));
        let mtl = format!("newmtl m\nKd 0.8 0.8 0.8\nmap_Kd {map}\n");
        let png = write::rgb_png(2, &[RED, GREEN, BLUE, MAGENTA]);
        Studio::with(&[
            ("a.obj", obj.as_bytes()),
            ("wedge.mtl", mtl.as_bytes()),
            ("my t.png", &png),
        ])
    };
    let (one, all) = ("vt 0 0\nvt 0.5 0\nvt 0 0.5", "vt 0 0\nvt 1 0\nvt 0 0.5");
    for (points, map, options, colour) in [
        (one, "my t.png", "", BLUE),
        (one, r"-bm 1.0 -o 0.5 1.5 0 C:\Art\My T.PNG", "", GREEN),
        (all, "-s 0.5 1 1 my t.png", "", BLUE),
        (all, "my t.png", "textures: mean", [65, 0, 255]),
        (all, "my t.png", "textures: ignore", [207; 3]),
    ] {
        let art = with(points, map).convert(&format!(r#"A = "a.obj" {{ {options} }}"#));
        assert_eq!((lit(&art), art.warnings), (vec![colour], vec![]), "{map} {options}");
    }
    let words = ["reaches past the texture my t.png", "`textures: mean`"];
    with("vt 0 0\nvt 2 0\nvt 0 1", "-clamp on my t.png").assert_refuses(r#"A = "a.obj""#, &words);
    let art = with(one, "lost.png").convert(r#"A = "a.obj""#);
    assert!(lit(&art) == [[207; 3]] && art.warnings[0].to_string().contains("lost.png is missing"));
}

#[test]
fn a_see_through_material_is_refused() {
    let words = ["`m` is see-through", "wedge.mtl"];
    studio(TRIANGLE, "newmtl m\nd 0.5\n").assert_refuses(r#"A = "a.obj""#, &words);
    let solid = studio(TRIANGLE, "newmtl m\nKd 1 0 0\nd 1\nTr 1\nnewmtl unused\nd 0\n");
    assert_eq!(lit(&solid.convert(r#"A = "a.obj""#)), [RED]);
}

#[test]
fn a_library_s_name_may_have_spaces() {
    let obj = TRIANGLE.replace("wedge.mtl", "my first.mtl my second.MTL");
    let [first, second] = [b"newmtl x\nKd 1 0 0", b"newmtl m\nKd 0 0 1"];
    let files = [("a.obj", obj.as_bytes()), ("my first.mtl", first), ("my second.MTL", second)];
    assert_eq!(lit(&Studio::with(&files).convert(r#"A = "a.obj""#)), [BLUE]);
}

/// The words of a model's faces, each with some shading.
fn built<'a>(model: &'a Model, shade: impl Fn(Face<'a>) -> Face<'a>) -> Vec<i16> {
    let faces = model
        .faces
        .iter()
        .map(|(outline, first, shades)| shade(Face::new(outline, Paint::ramp(*first, *shades))));
    mesh::build(&Mesh::new(&model.vertices, &Vec::from_iter(faces))).unwrap()
}

fn textured(width: usize, pixels: &[Rgb]) -> Studio {
    let obj = TRIANGLE.replace("f 1 2 3", "vt 0 0\nvt 2 0\nvt 0 1\nf 1/1 2/2 3/3");
    let png = write::rgb_png(width as _, pixels);
    Studio::with(&[
        ("a.obj", obj.as_bytes()),
        ("wedge.mtl", b"newmtl m\nmap_Kd t.png"),
        ("t.png", &png),
    ])
}

/// The width of each of some textures, and its colours by columns.
fn textures(art: &Art, name: &str) -> Vec<(u16, Vec<Rgb>)> {
    let Content::Textures(textures) = content(art, name) else { panic!() };
    let colours = |texels: &[u8]| texels.iter().map(|&it| art.palette[usize::from(it)]).collect();
    textures.list.iter().map(|it| (it.width, colours(&it.texels))).collect()
}

#[test]
fn a_face_of_several_colours_keeps_its_texture_the_right_way_up() {
    let studio = textured(2, &[RED, GREEN, BLUE, MAGENTA]);
    let art = studio.convert(r#"A = "a.obj""#);
    assert_eq!(textures(&art, "A_TEXTURES"), [(2, vec![RED, BLUE, GREEN, MAGENTA])]);
    let points = [Uv::new(0, 1), Uv::new(2, 1), Uv::new(0, 0)];
    assert_eq!(model(&art).words, built(model(&art), |face| face.with_texture(0, &points)));

    let art = studio.convert(r#"form: rle565, A = "a.obj" { lights: 2 }"#);
    let reds = textures(&art, "A_TEXTURES").into_iter().map(|(_, colours)| colours[0]);
    assert_eq!(Vec::from_iter(reds), [[60, 0, 0], RED]);
    assert_eq!(model(&art).words, built(model(&art), |face| face.with_lit_texture(0, 2, &points)));
}

#[test]
fn a_model_s_texture_is_resized_and_any_other_must_have_the_right_sides() {
    let studio = textured(10, &[[RED; 5], [BLUE; 5]].concat().repeat(5));
    for (options, width, height) in [("", 8, 4), ("texture_size: 4", 4, 2)] {
        let art = studio.convert(&format!(r#"A = "a.obj" {{ {options} }}"#));
        let halves = [RED, BLUE].map(|colour| vec![colour; usize::from(width) * height / 2]);
        assert_eq!(textures(&art, "A_TEXTURES"), [(width, halves.concat())]);
    }
    studio.assert_refuses(r#"A = "a.obj" { texture_size: 60 }"#, &["power of two", "64"]);
    studio.assert_refuses(r#"A = "t.png" { form: texture }"#, &["t.png", "10x5", "8x4"]);
}

#[test]
fn normals_and_smoothing_groups_round_a_model() {
    let art = studio(&OBJ.replace("\nf ", "\ns off\nf "), MTL).convert(r#"A = "a.obj""#);
    assert!(!has_shading(&model(&art).words));
    let art = studio(&OBJ.replace("\nf ", "\ns 7\nf "), MTL).convert(r#"A = "a.obj""#);
    assert!(has_shading(&model(&art).words));
    assert_eq!(model(&art).words, built(model(&art), |face| face.smooth(0)));

    let with = |normals: &str| {
        let obj = TRIANGLE
            .replace("f 1 2 3", &format!("vn 0 0 2\nvn 1 0 0\nvn nan nan nan\nf {normals}"));
        studio(&obj, "newmtl m\nKd 1 0 0").convert(r#"A = "a.obj""#)
    };
    assert!(!has_shading(&model(&with("1//1 2//1 3//3")).words));
    let (art, normals) =
        (with("1//1 2//2 3//-3"), [(0, 1), (1, 0), (0, 1)].map(|(x, z)| Vector::new(x, 0, z)));
    assert!(has_shading(&model(&art).words));
    assert_eq!(model(&art).words, built(model(&art), |face| face.with_normals(&normals)));
}
