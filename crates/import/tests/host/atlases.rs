//! Texture atlases with JSON.

use blit13_import::{Art, Content};

use crate::formats::animation;
use crate::studio::*;
use crate::write;

/// The image is 4x3, and each pixel's index is one more than its place.
fn studio(json: &str) -> Studio {
    let image = write::rgb_png(4, &distinct(12));
    Studio::with(&[("a.json", json.replace('\'', "\"").as_bytes()), ("a.png", &image)])
}

fn convert(json: &str, options: &str) -> Art {
    studio(json).convert(&format!(r#"ALL = "a.png", A = "a.json" {{ {options} }}"#))
}

fn names(art: &Art) -> Vec<&str> {
    art.assets[1..].iter().map(|asset| asset.name.as_str()).collect()
}

/// The hash form of frames of one pixel each, in the image's order.
fn hash(names: &[&str], fields: &str, meta: &str) -> String {
    let frame = |(at, name)| {
        format!(
            "'{name}': {{ 'frame': {{ 'x': {}, 'y': {}, 'w': 1, 'h': 1 }} {fields} }}",
            at % 4,
            at / 4
        )
    };
    let frames = Vec::from_iter(names.iter().enumerate().map(frame)).join(",");
    format!("{{ 'frames': {{ {frames} }}, 'meta': {{ {meta} }} }}")
}

#[test]
fn trimmed_and_rotated_frames_are_as_they_were_drawn() {
    let fields = "'frame': { 'x': 1, 'y': 0, 'w': 3, 'h': 2 }, 'rotated': ROTATED, 'trimmed': true,
        'spriteSourceSize': { 'x': 1, 'y': 1, 'w': 3, 'h': 2 }, 'sourceSize': { 'w': 4, 'h': 3 }";
    let list = format!("'frames': [{{ 'filename': 'key.png', {fields} }}]");
    for json in [
        format!("{{ 'frames': {{ 'key.png': {{ {fields} }} }} }}"),
        format!(
            "\u{FEFF}{{ {list}, 'meta': {{ 'image': 'A.PNG', 'size': {{ 'w': 4, 'h': 3 }} }} }}"
        ),
        format!("{{ 'textures': [{{ 'image': 'a.png', {list} }}] }}"),
    ] {
        let [flat, turned] = ["false", "true"].map(|it| convert(&json.replace("ROTATED", it), ""));
        assert_eq!(indices(&flat, "A"), [-1, -1, -1, -1, -1, 2, 3, 4, -1, 6, 7, 8]);
        assert_eq!(indices(&turned, "A"), [-1, -1, -1, -1, -1, 3, 7, 11, -1, 2, 6, 10]);
        assert!(!pictures(&flat, "A").is_array);
    }
}

#[test]
fn frames_that_share_a_stem_are_one_array_in_the_order_of_their_numbers() {
    let frames =
        ["cat/run/cat-run-10.png", "door", "cat/run/cat-run-2.png", "dog/sit/01.png", "v1.2 (3)"];
    let json = hash(&frames, "", "");
    let art = convert(&json, "");
    assert_eq!(names(&art), ["A_CAT_RUN", "A_DOG_SIT", "A_DOOR", "A_V1_2"]);
    assert_eq!([indices(&art, "A_CAT_RUN"), indices(&art, "A_DOG_SIT")], [vec![3, 1], vec![4]]);
    assert!(pictures(&art, "A_DOG_SIT").is_array && !pictures(&art, "A_DOOR").is_array);

    let art = convert(&json, r#"stem: "cat-run", duration: 80"#);
    assert_eq!(names(&art), ["A", "A_ANIMATION"]);
    assert_eq!(animation(&art, "A_ANIMATION"), (vec![(0, 80), (1, 80)], true));
    studio(&json)
        .assert_refuses(r#"A = "a.json" { stem: "cat" }"#, &["`cat`", "cat_run, dog_sit, door"]);
}

#[test]
fn each_stem_gets_its_own_part_of_the_palette() {
    let json = hash(&["a", "b"], "", "");
    let art =
        studio(&json).convert(r#"A = "a.json" { form: masked16 }, B = "a.json" { form: rle565 }"#);
    assert_eq!(
        [colours(&art, "A_A"), colours(&art, "A_B")].concat(),
        [0, 1].map(|at| Some(distinct(2)[at]))
    );
    assert_eq!(indices(&art, "B_B"), [0x1000]);
}

#[test]
fn frames_of_different_sizes_line_up_on_their_pivots() {
    let json = "{ 'frames': {
        'a1': { 'frame': { 'x': 0, 'y': 0, 'w': 3, 'h': 1 }, 'pivot': { 'x': 0.666666, 'y': 0 } },
        'a2': { 'frame': { 'x': 0, 'y': 1, 'w': 1, 'h': 1 }, 'pivot': { 'x': 0.5, 'y': 0.5 } } } }";
    let art = convert(json, "");
    assert_eq!(pictures(&art, "A").hot_spot, (2, 0));
    assert_eq!(indices(&art, "A"), [1, 2, 3, -1, -1, -1, -1, 5, -1, -1]);
    assert_eq!(indices(&convert(json, "hot_spot: none"), "A"), [1, 2, 3, 5, -1, -1]);
}

#[test]
fn aseprite_s_durations_tags_and_slices_are_kept() {
    let meta = "'frameTags': [
        { 'name': 'walk', 'from': 0, 'to': 1, 'direction': 'pingpong_reverse', 'repeat': '2' },
        { 'name': 'sit', 'from': 2, 'to': 2, 'direction': 'forward' }],
        'slices': [{ 'name': 'body', 'keys': [{ 'frame': 1, 'bounds': { 'x': 0, 'y': 0, 'w': 1, 'h': 1 } }] }]";
    let with = |frames: &[&str]| convert(&hash(frames, ", 'duration': 40", meta), "");
    let walk = (vec![(1, 40), (0, 40), (1, 40)], false);

    let art = with(&["cat 0.aseprite", "cat 1.aseprite", "cat 2.aseprite"]);
    assert_eq!(names(&art), ["A", "A_ANIMATION", "A_WALK", "A_SIT", "A_BODY"]);
    assert_eq!((animation(&art, "A_WALK"), &art.warnings), (walk.clone(), &vec![]));
    let Content::Rects(body) = content(&art, "A_BODY") else { panic!() };
    assert_eq!(body.items, [[0; 4], [0, 0, 1, 1], [0, 0, 1, 1]]);

    let layers =
        ["c (a) 0.ase", "c (a) 1.ase", "c (a) 2.ase", "c (b) 0.ase", "c (b) 1.ase", "c (b) 2.ase"];
    assert_eq!(animation(&with(&layers), "A_C_B_WALK"), walk);
    let by_tag = with(&["cat #walk 0.ase", "cat #walk 1.ase", "cat #sit 0.ase"]);
    assert_eq!(animation(&by_tag, "A_CAT_WALK_WALK"), walk);
    let with_a_gap = with(&["cat 0.ase", "cat 2.ase", "cat 3.ase"]);
    assert!(with_a_gap.warnings[0].to_string().contains("left out: walk, sit, body."));
}

#[test]
fn a_bad_atlas_is_refused() {
    let good = hash(&["a"], "", "");
    let huge = ", 'sourceSize': { 'w': 4096, 'h': 4096 }";
    for (json, words) in [
        (good[..20].into(), "cut short"),
        (good.replace(": 1,", ": 1;"), "line 1 column"),
        ("{ 'frames': [] }".into(), "no frames"),
        (good.replace("'w': 1", "'w': -1"), "frame `a`: `frame.w` must be a whole number"),
        (good.replace("'w': 1", "'w': 5"), "frame `a`: it lies outside its image"),
        (hash(&["a"], ", 'vertices': []", ""), "packed as a polygon"),
        (hash(&["a"], "", "'image': 'b.png'"), "b.png, is missing"),
        (hash(&["a"], "", "'size': { 'w': 8, 'h': 6 }"), "an image of 8x6, and a.png is 4x3"),
        (hash(&["a", "b"], huge, ""), "limit of 16777216 pixels"),
    ] {
        studio(&json).assert_refuses(r#"A = "a.json""#, &["a.json", words]);
    }
}
