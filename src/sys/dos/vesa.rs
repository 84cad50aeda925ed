//! The VESA BIOS, and the windows on a card's memory.

use core::mem::ManuallyDrop;
use core::ops::Range;
use core::ptr;

use blit13_formats::Bytes;

use super::interrupt::{Registers, near, near_segment, service};
use super::undo::Claim;
use super::{Block, Far, Target, retrace};

const SUCCESS: u16 = 0x004F;
/// The first version that gives colour masks.
const LEAST_VERSION: u16 = 0x0102;
const END_OF_LIST: u16 = 0xFFFF;
/// A list with no end is cut short.
const MOST_MODES: u32 = 512;

/// A VESA mode, until this is dropped.
#[derive(Debug)]
pub struct Mode {
    /// `None` in the one that is lent for a last look.
    _claim: Option<Claim>,
    /// Whether the VGA's status port answers, once that has been tried.
    has_status: Option<bool>,
}

/// Calls a function that describes something in a buffer.
///
/// # Safety
/// The buffer must be as long as the function needs.
#[inline(never)]
unsafe fn describe(ax: u16, cx: u16, buffer: *mut u8) -> bool {
    let (es, di) = (near_segment(), near(buffer));
    let mut registers = Registers { ax, cx, di, es, ..Registers::default() };
    // SAFETY: passed on to the caller.
    unsafe { registers.call::<0x10>() };
    registers.ax == SUCCESS
}

/// Hands over the number and description of each listed mode. Returns `false` if there is no VESA
/// BIOS of version 1.2 or later.
#[inline(always)]
pub fn each_mode(mut visit: impl FnMut(u16, &[u8; 256])) -> bool {
    let mut card = [0u16; 256];
    [card[0], card[1]] = [*b"VB", *b"E2"].map(u16::from_le_bytes);
    // SAFETY: the BIOS writes at most 512 bytes.
    if !unsafe { describe(0x4F00, 0, ptr::from_mut(&mut card).cast()) } || card[2] < LEAST_VERSION {
        return false;
    }
    let list = Far::absolute(card[8], card[7]);
    for number in (0..MOST_MODES).map(|at| list.word(at * 2)).take_while(|&it| it != END_OF_LIST) {
        let mut description = [0; 256];
        // SAFETY: the BIOS writes at most 256 bytes.
        if unsafe { describe(0x4F01, number, description.as_mut_ptr()) } {
            visit(number, &description);
        }
    }
    // The list may lie in this buffer, so nothing may take its place before now.
    core::hint::black_box(&card);
    true
}

impl Mode {
    /// Returns `None` if the BIOS refuses. However the mode ends, `on_close` has a last look at it.
    pub fn enter(number: u16, on_close: fn(&mut Self)) -> Option<Self> {
        unsafe fn close(on_close: u32, _: u8) {
            // SAFETY: it had this type when it was recorded.
            let on_close =
                unsafe { core::mem::transmute::<usize, fn(&mut Mode)>(on_close as usize) };
            on_close(&mut ManuallyDrop::new(Mode { _claim: None, has_status: None }));
        }
        let claim = super::video::claim_screen();
        // SAFETY: takes no pointer.
        (unsafe { service::<0x10>(0x4F02, number) }.ax == SUCCESS).then(|| {
            claim.record(close, on_close as usize as u32, 0);
            Self { _claim: Some(claim), has_status: None }
        })
    }

    /// Most cards that disown the VGA's ports in a mode still have this one, and many a BIOS does
    /// not wait when it is asked to. So the port is tried first.
    pub fn wait_for_retrace(&mut self, may_lack_vga_ports: bool) {
        const DURING_RETRACE: u16 = 0x80;
        if !may_lack_vga_ports || *self.has_status.get_or_insert_with(retrace::has_status) {
            return retrace::wait_for_retrace();
        }
        // SAFETY: takes no pointer, and sets the start of the display to where it is.
        unsafe { service::<0x10>(0x4F07, DURING_RETRACE) };
        retrace::count_one();
    }

    /// Moves window 0 or 1 to a position in granules.
    #[inline(always)]
    pub fn move_window(&mut self, window: u16, position: u16) {
        let mut registers =
            Registers { ax: 0x4F05, bx: window, dx: position, ..Registers::default() };
        // SAFETY: takes no pointer.
        unsafe { registers.call::<0x10>() };
    }

    /// Lends the window at a segment, to draw within some of its offsets.
    #[inline(always)]
    pub fn draw(&mut self, segment: u16, offsets: Range<u32>, pitch: u16, draw: impl Fn(Target)) {
        draw(ManuallyDrop::new(Block::device(segment, offsets.end)).target(pitch));
    }

    /// Some of the offsets of the window at a segment.
    #[inline(always)]
    pub fn read(&mut self, segment: u16, offsets: Range<u32>) -> Far<'_> {
        Far::absolute(segment, offsets.start as u16)
    }
}
