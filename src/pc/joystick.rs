//! The joystick on the game port.

use super::Clock;
use super::loan::Loan;
use super::polling::{Poller, Started};
use crate::geometry::Point;
pub use crate::sys::Joy;
use crate::sys::joy::{self, LONGEST};
use crate::sys::joystick;

/// How many frames pass between looks for a stick that has been pulled out.
const FRAMES_UNPLUGGED: u8 = 140;

/// Where a joystick may be plugged in.
#[derive(Debug)]
pub struct JoystickPort(pub(super) ());

/// How far one stick goes each way. It is in time, so it holds at any speed of the processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Calibration {
    /// For each axis, the timer's counts at one end, in the middle and at the other end.
    axes: [[u16; 3]; 2],
    /// The hundredths of the way from the middle that count as none. It starts at 30.
    pub dead_zone: u8,
}

/// The first joystick, with two axes and up to four buttons.
///
/// It is read at most once a frame, as [`Keys`](super::Keys) counts them. Its axes take about
/// 0.7 ms in the middle and 1.4 ms at most, on any processor.
///
/// ```
/// use blit13::pc::Joy;
/// use blit13::prelude::*;
///
/// fn game(pc: &mut Pc) -> Result<(), Error> {
///     let clock = pc.timer.start(140)?;
///     let mut screen = pc.video.mode13h(&Palette::VGA)?;
///     let mut stick = pc.joystick.open(&clock).ok_or(Error::new("Plug in a joystick."))?;
///     let mut ship = Point::ZERO;
///     while !stick.was_pressed(Joy::Button1) {
///         ship += stick.arrows();
///         screen.frame().present();
///     }
/// #   assert_eq!(ship, Point::new(3, 0));
///     Ok(())
/// }
/// # let pc = blit13::simulator::Simulator::new().hold_joy(2..5, Joy::Right);
/// # assert_eq!(pc.hold_joy(9..10, Joy::Button1).play(game).frames, 9);
/// ```
#[derive(Debug)]
pub struct Joystick<'a> {
    calibration: Calibration,
    /// The timer's counts that each axis took.
    times: [u16; 2],
    /// A bit for each [`Joy`], in this frame and in the one before.
    held: u8,
    held_before: u8,
    poller: Poller,
    frames_to_wait: u8,
    _loan: Loan<'a>,
}

#[inline(never)]
fn measure(times: &mut [u16; 2]) -> Option<()> {
    joy::measure(times, joystick::trigger, joystick::status, joystick::counts)
}

impl JoystickPort {
    /// The stick, or `None` if none is plugged in. Where it is now counts as its middle. The clock
    /// times its axes.
    #[inline(never)]
    pub fn open<'a>(&'a mut self, _clock: &'a Clock) -> Option<Joystick<'a>> {
        let times = joy::first_times(measure)?;
        let held = !joystick::status() & 0xF0;
        Some(Joystick {
            calibration: Calibration { axes: around(times, 3), dead_zone: 30 },
            times,
            held,
            held_before: held,
            poller: Poller::new(),
            frames_to_wait: 0,
            _loan: Loan::new(),
        })
    }
}

/// Axes that reach some quarters of their middle's time each way.
fn around(times: [u16; 2], quarters: u16) -> [[u16; 3]; 2] {
    times.map(|middle| [middle - middle / 4 * quarters, middle, middle + middle / 4 * quarters])
}

