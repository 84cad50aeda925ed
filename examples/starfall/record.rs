//! The high score, and its file.

use blit13::pc::Files;
use blit13::prelude::*;

const FILE: &str = "STARFALL.TOP";
const NAME_BYTES: usize = 8;
const BLANK: u8 = b' ';

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Record {
    pub score: u32,
    pub name: [u8; NAME_BYTES],
}

impl Record {
    pub fn unnamed(score: u32) -> Self {
        Self { score, name: [BLANK; _] }
    }

    /// The file is the score as four bytes, low first, and then the name.
    pub fn load(files: &Files) -> Result<Self, Error> {
        let mut bytes = [0; 4 + NAME_BYTES];
        match files.open(FILE) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::unnamed(0)),
            file => file?.read_exact(&mut bytes)?,
        }
        let [a, b, c, d, name @ ..] = bytes;
        Ok(Self { score: u32::from_le_bytes([a, b, c, d]), name })
    }

    pub fn save(&self, files: &Files) -> Result<(), Error> {
        files.save_with(FILE, &mut |file| {
            file.write(&self.score.to_le_bytes())?;
            file.write(&self.name)
        })
    }

    /// Takes a typed character, and returns whether it ends the name.
    pub fn edit_name(&mut self, character: char) -> bool {
        let mut letters = self.name.iter_mut();
        if character == '\x08' {
            letters.rfind(|letter| **letter != BLANK).into_iter().for_each(|last| *last = BLANK);
        } else if let Some(free) = letters.find(|letter| **letter == BLANK)
            && character.is_ascii_graphic()
        {
            *free = character.to_ascii_uppercase() as u8;
        }
        character == '\r'
    }
}
