//! Errors name the file, the cause and the remedy.

use std::fs::{self, File};

use fastrand::Rng;
use gif::DisposalMethod::Keep;

use crate::studio::*;
use crate::write;

const PALETTE: [Rgb; 3] = [BLACK, RED, GREEN];
const ROW: [u8; 6] = [0, 1, 2, 2, 1, 0];

fn samples() -> [(&'static str, Vec<u8>); 6] {
    [
        ("a.png", write::indexed_png(&PALETTE, Some(1), &ROW)),
        ("a.gif", write::gif(&PALETTE, Some(1), &[(0, &ROW, 9, Keep), (1, &[2], 9, Keep)])),
        ("a.bmp", write::bmp(&PALETTE, &ROW)),
        ("a.pcx", write::pcx(&PALETTE, &ROW)),
        ("a.ase", write::aseprite(&PALETTE, 0, &[(&ROW, 9), (&ROW, 9)], &[("t", [0, 1], 2, 0)])),
        ("a.lbm", crate::lbm::pbm(&PALETTE, &ROW, &[])),
    ]
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    for (name, file) in samples() {
        for length in [0, 5, file.len() / 2] {
            Studio::with(&[(name, &file[..length])])
                .assert_refuses(&format!("A = {name:?}"), &[name, "it is cut short. Copy"]);
        }
    }
}

#[test]
fn a_file_of_another_kind_gets_the_remedy_for_that() {
    let [_, (_, gif), ..] = samples();
    for (file, words) in [
        (&gif[..], "it is a GIF, and not a PNG. Change its extension to .gif"),
        (
            b"\xFF\xD8\xFF\xE0\0\x10JFIF, and more",
            "it is not a PNG, whatever its name says. Open it",
        ),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (b"\x89PNG\n\x1A\n and its line ends were changed", "damaged"),
    ] {
        Studio::with(&[("a.png", file)]).assert_refuses(r#"A = "a.png""#, &["a.png", words]);
    }
}

#[test]
fn damage_never_panics() {
    let (studio, mut random) = (Studio::with(&[]), Rng::with_seed(6));
    for (name, file) in samples() {
        let errors = (0..150).filter_map(|_| {
            let mut file = file.clone();
            let place = random.usize(..file.len().min(330));
            file[place] = *random.choice(&[0, 1, 2, 0x80, 0xFF]).unwrap();
            fs::write(studio.path().join(name), file).unwrap();
            studio.try_convert(&format!("A = {name:?}")).err()
        });
        assert!(errors.inspect(|error| assert!(error.to_string().contains(name))).count() > 0);
    }
}

#[test]
fn the_size_is_checked_before_decoding() {
    let [_, gif, bmp, pcx, aseprite, lbm] = samples();
    let cel_width = aseprite.1.len() - ROW.len() - 4;
    let claims = [
        (lbm, 19),
        (gif.clone(), 6),
        (gif, 38),
        (bmp, 18),
        (pcx.clone(), 10),
        (aseprite.clone(), 8),
        (aseprite, cel_width),
    ];
    for ((name, mut file), side) in claims {
        file[side + 1] = 0x40;
        Studio::with(&[(name, &file)]).assert_refuses(&format!("A = {name:?}"), &[name, "4096"]);
    }
    let wide = write::rgb_png(4097, &[BLACK; 4097]);
    let studio = Studio::with(&[("a.png", &wide[..40])]);
    studio.assert_refuses(r#"A = "a.png""#, &["4097x1", "limit is 4096", "scale it down"]);
    File::create(studio.path().join("b.bmp")).unwrap().set_len(81 << 20).unwrap();
    studio.assert_refuses(r#"A = "b.bmp""#, &["b.bmp", "80 MiB"]);
}

#[test]
fn a_bad_request_says_what_to_change() {
    let studio = Studio::with(&[
        ("a.png", &write::rgb_png(20, &distinct(20))),
        ("a.gpl", b"GIMP Palette\n1 2 3\n4 5 256\n"),
        ("a.pal", b"JASC-PAL\n0100\n2\n1 2 3\n"),
    ]);
    for (list, words) in [
        (r#"A = "lost.png""#, ["lost.png", "no such file"]),
        (r#"A = "a.jpg""#, ["a.jpg", "Save it as .png"]),
        ("\nA = \"a.png\" { grit: 1 }", ["line 2", "Use one of: form,"]),
        (r#"A = "a.png" { form: big }"#, ["`form`", "sprite, bitmap"]),
        (r#"A = "a.png" { budget: 5 }"#, ["a.png", "to 20 or more"]),
        (r#"A = "a.png" { form: masked16 }"#, ["20 colours", "form: masked"]),
        (r#"A = "a.png" { transparent: 3 }"#, ["no palette", "Name a colour"]),
        (r#"A = "a.png", A = "a.png""#, ["a.png", "name A is taken"]),
        (r#"A = "a.png", reserve: 1..2"#, ["line 1", "before the first item"]),
        (r#"reserve: 0..256, A = "a.png""#, ["a.png", "Reserve fewer"]),
        (r#"reserve: 9..300"#, ["`reserve`", "to 256"]),
        (r#"palette: "a.gpl""#, ["a.gpl", "line 3"]),
        (r#"palette: "a.pal""#, ["a.pal", "third line"]),
        (r#"A = ramp("000", "fff") { at: 250 }"#, ["A: ", "Lower `at`"]),
        (r#"A = colour("000") { at: 9 }, B = colour("fff") { at: 9 }"#, ["B: ", "overlaps"]),
    ] {
        studio.assert_refuses(list, &words);
    }
}

#[test]
fn the_macro_watches_its_files_and_fails_with_a_compile_error() {
    let studio = Studio::with(&[("a.png", &write::rgb_png(1, &[RED]))]);
    let expand =
        |input: &str| blit13_import::expand(input.parse().unwrap(), studio.path()).to_string();
    let watched = format!("include_bytes ! ({:?})", studio.path().join("a.png"));
    assert!(expand(r#"pub mod art { A = "a.png" }"#).contains(&watched));
    let failure = expand(r#"mod art { A = "b.png" }"#);
    assert!(failure.contains("compile_error") && failure.contains("b.png: there is no such file"));
}

#[test]
fn the_macro_warns_through_the_compiler() {
    let studio = Studio::with(&[("a.png", &write::rgb_png(3, &[RED; 3]))]);
    let expand =
        |input: &str| blit13_import::expand(input.parse().unwrap(), studio.path()).to_string();
    let warned = expand(r#"mod art { A = "a.png" { grid: 2x1 } }"#);
    assert!(warned.contains(r#"deprecated (note = "a.png: a grid of 2x1 leaves 1 pixel over"#));
    assert!(!expand(r#"mod art { A = "a.png" { grid: 3x1 } }"#).contains("deprecated"));
}
