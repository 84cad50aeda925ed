//! Values in an atlas's JSON, with errors that name them.
//!
//! Deriving `serde`'s traits would lengthen every user's first build.

use serde_json::Value;

use crate::error::{Error, Result};

/// Sums of numbers within this cannot overflow.
const MOST: f64 = 16_777_216.0;

#[derive(Clone, Copy)]
pub struct Field<'a> {
    /// Its parent's key, and its own.
    keys: [&'a str; 2],
    value: &'a Value,
}

impl<'a> Field<'a> {
    pub fn root(value: &'a Value) -> Self {
        Self { keys: [""; 2], value }
    }

    /// One that is missing is null.
    pub fn get(self, key: &'a str) -> Self {
        Self { keys: [self.keys[1], key], value: &self.value[key] }
    }

    pub fn given(self) -> Option<Self> {
        (!self.value.is_null()).then_some(self)
    }

    pub fn text(self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.is_not("text"))
    }

    pub fn flag(self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.is_not("true or false"))
    }

    /// Aseprite puts some in quotes.
    pub fn number(self) -> Result<f64> {
        let number = self.value.as_f64().or_else(|| self.value.as_str()?.parse().ok());
        number.ok_or_else(|| self.is_not("a number"))
    }

    pub fn integers<const N: usize>(self, keys: [&'a str; N]) -> Result<[i32; N]> {
        self.at_least(-MOST, keys)
    }

    pub fn sizes<const N: usize>(self, keys: [&'a str; N]) -> Result<[usize; N]> {
        Ok(self.at_least(0.0, keys)?.map(|size| size as usize))
    }

    fn at_least<const N: usize>(self, least: f64, keys: [&'a str; N]) -> Result<[i32; N]> {
        let mut integers = [0; N];
        for (integer, field) in integers.iter_mut().zip(keys.map(|key| self.get(key))) {
            let number = field.number()?;
            if !(least..=MOST).contains(&number) || number.fract() != 0.0 {
                return Err(field.is_not(&format!("a whole number from {least} to {MOST}")));
            }
            *integer = number as i32;
        }
        Ok(integers)
    }

    /// One that is missing is empty.
    pub fn list(self) -> Result<Vec<Self>> {
        match self.value {
            Value::Null => Ok(Vec::new()),
            Value::Array(values) => Ok(values.iter().map(Self::root).collect()),
            _ => Err(self.is_not("a list")),
        }
    }

    /// The entries of a hash, or of a list whose entries have their names under `key`.
    pub fn named_by(self, key: &'a str) -> Result<Vec<(&'a str, Self)>> {
        match self.value {
            Value::Object(hash) => {
                Ok(hash.iter().map(|it| (&it.0[..], Self::root(it.1))).collect())
            }
            _ => self.list()?.into_iter().map(|it| Ok((it.get(key).text()?, it))).collect(),
        }
    }

    fn is_not(self, kind: &str) -> Error {
        Error::new(format_args!(
            "`{}` must be {kind}. Correct it, or export the atlas as JSON (Hash) or JSON (Array).",
            self.keys.join(".").trim_start_matches('.')
        ))
    }
}
