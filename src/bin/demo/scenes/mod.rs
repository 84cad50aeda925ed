//! The scenes, in the order that they play.

mod blends;
mod effects;
mod solids;
mod sprites;

use blit13::pc::Video;
use blit13::prelude::*;

use crate::show::Show;

pub struct Scene {
    /// What the command line calls it.
    pub name: &'static str,
    /// At most 40 characters of ASCII.
    pub title: &'static str,
    pub play: fn(&mut Video, &mut Show) -> Result<(), Error>,
}

pub fn all() -> impl Iterator<Item = &'static Scene> {
    static GROUPS: &[&[Scene]] =
        &[sprites::SCENES, blends::SCENES, solids::SCENES, effects::SCENES];
    GROUPS.iter().flat_map(|group| group.iter())
}
