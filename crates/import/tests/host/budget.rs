//! A set's budget, equal frames, and a palette that a program shares with its packs.

use std::path::Path;

use blit13_import::{Art, Home, Set};

use crate::studio::{Studio, colours, distinct, indices};
use crate::write::{rgb_png, rgba_png};

const USUAL: u64 = 352 << 10;

/// A column of different opaque tiles of 16x16.
fn tiles(count: usize) -> Vec<u8> {
    let (colours, mut random) = (distinct(50), fastrand::Rng::with_seed(1));
    rgb_png(16, &Vec::from_iter((0..count * 256).map(|_| colours[random.usize(..50)])))
}

fn within(studio: &Studio, bytes: u64, items: &str) -> Art {
    let art = studio.convert(&format!("total_budget: {bytes}, {items}"));
    assert!(art.usage.bytes <= bytes, "{:?}", art.usage);
    art
}

/// The bytes of all the far statics that the macro makes.
fn embedded(studio: &Studio, items: &str) -> u64 {
    let text =
        blit13_import::expand(format!("mod art {{ {items} }}").parse().unwrap(), studio.path());
    let text = text.to_string();
    let sizes = text.split("primitive :: u8 ; ").skip(1).map(|rest| rest.split("usize").next());
    sizes.map(|size| size.unwrap().parse::<u64>().unwrap().next_multiple_of(16)).sum()
}

