//! The rows between two edges, for fills that work out each pixel.
//!
//! A *span routine* gets EBP = the [`Job`], EBX = the offset of its first pixel, EDI = their count, not 0, and
//! DS and GS = the job's source and map. The two gradients at a pixel are EAX and ECX, plus `across` times
//! its offset. It keeps only the segment registers.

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

/// What the loop keeps of a slab.
#[repr(C)]
pub(super) struct Slab {
    /// Each edge's slope: its fraction, and its whole part plus the pitch.
    pub slopes: [[u32; 2]; 2],
    /// Minus the rows that are left.
    pub count: u32,
    /// The offset of the window's column 0 in the row after the last.
    pub end: u32,
    pub columns: u32,
    pub is_cut: u32,
}

#[repr(C)]
pub(super) struct Job<T> {
    pub values: [u32; 2],
    pub across: [u32; 2],
    pub down: [u32; 2],
    pub pitch: u32,
    pub span: Entry,
    pub segments: [u16; 4],
    pub slab: MaybeUninit<Slab>,
    /// The span routine's own.
    pub own: T,
}

/// Where a job's fields are, whatever its own are.
pub(super) mod field {
    use super::{Job, Slab, offset_of};

    pub const ACROSS: usize = offset_of!(Job<u32>, across);
    pub const PITCH: usize = offset_of!(Job<u32>, pitch);
    pub const SLAB: usize = offset_of!(Job<u32>, slab);
    pub const COUNT: usize = SLAB + offset_of!(Slab, count);
    pub const END: usize = SLAB + offset_of!(Slab, end);
    pub const OWN: usize = offset_of!(Job<u32>, own);
}

/// The segment that starts with a map.
pub(super) fn map_segment(map: Option<&ColourMap>) -> u16 {
    map.map_or(0, |map| near_segment() + (ptr::from_ref(map).expose_provenance() >> 4) as u16)
}

impl Shaded<'_, '_, '_> {
    /// # Safety
    /// The span routine must write only its pixels, and expect these things of its own.
    #[inline]
    pub(super) unsafe fn fill<T>(self, span: Entry, source: Far, map: u16, own: T) {
        // SAFETY: as the caller promises.
        unsafe { self.prepare_and_fill(span, (source, map), own, |_| {}) }
    }

    /// The same, with a last look at the job where it will stay.
    ///
    /// # Safety
    /// As for [`Self::fill`].
    #[inline]
    pub(super) unsafe fn prepare_and_fill<T>(
        self,
        span: Entry,
        (source, map): (Far, u16),
        own: T,
        prepare: impl FnOnce(&mut Job<T>),
    ) {
        const { assert!(offset_of!(Job<T>, own) == field::OWN) };
        let (pitch, [first, second]) = (u32::from(self.target.pitch()), self.gradients);
        let value =
            |it: Gradient| it.value.wrapping_sub(it.across.wrapping_mul(self.corner.into()));
        let down = |it: Gradient| it.down.wrapping_sub(it.across.wrapping_mul(pitch));
        let mut job = Job {
            values: [value(first), value(second)],
            across: [first.across, second.across],
            down: [down(first), down(second)],
            pitch,
            span,
            segments: [source.segment(), near_segment(), map, 0],
            slab: MaybeUninit::uninit(),
            own,
        };
        prepare(&mut job);
        let ink = Ink { pattern: ptr::from_mut(&mut job).expose_provenance() as u32, kept: 0 };
        self.sweep.fill(self.target, self.corner, ink, SHADED);
    }
}
