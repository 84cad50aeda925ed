//! Data that the build has put in a program's image.

use core::slice;

use bytemuck::Pod;

use super::{Block, Far, Handle};
use crate::error::Error;

/// The items of a [`far_static!`](crate::far_static). On DOS a reference to them does not point at
/// them, so there is no safe way to look inside.
///
/// ```compile_fail,E0608
/// blit13::far_static!(TABLE: [u8; 4] = [7; 4]);
/// let seven = TABLE[0];
/// ```
///
/// The macros that vouch for one evaluate their arguments outside their `unsafe` blocks.
///
/// ```compile_fail,E0133
/// const unsafe fn items() -> [u8; 4] { [7; 4] }
/// blit13::far_static!(TABLE: [u8; 4] = items());
/// ```
/// ```compile_fail,E0133
/// const unsafe fn items() -> [u8; 4] { [7; 4] }
/// blit13::far_array!(static TABLE: FarArray<u8> = items(););
/// ```
/// ```compile_fail,E0133
/// # use blit13::prelude::*;
/// const unsafe fn mesh() -> Mesh<'static> { Mesh::new(&[], &[]) }
/// static SOLID: Solid = blit13::solid!(mesh());
/// ```
///
/// Nothing takes near memory for far.
///
/// ```compile_fail,E0133
/// static NEAR: blit13::FarStatic<u8, 4> = blit13::FarStatic::new([0; 4]);
/// static TUNE: blit13::pc::sound::Music =
///     blit13::pc::sound::Music::embedded(blit13::ReadOnly::embedded(&NEAR), &[0; 4]);
/// ```
///
/// Nor does anything that trusts its bytes take those of a program's own choosing.
///
/// ```compile_fail,E0308
/// let words = blit13::far_items!(WORDS: [i16] = &[0; 4]);
/// let solid = blit13::solid::Solid::embedded(words);
/// ```
// Two statics of one name share a section, so the link script cannot align both.
#[repr(C, align(16))]
pub struct FarStatic<T, const N: usize>([T; N]);

impl<T: Pod, const N: usize> FarStatic<T, N> {
    /// Hides some items.
    pub const fn new(items: [T; N]) -> Self {
        Self(items)
    }

    /// On DOS only their address and their length may be used.
    pub(super) const fn bytes(&'static self) -> &'static [u8] {
        // SAFETY: plain data has no padding, and nothing can change it.
        unsafe { slice::from_raw_parts(self.0.as_ptr().cast(), size_of::<[T; N]>()) }
    }
}

/// Defines a [`FarStatic`] that the linker puts in far memory, from an array or a slice.
#[doc(hidden)]
#[macro_export]
macro_rules! far_static {
    ($name:ident: [$item:ty; $length:expr] = $items:expr) => {
        #[cfg_attr(
            target_os = "none",
            unsafe(link_section = ::core::concat!(
                ".far.",
                ::core::module_path!(),
                ".",
                ::core::stringify!($name)
            ))
        )]
        static $name: $crate::FarStatic<$item, { $length }> = $crate::FarStatic::new($items);
        #[cfg(not(target_os = "none"))]
        $crate::count_built_in!(::core::mem::size_of::<[$item; $length]>());
    };
    ($name:ident: [$item:ty] = $slice:expr) => {
        const ITEMS_FOR_FAR_MEMORY: &[$item] = $slice;
        $crate::far_static!(
            $name: [$item; ITEMS_FOR_FAR_MEMORY.len()] = *ITEMS_FOR_FAR_MEMORY.first_chunk().unwrap()
        );
    };
}

/// Puts a constant slice in far memory, as a [`ReadOnly`], under the name that `cargo dos size`
/// shows. Safe code can call it, so whatever takes a `ReadOnly` must trust none of its bytes.
#[doc(hidden)]
#[macro_export]
macro_rules! far_items {
    ($name:ident: [$item:ty] = $items:expr) => {{
        $crate::far_static!($name: [$item] = $items);
        // SAFETY: it is a far static.
        unsafe { $crate::ReadOnly::embedded(&$name) }
    }};
}

