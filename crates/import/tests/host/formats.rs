//! What each decoder must keep: indices, transparency, frames, durations and tags.

use blit13_import::{Art, Content};
use gif::DisposalMethod::{Background, Keep, Previous};

use crate::studio::*;
use crate::write;

/// Two indices share a colour, so only the file can tell them apart.
const PALETTE: [Rgb; 5] = [BLACK, RED, GREEN, RED, BLUE];

pub fn animation(art: &Art, name: &str) -> (Vec<(u16, u16)>, bool) {
    let Content::Animation(animation) = content(art, name) else { panic!("{name}") };
    (animation.steps.clone(), animation.repeats)
}

#[test]
fn every_format_keeps_its_indices() {
    let row = [4, 3, 2, 1];
    for (name, file) in [
        ("a.PNG", write::indexed_png(&PALETTE, None, &row)),
        ("a.gif", write::gif(&PALETTE, None, &[(0, &row, 0, Keep)])),
        ("a.Bmp", write::bmp(&PALETTE, &row)),
        ("a.PCX", write::pcx(&PALETTE, &row)),
        ("a.ase", write::aseprite(&PALETTE, 0, &[(&row, 100)], &[])),
        ("a.LBM", crate::lbm::pbm(&PALETTE, &row, &[])),
    ] {
        let art = Studio::with(&[(name, &file)]).convert(&format!("A = {name:?}"));
        assert_eq!(indices(&art, "A"), [4, 3, 2, 1], "{name}");
        assert_eq!(art.palette[..5], PALETTE, "{name}");
        assert!(art.assets.len() == 1 && !pictures(&art, "A").is_array, "{name}");
    }
}

#[test]
fn index_0_changes_places_with_the_transparent_index() {
    let row = [0, 1, 2, 4];
    for (name, file, options) in [
        ("a.png", write::indexed_png(&PALETTE, Some(2), &row), ""),
        ("a.gif", write::gif(&PALETTE, Some(2), &[(0, &row, 0, Keep)]), ""),
        ("a.aseprite", write::aseprite(&PALETTE, 2, &[(&row, 100)], &[]), ""),
        ("a.bmp", write::bmp(&PALETTE, &row), "transparent: 2"),
        ("a.pcx", write::pcx(&PALETTE, &row), "transparent: \"#00ff00\""),
    ] {
        let art = Studio::with(&[(name, &file)]).convert(&format!("A = {name:?} {{ {options} }}"));
        assert_eq!(indices(&art, "A"), [2, 1, -1, 4], "{name}");
        assert_eq!(colours(&art, "A"), [Some(BLACK), Some(RED), None, Some(BLUE)], "{name}");
    }
}

