//! A simulated VESA card.

use core::ops::Range;

use super::simulator::Simulator;
use super::{Far, Target, state};

const FIRST_MODE: u16 = 0x120;
const EXISTS: u8 = 1;
const READS: u8 = 2;
const WRITES: u8 = 4;

/// The VESA side of a [`Simulator`]'s video card. The default is like DOSBox's S3: RGB565 and
/// 15-bit modes at 320x200 and 640x480, behind one window of 64 KiB.
///
/// ```
/// use blit13::pc::vesa::Resolution;
/// use blit13::simulator::{Card, Simulator};
///
/// let card = Card::without_modes().rgb565(640, 480).granularity(16);
/// let run = Simulator::new()
///     .card(card)
///     .run(|| blit13::pc::run(|pc| pc.video.hi_colour(Resolution::Low).map(drop)));
/// assert!(run.output.contains("640x480"));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Card {
    has_vesa: bool,
    /// The width, the height and the bits of green.
    modes: Vec<(u16, u16, u8)>,
    granule_kib: u16,
    window_kib: u16,
    padding: u16,
    /// The abilities and segment of each window.
    windows: [(u8, u16); 2],
    bytes_read: u32,
    bytes_written: u32,
}

impl Default for Card {
    fn default() -> Self {
        Self::without_modes().rgb555(320, 200).rgb565(320, 200).rgb555(640, 480).rgb565(640, 480)
    }
}

impl Card {
    /// A card with a VESA BIOS and no hi-colour modes yet.
    pub fn without_modes() -> Self {
        Self {
            has_vesa: true,
            modes: Vec::new(),
            granule_kib: 64,
            window_kib: 64,
            padding: 0,
            windows: [(EXISTS | READS | WRITES, 0xA000), (0, 0)],
            bytes_read: 0,
            bytes_written: 0,
        }
    }

    /// A plain VGA.
    pub fn without_vesa() -> Self {
        Self { has_vesa: false, ..Self::without_modes() }
    }

    /// Lists an RGB565 mode.
    pub fn rgb565(mut self, width: u16, height: u16) -> Self {
        self.modes.push((width, height, 6));
        self
    }

    /// Lists a 15-bit mode, which claims 16 bits a pixel as some cards' do.
    pub fn rgb555(mut self, width: u16, height: u16) -> Self {
        self.modes.push((width, height, 5));
        self
    }

    /// Sets the step in which the windows move, in KiB.
    pub fn granularity(self, kib: u16) -> Self {
        Self { granule_kib: kib, ..self }
    }

    /// Sets the size of the windows, in KiB.
    pub fn window_size(self, kib: u16) -> Self {
        Self { window_kib: kib, ..self }
    }

    /// Puts unseen bytes after each row.
    pub fn padding(self, bytes: u16) -> Self {
        Self { padding: bytes, ..self }
    }

    /// Has one window take the writes and another the reads, at the same address.
    pub fn overlapping_windows(self) -> Self {
        Self { windows: [(EXISTS | WRITES, 0xA000), (EXISTS | READS, 0xA000)], ..self }
    }

    /// Has one window take the reads and another the writes, side by side, each of 32 KiB at most.
    pub fn split_windows(self) -> Self {
        Self {
            windows: [(EXISTS | READS, 0xA000), (EXISTS | WRITES, 0xA800)],
            granule_kib: self.granule_kib.min(32),
            window_kib: self.window_kib.min(32),
            ..self
        }
    }

    /// The bytes that the running program has read and written so far, on a card with
    /// [split windows](Self::split_windows). A read counts the bytes between its rows too.
    pub fn traffic() -> (u32, u32) {
        state::with(|state| (state.card.bytes_read, state.card.bytes_written))
    }

    /// A mode as function 4F01h gives it.
    fn describe(&self, (width, height, green): (u16, u16, u8)) -> [u8; 256] {
        let [(a, a_segment), (b, b_segment)] = self.windows;
        let mut bytes = [0; 256];
        bytes[..4].copy_from_slice(&[0x1B, 0, a, b]);
        let windows = [self.granule_kib, self.window_kib, a_segment, b_segment];
        bytes[0x04..0x0C].copy_from_slice(windows.map(u16::to_le_bytes).as_flattened());
        let rows = [width * 2 + self.padding, width, height];
        bytes[0x10..0x16].copy_from_slice(rows.map(u16::to_le_bytes).as_flattened());
        bytes[0x18..0x1C].copy_from_slice(&[1, 16, 1, 6]);
        bytes[0x1F..0x25].copy_from_slice(&[5, 5 + green, green, 5, 5, 0]);
        bytes
    }
}

