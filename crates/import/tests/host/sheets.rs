//! Grids, frames, flips and hot spots.

use crate::studio::*;
use crate::write;

/// A sheet in which each pixel's index is one more than its place.
fn sheet(width: usize, height: usize) -> Studio {
    let file = write::rgb_png(width, &distinct(width * height));
    Studio::with(&[("a.png", &file)])
}

fn places(studio: &Studio, options: &str) -> Vec<i32> {
    let art = studio.convert(&format!(r#"ALL = "a.png", A = "a.png" {{ {options} }}"#));
    indices(&art, "A").iter().map(|index| index - 1).collect()
}

#[test]
fn a_grid_has_a_margin_and_spacing() {
    let cells = [8, 9, 11, 12, 22, 23, 25, 26];
    assert_eq!(places(&sheet(7, 5), "grid: 2x1, margin: 1, spacing: 1"), cells);
    assert_eq!(places(&sheet(7, 5), "grid: (2, 1), margin: 1, spacing: 1, frame: 2"), [22, 23]);
    assert_eq!(places(&sheet(6, 1), "grid: 2x1, frames: 1..3"), [2, 3, 4, 5]);
    assert_eq!(places(&sheet(6, 1), "grid: 2x1, spacing: 1"), [0, 1, 3, 4]);
}

#[test]
fn spare_rows_and_columns_are_left_out_and_counted() {
    let studio = sheet(7, 5);
    assert_eq!(places(&studio, "grid: 3x2, frame: 3"), [17, 18, 19, 24, 25, 26]);
    for (grid, words) in [
        ("2x5", "leaves 5 pixels over: 1 column of pixels at the right."),
        ("7x3", "leaves 14 pixels over: 2 rows of pixels at the bottom."),
        ("3x2", "11 pixels over: 1 column of pixels at the right and 1 row of pixels at the"),
    ] {
        let warnings = studio.convert(&format!(r#"A = "a.png" {{ grid: {grid} }}"#)).warnings;
        assert!(warnings.len() == 1 && warnings[0].to_string().contains(words), "{warnings:?}");
    }
    assert_eq!(studio.convert(r#"A = "a.png" { grid: 2x1, margin: 1, spacing: 1 }"#).warnings, []);
}

#[test]
fn a_grid_or_a_frame_that_does_not_fit_is_refused() {
    let studio = sheet(7, 5);
    for grid in ["8x5", "7x5, margin: 1", "1x1, margin: 4000"] {
        let list = format!(r#"A = "a.png" {{ grid: {grid} }}"#);
        studio.assert_refuses(&list, &["a.png", "does not fit its 7x5 pixels", "Correct `grid`"]);
    }
    studio.assert_refuses(r#"A = "a.png" { grid: 7x1, frame: 5 }"#, &["no frame 5", "0 to 4"]);
}

#[test]
fn a_flip_mirrors_each_cell_and_the_hot_spot() {
    let studio = sheet(4, 2);
    assert_eq!(places(&studio, "grid: 2x2, flip: horizontal"), [1, 0, 5, 4, 3, 2, 7, 6]);
    assert_eq!(places(&studio, "grid: 2x2, flip: vertical"), [4, 5, 0, 1, 6, 7, 2, 3]);
    assert_eq!(places(&studio, "flip: both"), [7, 6, 5, 4, 3, 2, 1, 0]);
    let art = studio.convert(
        r#"hot_spot: centre,
        A = "a.png", B = "a.png" { hot_spot: (-1, 1), flip: both }, C = "a.png" { hot_spot: none }"#,
    );
    assert_eq!(["A", "B", "C"].map(|name| pictures(&art, name).hot_spot), [(2, 1), (4, 0), (0, 0)]);
}
