//! Wavefront OBJ models.

use blit13_import::{Art, Content, Model};

use crate::studio::*;

const OBJ: &str = include_str!("../../../../tests/art/wedge.obj");
const MTL: &str = include_str!("../../../../tests/art/wedge.mtl");

fn studio(obj: &str, mtl: &str) -> Studio {
    Studio::with(&[("a.obj", obj.as_bytes()), ("wedge.mtl", mtl.as_bytes())])
}

fn model(art: &Art) -> &Model {
    let Content::Model(model) = content(art, "A") else { panic!() };
    model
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
        (OBJ.replace("wedge.mtl", "lost.mtl"), ["lost.mtl", "no such file"]),
        (OBJ.replace("blue", "green"), ["`green`", ".mtl"]),
        (OBJ.replace("f 1 5 2", "f 1 5 9"), ["Wavefront OBJ", "out of bounds"]),
        (OBJ.replace("v 4 0 0", "v nan 0 0"), ["not numbers", "Export"]),
        ("v 0 0 0\n".into(), ["no faces", "Export"]),
        (OBJ.to_owned() + &"f 1 2 3\n".repeat(1020), ["1025 faces", "Simplify"]),
    ] {
        studio(&obj, MTL).assert_refuses(r#"A = "a.obj""#, &["a.obj", words[0], words[1]]);
    }
}