impl Simulator {
    /// Puts another video card in.
    pub fn card(mut self, card: Card) -> Self {
        self.0.card = card;
        self
    }
}

/// Hands over the number and description of each listed mode. Returns `false` if there is no VESA
/// BIOS.
pub fn each_mode(mut visit: impl FnMut(u16, &[u8; 256])) -> bool {
    let card = state::with(|state| state.has_vga.then(|| state.card.clone()));
    let Some(card) = card.filter(|card| card.has_vesa) else { return false };
    (FIRST_MODE..).zip(&card.modes).for_each(|(number, &mode)| visit(number, &card.describe(mode)));
    true
}

/// A VESA mode, until this is dropped. It panics where a program misuses a window.
#[derive(Debug)]
pub struct Mode {
    card: Card,
    memory: Vec<u8>,
    /// Where each window starts, once it has been moved.
    starts: [Option<usize>; 2],
    on_close: fn(&mut Self),
}

impl Drop for Mode {
    fn drop(&mut self) {
        (self.on_close)(self);
    }
}

impl Mode {
    /// Returns `None` if the mode is not listed.
    pub fn enter(number: u16, on_close: fn(&mut Self)) -> Option<Self> {
        let card = state::with(|state| state.card.clone());
        let &(width, height, green) =
            card.modes.get(usize::from(number.checked_sub(FIRST_MODE)?))?;
        assert_eq!(green, 6, "a 15-bit mode is set");
        super::video::reset();
        let memory = vec![0; usize::from(width * 2 + card.padding) * usize::from(height)];
        Some(Self { card, memory, starts: [None; 2], on_close })
    }

    pub fn wait_for_retrace(&mut self, _may_lack_vga_ports: bool) {
        super::video::wait_for_retrace();
    }

    pub fn move_window(&mut self, window: u16, position: u16) {
        assert!(self.card.windows[usize::from(window)].0 != 0, "a missing window is moved");
        let start = usize::from(position) * usize::from(self.card.granule_kib) * 1024;
        self.starts[usize::from(window)] = Some(start);
    }

    /// Where the window at a segment starts, if it has an ability.
    fn start(&self, segment: u16, ability: u8, offsets: &Range<u32>) -> Option<usize> {
        assert!(offsets.end <= u32::from(self.card.window_kib) * 1024, "a window is overrun");
        let is_able = |&(abilities, at): &(u8, u16)| at == segment && abilities & ability != 0;
        self.starts[self.card.windows.iter().position(is_able)?]
    }

    /// Lends the window at a segment, to draw within some of its offsets.
    pub fn draw(&mut self, segment: u16, offsets: Range<u32>, pitch: u16, draw: impl Fn(Target)) {
        let start = self.start(segment, WRITES, &offsets).expect("no window takes the writes");
        let is_readable = self.start(segment, READS, &offsets) == Some(start);
        let window = &mut self.memory[start..][..offsets.end as usize];
        if is_readable {
            return draw(Target::new(window, pitch));
        }
        // Drawn on two kinds of junk, a byte comes out the same only if it is simply written.
        let [on_zeros, on_ones] = [0, 0xFF].map(|junk| {
            let mut bytes = vec![junk; window.len()];
            draw(Target::new(&mut bytes, pitch));
            bytes
        });
        let mut written = 0;
        for (byte, pair) in window.iter_mut().zip(on_zeros.into_iter().zip(on_ones)) {
            if pair != (0, 0xFF) {
                assert_eq!(pair.0, pair.1, "a window that only takes writes is read");
                (*byte, written) = (pair.0, written + 1);
            }
        }
        state::with(|state| {
            state.card.bytes_written = state.card.bytes_written.wrapping_add(written)
        });
    }

    /// Some of the offsets of the window at a segment.
    pub fn read(&mut self, segment: u16, offsets: Range<u32>) -> Far<'_> {
        let start = self.start(segment, READS, &offsets).expect("no window takes the reads");
        let read = offsets.len() as u32;
        state::with(|state| state.card.bytes_read = state.card.bytes_read.wrapping_add(read));
        Far::near(&self.memory[start..][offsets.start as usize..offsets.end as usize])
    }
}
