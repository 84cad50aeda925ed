//! Scripts of keys, mouse and joystick, for the simulator and for `cargo dos`.

mod parse;
mod write;

use std::collections::VecDeque;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{error, fmt};

use blit13_formats::key::Key;
use blit13_formats::scan_codes::key_for;

use crate::sys::inputs::{Event, RECORD_BYTES};
use crate::sys::{Button, Joy};

/// What a player does, frame by frame. It is read from text, and prints as that.
///
/// ```
/// use blit13::simulator::Script;
///
/// let script: Script = "25 tap Space\n30..55 hold Left\n90 end\n".parse().unwrap();
/// assert_eq!(script.frames(), 90);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// In the order of their frames, with the keys last in each.
    pub(super) events: VecDeque<(u32, Event)>,
}

/// Why a [`Script`] cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptError {
    path: Option<PathBuf>,
    line: Option<usize>,
    cause: String,
}

/// What can be held down.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Input {
    Key(Key),
    Button(Button),
    Joy(Joy),
}

impl Script {
    /// The last frame that a script can name, which is nearly four hours in.
    pub const LAST_FRAME: u32 = 1_000_000;
    /// How long a script with no `end` goes on after its last line.
    const FRAMES_AFTER: u32 = 70;
    const MOST_BYTES: u64 = 16 << 20;

    /// Reads a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ScriptError> {
        let path = path.as_ref();
        let error = |cause| ScriptError { path: Some(path.to_owned()), line: None, cause };
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|it| it.take(Self::MOST_BYTES).read_to_end(&mut bytes));
        if read.map_err(|cause| error(format!("cannot read it: {cause}")))? as u64
            == Self::MOST_BYTES
        {
            return Err(error("a script must be under 16 MiB".into()));
        }
        let script = blit13_formats::text::decode(&bytes).parse();
        script.map_err(|error| ScriptError { path: Some(path.to_owned()), ..error })
    }

    /// The frame of its `end`. With none, it is a second after the last thing that happens.
    pub fn frames(&self) -> u32 {
        self.end().unwrap_or(self.last_frame() + Self::FRAMES_AFTER)
    }

    /// The same script, with its `end` at a frame and nothing after.
    pub fn ending_at(mut self, frame: u32) -> Self {
        // A picture of a later frame is of the screen as it closes.
        self.events.retain(|&(at, it)| it == Event::Picture || (at <= frame && it != Event::End));
        self.add(frame, Event::End);
        self
    }

    fn end(&self) -> Option<u32> {
        self.events.iter().find(|(_, event)| *event == Event::End).map(|&(frame, _)| frame)
    }

    fn last_frame(&self) -> u32 {
        self.events.back().map_or(0, |&(frame, _)| frame)
    }

    pub(super) fn add(&mut self, frame: u32, event: Event) {
        let place = (frame, event.is_key());
        let index = self.events.partition_point(|&(at, other)| (at, other.is_key()) <= place);
        self.events.insert(index, (frame, event));
    }

    /// The file for a DOS program that nobody watches, and which is to keep some frames.
    #[doc(hidden)]
    pub fn unwatched_records(&self, pictures: impl IntoIterator<Item = u32>) -> Vec<u8> {
        let mut script = self.clone();
        pictures.into_iter().for_each(|frame| script.add(frame, Event::Picture));
        script.events.push_front((0, Event::Hurry));
        let last_picture = script.events.iter().rfind(|(_, event)| *event == Event::Picture);
        let end = self.end().unwrap_or(self.frames().max(last_picture.map_or(0, |it| it.0)));
        script.ending_at(end).records()
    }

    /// The file for one in a window, which hands over to the player where the script ends.
    #[doc(hidden)]
    pub fn watched_records(&self) -> Vec<u8> {
        let mut script = self.clone().ending_at(self.end().unwrap_or(self.last_frame()));
        let end = script.events.iter_mut().filter(|(_, event)| *event == Event::End);
        end.for_each(|(_, event)| *event = Event::HandOver);
        script.records()
    }

    fn records(&self) -> Vec<u8> {
        self.events.iter().flat_map(|&(frame, event)| event.to_record(frame)).collect()
    }

    /// Reads such a file, or the one that a DOS program has recorded.
    #[doc(hidden)]
    pub fn from_records(bytes: &[u8]) -> Self {
        let records = bytes.as_chunks::<RECORD_BYTES>().0.iter();
        Self::from_events(records.map_while(|&record| Event::from_record(record)).collect())
    }

    fn from_events(mut events: Vec<(u32, Event)>) -> Self {
        events.sort_by_key(|&(frame, event)| (frame, event.is_key()));
        Self { events: events.into() }
    }
}

/// The keys for some text, a character a frame, or else the character that none types.
pub(super) fn typing(first_frame: u32, text: &str) -> Result<Vec<(u32, Event)>, char> {
    let mut events = Vec::new();
    for (frame, character) in (first_frame..).zip(text.chars()) {
        let (key, is_shifted) = key_for(character).ok_or(character)?;
        let shift = |is_down| is_shifted.then_some(Event::Key(Key::LeftShift, is_down));
        let tap = [Event::Key(key, true), Event::Key(key, false)];
        events.extend(shift(true).into_iter().chain(tap).chain(shift(false)).map(|it| (frame, it)));
    }
    Ok(events)
}

impl Input {
    fn all() -> impl Iterator<Item = Self> {
        let keys = Key::ALL.iter().copied().map(Self::Key);
        keys.chain(Button::ALL.map(Self::Button)).chain(Joy::ALL.map(Self::Joy))
    }

    fn name(self) -> &'static str {
        match self {
            Self::Key(key) => key.name(),
            Self::Button(button) => ["Mouse left", "Mouse right", "Mouse middle"][button as usize],
            Self::Joy(joy) => joy.name(),
        }
    }

    fn event(self, is_down: bool) -> Event {
        match self {
            Self::Key(key) => Event::Key(key, is_down),
            Self::Button(button) => Event::Button(button, is_down),
            Self::Joy(joy) => Event::Joy(joy, is_down),
        }
    }

    /// What it moves, which for two ways of the stick is one axis.
    fn part(self) -> Self {
        match self {
            Self::Joy(Joy::Right) => Self::Joy(Joy::Left),
            Self::Joy(Joy::Down) => Self::Joy(Joy::Up),
            input => input,
        }
    }

    /// The frames that a tap lasts. A joystick is only ever seen while it is down.
    fn tap_frames(self) -> u32 {
        matches!(self, Self::Joy(_)).into()
    }
}

impl fmt::Display for ScriptError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (&self.path, self.line) {
            (Some(path), Some(line)) => write!(out, "{}, line {line}: ", path.display())?,
            (Some(path), None) => write!(out, "{}: ", path.display())?,
            (None, Some(line)) => write!(out, "line {line}: ")?,
            (None, None) => {}
        }
        out.write_str(&self.cause)
    }
}

impl error::Error for ScriptError {}
