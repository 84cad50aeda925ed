//! The rows between two edges, for fills that work out each pixel.
//!
//! A *span routine* gets EBP = the [`Job`], EDI = the offset of its first pixel, EBX = their count, which may be
//! 0, ESI and EAX = the two gradients there, and DS and GS = the job's source and map. It keeps only the
//! segment registers.

use core::mem::{MaybeUninit, offset_of};
use core::ptr;

use super::super::Gradient;
use super::Entry;
use super::spans::{Ink, SHADED, Sweep};
use crate::colour::ColourMap;
use crate::sys::{Far, Target, near_segment};

/// An outline that is ready to fill. The gradients count from the window's corner.
pub struct Shaded<'a, 'b, 'c> {
    pub sweep: Sweep<'a>,
    pub target: &'b mut Target<'c>,
    pub corner: u16,
    pub gradients: [Gradient; 2],
}

#[repr(C)]
pub(super) struct Job<T> {
    pub values: [u32; 2],
    pub across: [u32; 2],
    pub down: [u32; 2],
    pub span: Entry,
    /// The most pixels that the routine takes. A longer span starts afresh after each so many.
    pub longest: u32,
    pub segments: [u16; 4],
    /// That of the right edge's slope. It is here so that no index register is read straight after `popad`.
    pub right_fraction: MaybeUninit<u32>,
    /// The span routine's own.
    pub own: T,
}

/// Where a job's fields are, whatever its own are.
pub(super) mod field {
    use super::{Job, offset_of};

    pub const ACROSS: usize = offset_of!(Job<u32>, across);
    pub const LONGEST: usize = offset_of!(Job<u32>, longest);
    pub const OWN: usize = offset_of!(Job<u32>, own);
}

/// A span routine, and the most pixels that it takes: from 1 to [`ANY_LENGTH`].
pub(super) struct Routine(pub Entry, pub u32);

pub(super) const ANY_LENGTH: u32 = 0x7FFF;

/// The segment that starts with a map.
pub(super) fn map_segment(map: Option<&ColourMap>) -> u16 {
    map.map_or(0, |map| near_segment() + (ptr::from_ref(map).expose_provenance() >> 4) as u16)
}

impl Shaded<'_, '_, '_> {
    /// # Safety
    /// The span routine must write only its pixels, and expect these things of its own.
    #[inline]
    pub(super) unsafe fn fill<T>(self, routine: Routine, source: Far, map: u16, own: T) {
        // SAFETY: as the caller promises.
        unsafe { self.prepare_and_fill(routine, (source, map), own, |_| {}) }
    }

    /// The same, with a last look at the job where it will stay.
    ///
    /// # Safety
    /// As for [`Self::fill`].
    #[inline]
    pub(super) unsafe fn prepare_and_fill<T>(
        self,
        Routine(span, longest): Routine,
        (source, map): (Far, u16),
        own: T,
        prepare: impl FnOnce(&mut Job<T>),
    ) {
        const { assert!(offset_of!(Job<T>, own) == field::OWN) };
        let [first, second] = self.gradients;
        let mut job = Job {
            values: [first.value, second.value],
            across: [first.across, second.across],
            down: [first.down, second.down],
            span,
            longest,
            segments: [source.segment(), near_segment(), map, 0],
            right_fraction: MaybeUninit::uninit(),
            own,
        };
        prepare(&mut job);
        let ink = Ink { pattern: ptr::from_mut(&mut job).expose_provenance() as u32, kept: 0 };
        self.sweep.fill(self.target, self.corner, ink, SHADED);
    }
}
