//! The lines of OBJ and MTL files.

use std::fmt::Display;

use crate::error::{Result, refuse};

#[derive(Clone, Copy)]
pub struct Statement<'a> {
    line: usize,
    pub keyword: &'a str,
    rest: &'a str,
}

/// Those of a text whose continued lines have been joined.
pub fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    (1..).zip(text.lines().map(str::trim)).map(|(line, text)| {
        let (keyword, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        Statement { line, keyword, rest: rest.trim_start() }
    })
}

impl<'a> Statement<'a> {
    /// Those after the keyword, up to a comment.
    pub fn words(self) -> impl Iterator<Item = &'a str> {
        self.rest.split('#').next().unwrap_or_default().split_whitespace()
    }

    pub fn numbers(self) -> Result<Vec<f32>> {
        match self.words().map(str::parse).collect() {
            Ok(numbers) => Ok(numbers),
            Err(_) => self.refuse("Write only numbers there, with a point for decimals"),
        }
    }

    /// All that follows the keyword. A name may have spaces and a # in it, as in `Material #25`,
    /// so only a # that stands alone starts a comment.
    pub fn name(self) -> &'a str {
        let is_alone = |&at: &usize| {
            let (before, after) =
                (self.rest[..at].chars().last(), self.rest[at + 1..].chars().next());
            [before, after].iter().all(|letter| letter.is_none_or(char::is_whitespace))
        };
        let comment = self.rest.match_indices('#').map(|(at, _)| at).find(is_alone);
        self.rest[..comment.unwrap_or(self.rest.len())].trim_end()
    }

    pub fn refuse<T>(self, remedy: impl Display) -> Result<T> {
        refuse!("line {} is `{} {:.60}`. {remedy}.", self.line, self.keyword, self.rest)
    }
}