impl Joystick<'_> {
    /// Whether a button is down, or the stick is pushed some way past its dead zone.
    #[inline(never)]
    pub fn is_down(&mut self, joy: Joy) -> bool {
        self.catch_up();
        self.held & joy.bit() != 0
    }

    /// Whether that has started since the frame before.
    pub fn was_pressed(&mut self, joy: Joy) -> bool {
        self.is_down(joy) && self.held_before & joy.bit() == 0
    }

    /// Whether it has ended since the frame before.
    pub fn was_released(&mut self, joy: Joy) -> bool {
        !self.is_down(joy) && self.held_before & joy.bit() != 0
    }

    /// The way that it points, as [`Keys::arrows`](super::Keys::arrows) gives it: -1, 0 or 1 along
    /// each axis.
    pub fn arrows(&mut self) -> Point {
        self.catch_up();
        let is = |joy: Joy| i16::from(self.held & joy.bit() != 0);
        Point::new(is(Joy::Right) - is(Joy::Left), is(Joy::Down) - is(Joy::Up))
    }

    /// How far it is pushed, from -100 to 100 along each axis. It is 0 up to the edge of the dead
    /// zone, and grows from there.
    pub fn position(&mut self) -> Point {
        self.catch_up();
        Point::new(self.tilt(0), self.tilt(1))
    }

    /// Starts its calibration afresh, with where it is now as the middle. Then have the player
    /// move it right round: its range always grows to take in wherever it goes.
    pub fn calibrate(&mut self) {
        self.catch_up();
        self.calibration.axes = around(self.times, 1);
    }

    /// What it has learnt, to save.
    pub fn calibration(&self) -> Calibration {
        self.calibration
    }

    /// Takes a calibration that was saved, or one with another dead zone.
    pub fn set_calibration(&mut self, calibration: Calibration) {
        self.calibration = calibration;
    }

    #[inline(never)]
    fn tilt(&self, axis: usize) -> i16 {
        let [low, middle, high] = self.calibration.axes[axis % 2].map(i32::from);
        let off = i32::from(self.times[axis % 2]) - middle;
        let reach = if off < 0 { middle - low } else { high - middle };
        let dead = i32::from(self.calibration.dead_zone.min(99));
        let past = ((off.abs() * 100 / reach.max(1)).min(100) - dead).max(0);
        (past * 100 / (100 - dead) * off.signum()) as i16
    }

    #[inline(never)]
    fn catch_up(&mut self) {
        crate::sys::timer::let_time_pass();
        let started = self.poller.poll();
        if started == Started::Nothing {
            return;
        }
        // Several steps of one frame share a reading of the axes.
        if started == Started::Frame {
            if self.frames_to_wait > 0 {
                self.frames_to_wait -= 1;
            } else if measure(&mut self.times).is_none() {
                self.times = self.calibration.axes.map(|[_, middle, _]| middle);
                self.frames_to_wait = FRAMES_UNPLUGGED;
            }
        }
        self.held_before = core::mem::replace(&mut self.held, !joystick::status() & 0xF0);
        for axis in 0..2 {
            let ([low, _, high], time) = (&mut self.calibration.axes[axis], self.times[axis]);
            (*low, *high) = (time.min(*low), time.max(*high));
            let tilt = self.tilt(axis);
            self.held |= (u8::from(tilt < 0) | u8::from(tilt > 0) << 1) << (2 * axis);
        }
    }
}

impl Calibration {
    /// Its size when it is saved.
    pub const BYTES: usize = 13;

    /// The form to save, which every later release reads.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let mut bytes = [self.dead_zone; _];
        for (pair, time) in bytes.as_chunks_mut().0.iter_mut().zip(self.axes.as_flattened()) {
            *pair = time.to_le_bytes();
        }
        bytes
    }

    /// Reads that form. It is `None` if the bytes are no calibration.
    pub fn from_bytes(bytes: [u8; Self::BYTES]) -> Option<Self> {
        let time = |index: usize| u16::from_le_bytes(bytes.as_chunks().0[index]);
        let axes = [[0, 1, 2], [3, 4, 5]].map(|axis| axis.map(time));
        let is_axis = |&[low, middle, high]: &[u16; 3]| {
            low < middle && middle < high && u32::from(high) < 2 * LONGEST
        };
        axes.iter().all(is_axis).then_some(Self { axes, dead_zone: bytes[Self::BYTES - 1] })
    }
}
