//! Finding a mode in the card's list.

use crate::error::{Error, ErrorKind};
use crate::geometry::Size;
use crate::sys::vesa;

/// The size of a hi-colour screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolution {
    /// 320x200.
    Low,
    /// 640x480.
    High,
}

/// How a mode's pixels are reached.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub number: u16,
    pub pitch: u32,
    /// The bytes in a step of a window.
    pub granule: u32,
    pub window_bytes: u32,
    /// Of windows 0 and 1.
    pub segments: [u16; 2],
    /// Whether it is window 1 that takes the writes, and the reads.
    pub writer: bool,
    pub reader: bool,
}

/// A mode as VESA function 4F01h describes it.
struct Description<'a>(&'a [u8; 256]);

/// The size and position of red, green and blue.
const RGB565: [u8; 6] = [5, 11, 6, 5, 5, 0];
const RGB555: [u8; 6] = [5, 10, 5, 5, 5, 0];

/// An error's text for each resolution.
macro_rules! lacks {
    ($resolution:expr, $offer:literal) => {
        match $resolution {
            Resolution::Low => lacks!(@ "320x200", $offer),
            Resolution::High => lacks!(@ "640x480", $offer),
        }
    };
    (@ $size:literal, $offer:literal) => {
        concat!("No ", $size, " RGB565 mode: the card ", $offer, ". Try a VESA driver.")
    };
}

impl Resolution {
    /// Its width and height.
    pub const fn size(self) -> Size {
        match self {
            Self::Low => Size::new(320, 200),
            Self::High => Size::new(640, 480),
        }
    }

    /// The first listed mode of this size that can be drawn on, or an error with the nearest.
    #[inline(never)]
    pub(super) fn find(self) -> Result<Layout, Error> {
        /// Ranks a 15-bit mode after every RGB565 one.
        const WRONG_COLOURS: u32 = 1 << 20;
        let (wanted, mut found) = (self.size(), None);
        let (mut least_apart, mut nearest) = (u32::MAX, wanted);
        let has_vesa = vesa::each_mode(|number, bytes| {
            let mode = Description(bytes);
            let Some(layout) = mode.layout(number) else { return };
            let size = mode.size();
            let apart = match mode.masks() {
                RGB565 => 0,
                RGB555 => WRONG_COLOURS,
                _ => return,
            } + u32::from(size.width.abs_diff(wanted.width))
                + u32::from(size.height.abs_diff(wanted.height));
            if apart < least_apart {
                (least_apart, nearest, found) = (apart, size, Some(layout));
            }
        });
        let text = match (found, least_apart) {
            (Some(layout), 0) => return Ok(layout),
            (Some(_), ..WRONG_COLOURS) => lacks!(self, "offers #x# as the nearest"),
            (Some(_), _) => lacks!(self, "offers only 15-bit colour, as at #x#"),
            (None, _) if has_vesa => lacks!(self, "offers no usable hi-colour"),
            (None, _) => lacks!(self, "offers VGA at most, without VBE 1.2"),
        };
        Err(Error::with_pair(ErrorKind::Unsupported, text, nearest.width, nearest.height))
    }

    #[inline(always)]
    pub(super) fn refused(self) -> Error {
        let (text, size) = ("The card lists #x# in RGB565, but will not set it.", self.size());
        Error::with_pair(ErrorKind::Unsupported, text, size.width, size.height)
    }
}

impl Description<'_> {
    #[inline(always)]
    fn word(&self, at: usize) -> u16 {
        u16::from_le_bytes([self.0[at], self.0[at + 1]])
    }

    fn size(&self) -> Size {
        Size::new(self.word(0x12), self.word(0x14))
    }

    /// These, not the bits in a pixel, tell 15-bit colour from 16.
    fn masks(&self) -> [u8; 6] {
        core::array::from_fn(|at| self.0[0x1F + at])
    }

    /// `None` unless it is a direct-colour mode whose windows reach every pixel whole.
    #[inline(always)]
    fn layout(&self, number: u16) -> Option<Layout> {
        const SUPPORTED_GRAPHICS: u8 = 0x11;
        const UNBANKED: u8 = 0x40;
        const DIRECT_COLOUR: u8 = 6;
        const READABLE: u8 = 3;
        const WRITABLE: u8 = 5;
        const VIDEO_SEGMENTS: core::ops::Range<u16> = 0xA000..0xC000;
        let segments = [self.word(0x08), self.word(0x0A)];
        let can = |window: bool, ability: u8| {
            self.0[2 + usize::from(window)] & ability == ability
                && VIDEO_SEGMENTS.contains(&segments[usize::from(window)])
        };
        let writer = !can(false, WRITABLE);
        let reader = writer ^ !can(writer, READABLE);
        let [granule, window_bytes] = [0x04, 0x06].map(|at| u32::from(self.word(at)) * 1024);
        let (window_bytes, pitch) = (window_bytes.min(0x1_0000), u32::from(self.word(0x10)));
        let is_usable = self.0[0] & (SUPPORTED_GRAPHICS | UNBANKED) == SUPPORTED_GRAPHICS
            && self.0[0x1B] == DIRECT_COLOUR
            && can(writer, WRITABLE)
            && can(reader, READABLE)
            && (1..=window_bytes).contains(&granule)
            && pitch % 2 == 0
            && pitch / 2 >= self.size().width.into();
        is_usable.then_some(Layout {
            number,
            pitch,
            granule,
            window_bytes,
            segments,
            writer,
            reader,
        })
    }
}
