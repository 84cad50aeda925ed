//! Scripted play, which is only in a build with the feature `scripted`.
//!
//! The program then has the simulator's [`inputs`], and its time: a frame passes at each retrace,
//! and a little at each look at a clock or a device. So it plays the same at any speed.
//!
//! `BLIT13_SCRIPT=<path>` names a file of [`Event`]s to follow, and `BLIT13_RECORD=<path>` one in
//! which to log all that happen.

pub mod live;
mod pictures;

use core::mem::{self, ManuallyDrop};

pub use pictures::offer_picture;

use super::undo::Claim;
use super::{Far, files, process, retrace, shared, shutdown, video};
use crate::error::Error;
use crate::sys::inputs::{self, Event, Inputs, RECORD_BYTES};
use crate::sys::{COUNTS_A_LOOK, Device, exit_code};

pub const IS_SCRIPTED: bool = cfg!(feature = "scripted");

#[derive(Clone, Copy)]
struct Play {
    frames: u32,
    /// The timer's counts before the frame, and since it began.
    start: u64,
    counts: u32,
    script: Option<u16>,
    next: Option<(u32, Event)>,
    log: Option<u16>,
    hurries: bool,
    is_last_frame: bool,
}

shared!(static INPUTS: Inputs = Inputs::AT_REST);
shared!(static PLAY: Play = Play {
    frames: 0,
    start: 0,
    counts: 0,
    script: None,
    next: Some((0, Event::HandOver)),
    log: None,
    hurries: false,
    is_last_frame: false,
});

pub fn with_inputs<T>(action: impl FnOnce(&mut Inputs) -> T) -> T {
    INPUTS.update(action)
}

/// DOS closes the files as the program ends.
pub fn start() {
    if let Some(path) = process::variable(b"BLIT13_SCRIPT=") {
        let script = or_fail(files::open(path), "Cannot open the script.");
        PLAY.update(|play| play.script = Some(script));
        read_next();
    }
    if let Some(path) = process::variable(b"BLIT13_RECORD=") {
        let file = or_fail(files::create(path), "Cannot start the recording.");
        PLAY.update(|play| play.log = Some(file));
        ManuallyDrop::new(Claim::on(Device::Recording)).record(|_, _| _ = log(Event::End), 0, 0);
    }
    deliver(|event| !event.is_key());
}

fn or_fail<T>(result: Result<T, u16>, why: &'static str) -> T {
    result.unwrap_or_else(|_| shutdown::fail(exit_code::ERROR, Error::new(why)))
}

fn frames() -> u32 {
    PLAY.update(|play| play.frames)
}

/// The timer's counts since the program started.
pub fn time() -> u64 {
    PLAY.update(|play| play.start + u64::from(play.counts))
}

/// The same after one more look.
pub fn now() -> u64 {
    look();
    time()
}

pub fn hurries() -> bool {
    IS_SCRIPTED && PLAY.update(|play| play.hurries)
}

/// Lets a little time pass, so that a program which spins on a clock or a key gets somewhere.
#[inline(never)]
pub fn look() {
    let counts = PLAY.update(|play| {
        play.counts += COUNTS_A_LOOK;
        play.counts
    });
    match counts.checked_sub(video::refresh().counts) {
        Some(rest) => idle_into_next_frame(rest),
        None => deliver(|_| true),
    }
}

pub fn sit_out_frame() {
    idle_into_next_frame(0);
}

/// A frame that the program does not show still takes its time for whoever watches.
fn idle_into_next_frame(counts: u32) {
    if !hurries() && retrace::has_status() {
        retrace::watch_for_retrace();
    }
    start_frame(counts);
}

/// Goes on to some counts into the next frame.
#[inline(never)]
pub fn start_frame(counts: u32) {
    if PLAY.update(|play| mem::take(&mut play.is_last_frame)) {
        shutdown::exit(0);
    }
    PLAY.update(|play| {
        // The mode may have changed since the frame began, to one whose frame is already over.
        play.start += u64::from(video::refresh().counts.max(play.counts - counts));
        (play.frames, play.counts) = (play.frames + 1, counts);
    });
    deliver(|_| true);
    live::take_keys_and_mouse();
}

/// Carries out the events that are due, as far as the first that is not wanted.
#[inline(always)]
fn deliver(is_wanted: impl Fn(Event) -> bool) {
    while let Some((_, event)) = PLAY.update(|play| play.next.filter(|it| it.0 <= play.frames))
        && is_wanted(event)
    {
        read_next();
        carry_out(event);
    }
}

#[inline(never)]
fn read_next() {
    let mut record = [0; RECORD_BYTES];
    let read = PLAY.update(|play| play.script).map(|script| files::read(script, &mut record));
    let next = Event::from_record(record).filter(|_| read == Some(Ok(RECORD_BYTES as u16)));
    PLAY.update(|play| play.next = next);
}

#[inline(never)]
fn carry_out(event: Event) {
    match event {
        Event::Hurry => PLAY.update(|play| play.hurries = true),
        Event::Picture => pictures::want(frames()),
        Event::End => PLAY.update(|play| play.is_last_frame = true),
        Event::HandOver => live::start(),
        input => happen(input),
    }
}

#[inline(never)]
fn happen(input: Event) {
    or_fail(log(input), "Cannot write the recording: the disk is full.");
    inputs::apply(input, (time() >> 16) as u32);
}

#[inline(never)]
fn log(event: Event) -> Result<(), u16> {
    let Some(file) = PLAY.update(|play| play.log) else { return Ok(()) };
    files::write(file, Far::near(&event.to_record(frames())), RECORD_BYTES as u16)
}