#[test]
fn a_pixel_shows_if_it_is_at_least_half_opaque() {
    let file = write::rgba_png(4, &[0, 127, 128, 255].map(|alpha| [0, 0, 0, alpha]));
    let art = Studio::with(&[("a.png", &file)]).convert(r#"A = "a.png""#);
    assert_eq!(indices(&art, "A"), [-1, -1, 1, 1]);
}

#[test]
fn gif_frames_are_patches_with_their_own_disposal() {
    let patches: [(_, &[u8], _, _); 4] = [
        (0, &[1, 1, 1], 5, Keep),
        (1, &[2, 0], 0, Previous),
        (2, &[4], 20, Background),
        (0, &[2], 3, Keep),
    ];
    let file = write::gif(&PALETTE, Some(0), &patches);
    let art = Studio::with(&[("a.gif", &file)]).convert(r#"A = "a.gif""#);
    assert_eq!(indices(&art, "A"), [1, 1, 1, 1, 2, 1, 1, 1, 4, 2, 1, -1]);
    assert_eq!(animation(&art, "A_ANIMATION"), (vec![(0, 50), (1, 100), (2, 200), (3, 30)], true));
}

#[test]
fn aseprite_tags_become_animations() {
    let frames: [(&[u8], _); 3] = [(&[1], 10), (&[2], 20), (&[4], 30)];
    let tags = [
        ("walk left", [1, 2], 0, 0),
        ("back", [0, 1], 1, 1),
        ("swing", [0, 2], 2, 0),
        ("swing", [0, 1], 2, 3),
    ];
    let studio = Studio::with(&[("a.ase", &write::aseprite(&PALETTE, 0, &frames, &tags))]);
    let art = studio.convert(r#"A = "a.ase", B = "a.ase" { frames: 1..=2 }"#);
    assert_eq!(indices(&art, "A"), [1, 2, 4]);
    let (first, second, third) = ((0, 10), (1, 20), (2, 30));
    assert_eq!(animation(&art, "A_WALK_LEFT"), (vec![second, third], true));
    assert_eq!(animation(&art, "A_BACK"), (vec![second, first], false));
    assert_eq!(animation(&art, "A_SWING"), (vec![first, second, third, second], true));
    assert_eq!(animation(&art, "A_SWING_2"), (vec![first, second, first, second], false));
    assert_eq!(animation(&art, "B_WALK_LEFT"), (vec![(0, 20), (1, 30)], true));
    assert!(art.assets.iter().all(|asset| asset.name != "B_BACK"));
}

#[test]
fn opaque_magenta_survives_in_rgb565() {
    let file = write::rgb_png(3, &[MAGENTA, BLACK, [8, 4, 8]]);
    let art = Studio::with(&[("a.png", &file)])
        .convert(r#"RUNS = "a.png" { form: rle565 }, PLAIN = "a.png" { form: bitmap565 }"#);
    assert_eq!(indices(&art, "RUNS"), [0xF83F, 0, 0x0821]);
    assert_eq!(indices(&art, "PLAIN"), [0xF81F, 0, 0x0821]);
}

#[test]
fn a_gif_patch_past_the_edge_does_not_wrap() {
    let file = write::gif(&PALETTE, None, &[(0, &[1, 1], 5, Keep), (1, &[2, 4, 4], 5, Background)]);
    for file in [&file[..], &file[..file.len() - 1]] {
        let art = Studio::with(&[("a.gif", file)]).convert(r#"A = "a.gif""#);
        assert_eq!(indices(&art, "A"), [1, 1, 1, 2]);
    }
}

#[test]
fn palette_files_are_read_as_they_are_saved() {
    let wanted = [BLACK, [255, 130, 0], [16, 32, 48]];
    let raw = wanted.as_flattened();
    let six_bits = Vec::from_iter(raw.iter().map(|level| level >> 2));
    let full = [raw, &[0; 759]].concat();
    let wide = "\u{FEFF}JASC-PAL\r\n0100\r\n3\r\n0 0 0\r\n255 130 0\r\n16 32 48\r\n";
    let wide = Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes));
    let riff = b"RIFF\0\0\0\0PAL note\x01\0\0\0x\0data\x10\0\0\0\0\x03\x03\0\
                 \0\0\0\0\xFF\x82\0\x04\x10\x20\x30\0";
    let files: [(_, &[u8]); 9] = [
        ("a.pal", raw),
        ("a.PAL", &full),
        ("a.pal", &six_bits),
        ("a.pal", &wide),
        ("a.pal", riff),
        ("a.act", &full),
        ("a.act", &[&full[..], &[0, 3, 0, 0]].concat()),
        ("a.hex", b"\xEF\xBB\xBF000000\r\n#FF8200 \r\n\r\n102030"),
        ("a.txt", b"; paint.net Palette File\nFF000000\n80ff8200 ; orange\nFF102030\n"),
    ];
    for (name, file) in files {
        let art = Studio::with(&[(name, file)]).convert(&format!("palette: {name:?}"));
        assert_eq!(art.palette[..3], wanted, "{name}");
    }
}

#[test]
fn an_unknown_palette_lists_the_formats() {
    let files: [(_, &[u8], _); 7] = [
        ("a.aco", b"", "its extension"),
        ("a.pal", &[1; 1024], "1024 bytes"),
        ("a.pal", b"10 20 30\n40 50 60\n", "`JASC-PAL`"),
        ("a.pal", b"RIFF\0\0\0\0WAVEfmt ", "not a palette"),
        ("a.act", &[1; 770], "770 bytes"),
        ("a.hex", b"000000\nff0000ff\n", "line 2 is `ff0000ff`"),
        ("a.txt", b"Read me\n", "line 1 is `Read me`"),
    ];
    for (name, file, cause) in files {
        let words = [name, cause, ".gpl", "RIFF or raw VGA .pal", ".hex", ".txt", ".act"];
        Studio::with(&[(name, file)]).assert_refuses(&format!("palette: {name:?}"), &words);
    }
}

#[test]
fn a_picture_may_be_called_palette() {
    let studio = Studio::with(&[("palette.png", &write::rgb_png(1, &[RED]))]);
    let mut set = blit13_import::Set::default();
    set.add_file("palette.png".as_ref()).unwrap();
    assert_eq!(colours(&set.convert(studio.path()).unwrap(), "PALETTE_PNG"), [Some(RED)]);
}