#[test]
fn columns_go_first_then_rows_and_runs_last() {
    let (studio, item) = (Studio::with(&[("t.png", &tiles(10))]), r#"T = "t.png" { grid: 16x16 }"#);
    assert_eq!(studio.convert(item).usage.frames, [10, 0, 0, 0]);
    let mut seen = Vec::new();
    for bytes in (3040..21_000u32).step_by(211).rev().map(u64::from) {
        let usage = within(&studio, bytes, item).usage;
        let forms = Vec::from_iter((0..4).filter(|&form| usage.frames[form] > 0));
        assert!(forms[forms.len() - 1] - forms[0] <= 2, "{usage:?}");
        assert!(usage.frames[0] == 10 || bytes - usage.bytes < 900, "{usage:?}");
        seen.push(forms[0]);
    }
    seen.dedup();
    assert_eq!(seen, [0, 1, 2, 3]);
    studio.assert_refuses(&format!("total_budget: 2KiB, {item}"), &["at least 3040 bytes", "2048"]);
}

#[test]
fn code_goes_to_the_sprite_that_gains_most_from_it() {
    // Short runs are slow, and a long one is nearly as fast as code.
    let pixel = |at: usize| [255, 0, 0, if at % 8 < 4 { 255 } else { 0 }];
    let comb = rgba_png(104, &Vec::from_iter((0..104 * 9).map(pixel)));
    let studio =
        Studio::with(&[("slab.png", &rgb_png(100, &[[0, 0, 255]; 400])), ("comb.png", &comb)]);
    let alone = |item: &str| studio.convert(item).usage.bytes;
    let comb_compiled = alone(r#"A = "comb.png""#) + alone(r#"A = "slab.png" { budget: 500 }"#);
    let art = within(&studio, comb_compiled, r#"SLAB = "slab.png", COMB = "comb.png""#);
    assert_eq!((art.usage.bytes, art.usage.frames), (comb_compiled, [0, 1, 1, 0]));
}

#[test]
fn the_usual_budget_counts_every_item_and_spares_one_with_its_own() {
    let studio =
        Studio::with(&[("t.png", &tiles(256)), ("sky.png", &rgb_png(320, &[[9; 3]; 64000]))]);
    let items = r#"T = "t.png" { grid: 16x16 }, SKY = "sky.png" { form: bitmap }, G = translucent(9),
                   HERO = "t.png" { grid: 16x16, frame: 0, flip: both, budget: 9999 }"#;
    let usage = studio.convert(items).usage;
    assert!((USUAL - 900..=USUAL).contains(&usage.bytes) && usage.frames[0] == 1, "{usage:?}");
    assert_eq!(embedded(&studio, items), usage.bytes);
}

#[test]
fn a_set_that_nothing_would_fit_keeps_its_runs_and_some_code() {
    let studio =
        Studio::with(&[("t.png", &tiles(200)), ("sky.png", &rgb_png(640, &[[9; 3]; 400_000]))]);
    let art = studio.convert(r#"T = "t.png" { grid: 16x16 }, SKY = "sky.png" { form: bitmap }"#);
    assert!(matches!(art.usage.frames, [0, 50..100, 100..150, 0]), "{:?}", art.usage);
}

#[test]
fn equal_frames_are_stored_once_in_any_items() {
    let studio = Studio::with(&[("t.png", &tiles(3)), ("same.png", &rgb_png(16, &[[9; 3]; 2560]))]);
    let (all, one) = (r#"grid: 16x16, A = "t.png""#, r#"grid: 16x16, A = "t.png" { frame: 0 }"#);
    let again = format!(r#"{all}, B = "t.png" {{ frames: 1..3 }}, C = "t.png" {{ frame: 2 }}"#);
    assert_eq!(embedded(&studio, &again), embedded(&studio, all));
    assert_eq!(studio.convert(&again).usage.bytes, embedded(&studio, all));
    let same = r#"grid: 16x16, A = "same.png""#;
    assert_eq!(embedded(&studio, same), embedded(&studio, one));
    let packed = |items| studio.convert(items).to_pack().unwrap().len();
    assert_eq!(packed(same), packed(one) + 9 * 20);
}

fn program(art: &str) -> String {
    format!("/// Art's here.\nmod assets {{\n blit13::include_art!(pub mod art {{ {art} }});\n}}\n")
}

fn for_a_pack(studio: &Studio) -> blit13_import::Result<Art> {
    let mut set = Set::default();
    set.add_file(&studio.path().join("level.art"))?;
    set.convert_for(Home::Pack, Path::new(""))
}

#[test]
fn a_pack_shares_a_palette_that_was_made_with_its_colours() {
    let all = distinct(90);
    let level = r##"palette: "main.rs", T = "t.png", FOG = ramp("#123", "#fed") { shades: 5 }"##;
    let own = r##"reserve: 1..9, A = "a.png", INK = colour("#000004") { at: 200 }"##;
    for (art, is_exact) in [(format!(r#"packs: ["level.art"], {own}"#), true), (own.into(), false)]
    {
        let studio = Studio::with(&[
            ("Cargo.toml", b""),
            ("main.rs", program(&art).as_bytes()),
            ("level.art", level.as_bytes()),
            ("a.png", &rgb_png(40, &all[..40])),
            ("t.png", &rgb_png(60, &all[30..])),
        ]);
        let (built_in, pack) = (studio.convert(&art), for_a_pack(&studio).unwrap());
        assert_eq!((pack.palette, pack.is_exact), (built_in.palette, is_exact));
        assert_eq!(built_in.assets.len(), 2);
        assert_eq!(
            colours(&pack, "T").into_iter().flatten().eq(all[30..].iter().copied()),
            is_exact
        );
        assert!(indices(&pack, "T").iter().all(|index| !matches!(index, 0..9 | 200)));
        assert_eq!(built_in.files.iter().any(|file| file.ends_with("t.png")), is_exact);
    }
}

#[test]
fn a_program_that_has_no_one_palette_says_why() {
    for (source, cause) in [
        ("fn main() {}".into(), "no `include_art!`"),
        (program("").repeat(2), "several"),
        (program(r#"palette: "main.rs""#), "takes its own palette"),
        (program(r#"A = "lost.png""#), "main.rs: lost.png: there is no such file"),
        (program(r#"packs: "lost.art""#), "lost.art: there is no such file"),
        (program("A = 7"), "line 3"),
    ] {
        let studio = Studio::with(&[
            ("Cargo.toml", b""),
            ("main.rs", source.as_bytes()),
            ("level.art", br#"palette: "main.rs""#),
        ]);
        let error = for_a_pack(&studio).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
