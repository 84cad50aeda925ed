//! The loops of the [bus](crate::sys::bus), with each access checked.

use std::sync::{Arc, OnceLock, Weak};

use blit13_formats::{Bytes, Store};

use super::{Block, Far, Target};
use crate::sys::ReadOnly;
use crate::sys::bus::{AT_REST, BLOCK, LONGEST_STEP, SILENCE, SUMS, Stride, TABLE_BYTES};

/// Bytes that an interrupt may read while their owner moves about. Here it reads a copy.
#[derive(Debug)]
pub struct Lender(ReadOnly, OnceLock<Arc<[u8]>>);

/// The interrupt's hold on them. The owner must end it before it drops them.
#[derive(Clone, Debug)]
pub struct Lent(Weak<[u8]>);

impl Lender {
    pub const fn new(bytes: ReadOnly) -> Self {
        Self(bytes, OnceLock::new())
    }

    pub fn size(&self) -> u32 {
        self.0.size()
    }

    pub fn lend(&self) -> Lent {
        Lent(Arc::downgrade(self.1.get_or_init(|| self.0.far().rest().into())))
    }

    pub fn has_lent(&self, lent: &Lent) -> bool {
        self.1.get().is_some_and(|copy| Arc::downgrade(copy).ptr_eq(&lent.0))
    }
}

impl Lent {
    pub fn read<T>(&self, action: impl FnOnce(Far) -> T) -> T {
        action(Far::near(&self.0.upgrade().expect("samples are read after they were freed")))
    }
}

fn place_of_sum(sample: u32) -> u32 {
    SUMS + 2 * (BLOCK - 1 - sample)
}

/// # Safety
/// None is needed here.
pub unsafe fn add(bus: &mut Block, samples: Far, stride: &Stride, first: u8, count: u8) {
    let (Stride { fraction, step, level }, first, count) =
        (*stride, u32::from(first), u32::from(count));
    assert!(step <= LONGEST_STEP, "a voice passes the end of its segment");
    let entry = |bus: &Block, index: u32| {
        let sample = samples.byte((u32::from(fraction) + index * step) >> 16);
        bus.far().word(u32::from(level.0) * TABLE_BYTES + 2 * u32::from(sample))
    };
    let in_pairs = count & !3;
    for index in (0..in_pairs).step_by(2) {
        let pair = u32::from(entry(bus, index)) << 16 | u32::from(entry(bus, index + 1));
        let at = place_of_sum(first + index + 1);
        bus.set_dword(at, bus.far().dword(at).wrapping_add(pair));
    }
    for index in in_pairs..count {
        let at = place_of_sum(first + index);
        bus.set_word(at, bus.far().word(at).wrapping_add(entry(bus, index)));
    }
}

/// # Safety
/// None is needed here.
pub unsafe fn drain(bus: &mut Block, out: &mut Target) {
    for (sample, byte) in (0..).zip(out.span(0, BLOCK)) {
        *byte = (bus.far().word(place_of_sum(sample)).cast_signed() >> 4).clamp(0, 255) as u8;
        bus.set_word(place_of_sum(sample), AT_REST as u16);
    }
}

/// # Safety
/// None is needed here.
pub unsafe fn silence(out: &mut Target) {
    out.span(0, BLOCK).fill(SILENCE);
}
