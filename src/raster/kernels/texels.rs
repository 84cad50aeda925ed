//! A texture's memory, and the ways to walk through it.

use super::Gradient;
use crate::geometry::Extent;
use crate::sys::{Block, Far, Segment};

/// Texels by columns, with sides that are powers of two up to 256.
#[derive(Debug)]
pub struct Texels {
    block: Block,
    /// The bits of a column's number and of a row's, as they are stored.
    bits: [u8; 2],
    /// Whether it is a texture twice over each way.
    is_repeated: bool,
}

/// A step across a texture, in the form that the loops add.
#[derive(Clone, Copy)]
#[repr(C)] // The loops read it.
pub struct Walk<'a> {
    /// In a texture of 256x256, the rows' fraction over the columns' top half, and then the columns'
    /// low half over the whole rows. In any other, the columns' top half over the rows'.
    pub(super) steps: [u32; 2],
    /// What takes that other from one [`Self::STRETCH`] to the next, with nothing lost.
    pub(super) leaps: [u32; 2],
    pub(super) mask: u16,
    pub(super) row_bits: u16,
    pub(super) far: Far<'a>,
}

impl Texels {
    pub const MAX_SIDE: u32 = 256;

    pub const fn are_sides(Extent { width, height }: Extent) -> bool {
        width.is_power_of_two() && height.is_power_of_two() && width | height < Self::MAX_SIDE * 2
    }

    /// The block should have a byte for each texel. The loops only read it, so they need not trust that.
    pub const fn new(block: Block, size: Extent, is_repeated: bool) -> Self {
        assert!(Self::are_sides(size));
        Self { block, bits: [size.width.ilog2() as u8, size.height.ilog2() as u8], is_repeated }
    }

    pub fn far(&self) -> Far<'_> {
        self.block.far()
    }

    pub fn bytes(&self) -> u32 {
        self.block.size()
    }

    /// The size after which it wraps.
    pub fn size(&self) -> Extent {
        let side = |bits: u8| 1 << bits >> u8::from(self.is_repeated);
        Extent { width: side(self.bits[0]), height: side(self.bits[1]) }
    }

    pub fn is_repeated(&self) -> bool {
        self.is_repeated
    }

    #[inline]
    pub(super) fn row_bits(&self) -> u32 {
        u32::from(self.bits[1]) & 15
    }

    /// The last offset.
    #[inline]
    pub(super) fn mask(&self) -> u16 {
        (self.block.size().wrapping_sub(1)) as u16
    }

    #[inline]
    pub fn offset(&self, column: u32, row: u32) -> u16 {
        (column << self.row_bits() | row & !(u32::MAX << self.row_bits())) as u16 & self.mask()
    }

    #[inline]
    pub fn texel(&self, offset: u16) -> u8 {
        Segment::at(self.far()).byte(offset)
    }

    /// The walk that adds so many [`Gradient::ONE`]s to the column and the row for each pixel.
    #[inline]
    pub fn walk(&self, [across, down]: [u32; 2]) -> Walk<'_> {
        let (mask, row_bits) = (self.mask(), self.row_bits() as u16);
        let (steps, leaps) = if mask == u16::MAX {
            ([down >> 8 << 16 | across >> 16, across << 16 | (down / Gradient::ONE)], [0; 2])
        } else {
            let down = down << (8 - row_bits);
            let nearest = |step: u32| step.wrapping_add(0x8000) as i32 >> 16;
            let packed = (nearest(across) << 16).wrapping_add(nearest(down));
            (
                [packed as u32, 0],
                [across.wrapping_mul(Walk::STRETCH), down.wrapping_mul(Walk::STRETCH)],
            )
        };
        Walk { steps, leaps, mask, row_bits, far: self.far() }
    }
}

impl Walk<'_> {
    /// The pixels after which a walk with eight bits of fraction starts afresh. It strays by up to 1/8 of
    /// a texel.
    pub(super) const STRETCH: u32 = 64;

    /// What brings a row's number to the top of its 32 bits, where it wraps by itself.
    #[inline]
    pub(super) fn row_shift(&self) -> u32 {
        8 - u32::from(self.row_bits)
    }
}
