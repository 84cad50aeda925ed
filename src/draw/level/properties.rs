//! The values that the editor has given to a level and its parts.

use core::fmt::{self, Write};

use blit13_formats::level::{Property, value};

use super::Name;
use super::data::Data;
use crate::colour::Rgb;
use crate::geometry::Point;
use crate::math::Fixed;

/// Named values. A member of a class is named as in `stats.speed`.
#[derive(Clone, Copy, Debug)]
pub struct Properties<'a>(Data<'a>, u32);

/// The value of a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// Yes or no.
    Bool(bool),
    /// A whole number.
    Int(i32),
    /// A float.
    Number(Fixed),
    /// A string, a file's path or the value of an enum.
    Text(Text<'a>),
    /// A colour, and its alpha.
    Colour(Rgb, u8),
    /// The id of an [`Object`](super::Object).
    Object(u32),
    /// A pixel of the level.
    Point(Point),
}

/// Text in far memory. Compare it with a `&str`, or format it.
#[derive(Clone, Copy)]
pub struct Text<'a>(pub(super) Data<'a>, pub(super) u32);

impl<'a> Properties<'a> {
    pub(super) fn new(data: Data<'a>, list: u32) -> Self {
        Self(data, list)
    }

    /// All of them, with their names.
    pub fn iter(self) -> impl Iterator<Item = (Name, Value<'a>)> {
        self.0.list(self.1).map(move |Property { name, kind, value: bits }| {
            let [red, green, blue, alpha] = bits.to_le_bytes();
            let value = match kind {
                value::BOOL => Value::Bool(bits != 0),
                value::NUMBER => Value::Number(Fixed::from_bits(bits as i32)),
                value::TEXT => Value::Text(Text(self.0, bits)),
                value::COLOUR => Value::Colour(Rgb(red, green, blue), alpha),
                value::OBJECT => Value::Object(bits),
                value::POINT => Value::Point(Point::new(bits as i16, (bits >> 16) as i16)),
                _ => Value::Int(bits as i32),
            };
            (Name(name), value)
        })
    }

    /// The items of an array.
    pub fn all(self, name: Name) -> impl Iterator<Item = Value<'a>> {
        self.iter().filter_map(move |(own, value)| (own == name).then_some(value))
    }

    /// The value that has a name.
    #[inline(never)]
    pub fn get(self, name: Name) -> Option<Value<'a>> {
        self.all(name).next()
    }

    /// Whether it is there, and true.
    pub fn is(self, name: Name) -> bool {
        matches!(self.get(name), Some(Value::Bool(true)))
    }

    /// Its value, if it is a whole number.
    pub fn int(self, name: Name) -> Option<i32> {
        if let Value::Int(value) = self.get(name)? { Some(value) } else { None }
    }

    /// Its value, if it is a float, or a whole number that fits.
    pub fn number(self, name: Name) -> Option<Fixed> {
        match self.get(name)? {
            Value::Number(value) => Some(value),
            Value::Int(value) => value.try_into().ok().map(Fixed::new),
            _ => None,
        }
    }

    /// Its value, if it is text.
    pub fn text(self, name: Name) -> Option<Text<'a>> {
        if let Value::Text(value) = self.get(name)? { Some(value) } else { None }
    }
}

impl<'a> Text<'a> {
    /// Its UTF-8.
    pub fn bytes(self) -> impl Iterator<Item = u8> + 'a {
        self.0.list(self.1)
    }

    /// Whether it has no characters.
    pub fn is_empty(self) -> bool {
        self.bytes().next().is_none()
    }

    /// Copies as much of it as fits to near memory.
    pub fn read(self, buffer: &mut [u8]) -> &str {
        let count = buffer.iter_mut().zip(self.bytes()).map(|(to, byte)| *to = byte).count();
        let copied = buffer.get(..count).unwrap_or_default();
        copied.utf8_chunks().next().map_or("", |chunk| chunk.valid())
    }
}

impl PartialEq for Text<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.bytes().eq(other.bytes())
    }
}

impl Eq for Text<'_> {}

impl PartialEq<&str> for Text<'_> {
    fn eq(&self, other: &&str) -> bool {
        self.bytes().eq(other.bytes())
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut bytes = self.bytes();
        while let Some(first) = bytes.next() {
            let ones = first.leading_ones().min(7);
            let rest = bytes.by_ref().take(ones.saturating_sub(1) as usize);
            let code = rest.fold(u32::from(first & 0x7F >> ones), |code, byte| {
                code << 6 | u32::from(byte & 0x3F)
            });
            f.write_char(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}
