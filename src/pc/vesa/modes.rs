//! Finding a mode in the card's list.

use core::ops::Range;

use crate::error::{Error, ErrorKind};
use crate::geometry::{Extent, Size};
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
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    pub pitch: u32,
    /// The bytes in a step of a window.
    pub granule: u32,
    pub window_bytes: u32,
    /// The window that takes the writes, and the one that takes the reads, which may be the same.
    pub writer: Aperture,
    pub reader: Aperture,
    pub may_lack_vga_ports: bool,
}

/// One of a card's two windows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Aperture {
    pub number: u16,
    pub segment: u16,
}

/// A mode as VESA function 4F01h describes it.
struct Description<'a>(&'a [u8; 256]);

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

    /// The number of the first listed mode of this size that can be drawn on. It fills in its
    /// layout. If there is none, the error names the nearest.
    #[inline(never)]
    pub(super) fn find(self, layout: &mut Layout) -> Result<u16, Error> {
        /// Ranks a 15-bit mode after every RGB565 one.
        const WRONG_COLOURS: u32 = 1 << 20;
        let wanted = Extent::new(self.size());
        let (mut least_apart, mut nearest, mut found) = (u32::MAX, wanted, 0);
        let has_vesa = vesa::each_mode(|number, bytes| {
            let mode = Description(bytes);
            if least_apart > 0
                && let Some(green_bits) = mode.green_bits()
                && mode.lay_out(layout).is_some()
            {
                let size = Extent { width: mode.word(0x12), height: mode.word(0x14) };
                let apart = size.width.abs_diff(wanted.width)
                    + size.height.abs_diff(wanted.height)
                    + (6 - green_bits) * WRONG_COLOURS;
                if apart < least_apart {
                    (least_apart, nearest, found) = (apart, size, number);
                }
            }
        });
        let nearest = nearest.size();
        let text = match least_apart {
            0 => return Ok(found),
            1..WRONG_COLOURS => lacks!(self, "offers #x# as the nearest"),
            u32::MAX if has_vesa => lacks!(self, "offers no usable hi-colour"),
            u32::MAX => lacks!(self, "offers VGA at most, without VBE 1.2"),
            _ => lacks!(self, "offers only 15-bit colour, as at #x#"),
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
    fn word(&self, at: usize) -> u32 {
        u16::from_le_bytes([self.0[at], self.0[at + 1]]).into()
    }

    /// 6 for RGB565 and 5 for 15-bit colour. The size and position of red, green and blue tell
    /// them apart, since both may claim 16 bits a pixel.
    #[inline(always)]
    fn green_bits(&self) -> Option<u32> {
        const DIRECT_COLOUR: u8 = 6;
        let (green, masks) = (self.0[0x21], &self.0[0x1F..0x25]);
        let is_hi_colour = matches!(green, 5 | 6) && masks == [5, green + 5, green, 5, 5, 0];
        (is_hi_colour && self.0[0x1B] == DIRECT_COLOUR).then_some(green.into())
    }

    /// A window that has an ability, which is the preferred one if both have.
    #[inline(never)]
    fn aperture(&self, ability: u8, preferred: u16) -> Option<Aperture> {
        const VIDEO_SEGMENTS: Range<u16> = 0xA000..0xC000;
        let lacks = |number: u16| !self.0[2 + usize::from(number & 1)] & ability != 0;
        let number = preferred ^ u16::from(lacks(preferred));
        let segment = self.word(0x08 + usize::from(number & 1) * 2) as u16;
        (!lacks(number) && VIDEO_SEGMENTS.contains(&segment))
            .then_some(Aperture { number, segment })
    }

    /// `None` unless the card supports the mode, and its windows reach every pixel whole.
    #[inline(never)]
    fn lay_out(&self, layout: &mut Layout) -> Option<()> {
        const SUPPORTED_GRAPHICS: u8 = 0x11;
        const NOT_VGA: u8 = 0x20;
        const UNBANKED: u8 = 0x40;
        const READABLE: u8 = 3;
        const WRITABLE: u8 = 5;
        layout.writer = self.aperture(WRITABLE, 0)?;
        layout.reader = self.aperture(READABLE, layout.writer.number)?;
        layout.granule = self.word(0x04) * 1024;
        layout.window_bytes = self.word(0x06).min(64) * 1024;
        layout.pitch = self.word(0x10);
        layout.may_lack_vga_ports = self.0[0] & NOT_VGA != 0;
        let is_usable = self.0[0] & (SUPPORTED_GRAPHICS | UNBANKED) == SUPPORTED_GRAPHICS
            && (1..=layout.window_bytes).contains(&layout.granule)
            && layout.pitch.is_multiple_of(2)
            && layout.pitch / 2 >= self.word(0x12);
        is_usable.then_some(())
    }
}
