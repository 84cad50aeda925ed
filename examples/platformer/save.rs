//! What is kept on the disk: the game in progress, the high scores and the options.

use blit13::bytemuck;
use blit13::pc::Files;
use blit13::prelude::*;

use crate::art::STAGES;
use crate::input::BINDINGS;

const FILE: &str = "FOXFIRE.SAV";

/// The file holds just these bytes.
#[blit13::pod]
pub struct Save {
    pub progress: Progress,
    /// The best is first.
    pub scores: [Score; 5],
    /// All zero until they have been saved.
    pub bindings: [u8; BINDINGS],
    /// Of the music and of the effects.
    pub volumes: [u8; 2],
}

#[blit13::pod]
pub struct Progress {
    pub score: u32,
    /// The id in Tiled of the last lantern that was lit, or 0 at the start of a stage.
    pub lantern: u16,
    pub stage: u8,
    pub lives: u8,
}

#[blit13::pod]
pub struct Score {
    pub points: u32,
    /// ASCII, padded with spaces.
    pub name: [u8; 8],
}

pub fn damaged() -> Error {
    Error::new("FOXFIRE.SAV is damaged. Delete it to start afresh.")
}

impl Save {
    pub const LOUDEST: u8 = 5;

    pub const NEW: Self = Self {
        progress: Progress { lives: 0, ..Progress::START },
        scores: [
            Score { points: 9000, name: *b"OWL     " },
            Score { points: 6000, name: *b"MOTH    " },
            Score { points: 3000, name: *b"BAT     " },
            Score { points: 1500, name: *b"FROG    " },
            Score { points: 500, name: *b"BEETLE  " },
        ],
        bindings: [0; _],
        volumes: [4; _],
    };

    pub fn load(files: &Files) -> Result<Self, Error> {
        let mut file = match files.open(FILE) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::NEW),
            file => file?,
        };
        if file.bytes_left()? as usize != size_of::<Self>() {
            return Err(damaged());
        }
        let mut save = Self::NEW;
        file.read_exact(bytemuck::bytes_of_mut(&mut save))?;
        let is_sound = save.volumes.iter().all(|&volume| volume <= Self::LOUDEST)
            && save.scores.iter().all(|score| score.name.is_ascii());
        if is_sound { Ok(save) } else { Err(damaged()) }
    }

    pub fn write(&self, files: &Files) -> Result<(), Error> {
        files.save(FILE, bytemuck::bytes_of(self))
    }

    /// The place in the table that some points have earned.
    pub fn rank(&self, points: u32) -> Option<usize> {
        self.scores.iter().position(|score| points > score.points)
    }

    pub fn add_score(&mut self, new: Score) {
        if let Some(rank) = self.rank(new.points) {
            self.scores[rank..].rotate_right(1);
            self.scores[rank] = new;
        }
    }
}

impl Progress {
    pub const START: Self = Self { score: 0, lantern: 0, stage: 0, lives: 5 };

    pub fn is_under_way(self) -> bool {
        self.lives > 0 && usize::from(self.stage) < STAGES.len()
    }

    pub fn earn(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
    }
}

impl Score {
    pub fn name(&self) -> &str {
        str::from_utf8(self.name.trim_ascii_end()).unwrap_or_default()
    }
}