/// Defines a static `FarArray` with the bytes of a constant slice. It must be a static, since the
/// array would free its memory if it were dropped.
#[doc(hidden)]
#[macro_export]
macro_rules! static_far_array {
    ($(#[$attribute:meta])* $visibility:vis $name:ident: $item:ty, from [$stored:ty] = $items:expr) => {
        $(#[$attribute])*
        $visibility static $name: $crate::prelude::FarArray<$item> = {
            $crate::far_static!($name: [$stored] = $items);
            // SAFETY: it is a far static, and the array is a static.
            $crate::prelude::FarArray::embedded(unsafe { $crate::Embedded::array(&$name) })
        };
    };
}

/// Puts a mesh that the compiler has built in far memory, as a `Solid`.
#[doc(hidden)]
#[macro_export]
macro_rules! far_solid {
    ($baked:expr) => {{
        $crate::far_static!(SOLID: [::core::primitive::i16] = $crate::Baked::words($baked));
        // SAFETY: it is a far static, and only the builder can make a `Baked`.
        $crate::prelude::Solid::embedded(unsafe { $crate::Embedded::array(&SOLID) })
    }};
}

/// Bytes in far memory that never change: those in the image, or a block that it owns.
#[derive(Debug)]
pub struct ReadOnly {
    embedded: Far<'static>,
    owned: Option<Block>,
    size: u32,
}

impl ReadOnly {
    /// The bytes of some items.
    ///
    /// # Safety
    /// They must be a [`far_static!`](crate::far_static).
    pub const unsafe fn embedded<T: Pod, const N: usize>(items: &'static FarStatic<T, N>) -> Self {
        Self::in_image(items.bytes())
    }

    const fn in_image(bytes: &'static [u8]) -> Self {
        Self { embedded: Far::embedded(bytes), owned: None, size: bytes.len() as u32 }
    }

    pub(crate) fn owning(block: Block) -> Self {
        Self { embedded: Far::embedded(&[]), size: block.size(), owned: Some(block) }
    }

    pub(crate) const fn size(&self) -> u32 {
        self.size
    }

    /// It starts on a paragraph.
    #[inline(always)]
    pub(crate) fn far(&self) -> Far<'_> {
        self.owned.as_ref().map_or(self.embedded, Block::far)
    }

    /// The same bytes: shared if they are in the image, and else copied.
    pub(crate) fn try_clone(&self) -> Result<Self, Error> {
        let Some(owned) = &self.owned else { return Ok(Self { owned: None, ..*self }) };
        let mut copy = Block::uncleared(owned.size())?;
        copy.write(0, owned.far(), owned.size());
        Ok(Self::owning(copy))
    }
}

/// Bytes in the image that a loop or an owner will trust, vouched for by the macro that made them.
#[derive(Debug)]
pub struct Embedded {
    bytes: &'static [u8],
}

impl Embedded {
    /// The item in `size` bytes from `start` on.
    ///
    /// # Safety
    /// `bytes` must be a [`far_static!`](crate::far_static), and `start` a multiple of 16. That part
    /// must hold a picture, a table or a solid, just as the encoder wrote it. The result must go
    /// only to the `embedded` constructor for that form and depth, and what that makes must be a
    /// `static`.
    pub const unsafe fn part<const N: usize>(
        bytes: &'static FarStatic<u8, N>,
        start: usize,
        size: usize,
    ) -> Self {
        Self { bytes: bytes.bytes().split_at(start).1.split_at(size).0 }
    }

    /// The items of an array, or the words of a solid.
    ///
    /// # Safety
    /// They must be a [`far_static!`](crate::far_static). The result must go only to
    /// `FarArray::embedded`, and what that makes must be a `static`; or, if the builder wrote the
    /// items, to `Solid::embedded`.
    pub const unsafe fn array<T: Pod, const N: usize>(items: &'static FarStatic<T, N>) -> Self {
        Self { bytes: items.bytes() }
    }

    pub(crate) const fn size(&self) -> usize {
        self.bytes.len()
    }

    /// One of its bytes, which on DOS only the compiler can read.
    pub(crate) const fn byte(&self, at: usize) -> u8 {
        self.bytes[at]
    }

    pub(crate) const fn read_only(&self) -> ReadOnly {
        ReadOnly::in_image(self.bytes)
    }

    pub(crate) const fn block(&self) -> Block {
        Block::embedded(self.bytes)
    }

    /// Its tags are in the byte at an offset, which only the compiler can read.
    pub(crate) const fn handle(&self, tags_at: usize) -> Handle {
        Handle::embedded(self.bytes, self.bytes[tags_at])
    }
}
