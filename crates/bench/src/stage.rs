//! Where the library and a baseline do the same work, to be compared and timed.

use core::fmt::Arguments;

use blit13::math::Random;
use blit13::pc::Video;
use blit13::prelude::*;

use crate::bench::{Bench, Figures, Goal};
use crate::depth::Depth;
use crate::sys::clock::like_a_stack_check;
use crate::sys::{Frame, Memory, console};

/// The bytes of every target: 320x200 indices, or 320x100 in hi-colour.
pub const FRAME_BYTES: u16 = 64_000;
const ROW_BYTES: usize = 320;

/// What the library draws on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Video memory.
    Screen,
    /// A bitmap.
    Ram,
    /// A bitmap of over 64 KiB. It is wider than the others, so no edge cuts it where they end.
    Large,
    /// The back buffer, which marks what changes.
    Back,
    /// The back buffer, in a frame that began by clearing it.
    Cleared,
}

impl Target {
    /// Its part of a row's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Screen => "screen",
            Self::Ram => "ram",
            Self::Large => "large",
            Self::Back => "back",
            Self::Cleared => "cleared",
        }
    }

    /// The bitmap of a target that is one.
    pub fn bitmap<P: Depth>(self) -> Result<Bitmap<P>, Error> {
        Bitmap::new(if self == Self::Large { Size { width: 400, ..P::WINDOW } } else { P::WINDOW })
    }
}

/// Why a call is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// To compare pixels. A call whose result is not a picture must now draw it.
    Proof,
    /// To be timed.
    Timed,
}

/// A call to the library.
pub type Library<'a, P = Index> = &'a mut dyn FnMut(&mut Surface<P>, Point, Pass);
/// A call to the textbook, if that has such a routine.
pub type Baseline<'a, 'b> = Option<&'a mut (dyn FnMut(Frame, Point, Pass) + 'b)>;

/// What a row is about.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    /// Its name, which the target's is added to.
    pub name: Arguments<'a>,
    /// A call is made for each of these, which must not be empty.
    pub places: &'a [Point],
    /// See [`Figures::floor`].
    pub floor: Option<u32>,
    /// What it should reach.
    pub goal: Goal,
}

impl<'a> Row<'a> {
    /// A row with no floor, which should keep up with its baseline.
    pub fn new(name: Arguments<'a>, places: &'a [Point]) -> Self {
        Self { name, places, floor: None, goal: Goal::Baseline }
    }
}

/// The screen in mode 13h, and a frame in RAM for the baselines.
pub struct Stage<'a> {
    /// Where the results go.
    pub bench: &'a mut Bench,
    /// The screen.
    pub screen: Screen<'a>,
    /// The baselines' frame.
    pub twin: Twin,
}

impl<'a> Stage<'a> {
    /// Opens the screen.
    pub fn open(bench: &'a mut Bench, video: &'a mut Video) -> Result<Self, Error> {
        let twin = Twin(Memory::new(FRAME_BYTES)?);
        Ok(Self { bench, screen: video.mode13h(&Palette::VGA)?, twin })
    }

    /// Adds a row that has a baseline and draws on 320x200 indices.
    #[inline(always)]
    pub fn compare(
        &mut self,
        row: Row,
        target: Target,
        library: Library,
        baseline: &mut dyn FnMut(Frame, Point, Pass),
    ) -> Result<(), Error> {
        self.add(row, target, library, Some(baseline))
    }

    /// Adds a row that draws on 320x200 indices, if the command line asks for it.
    pub fn add(
        &mut self,
        row: Row,
        target: Target,
        library: Library,
        baseline: Baseline,
    ) -> Result<(), Error> {
        let Self { bench, screen, twin } = self;
        let row = Row { name: format_args!("{}/{}", row.name, target.name()), ..row };
        if bench.wants(row.name) {
            let mut bitmap;
            let (surface, frame) = match target {
                Target::Screen => (&mut screen.surface(), Frame::SCREEN),
                Target::Back | Target::Cleared => {
                    twin.reset(&mut screen.frame());
                    screen.frame().present_now();
                    (&mut *screen.frame(), twin.frame())
                }
                Target::Ram | Target::Large => {
                    bitmap = target.bitmap()?;
                    (&mut bitmap.surface(), twin.frame())
                }
            };
            if target == Target::Cleared {
                surface.clear(Index(0));
            }
            // The back buffer has its noise, and no change is marked.
            if target != Target::Back {
                twin.reset(surface);
            }
            twin.compare(bench, row, surface, frame, library, baseline);
        }
        Ok(())
    }

