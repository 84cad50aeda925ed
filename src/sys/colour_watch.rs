//! Noticing that the screen never has the colours that some loaded art needs.
//!
//! A program may load art behind a black palette, fade, or change entries that the art leaves
//! alone. So nothing is wrong until it ends without the colours having once been right.

use blit13_formats::pack::ANY_COLOUR;

use super::console::Console;
use super::{shared, video};
use crate::error::Error;

/// The levels of the DAC that each index should have.
pub type Levels = [[u8; 3]; 256];

shared!(static WANTED: Levels = [[0; 3]; 256]);
shared!(static COMPLAINT: Option<Error> = None);
shared!(static WAS_SHOWN: bool = false);

/// Starts to watch, unless it still waits for other colours, and returns whether it did.
#[inline]
pub fn start(wanted: &Levels, complaint: Error) -> bool {
    if video::is_watched() {
        return false;
    }
    video::after_the_end(report);
    WANTED.update(|levels| *levels = *wanted);
    COMPLAINT.update(|it| *it = Some(complaint));
    video::watch(Some(look));
    if video::has_palette() {
        look();
    }
    true
}

pub fn stop() {
    video::watch(None);
}

/// A wrong palette costs little, as the first index that differs ends the search.
#[inline(never)]
fn look() {
    WAS_SHOWN.update(|it| *it = true);
    for index in 0..256 {
        let wanted = WANTED.update(|levels| levels[index]);
        if wanted[0] != ANY_COLOUR && wanted != video::colour(index as u8) {
            return;
        }
    }
    stop();
}

fn report() {
    let was_shown = WAS_SHOWN.update(core::mem::take);
    if let Some(complaint) = COMPLAINT.update(|it| *it).filter(|_| was_shown && video::is_watched())
    {
        Console::report(complaint);
    }
}
