//! The shared palette.

use blit13_import::Content;
use fastrand::Rng;

use crate::studio::*;
use crate::write;

fn all(colours: &[Rgb]) -> Vec<Option<Rgb>> {
    colours.iter().copied().map(Some).collect()
}

#[test]
fn up_to_255_colours_are_exact_however_the_files_index_them() {
    for seed in 0..100 {
        let mut random = Rng::with_seed(seed);
        let choices = distinct(*random.choice(&[3, 100, 254, 255, 255]).unwrap());
        let mut palette: Vec<_> = (0..256).map(|index| choices[index % choices.len()]).collect();
        let (mut files, mut wanted) = (Vec::new(), Vec::new());
        for _ in 0..3 {
            if random.bool() {
                random.shuffle(&mut palette);
            }
            let row: Vec<_> =
                (0..*random.choice(&[9, 3000]).unwrap()).map(|_| random.u8(..)).collect();
            let transparent = random.bool().then(|| random.u8(..));
            let colour =
                |&index: &u8| (Some(index) != transparent).then(|| palette[usize::from(index)]);
            wanted.push(row.iter().map(colour).collect::<Vec<_>>());
            files.push(write::indexed_png(&palette, transparent, &row));
        }
        let art = Studio::with(&[("a.png", &files[0]), ("b.png", &files[1]), ("c.png", &files[2])])
            .convert(r#"A = "a.png", B = "b.png" { form: rle }, C = "c.png" { form: bitmap }"#);
        assert!(["A", "B", "C"].map(|name| colours(&art, name)) == *wanted, "seed {seed}");
        assert!(
            art.is_exact && !indices(&art, "A").contains(&0) && !indices(&art, "B").contains(&0)
        );
    }
}

#[test]
fn an_opaque_image_of_256_colours_loses_no_pixel() {
    let (palette, row) = (distinct(256), Vec::from_iter(0..=255));
    for file in [write::indexed_png(&palette, None, &row), write::rgb_png(16, &palette)] {
        let studio = Studio::with(&[("a.png", &file)]);
        let art = studio.convert(r#"A = "a.png""#);
        assert!(!art.is_exact && indices(&art, "A").iter().all(|&index| index > 0));
        for form in ["bitmap", "masked"] {
            let art = studio.convert(&format!(r#"A = "a.png" {{ form: {form} }}"#));
            assert_eq!(colours(&art, "A"), all(&palette));
        }
    }
}

#[test]
fn other_art_fits_around_the_indices_that_are_shared() {
    let palette = distinct(200);
    let art = Studio::with(&[
        ("own.png", &write::indexed_png(&[BLACK, MAGENTA], None, &[1])),
        ("a.png", &write::indexed_png(&palette, Some(0), &[1, 199, 0])),
        ("b.png", &write::indexed_png(&palette, None, &[50])),
        ("short.png", &write::indexed_png(&palette[..8], None, &[7])),
        ("rgb.png", &write::rgb_png(2, &[BLUE, palette[50]])),
    ])
    .convert(r#"OWN = "own.png", A = "a.png", B = "b.png", SHORT = "short.png", RGB = "rgb.png""#);
    let found = ["OWN", "A", "B", "SHORT", "RGB"].map(|name| indices(&art, name));
    assert_eq!(found.concat(), [200, 1, 199, -1, 50, 7, 201, 50]);
    assert_eq!(art.palette[..202], [palette, vec![MAGENTA, BLUE]].concat());
}

#[test]
fn too_many_colours_are_quantized_and_dithering_keeps_their_mean() {
    let pixels: Vec<_> =
        (0..64 * 64).map(|at| [at % 64 * 4, at / 64 * 4, 90].map(|v| v as u8)).collect();
    let studio = Studio::with(&[
        ("a.png", &write::rgb_png(64, &pixels)),
        ("grey.png", &write::rgb_png(16, &[[150; 3]; 256])),
        ("two.gpl", b"GIMP Palette\n9 9 9\n100 100 100\n200 200 200"),
    ]);
    let art = studio.convert(r#"reserve: [1..16, 250..=255], A = "a.png""#);
    assert!(!art.is_exact && indices(&art, "A").iter().all(|index| (16..250).contains(index)));
    let found = colours(&art, "A").into_iter().flatten().flatten();
    let error: usize = found.zip(pixels.concat()).map(|(a, b)| usize::from(a.abs_diff(b))).sum();
    assert!(error < pixels.len() * 3 * 4, "{error}");

    for (dither, light) in [("none", 0..=0), ("diffuse", 90..=150), ("ordered", 60..=150)] {
        let art =
            studio.convert(&format!(r#"palette: "two.gpl", dither: {dither}, A = "grey.png""#));
        let count = indices(&art, "A").iter().filter(|&&index| index == 2).count();
        assert!(light.contains(&count), "{dither}: {count}");
    }
}

#[test]
fn palette_files_may_be_written_in_many_ways() {
    let gimp =
        "GIMP Palette\nName: Mine\nColumns: 4\n#\n0 0 0 Black: dark\n255 0 0\n  0 0 255 #00f\n";
    let jasc = "JASC-PAL\n0100\n3\n0 0 0\n255 0 0\n0 0 255\n";
    let picture = write::rgb_png(3, &[[10, 0, 240], [200, 30, 0], BLACK]);
    let mut files = vec![("p.png", write::rgb_png(2, &[BLACK, RED, RED, BLUE]))];
    for (names, text) in [(["p.gpl", "P.GPL"], gimp), (["p.pal", "P.PAL"], jasc)] {
        let commented = format!("# mine\n\n{}", text.replace('\n', " # so\n"));
        let variants = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{FEFF}{text}"),
            text.replace(' ', "\t"),
            commented,
        ];
        files.extend(variants.map(|text| (names[0], text.into())));
        files.push((names[1], text.into()));
    }
    for (name, file) in files {
        let art = Studio::with(&[(name, &file), ("a.png", &picture)])
            .convert(&format!(r#"palette: "{name}", A = "a.png""#));
        assert_eq!(indices(&art, "A"), [2, 1, 3], "{}", file.escape_ascii());
        assert_eq!(art.palette[..5], [BLACK, RED, BLUE, BLACK, BLACK]);
    }
}

#[test]
fn a_cycled_range_keeps_its_place_and_a_reserved_one_is_left_alone() {
    let palette = [BLACK, RED, GREEN, BLUE, MAGENTA];
    let studio = Studio::with(&[
        ("a.png", &write::indexed_png(&palette, None, &[1, 2, 4])),
        ("rgb.png", &write::rgb_png(2, &[GREEN, BLUE])),
    ]);
    let art = studio.convert(r#"cycle: 2..4, A = "a.png", RGB = "rgb.png""#);
    assert_eq!([indices(&art, "A"), indices(&art, "RGB")].concat(), [1, 2, 4, 5, 6]);
    assert_eq!(art.palette[..5], palette);
    let art = studio.convert(r#"reserve: 2..4, A = "a.png""#);
    assert_eq!((indices(&art, "A"), art.palette[5]), (vec![1, 5, 4], GREEN));
}

#[test]
fn named_colours_and_ramps_are_exact_among_quantized_art() {
    let art = Studio::with(&[("a.png", &write::rgb_png(32, &distinct(1024)))]).convert(
        r##"A = "a.png", INK = colour("#f0f"), FREE = ramp("#000", "#f00", "#00f") { shades: 5 },
        PLACED = ramp("#000", "#0f0") { shades: 8, at: 100 }"##,
    );
    let (&Content::Colour(ink), &Content::Ramp(free, 5), Content::Ramp(100, 8)) =
        (content(&art, "INK"), content(&art, "FREE"), content(&art, "PLACED"))
    else {
        panic!("{:?}", &art.assets[1..]);
    };
    assert_eq!([art.palette[usize::from(ink)], art.palette[107]], [MAGENTA, GREEN]);
    assert_eq!(art.palette[free.into()..][..5], [BLACK, [130, 0, 0], RED, [130, 0, 130], BLUE]);
    assert!(!indices(&art, "A").iter().any(|index| (100..108).contains(index)));
}

#[test]
fn a_table_finds_its_mixes_and_passes_over_reserved_entries() {
    let art = Studio::with(&[]).convert(
        r##"reserve: 0..8, A = colour("#f00"), B = colour("#00f"), GLASS = translucent(16)"##,
    );
    let Content::Table(table) = content(&art, "GLASS") else { panic!() };
    assert_eq!(art.palette[usize::from(table[8 * 256 + 9])], [125, 0, 125]);
    let mixes = (0..=u16::MAX).map(u16::to_be_bytes).zip(table);
    assert!(mixes.into_iter().all(|(pair, mix)| *mix >= 8 || pair.contains(mix)));
}