    /// Adds a row that draws on 320x100 hi-colour pixels in RAM, if the command line asks for it.
    pub fn add_hi_colour(
        &mut self,
        row: Row,
        target: Target,
        library: Library<Rgb565>,
        baseline: Baseline,
    ) -> Result<(), Error> {
        let row = Row { name: format_args!("{}/{}", row.name, target.name()), ..row };
        if self.bench.wants(row.name) {
            let (mut bitmap, frame) = (target.bitmap()?, self.twin.frame());
            let surface = &mut bitmap.surface();
            self.twin.reset(surface);
            self.twin.compare(self.bench, row, surface, frame, library, baseline);
        }
        Ok(())
    }
}

/// A frame that the baselines draw on, to be held to what the library drew elsewhere.
pub struct Twin(Memory);

impl Twin {
    /// The frame, for a baseline.
    pub fn frame(&self) -> Frame {
        Frame::of(&self.0)
    }

    /// Gives it and a surface the same noise, so that a stray or missing write shows.
    pub fn reset<P: Pixel>(&mut self, surface: &mut Surface<P>) {
        let mut random = Random::new(0);
        let noise: [u8; ROW_BYTES + 256] = core::array::from_fn(|_| random.bits() as u8);
        for (offset, at) in stretches::<P>() {
            let bytes = &noise[random.below(256).into()..][..ROW_BYTES];
            surface.write_row(at, bytes);
            self.0.write(offset, bytes);
        }
    }

    /// Whether any pixel is not the surface's.
    pub fn differs<P: Pixel>(&self, surface: &mut Surface<P>) -> bool {
        let mut bytes = [0; ROW_BYTES];
        stretches::<P>().any(|(offset, at)| {
            surface.read_row(at, &mut bytes);
            !self.0.holds(offset, &bytes)
        })
    }

    fn compare<P: Pixel>(
        &mut self,
        bench: &mut Bench,
        row: Row,
        surface: &mut Surface<P>,
        timed_frame: Frame,
        library: Library<P>,
        mut baseline: Baseline,
    ) {
        if let Some(calls) = bench.untimed_calls() {
            let places = row.places.iter().cycle().take(calls as usize);
            places.for_each(|&at| library(surface, at, Pass::Timed));
            return bench.record_count(row.name, calls, None, "calls");
        }
        // Later calls may hide what earlier ones drew.
        let differs = row.places.iter().any(|&at| {
            library(surface, at, Pass::Proof);
            baseline.as_mut().is_some_and(|baseline| {
                baseline(self.frame(), at, Pass::Proof);
                self.differs(surface)
            })
        });
        if bench.is_for_a_report() {
            console::caption(row.name);
        }
        let library: [Library<P>; 2] = [library, &mut |_, _, _| like_a_stack_check()];
        let library = bench.net_time(row.places, library, |call, at| {
            call(surface, at, Pass::Timed);
        });
        let baseline = baseline.and_then(|baseline| {
            let calls = [baseline, &mut |_, _, _| like_a_stack_check()];
            bench.net_time(row.places, calls, |call, at| call(timed_frame, at, Pass::Timed))
        });
        let Row { name, floor, goal, .. } = row;
        bench.record(name, Figures { library, baseline, floor, goal, differs });
    }
}

/// The offset and the position of each stretch of [`ROW_BYTES`].
fn stretches<P: Pixel>() -> impl Iterator<Item = (u16, Point)> {
    (0..FRAME_BYTES).step_by(ROW_BYTES).map(|offset| {
        let pixel = offset / size_of::<P>() as u16;
        (offset, Point::new((pixel % 320) as i16, (pixel / 320) as i16))
    })
}
