//! A VGA's registers, planes and latches, and the bus that leads to them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Target, state};
use crate::sys::vga::{
    ADDRESSES, ATTRIBUTE_MODE, DISPLAY_END, FROM_LATCHES, FROM_PROCESSOR, GRAPHICS_MODE,
    LINE_COMPARE, MAP_MASK, MEMORY_MODE, OVERFLOW, READ_MAP, Register, SCAN_LINES, UNCHAINED,
};

/// What the BIOS sets for mode 13h, as far as it is read and is not 0.
const MODE_13H: [(Register, u8); 8] = [
    (ATTRIBUTE_MODE, 0x41),
    (MAP_MASK, 0x0F),
    (MEMORY_MODE, 0x0E),
    (GRAPHICS_MODE, FROM_PROCESSOR),
    (OVERFLOW, 0x1F),
    (SCAN_LINES, 0x41),
    (DISPLAY_END, 0x8F),
    (LINE_COMPARE, 0xFF),
];
/// What text mode has left in the planes.
const DIRT: u8 = 0xCC;

pub struct Planes {
    registers: BTreeMap<Register, u8>,
    memory: [Vec<u8>; 4],
    latches: [u8; 4],
    /// Addresses that a loop is writing in the first plane of the mask. The others have yet to follow.
    lent: Range<usize>,
    /// Those of 16 bits since the last retrace.
    pub bus_cycles: u32,
}

/// Lends the card, once it has caught up with the last write.
pub fn with<T>(action: impl FnOnce(&mut Planes) -> T) -> T {
    state::with(|state| {
        let card = state.planes.get_or_insert_with(Planes::new);
        let lent = std::mem::take(&mut card.lent);
        if !lent.is_empty() {
            let mut planes = card.masked();
            let first = planes.next().expect("it was checked as it was lent");
            for plane in planes {
                let [from, to] = card.memory.get_disjoint_mut([first, plane]).expect("two planes");
                to[lent.clone()].copy_from_slice(&from[lent.clone()]);
            }
        }
        action(card)
    })
}

impl Planes {
    fn new() -> Self {
        let memory = [(); 4].map(|()| vec![DIRT; ADDRESSES as usize]);
        Self { registers: MODE_13H.into(), memory, latches: [DIRT; 4], lent: 0..0, bus_cycles: 0 }
    }

    fn get(&self, register: Register) -> u8 {
        self.registers.get(&register).copied().unwrap_or(0)
    }

    fn masked(&self) -> impl Iterator<Item = usize> + use<> {
        let mask = self.get(MAP_MASK);
        (0..4).filter(move |plane| mask >> plane & 1 != 0)
    }

    /// Counts the words that some addresses lie in.
    fn access(&mut self, address: u32, count: u32) -> Range<usize> {
        assert_eq!(self.get(MEMORY_MODE), UNCHAINED, "the VGA is not in Mode X");
        assert!(address + count <= ADDRESSES, "an access passes the end of video memory");
        self.bus_cycles += (address % 2 + count).div_ceil(2);
        address as usize..(address + count) as usize
    }

    /// Reads bytes of the chosen plane, which loads the latches.
    pub fn read(&mut self, address: u32, count: u32) -> &[u8] {
        let addresses = self.access(address, count);
        self.latches = self.memory.each_ref().map(|plane| plane[addresses.end - 1]);
        &self.memory[usize::from(self.get(READ_MAP))][addresses]
    }

    /// Writes a byte, or the latches if the mode says so.
    pub fn write(&mut self, address: u32, byte: u8) {
        let address = self.access(address, 1).start;
        let is_latched = self.get(GRAPHICS_MODE) & FROM_LATCHES != 0;
        for plane in self.masked() {
            self.memory[plane][address] = if is_latched { self.latches[plane] } else { byte };
        }
    }

    /// Lends bytes for a loop to write. With several planes in the mask, it must write them all.
    pub(super) fn lend(&mut self, address: u32, count: u32) -> &mut [u8] {
        assert_eq!(self.get(GRAPHICS_MODE), FROM_PROCESSOR, "a draw would store the latches");
        let first = self.masked().next().expect("a draw has no plane in its mask");
        self.lent = self.access(address, count);
        &mut self.memory[first][self.lent.clone()]
    }
}

/// All of video memory, under the map mask.
pub fn memory(pitch: u16) -> Target<'static> {
    Target::planar(pitch)
}

pub(in crate::sys) fn set(register: Register, value: u8) {
    with(|card| card.registers.insert(register, value));
}

pub(in crate::sys) fn get(register: Register) -> u8 {
    with(|card| card.get(register))
}

/// The simulated monitor takes any sync.
pub(in crate::sys) fn set_sync(_: u8) {}
