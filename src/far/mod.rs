//! Arrays of plain data in far memory, which can be as large as all that is free.
//!
//! No reference can point there, so items go in and out by value.
//!
//! ```
//! use blit13::prelude::*;
//!
//! let mut cells = FarArray::<u16>::new(500 * 200)?;
//! cells.fill_range(..500, 7);
//! cells.set(99_999, 9);
//! assert_eq!((cells.at(499), cells.get(100_000)), (7, None));
//!
//! let mut trail = FarVec::new();
//! trail.push(Point::new(3, 4))?;
//! assert!(trail.iter().eq([Point::new(3, 4)]));
//! # Ok::<(), Error>(())
//! ```
//!
//! An item is anything that is [`Pod`]: an integer, an array of items, a pixel, a point, a
//! [`Fixed`](crate::math::Fixed), or a struct of them that is marked [`pod`](crate::pod).

mod array;
mod iter;
mod vec;

pub use array::FarArray;
pub use bytemuck::{Pod, Zeroable};
pub use iter::Iter;
pub use vec::FarVec;

/// Defines statics that are [`FarArray`]s, from constant arrays or slices. They are in the
/// program's image, and take no near memory but for their handles.
///
/// ```
/// const fn squares() -> [u32; 20_000] {
///     let (mut squares, mut root) = ([0; _], 0);
///     while root < squares.len() {
///         squares[root] = (root * root) as u32;
///         root += 1;
///     }
///     squares
/// }
///
/// blit13::far_array! {
///     static PRIMES: FarArray<u8> = [2, 3, 5, 7];
///     pub static SQUARES: FarArray<u32> = squares();
/// }
/// assert_eq!((PRIMES.len(), SQUARES.at(19_000)), (4, 361_000_000));
/// ```
///
/// Like any static, one cannot be changed. [`FarArray::try_clone`] makes a copy that can.
///
/// ```compile_fail,E0596
/// blit13::far_array!(static PRIMES: FarArray<u8> = [2, 3, 5, 7];);
/// PRIMES.set(0, 1);
/// ```
#[macro_export]
macro_rules! far_array {
    ($($(#[$note:meta])* $seen:vis static $name:ident: FarArray<$item:ty> = $items:expr);+ $(;)?) => {$(
        $crate::static_far_array!($(#[$note])* $seen $name: $item, from [$item] = &$items);
    )+};
}

/// The same as [`far_array!`] from files, named from the source file as for `include_bytes!`.
///
/// ```standalone_crate
/// blit13::include_far_array! {
///     static LICENCE: FarArray<u8> = "../../LICENSE-MIT";
/// }
/// assert!(LICENCE.iter().eq(*include_bytes!("../../LICENSE-MIT")));
/// ```
///
/// Numbers have their low byte first. A file that is not a whole number of items stops the build.
///
/// ```compile_fail,E0080
/// blit13::include_far_array!(static LICENCE: FarArray<[u8; 4000]> = "../../LICENSE-MIT");
/// ```
#[macro_export]
macro_rules! include_far_array {
    ($($(#[$note:meta])* $seen:vis static $name:ident: FarArray<$item:ty> = $path:expr);+ $(;)?) => {$(
        $crate::static_far_array!(
            $(#[$note])* $seen $name: $item,
            from [::core::primitive::u8] = ::core::include_bytes!($path)
        );
    )+};
}
