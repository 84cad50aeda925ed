//! The real devices, as events, once a script has handed over to the player.
//!
//! They are read once a frame, and the program sees only the events. So their log plays the same.

use core::mem::{self, ManuallyDrop};

use arrayvec::ArrayVec;
use blit13_formats::key::Key;
use blit13_formats::scan_codes::{CTRL_BREAK, Decoder, Motion};

use super::{frames, happen};
use crate::sys::dos::undo::Claim;
use crate::sys::dos::{joystick, keyboard, mouse, shared, shutdown};
use crate::sys::inputs::{self, Event};
use crate::sys::joy::{SHORTEST, first_times, measure};
use crate::sys::{Button, Device, Joy, MOUSE_UNITS_A_PIXEL};

/// The stick is logged to this many hundredths, so that its jitter is not.
const STICK_STEP: i32 = 10;

#[derive(Clone, Copy)]
struct Mouse {
    pixel: [u16; 2],
    held: u16,
}

#[derive(Clone, Copy)]
struct Stick {
    /// The timer's counts for each axis, at rest and now.
    middle: [u16; 2],
    times: [u16; 2],
    position: [i16; 2],
    held: u8,
}

shared!(static IS_LIVE: bool = false);
shared!(static DECODER: Decoder = Decoder::new());
shared!(static MOTIONS: ArrayVec<(u8, Motion), 32> = ArrayVec::new_const());
shared!(static MOUSE: Option<Mouse> = None);
shared!(static STICK: Option<Stick> = None);
shared!(static STICK_READ_AT: Option<u32> = None);

pub(super) fn start() {
    IS_LIVE.update(|is_live| *is_live = true);
    keyboard::hook(&ManuallyDrop::new(Claim::on(Device::LiveKeyboard)), |byte, _| {
        if let Some(motion) = DECODER.update(|decoder| decoder.feed(byte)) {
            MOTIONS.update(|motions| _ = motions.try_push(motion));
        }
    });
}

/// Starts to follow the real mouse, whose driver has been opened with a range.
pub fn watch_mouse(range: [u16; 2]) {
    let pixel = range.map(|units| units / 2 / MOUSE_UNITS_A_PIXEL);
    MOUSE.update(|mouse| *mouse = Some(Mouse { pixel, held: mouse.map_or(0, |it| it.held) }));
}

pub(super) fn take_keys_and_mouse() {
    if !IS_LIVE.update(|is_live| *is_live) {
        return;
    }
    while let Some((code, motion)) = MOTIONS.update(|motions| motions.pop_at(0)) {
        if code == CTRL_BREAK {
            shutdown::interrupted();
        }
        // A game that has taken the keyboard holds keys for long, and their repeats would swamp the log.
        let is_wanted = motion != Motion::Repeat || inputs::keyboard::captor().is_none();
        if let Some(key) = Key::from_code(code).filter(|_| is_wanted) {
            happen(Event::Key(key, motion != Motion::Release));
        }
    }
    if let Some(before) = MOUSE.update(|mouse| *mouse) {
        let now = take_mouse(before);
        MOUSE.update(|mouse| *mouse = Some(now));
    }
}

fn take_mouse(before: Mouse) -> Mouse {
    let clicks = Button::ALL.map(|button| mouse::presses(button).0);
    let (held, units) = mouse::status();
    let pixel = units.map(|units| units / MOUSE_UNITS_A_PIXEL);
    if pixel != before.pixel {
        happen(Event::MouseTo(pixel[0] as i16, pixel[1] as i16));
    }
    let mut now = Mouse { pixel, held: 0 };
    for (button, clicks) in Button::ALL.into_iter().zip(clicks) {
        let bit = 1 << button as u8;
        let mut is_down = before.held & bit != 0;
        // A press is taken from the driver's count, which also has those too brief to be seen.
        for _ in 0..clicks {
            if mem::replace(&mut is_down, true) {
                happen(Event::Button(button, false));
            }
            happen(Event::Button(button, true));
        }
        if is_down && held & bit == 0 {
            happen(Event::Button(button, false));
        } else if is_down {
            now.held |= bit;
        }
    }
    now
}

/// Reads the stick as the program first does in a frame, since only then is a clock sure to run.
#[inline(never)]
pub fn take_stick() {
    if !IS_LIVE.update(|is_live| *is_live) {
        return;
    }
    let now = Some(frames());
    let stick = match STICK_READ_AT.update(|read_at| mem::replace(read_at, now)) {
        None => find_stick(),
        before if before == now => return,
        Some(_) => STICK.update(|stick| *stick).map(follow_stick),
    };
    STICK.update(|kept| *kept = stick);
}

fn time_axes(times: &mut [u16; 2]) -> Option<()> {
    measure(times, joystick::trigger_port, joystick::read_port, crate::sys::dos::timer::counts)
}

fn find_stick() -> Option<Stick> {
    let times = first_times(time_axes)?;
    happen(Event::Plug(true));
    Some(follow_stick(Stick { middle: times, times, position: [0; 2], held: 0 }))
}

fn follow_stick(before: Stick) -> Stick {
    let mut now = Stick { held: !joystick::read_port() & 0xF0, ..before };
    if time_axes(&mut now.times).is_none() {
        now.times = now.middle;
    }
    now.position = [0, 1].map(|axis| {
        let [time, middle] = [now.times[axis], now.middle[axis]].map(i32::from);
        let hundredths =
            ((time - middle) * 100 / (middle - SHORTEST as i32).max(1)).clamp(-100, 100);
        let is_still = hundredths.abs_diff(before.position[axis].into()) < STICK_STEP as u32;
        let steps = (hundredths + hundredths.signum() * STICK_STEP / 2) / STICK_STEP;
        if is_still && steps != 0 { before.position[axis] } else { (steps * STICK_STEP) as i16 }
    });
    if now.position != before.position {
        happen(Event::StickTo(now.position[0], now.position[1]));
    }
    for joy in Joy::ALL.into_iter().filter(|joy| (now.held ^ before.held) & joy.bit() != 0) {
        happen(Event::Joy(joy, now.held & joy.bit() != 0));
    }
    now
}
