//! The files of a scripted run: the events that go in, and the frames and the log that come out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use blit13_formats::memory::CLOSING_FRAME;

use super::batch::Console;
use super::{Run, Script};
use crate::replace_file;

pub const SCRIPT: &str = "BLIT13.RUN";
pub const SCRIPT_VARIABLE: &str = "BLIT13_SCRIPT=";
pub const RECORDING: &str = "RECORD.BIN";

/// What the program is to follow, if the run is a scripted one.
pub fn records(run: &Run, console: Console) -> Option<Vec<u8>> {
    let script = run.script.clone()?;
    Some(match (console, run.screenshot_frames) {
        (Console::Window, _) => script.watched_records(),
        (Console::Captured, None) => script.unwatched_records(wanted_frames(run)),
        (Console::Captured, Some(last)) => {
            script.ending_at(last).unwatched_records(wanted_frames(run))
        }
    })
}

pub fn wanted_frames(run: &Run) -> BTreeSet<u32> {
    let last = run.screenshot_frames.filter(|_| run.script.is_some());
    run.pictures.iter().copied().chain(last).collect()
}

/// The wanted frames, from drive D. One that never came is the screen as it last closed.
pub fn pictures(folder: &Path, wanted: &BTreeSet<u32>) -> Result<BTreeMap<u32, Vec<u8>>> {
    let mut kept = BTreeMap::new();
    let paths = ('A'..='Z').map(|letter| folder.join(format!("FRAMES{letter}.BIN")));
    for path in paths.take_while(|path| path.exists()) {
        let mut rest = &fs::read(path)?[..];
        // A full disk cuts the last one short, and the program says so.
        while let Some((frame, bmp)) = take_picture(&mut rest) {
            kept.insert(frame, bmp.to_vec());
        }
    }
    let closing = kept.remove(&CLOSING_FRAME);
    let picture = |&frame| Some((frame, kept.remove(&frame).or_else(|| closing.clone())?));
    Ok(wanted.iter().filter_map(picture).collect())
}

fn take_picture<'a>(bytes: &mut &'a [u8]) -> Option<(u32, &'a [u8])> {
    let frame = u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?);
    let size = u32::from_le_bytes(*bytes.strip_prefix(b"BM")?.first_chunk()?);
    Some((frame, bytes.split_off(..size as usize)?))
}

/// Writes the log on drive D as a script, if the program got as far as starting one.
pub fn save_recording(folder: &Path, path: &Path) -> Result<()> {
    let log = fs::read(folder.join(RECORDING));
    let script =
        Script::from_records(&log.context("nothing was recorded: the program never started")?);
    // A program that was cut off has logged no end.
    let end = script.frames();
    replace_file(path, script.ending_at(end).to_string().as_bytes())
}
