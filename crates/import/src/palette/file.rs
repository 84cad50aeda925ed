//! Palettes from files.

use std::path::Path;

use crate::colour::{Rgb, shown};
use crate::decode::{self, Reader, from_six_bits, triples};
use crate::error::{Result, refuse};
use crate::files::{self, Files, extension};

/// Those of the files that hold only a palette.
pub const EXTENSIONS: [&str; 5] = ["gpl", "pal", "hex", "txt", "act"];
const FORMATS: &str = "a GIMP .gpl; a JASC, RIFF or raw VGA .pal; a Lospec .hex; a Paint.NET .txt; \
                       or an Adobe .act";
/// The bytes of 256 colours.
const FULL: usize = 768;

/// The colours of a palette file, or of an image.
pub fn read(files: &mut Files, path: &Path) -> Result<Vec<Rgb>> {
    let colours = match extension(path).as_str() {
        "gpl" => gimp(&files.text(path)?)?,
        "pal" => pal(&files.bytes(path)?)?,
        "hex" => hex(&files.text(path)?, &[6], "RRGGBB")?,
        "txt" => hex(&files.text(path)?, &[8, 6], "AARRGGBB")?,
        "act" => adobe(&files.bytes(path)?)?,
        _ if decode::is_image(path) => decode::colours(files, path)?,
        _ => refuse!(
            "its extension is not that of a palette. Use {FORMATS}. An image will also do: {}.",
            decode::extensions()
        ),
    };
    if !(1..=256).contains(&colours.len()) {
        refuse!("it has {} colours. Make a palette of 1 to 256.", colours.len());
    }
    Ok(colours.into_iter().map(shown).collect())
}

fn unknown<T>(cause: impl std::fmt::Display) -> Result<T> {
    refuse!("{cause}. Save it as {FORMATS}.")
}

/// Three formats share the extension.
fn pal(bytes: &[u8]) -> Result<Vec<Rgb>> {
    let text = files::text(bytes);
    // Raw levels are all but certain to have a control code, such as 0, or not to be UTF-8.
    let is_text = text.chars().all(|it| it.is_whitespace() || !it.is_control() && it != '\u{FFFD}');
    match bytes {
        [b'R', b'I', b'F', b'F', ..] => riff(bytes),
        _ if is_text && text.contains('\n') || text.contains("JASC-PAL") => jasc(&text),
        _ if bytes.len() > FULL || !bytes.len().is_multiple_of(3) => unknown(format_args!(
            "it has no header, and its {} bytes are not three for each of up to 256 colours",
            bytes.len()
        )),
        _ if bytes.iter().any(|&level| level > 63) => Ok(triples(bytes)),
        _ => Ok(triples(bytes).iter().map(|colour| colour.map(from_six_bits)).collect()),
    }
}

fn riff(bytes: &[u8]) -> Result<Vec<Rgb>> {
    let mut file = Reader(bytes);
    if file.skip(8)?.take(4)? != b"PAL " {
        return unknown("it is a RIFF file, but not a palette");
    }
    while file.take(4)? != b"data" {
        let size = file.dword()? as usize;
        file.skip(size.next_multiple_of(2))?;
    }
    // The chunk's size and a version come first, and each colour ends with its flags.
    let count = file.skip(6)?.word()?;
    (0..count).map(|_| file.array().map(|[red, green, blue, _]| [red, green, blue])).collect()
}

/// The colours may be followed by how many of them count, and by a transparent index.
fn adobe(bytes: &[u8]) -> Result<Vec<Rgb>> {
    let count = match bytes.get(FULL..) {
        Some([] | [0, 0, _, _]) => 256,
        Some(&[high, low, _, _]) => usize::from(u16::from_be_bytes([high, low])).min(256),
        _ => return unknown(format_args!("it has {} bytes, and not 768 or 772", bytes.len())),
    };
    Ok(triples(&bytes[..count * 3]))
}

/// A colour in hex on each line, with one of some numbers of digits. The last six count.
fn hex(text: &str, lengths: &[usize], pattern: &str) -> Result<Vec<Rgb>> {
    let colour = |(number, line): (usize, &str)| {
        let digits = line.strip_prefix('#').unwrap_or(line);
        let is_hex = lengths.contains(&digits.len()) && !digits.starts_with('+');
        match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
            Ok([_, red, green, blue]) if is_hex => Ok([red, green, blue]),
            _ => refuse!(
                "line {number} is `{line:.40}`. Write one colour there, in hex: {pattern}. A \
                 palette may be {FORMATS}."
            ),
        }
    };
    lines(text, &[";", "# ", "//"]).map(colour).collect()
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

/// The numbered lines, without blank ones or comments, which start with one of some marks.
fn lines<'a>(text: &'a str, marks: &[&str]) -> impl Iterator<Item = (usize, &'a str)> {
    let bare = |line: &'a str| {
        line[..marks.iter().filter_map(|mark| line.find(mark)).min().unwrap_or(line.len())].trim()
    };
    (1..).zip(text.lines().map(bare)).filter(|(_, line)| !line.is_empty())
}

fn after_title<'a>(text: &'a str, title: &str) -> Result<impl Iterator<Item = (usize, &'a str)>> {
    let mut lines = lines(text, &["#", ";"]);
    match lines.next() {
        Some((_, line)) if line.split_whitespace().eq(title.split(' ')) => Ok(lines),
        _ => unknown(format_args!("it does not start with `{title}`")),
    }
}

fn colour((number, line): (usize, &str)) -> Result<Rgb> {
    let levels: Vec<_> = line.split_whitespace().map_while(|level| level.parse().ok()).collect();
    match levels.first_chunk() {
        Some(&colour) => Ok(colour),
        None => refuse!("line {number} is `{line}`. Write three numbers from 0 to 255 there."),
    }
}
