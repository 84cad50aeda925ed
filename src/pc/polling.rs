//! How a device that a program polls learns that a new frame has started.

use core::mem;

use super::frames;

/// A loop that polls this often within one frame is waiting for the device, so it gets a new frame.
const POLLS_OF_A_WAIT: u16 = 2048;

/// What has started since the last poll.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Started {
    Nothing,
    /// Another step of a [`Pace`](super::Pace), within one frame of the screen.
    Step,
    Frame,
}

/// The counts at the last poll.
#[derive(Debug)]
pub struct Poller {
    frames_and_steps: u32,
    frames: u32,
    polls: u16,
}

impl Poller {
    pub fn new() -> Self {
        Self { frames_and_steps: frames::count_with_steps(), frames: frames::count(), polls: 0 }
    }

    /// One whose first poll starts a step.
    pub fn with_step_due() -> Self {
        let new = Self::new();
        Self { frames_and_steps: new.frames_and_steps.wrapping_sub(1), ..new }
    }

    pub fn poll(&mut self) -> Started {
        self.polls += 1;
        if self.polls == POLLS_OF_A_WAIT {
            frames::end_now();
        }
        let now = frames::count_with_steps();
        if mem::replace(&mut self.frames_and_steps, now) == now {
            return Started::Nothing;
        }
        self.polls = 0;
        let now = frames::count();
        if mem::replace(&mut self.frames, now) == now { Started::Step } else { Started::Frame }
    }

    /// The frame of the last poll.
    pub fn frame(&self) -> u32 {
        self.frames
    }
}
