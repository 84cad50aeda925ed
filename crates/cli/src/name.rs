//! Names that DOS accepts.

use std::fmt;
use std::path::Path;

use blit13_formats::dos_path::{self, STEM};

/// The upper-case stem, of at most eight characters, of a program's 8.3 file name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DosName(String);

impl DosName {
    /// Shortens the name of a Cargo target.
    ///
    /// A name that fits is kept. A longer one loses its separators, then letters from the end of
    /// its longest words, so `space-invaders` is `SPACINVA` and `sprite_demo_2` is `SPRIDEM2`.
    pub fn for_target(target: &str) -> Self {
        let name: String = target
            .chars()
            .filter(|&letter| is_name_character(letter))
            .map(|letter| letter.to_ascii_uppercase())
            .collect();
        let mut stem = if name.len() <= STEM { name } else { abbreviate(&name) };
        // DOS opens a device whatever extension follows its name.
        if !is_dos_file_name(&stem) {
            stem.push('_');
        }
        Self(stem)
    }

    /// What an executable on the host is called once it is on a DOS disk.
    pub(crate) fn of_exe(exe: &Path) -> String {
        Self::for_target(&exe.file_stem().unwrap_or_default().to_string_lossy())
            .with_extension("EXE")
    }

    /// The file name with `extension` after the dot.
    pub fn with_extension(&self, extension: &str) -> String {
        format!("{self}.{extension}")
    }
}

impl fmt::Display for DosName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// Whether `name` is a plain 8.3 name, in either case.
pub(crate) fn is_dos_file_name(name: &str) -> bool {
    dos_path::check_name(name.as_bytes()).is_ok()
}

/// Fewer than DOS takes, since the name also goes on command lines.
fn is_name_character(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "-_".contains(letter)
}

fn abbreviate(name: &str) -> String {
    // A trailing number is often all that tells two programs apart, so it counts as a word.
    let mut words: Vec<&str> = name
        .split(['-', '_'])
        .flat_map(|word| {
            let letters = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
            [letters, &word[letters.len()..]]
        })
        .collect();
    while words.concat().len() > STEM
        && let Some(longest) = words.iter_mut().max_by_key(|word| word.len())
    {
        *longest = &longest[..longest.len() - 1];
    }
    words.concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stem(target: &str) -> String {
        DosName::for_target(target).to_string()
    }

    #[test]
    fn a_name_that_fits_is_only_upper_cased() {
        assert_eq!(stem("my-game"), "MY-GAME");
        assert_eq!(DosName::for_target("rledemo").with_extension("EXE"), "RLEDEMO.EXE");
    }

    #[test]
    fn a_long_name_keeps_the_start_of_every_word() {
        assert_eq!(stem("space-invaders"), "SPACINVA");
        assert_eq!(stem("sprite_demo_2"), "SPRIDEM2");
        assert_eq!(stem("one_sprite"), "ONESPRIT");
        assert_eq!(stem("a-b-c-d-e-f-g-h-i-j"), "ABCDEFGH");
    }

    #[test]
    fn a_trailing_number_survives() {
        assert_eq!(stem("adventure12"), "ADVENT12");
    }

    #[test]
    fn devices_and_foreign_letters_are_avoided() {
        assert_eq!(stem("con"), "CON_");
        assert_eq!(stem("café"), "CAF");
        assert_eq!(stem("遊戲"), "_");
    }
}
