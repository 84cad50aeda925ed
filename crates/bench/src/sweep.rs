//! The rows that every drawing call gets: each placement, on each target.

use core::fmt::Arguments;

use blit13::prelude::*;

use crate::bench::Goal;
use crate::depth::Depth;
use crate::samples::{Blob, Placement};
use crate::stage::{Baseline, Library, Row, Stage, Target};

/// The sizes that most topics try. The last is odd each way.
pub const SIZES: [Size; 3] = [Size::new(8, 8), Size::new(32, 32), Size::new(101, 75)];
/// What a draw that is wholly outside may cost.
const OUTSIDE: Goal = Goal::Cycles(60);
/// The same for a sprite, a bitmap or a blend.
pub const PICTURE_OUTSIDE: Goal = Goal::Cycles(30);
/// Anything with more pixels is slow, so it gets few places, and its art leaves no memory for a
/// bitmap to draw on where there is another target.
const LARGE: u32 = 20_000;
/// One for each corner, or beyond each edge.
const FEW_PLACES: usize = 4;

/// The pixels that a call must store, which give its floor.
#[derive(Clone, Copy)]
pub enum Cover<'a> {
    Unknown,
    /// All of its rectangle.
    Whole,
    Runs(&'a Blob),
}

/// Something to draw, which lies within a size.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// The start of each row's name.
    pub name: Arguments<'a>,
    pub size: Size,
    pub cover: Cover<'a>,
    /// What it should reach when some of it shows.
    pub goal: Goal,
    /// What it should reach when none of it does.
    pub goal_outside: Goal,
    /// Whether it also has a row on [`Target::Large`].
    pub tries_large: bool,
}

/// Adds the rows of a call, named by its depth and size.
pub fn sweep<P: Depth>(
    stage: &mut Stage,
    (name, size, cover): (&str, Size, Cover),
    library: Library<P>,
    baseline: Baseline,
) -> Result<(), Error> {
    let name = format_args!("{name}{}/{}x{}", P::SUFFIX, size.width, size.height);
    Subject { cover, ..Subject::new(name, size) }.sweep(stage, library, baseline)
}

impl<'a> Subject<'a> {
    /// One with no floor, which should keep up with any baseline.
    #[inline(always)]
    pub fn new(name: Arguments<'a>, size: Size) -> Self {
        Self {
            name,
            size,
            cover: Cover::Unknown,
            goal: Goal::Baseline,
            goal_outside: OUTSIDE,
            tries_large: false,
        }
    }

    /// A sprite, a bitmap or a blend.
    pub fn picture(name: Arguments<'a>, size: Size, cover: Cover<'a>, goal: Goal) -> Self {
        Self { cover, goal, goal_outside: PICTURE_OUTSIDE, ..Self::new(name, size) }
    }

    /// Adds its rows.
    pub fn sweep<P: Depth>(
        &self,
        stage: &mut Stage,
        library: Library<P>,
        mut baseline: Baseline,
    ) -> Result<(), Error> {
        self.each_row::<P>(stage, &mut |stage, row, target| {
            P::add(stage, row, target, library, baseline.as_deref_mut())
        })
    }

    /// Hands over its rows. Subjects of one size that share their art get the same places.
    pub fn each_row<P: Depth>(
        &self,
        stage: &mut Stage,
        add: &mut dyn FnMut(&mut Stage, Row, Target) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (random, is_large) = (&mut stage.bench.random.clone(), self.size.area() > LARGE);
        for placement in Placement::ALL.into_iter().filter(|it| it.is_possible(self.size)) {
            let places = &placement.places(random, self.size, P::WINDOW);
            let places = if is_large { &places[..FEW_PLACES] } else { places };
            let row = Row {
                name: format_args!("{}/{}", self.name, placement.name()),
                places,
                floor: self.floor::<P>(places),
                goal: if placement == Placement::Outside { self.goal_outside } else { self.goal },
            };
            for &target in P::TARGETS.iter().chain(self.tries_large.then_some(&Target::Large)) {
                let is_wanted = match target {
                    Target::Screen | Target::Back => true,
                    Target::Ram => P::TARGETS.len() == 1 || !is_large,
                    Target::Cleared | Target::Large => placement == Placement::Inside,
                };
                if is_wanted {
                    add(stage, row, target)?;
                }
            }
        }
        Ok(())
    }

    /// Inlined, its blobs would stay on the stack while the rows are timed.
    #[inline(never)]
    fn floor<P: Depth>(&self, places: &[Point]) -> Option<u32> {
        match self.cover {
            Cover::Unknown => None,
            Cover::Whole => Blob::solid(self.size).floor::<P>(places, P::WINDOW),
            Cover::Runs(blob) => blob.floor::<P>(places, P::WINDOW),
        }
    }
}
