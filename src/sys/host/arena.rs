//! Where blocks lie, as DOS would put them: each in the first gap that fits, in whole paragraphs,
//! after one more for DOS's own record. So memory that is free may be in pieces, here as there.

use core::ops::Range;
use core::sync::atomic::{AtomicU64, Ordering};

use super::state::{self, State};

const PARAGRAPH: u32 = 16;

/// The bytes that each lease has, with its record, in order of address.
#[derive(Default)]
pub struct Arena(Vec<(u64, Range<u32>)>);

/// A place in an arena, until it is dropped. It means nothing to any other simulated PC.
#[derive(Debug)]
pub struct Lease(u64);

fn cost(size: u32) -> u32 {
    (size.max(1).div_ceil(PARAGRAPH) + 1).saturating_mul(PARAGRAPH)
}

/// The gap before each lease, and the one after the last.
fn gaps(State { arena, free_memory, .. }: &State) -> Vec<Range<u32>> {
    let end = free_memory + arena.0.iter().map(|(_, bytes)| bytes.len() as u32).sum::<u32>();
    let starts = [0].into_iter().chain(arena.0.iter().map(|(_, bytes)| bytes.end));
    let ends = arena.0.iter().map(|(_, bytes)| bytes.start).chain([end]);
    starts.zip(ends).map(|(start, end)| start..end).collect()
}

/// The size in bytes of the largest block that would fit.
pub fn largest() -> u32 {
    let widest = state::with(|state| gaps(state).iter().map(|gap| gap.end - gap.start).max());
    widest.unwrap_or(0).saturating_sub(PARAGRAPH) / PARAGRAPH * PARAGRAPH
}

impl Lease {
    pub fn new(size: u32) -> Option<Self> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        state::with(|state| {
            let mut gaps = gaps(state).into_iter().enumerate();
            let (index, gap) = gaps.find(|(_, gap)| gap.end - gap.start >= cost(size))?;
            let number = COUNT.fetch_add(1, Ordering::Relaxed);
            state.arena.0.insert(index, (number, gap.start..gap.start + cost(size)));
            state.free_memory -= cost(size);
            Some(Self(number))
        })
    }

    /// Moves its end, if the gap after it allows.
    pub fn resize(&mut self, size: u32) -> bool {
        state::with(|state| {
            let Some(index) = self.index(state) else { return false };
            let limit = gaps(state)[index + 1].end;
            let bytes = &mut state.arena.0[index].1;
            let fits = cost(size) <= limit - bytes.start;
            if fits {
                state.free_memory = state.free_memory + bytes.len() as u32 - cost(size);
                bytes.end = bytes.start + cost(size);
            }
            fits
        })
    }

    fn index(&self, state: &State) -> Option<usize> {
        state.arena.0.iter().position(|(number, _)| *number == self.0)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        state::with(|state| {
            if let Some(index) = self.index(state) {
                state.free_memory += state.arena.0.remove(index).1.len() as u32;
            }
        });
    }
}
