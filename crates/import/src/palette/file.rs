//! Palettes from files.

use std::collections::HashSet;
use std::path::Path;

use crate::colour::{Rgb, shown};
use crate::decode;
use crate::error::{Error, Result, refuse};
use crate::files::{Files, extension};

/// The colours of a GIMP or JASC palette, or of an image.
pub fn read(files: &mut Files, path: &Path) -> Result<Vec<Rgb>> {
    let colours = match extension(path).as_str() {
        "gpl" => gimp(&files.text(path)?)?,
        "pal" => jasc(&files.text(path)?)?,
        _ => of_image(decode::read(files, path)?),
    };
    if !(1..=256).contains(&colours.len()) {
        refuse!("it has {} colours. Make a palette of 1 to 256.", colours.len());
    }
    Ok(colours.into_iter().map(shown).collect())
}

/// An image's own palette, or else its colours in the order that they appear.
fn of_image(picture: decode::Picture) -> Vec<Rgb> {
    if !picture.palette.is_empty() {
        return picture.palette;
    }
    let mut seen = HashSet::new();
    picture.dots().map(|dot| dot.colour).filter(|&colour| seen.insert(colour)).collect()
}

fn gimp(text: &str) -> Result<Vec<Rgb>> {
    let is_field = |line: &str| line.split_once(':').is_some_and(|(name, _)| is_word(name));
    after_title(text, "GIMP Palette")?.filter(|(_, line)| !is_field(line)).map(colour).collect()
}

fn jasc(text: &str) -> Result<Vec<Rgb>> {
    let mut after_version = after_title(text, "JASC-PAL")?.skip(1);
    let stated = after_version.next().map_or("", |(_, line)| line);
    let colours: Vec<_> = after_version.map(colour).collect::<Result<_>>()?;
    if stated.parse() != Ok(colours.len()) {
        let found = colours.len();
        refuse!("it has {found} colours, but its third line says `{stated}`. Correct one of them.");
    }
    Ok(colours)
}

fn is_word(text: &str) -> bool {
    text.chars().all(char::is_alphabetic)
}

/// The numbered lines after the first, without comments or blank lines.
fn after_title<'a>(text: &'a str, title: &str) -> Result<impl Iterator<Item = (usize, &'a str)>> {
    let lines = text.lines().map(|line| line.split(['#', ';']).next().unwrap_or_default().trim());
    let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty());
    match lines.next() {
        Some((_, line)) if line.split_whitespace().eq(title.split(' ')) => Ok(lines),
        _ => Err(Error::damaged("a palette", format_args!("it does not start with `{title}`"))),
    }
}

fn colour((number, line): (usize, &str)) -> Result<Rgb> {
    let levels: Vec<_> = line.split_whitespace().map_while(|level| level.parse().ok()).collect();
    match levels.first_chunk() {
        Some(&colour) => Ok(colour),
        None => refuse!("line {number} is `{line}`. Write three numbers from 0 to 255 there."),
    }
}
