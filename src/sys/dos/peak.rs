//! The most memory that the program has used, for the file that `BLIT13_PEAK=<path>` names.

use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicU16, AtomicUsize};

use blit13_formats::memory::{Peak, SCREEN_BUFFER, STACK_TOP};

use super::interrupt::near_segment;
use super::memory::load_segment;
use super::stack::split;
use super::{Far, files, process};

/// What start-up fills the room for the stack with.
pub const UNUSED: u16 = 0xB113;
const PREFIX_PARAGRAPHS: u16 = 16;
const VIDEO_MEMORY: u16 = 0xA000;

/// The segment after the highest block.
static FAR_END: AtomicU16 = AtomicU16::new(0);
static HEAP: AtomicUsize = AtomicUsize::new(0);

/// A block in upper memory takes none of the 640 KiB.
#[inline(always)]
pub fn record_block(end: u16) {
    if end > FAR_END.load(Relaxed) && end <= VIDEO_MEMORY {
        FAR_END.store(end, Relaxed);
    }
}

pub fn record_heap(used: usize) {
    HEAP.store(HEAP.load(Relaxed).max(used), Relaxed);
}

/// Has the packer count a screen's buffer, by a symbol that is linked only along with its caller.
#[inline(always)]
pub fn count_screen_buffer() {
    #[unsafe(export_name = "__blit13_screen_buffer")]
    static BYTES: u32 = SCREEN_BUFFER;
    core::hint::black_box(&BYTES);
}

pub fn save() {
    let Some(Ok(file)) = process::variable(b"BLIT13_PEAK=").map(files::create) else { return };
    let mut lowest = usize::from(split().read().heap_end);
    // SAFETY: start-up set these bytes, and the search ends at this function's own frame.
    while unsafe { core::ptr::with_exposed_provenance::<u16>(lowest).read_volatile() } == UNUSED {
        lowest += 2;
    }
    let end = FAR_END.load(Relaxed).max(near_segment() + 0x1000);
    let peak = Peak {
        memory: u32::from(end - load_segment() + PREFIX_PARAGRAPHS) * 16,
        heap: HEAP.load(Relaxed) as u32,
        stack: u32::from(STACK_TOP) - lowest as u32,
    };
    let bytes = peak.to_bytes();
    _ = files::write(file, Far::near(bytes.as_flattened()), size_of_val(&bytes) as u16);
    _ = files::close(file);
}
