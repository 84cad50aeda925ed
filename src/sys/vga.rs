//! The VGA's registers, as Mode X uses them.
//!
//! Each address of video memory has four pixels, one in each plane. A *pixel address* is four times
//! the address, plus the plane.

use blit13_formats::Store;

pub use super::planes::memory;
use super::planes::{get, set};
use super::{Refresh, planes, video};

/// The addresses from one row to the next: 80 that show, one for panning, and one to make it even.
pub const PITCH: u16 = 82;
/// How many addresses there are.
pub const ADDRESSES: u32 = 0x1_0000;
/// The mask that has every plane.
pub const ALL_PLANES: u8 = 15;

pub(super) const ATTRIBUTES: u16 = 0x3C0;
pub(super) const SEQUENCER: u16 = 0x3C4;
pub(super) const GRAPHICS: u16 = 0x3CE;
pub(super) const CRTC: u16 = 0x3D4;

/// A port, and an index there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Register(pub u16, pub u8);

pub(super) const ATTRIBUTE_MODE: Register = Register(ATTRIBUTES, 0x10);
const PANNING: Register = Register(ATTRIBUTES, 0x13);
const RESET: Register = Register(SEQUENCER, 0);
const CLOCKING: Register = Register(SEQUENCER, 1);
pub const MAP_MASK: Register = Register(SEQUENCER, 2);
pub(super) const MEMORY_MODE: Register = Register(SEQUENCER, 4);
pub(super) const READ_MAP: Register = Register(GRAPHICS, 4);
pub(super) const GRAPHICS_MODE: Register = Register(GRAPHICS, 5);
pub(super) const OVERFLOW: Register = Register(CRTC, 0x07);
pub(super) const SCAN_LINES: Register = Register(CRTC, 0x09);
const START_HIGH: Register = Register(CRTC, 0x0C);
const START_LOW: Register = Register(CRTC, 0x0D);
const RETRACE_END: Register = Register(CRTC, 0x11);
pub(super) const DISPLAY_END: Register = Register(CRTC, 0x12);
const OFFSET: Register = Register(CRTC, 0x13);
const UNDERLINE: Register = Register(CRTC, 0x14);
const CRTC_MODE: Register = Register(CRTC, 0x17);
pub(super) const LINE_COMPARE: Register = Register(CRTC, 0x18);

const SCREEN_OFF: u8 = 0x20;
const WRITE_PROTECT: u8 = 0x80;
pub(super) const UNCHAINED: u8 = 0x06;
/// The graphics mode for 256 colours, and the bit that has writes come from the latches.
pub(super) const FROM_PROCESSOR: u8 = 0x40;
pub(super) const FROM_LATCHES: u8 = 0x01;
const SPLIT_STAYS_STILL: u8 = 0x20;
/// Where line compare has its bits 8 and 9.
const COMPARE_8: u8 = 0x10;
const COMPARE_9: u8 = 0x40;

/// The CRTC's vertical timing for 480 lines, by index. Each row is scanned twice.
const TIMING_480: [(u8, u8); 8] = [
    (0x06, 0x0D),
    (0x07, 0x3E),
    (0x09, 0x41),
    (0x10, 0xEA),
    (0x11, 0xAC),
    (0x12, 0xDF),
    (0x15, 0xE7),
    (0x16, 0x06),
];
/// The miscellaneous output that has the syncs of 480 lines.
const SYNC_480: u8 = 0xE3;

fn set_bits(register: Register, bits: u8, are_set: bool) {
    set(register, get(register) & !bits | if are_set { bits } else { 0 });
}

/// Turns mode 13h into a black Mode X, of 240 rows or 200.
pub fn unchain(has_240_rows: bool) {
    set_bits(CLOCKING, SCREEN_OFF, true);
    set(MEMORY_MODE, UNCHAINED);
    // The split needs the overflow register too.
    set_bits(RETRACE_END, WRITE_PROTECT, false);
    set(UNDERLINE, 0);
    set(CRTC_MODE, 0xE3);
    set(OFFSET, (PITCH / 2) as u8);
    if has_240_rows {
        set(RESET, 1);
        planes::set_sync(SYNC_480);
        set(RESET, 3);
        for (index, value) in TIMING_480 {
            set(Register(CRTC, index), value);
        }
        video::set_refresh(Refresh::OF_480_LINES);
    }
    write_planes(ALL_PLANES);
    let mut memory = memory(PITCH);
    (0..ADDRESSES).step_by(4).for_each(|address| memory.set_dword(address, 0));
    set_bits(CLOCKING, SCREEN_OFF, false);
}

/// Chooses the planes that a write reaches, a bit for each.
#[inline(always)]
pub fn write_planes(mask: u8) {
    set(MAP_MASK, mask);
}

/// Chooses the plane that a read gives.
#[inline(always)]
pub fn read_plane(plane: u8) {
    set(READ_MAP, plane);
}

/// Chooses whether a write stores its own byte, or the four pixels that were last read.
#[inline(always)]
pub fn write_from_latches(is_on: bool) {
    set(GRAPHICS_MODE, FROM_PROCESSOR | if is_on { FROM_LATCHES } else { 0 });
}

/// Has the rows from one on show the start of memory, wherever the others have scrolled to.
pub fn split(row: u16) {
    let line = row * 2 - 1;
    set(LINE_COMPARE, line as u8);
    set_bits(OVERFLOW, COMPARE_8, line & 0x100 != 0);
    set_bits(SCAN_LINES, COMPARE_9, false);
    set_bits(ATTRIBUTE_MODE, SPLIT_STAYS_STILL, true);
}

fn set_start(pixel: u32) {
    set(START_HIGH, (pixel >> 10) as u8);
    set(START_LOW, (pixel >> 2) as u8);
}

fn set_panning(pixel: u32) {
    set(PANNING, pixel as u8 % 4 * 2);
}

/// Waits for the retrace, from which the screen starts at a pixel address.
pub fn show(pixel: u32) {
    // The card takes the address only as a retrace starts, but the panning at once.
    video::straddle_retrace(&|| set_start(pixel), &|| set_panning(pixel));
}

/// The same without the wait.
pub fn show_now(pixel: u32) {
    set_start(pixel);
    set_panning(pixel);
}

/// What the registers send to the monitor.
pub struct Scan {
    pub rows: u32,
    /// The first row under the split, which may be past the last.
    pub split: u32,
    /// The pixel addresses of the first row, and of the first under the split.
    pub starts: [u32; 2],
    pub pitch: u16,
}

impl Scan {
    pub fn read() -> Self {
        let bit = |register, bit: u8, worth: u32| if get(register) & bit == 0 { 0 } else { worth };
        let last_line = u32::from(get(DISPLAY_END)) + bit(OVERFLOW, 0x02, 0x100);
        let compare = u32::from(get(LINE_COMPARE))
            + bit(OVERFLOW, COMPARE_8, 0x100)
            + bit(SCAN_LINES, COMPARE_9, 0x200);
        let (start, pan) =
            (u16::from_be_bytes([get(START_HIGH), get(START_LOW)]), get(PANNING) / 2);
        let lower = u32::from(pan) - bit(ATTRIBUTE_MODE, SPLIT_STAYS_STILL, pan.into());
        Self {
            rows: last_line / 2 + 1,
            split: compare / 2 + 1,
            starts: [u32::from(start) * 4 + u32::from(pan), lower],
            pitch: u16::from(get(OFFSET)) * 2,
        }
    }
}
