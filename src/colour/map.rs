//! An index for each index.

use bytemuck::{Pod, Zeroable};

use super::{Index, Palette, Rgb};

/// The index that each index is drawn as: a team's colours, or a level of light.
///
/// ```
/// use blit13::prelude::*;
///
/// const RED_TEAM: ColourMap = ColourMap::IDENTITY.moving(32..40, 48);
/// assert_eq!(RED_TEAM.0[33], Index(49));
/// assert_eq!(ColourMap::dimmed(&Palette::VGA, 0).0[15], Index(0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(16))] // The loops give it a segment of its own.
pub struct ColourMap(pub [Index; 256]);

impl ColourMap {
    /// The map that changes nothing.
    pub const IDENTITY: Self = Self::flat(Index(0)).moving(0..256, 0);

    /// The map that makes everything one colour.
    pub const fn flat(colour: Index) -> Self {
        Self([colour; 256])
    }

    /// A map from what each index becomes.
    pub fn from_fn(mut map: impl FnMut(Index) -> Index) -> Self {
        Self(core::array::from_fn(|index| map(Index(index as u8))))
    }

    /// The same map, but with a range of indices drawn as those from `first` on. Both stop at 255.
    #[must_use]
    pub const fn moving(mut self, range: core::ops::Range<u16>, mut first: u8) -> Self {
        let mut index = range.start as usize;
        while index < range.end as usize && index < self.0.len() {
            self.0[index] = Index(first);
            (index, first) = (index + 1, first.saturating_add(1));
        }
        self
    }

    /// A map to the palette's nearest colour to what each of its colours becomes.
    pub fn nearest(palette: &Palette, mut change: impl FnMut(Rgb) -> Rgb) -> Self {
        let matcher = super::nearest::Matcher::new(palette);
        Self::from_fn(|index| matcher.nearest(change(palette[index])))
    }

    /// The map for a level of light, from 0 for black to 32 for full.
    pub fn dimmed(palette: &Palette, level: u8) -> Self {
        let dim = |channel: u8| (u32::from(channel) * u32::from(level.min(32)) / 32) as u8;
        Self::nearest(palette, |Rgb(red, green, blue)| Rgb(dim(red), dim(green), dim(blue)))
    }
}
