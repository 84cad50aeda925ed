//! A Sound Blaster that records what it plays.

use std::collections::VecDeque;

use super::{Target, state};
use crate::sys::bus::{BLOCK, SILENCE};
use crate::sys::{COUNTS_A_SECOND, RING_BLOCKS};

/// What the Sound Blaster played, from when it was last opened.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recording {
    /// The milliseconds that had passed by then.
    pub start: u32,
    /// The samples in each second.
    pub rate: u32,
    /// Each is unsigned, and silence is 128.
    pub samples: Vec<u8>,
}

type Fill = fn(&mut Target);

#[derive(Default)]
pub struct Blaster {
    pub is_missing: bool,
    pub recording: Recording,
    /// When it was opened, and what fills its blocks.
    playing: Option<(u64, Fill)>,
    /// What has been mixed and not yet played.
    ring: VecDeque<u8>,
}

/// Plays up to a time, and has each block filled again as it ends.
pub(super) fn play_until(time: u64) {
    let Some((start, fill)) = state::with(|state| state.blaster.playing) else { return };
    let play_a_block = |Blaster { recording, ring, .. }: &mut Blaster| {
        let due = (time - start) * u64::from(recording.rate) / u64::from(COUNTS_A_SECOND);
        let is_due = recording.samples.len() as u64 + u64::from(BLOCK) <= due;
        is_due.then(|| recording.samples.extend(ring.drain(..BLOCK as usize)))
    };
    while state::with(|state| play_a_block(&mut state.blaster)).is_some() {
        let mut block = [SILENCE; BLOCK as usize];
        fill(&mut Target::new(&mut block, 0));
        state::with(|state| state.blaster.ring.extend(block));
    }
}

/// The card, which stops when this is dropped.
#[derive(Debug)]
pub struct Card(());

impl Card {
    pub fn open(rate: u32, fill: Fill) -> Option<Self> {
        state::with(|state| {
            let (time, blaster) = (state.time, &mut state.blaster);
            (!blaster.is_missing).then(|| {
                let start = (time * 1000 / u64::from(COUNTS_A_SECOND)) as u32;
                blaster.recording = Recording { start, rate, samples: Vec::new() };
                blaster.playing = Some((time, fill));
                blaster.ring = vec![SILENCE; (RING_BLOCKS * BLOCK) as usize].into();
                Self(())
            })
        })
    }
}

impl Drop for Card {
    fn drop(&mut self) {
        state::with(|state| state.blaster.playing = None);
    }
}
