//! Playing frames in order, each for its own time.

use alloc::borrow::Cow;

use crate::colour::Pixel;
use crate::geometry::{Point, Rect, Size};
use crate::raster::kernels::Picture;
use crate::raster::{Draw, Surface};
use crate::sys;

/// The order and timing of some frames. It holds no pictures, so it also serves a flipped copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animation {
    pub(super) steps: Cow<'static, [(u16, u16)]>,
    pub(super) repeats: bool,
}

/// How far an [`Animation`] has played.
///
/// ```
/// use blit13::art::{Animation, Player};
///
/// static BLINK: Animation = Animation::new(&[(0, 900), (1, 100)], true);
/// let mut player = Player::new(&BLINK);
/// player.advance(950_000);
/// assert_eq!(player.frame(), 1);
/// player.advance(50_000);
/// assert_eq!(player.frame(), 0);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Player<'a> {
    animation: &'a Animation,
    /// Past the last once it has finished.
    step: usize,
    micros_into_step: u32,
}

/// The picture that a [`Player`] has reached, to [`draw`](crate::surface::Surface::draw).
#[derive(Debug)]
pub struct Showing<'a, T>(Option<&'a T>);

impl Animation {
    /// From a frame's number and its milliseconds for each step. One that does not repeat stays
    /// on its last frame.
    pub const fn new(steps: &'static [(u16, u16)], repeats: bool) -> Self {
        Self { steps: Cow::Borrowed(steps), repeats }
    }

    /// A frame's number and its milliseconds, for each step.
    pub fn steps(&self) -> &[(u16, u16)] {
        &self.steps
    }
}

impl<'a> Player<'a> {
    /// A player at the start.
    pub const fn new(animation: &'a Animation) -> Self {
        Self { animation, step: 0, micros_into_step: 0 }
    }

    /// Starts an animation, unless it is the one that is playing.
    pub fn play(&mut self, animation: &'a Animation) {
        if !core::ptr::eq(self.animation, animation) {
            *self = Self::new(animation);
        }
    }

    /// Moves on by one frame of the screen: a seventieth of a second, or a sixtieth in Mode X at 320x240.
    pub fn tick(&mut self) {
        self.advance(sys::video::refresh().micros);
    }

    /// Moves on by some microseconds.
    #[inline(never)]
    pub fn advance(&mut self, micros: u32) {
        let Animation { steps, repeats } = self.animation;
        self.micros_into_step = self.micros_into_step.saturating_add(micros);
        while let Some(&(_, millis)) = steps.get(self.step)
            && let Some(rest) = self.micros_into_step.checked_sub(u32::from(millis.max(1)) * 1000)
        {
            self.micros_into_step = rest;
            self.step += 1;
            if *repeats && self.step == steps.len() {
                self.step = 0;
            }
        }
    }

    /// The number of the frame to show.
    pub fn frame(&self) -> usize {
        let steps = self.animation.steps();
        steps.get(self.step).or(steps.last()).map_or(0, |&(frame, _)| frame.into())
    }

    /// That frame of some pictures. It draws nothing if there are too few.
    pub fn showing<'b, T>(&self, frames: &'b [T]) -> Showing<'b, T> {
        Showing(frames.get(self.frame()))
    }

    /// Whether an animation that does not repeat has shown its last frame for its whole time.
    pub fn is_finished(&self) -> bool {
        self.step == self.animation.steps.len()
    }
}

impl<P: Pixel, T: Draw<P>> Draw<P> for Showing<'_, T> {
    fn bounds(&self, at: Point) -> Rect {
        self.0.map_or(Rect::at(at, Size::default()), |frame| frame.bounds(at))
    }

    #[inline]
    fn paint(&self, surface: &mut Surface<P>, at: Point) {
        if let Some(frame) = self.0 {
            frame.paint(surface, at);
        }
    }

    fn picture(&self) -> Option<&Picture<P>> {
        self.0?.picture()
    }
}
