//! The values that options take.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use crate::colour::Rgb;
use crate::error::{Result, refuse};

pub fn number<T: FromStr + PartialOrd + Display>(
    text: &str,
    limits: RangeInclusive<T>,
) -> Result<T> {
    match text.trim().replace('_', "").parse() {
        Ok(number) if limits.contains(&number) => Ok(number),
        _ => refuse!("`{text}` is not a whole number from {} to {}.", limits.start(), limits.end()),
    }
}

/// A count of bytes, or of KiB if it ends in that.
pub fn bytes(text: &str) -> Result<u32> {
    match text.strip_suffix("KiB") {
        Some(kib) => number(kib, 1..=u32::MAX >> 10).map(|kib| kib << 10),
        None => number(text, 1..=u32::MAX),
    }
}

pub fn pair<T>(text: &str, limits: RangeInclusive<T>) -> Result<(T, T)>
where
    T: FromStr + PartialOrd + Display + Clone,
{
    let Some((first, second)) = text.split_once([',', 'x', 'X']) else {
        refuse!("`{text}` is not two numbers. Write a size as 16x8, and a point as (4, 7).");
    };
    Ok((number(first, limits.clone())?, number(second, limits)?))
}

/// A range as Rust writes it, or one number, that ends at or before `end`.
pub fn range(text: &str, end: usize) -> Result<Range<usize>> {
    let (first, rest) = text.split_once("..").unwrap_or((text, ""));
    let start = number(first, 0..=end - 1)?;
    Ok(start..match rest.strip_prefix('=') {
        Some(last) => number(last, start..=end - 1)? + 1,
        None if first == text => start + 1,
        None => number(rest, start + 1..=end)?,
    })
}

/// Ranges of the palette, with commas between them.
pub fn indices(text: &str) -> Result<Vec<Range<usize>>> {
    text.split_terminator(',').map(|part| range(part, 256)).collect()
}

pub fn choice<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T> {
    let Some(&(_, chosen)) = choices.iter().find(|(name, _)| *name == text) else {
        let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
        refuse!("`{text}` is not one of: {}.", names.join(", "));
    };
    Ok(chosen)
}

/// `none` takes back a default of the set.
pub fn unless_none<T>(text: &str, parse: fn(&str) -> Result<T>) -> Result<Option<T>> {
    (text != "none").then(|| parse(text)).transpose()
}

pub fn flag(text: &str) -> Result<bool> {
    choice(text, &[("true", true), ("false", false)])
}

pub fn colour(text: &str) -> Result<Rgb> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let digits: Option<Vec<_>> = digits.chars().map(|digit| digit.to_digit(16)).collect();
    match digits.as_deref() {
        Some(&[red, green, blue]) => Ok([red, green, blue].map(|digit| digit as u8 * 17)),
        Some(digits) if digits.len() == 6 => {
            Ok([0, 2, 4].map(|at| (digits[at] * 16 + digits[at + 1]) as u8))
        }
        _ => refuse!("`{text}` is not a colour. Write red, green and blue in hex: \"#ff8000\"."),
    }
}
