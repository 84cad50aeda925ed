//! The array whose length is fixed.

use core::fmt;
use core::marker::PhantomData;
use core::ops::{Bound, Range, RangeBounds};

use blit13_formats::REACH;
use bytemuck::{Pod, bytes_of, cast_slice, cast_slice_mut};

use super::Iter;
use crate::error::Error;
use crate::sys::{Block, Embedded, Far, Target};

/// A fixed number of items in far memory, which is freed when it is dropped.
///
/// A method that takes an index or a range panics if that is out of range, but for
/// [`get`](Self::get). One that allocates gives an error if there is no room.
pub struct FarArray<T: Pod> {
    /// It has room for the items, and in a [`FarVec`](super::FarVec) perhaps for more.
    pub(super) block: Block,
    pub(super) len: usize,
    item: PhantomData<T>,
}

/// The bytes in some items that exist.
#[inline(always)]
pub(super) const fn bytes_in<T>(count: usize) -> u32 {
    const { assert!(size_of::<T>() > 0, "an item of a far array must have a size") };
    const { assert!(size_of::<T>() <= REACH as usize, "an item must fit near memory") };
    (count * size_of::<T>()) as u32
}

/// The bytes for any number of items, or else more than there could be room for.
pub(super) fn bytes_for<T>(count: usize) -> u32 {
    u32::try_from(count).unwrap_or(u32::MAX).saturating_mul(bytes_in::<T>(1))
}

#[cold]
#[inline(never)]
pub(super) fn bad_index(index: usize, len: usize) -> ! {
    panic!("index {index} is out of range for a far array of {len} items")
}

#[cold]
#[inline(never)]
fn bad_range(Range { start, end }: Range<usize>, len: usize) -> ! {
    panic!("{start}..{end} is out of range for a far array of {len} items")
}

impl<T: Pod> FarArray<T> {
    pub(super) const EMPTY: Self = Self { block: Block::NONE, len: 0, item: PhantomData };

    /// An array whose bytes are all zero.
    pub fn new(len: usize) -> Result<Self, Error> {
        Ok(Self { block: Block::new(bytes_for::<T>(len))?, len, item: PhantomData })
    }

    /// An array of whatever the memory held, for a caller that sets every item.
    pub(crate) fn uncleared(len: usize) -> Result<Self, Error> {
        Ok(Self { block: Block::uncleared(bytes_for::<T>(len))?, len, item: PhantomData })
    }

    #[doc(hidden)]
    pub const fn embedded(items: Embedded) -> Self {
        let (bytes, size) = (items.size(), bytes_in::<T>(1) as usize);
        assert!(bytes % size == 0, "the file's length is not a whole number of items");
        Self { block: items.block(), len: bytes / size, item: PhantomData }
    }

    /// An array of one item, repeated.
    pub fn filled(len: usize, item: T) -> Result<Self, Error> {
        let mut array = Self::uncleared(len)?;
        array.fill(item);
        Ok(array)
    }

    /// An array from the item at each index.
    pub fn from_fn(len: usize, mut item: impl FnMut(usize) -> T) -> Result<Self, Error> {
        let mut array = Self::uncleared(len)?;
        (0..len).for_each(|index| array.set(index, item(index)));
        Ok(array)
    }

    /// A copy of a slice.
    pub fn from_slice(items: &[T]) -> Result<Self, Error> {
        let mut array = Self::uncleared(items.len())?;
        array.write(0, items);
        Ok(array)
    }

    /// A copy of its own, which can be changed even if this is built in.
    pub fn try_clone(&self) -> Result<Self, Error> {
        let mut copy = Self::uncleared(self.len)?;
        copy.copy_from(0, self, ..);
        Ok(copy)
    }

    /// How many items it has.
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether it has none.
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The item at an index, if there is one.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<T> {
        if index < self.len { Some(self.block.far().item(bytes_in::<T>(index))) } else { None }
    }

    /// The item at an index.
    #[inline(always)]
    pub fn at(&self, index: usize) -> T {
        self.block.far().item(self.offset(index))
    }

    /// Replaces the item at an index.
    #[inline(always)]
    pub fn set(&mut self, index: usize, item: T) {
        self.block.set_item(self.offset(index), item);
    }

    /// Has a function change the item at an index, and returns what that does.
    #[inline(always)]
    pub fn update<R>(&mut self, index: usize, change: impl FnOnce(&mut T) -> R) -> R {
        let mut item = self.at(index);
        let result = change(&mut item);
        self.set(index, item);
        result
    }

    /// Has a function change each item in turn.
    pub fn update_each(&mut self, mut change: impl FnMut(&mut T)) {
        (0..self.len).for_each(|index| self.update(index, &mut change));
    }

    /// Exchanges two items.
    pub fn swap(&mut self, first: usize, second: usize) {
        let items = (self.at(first), self.at(second));
        self.set(first, items.1);
        self.set(second, items.0);
    }

    /// Its items.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter::new(self.block.far(), self.len)
    }

    /// The items in a range.
    pub fn range(&self, range: impl RangeBounds<usize>) -> Iter<'_, T> {
        let range = self.checked(range);
        Iter::new(self.block.far().skip(bytes_in::<T>(range.start)), range.len())
    }

    /// Replaces every item.
    pub fn fill(&mut self, item: T) {
        self.fill_range(.., item);
    }

    /// Replaces the items in a range.
    pub fn fill_range(&mut self, range: impl RangeBounds<usize>, item: T) {
        let (at, bytes) = self.bytes_of(range);
        self.block.fill(at, bytes_of(&item), bytes);
    }

    /// Fills a slice with the items from an index on.
    pub fn read(&self, start: usize, items: &mut [T]) {
        let (far, _) = self.far(start..start.saturating_add(items.len()));
        far.read(cast_slice_mut(items));
    }

    /// Replaces the items from an index on with those of a slice.
    pub fn write(&mut self, start: usize, items: &[T]) {
        let (at, bytes) = self.bytes_of(start..start.saturating_add(items.len()));
        self.block.write(at, Far::near(cast_slice(items)), bytes);
    }

    /// Replaces the items from an index on with a range of another array.
    pub fn copy_from(&mut self, start: usize, other: &Self, range: impl RangeBounds<usize>) {
        let range = other.checked(range);
        let (at, bytes) = self.bytes_of(start..start.saturating_add(range.len()));
        self.block.write(at, other.block.far().skip(bytes_in::<T>(range.start)), bytes);
    }

    /// Copies a range of its items to another index. The two may overlap.
    pub fn copy_within(&mut self, range: impl RangeBounds<usize>, start: usize) {
        let range = self.checked(range);
        let (to, bytes) = self.bytes_of(start..start.saturating_add(range.len()));
        self.block.move_bytes(to, bytes_in::<T>(range.start), bytes);
    }

    /// Where a range is, and its bytes.
    pub(crate) fn far(&self, range: impl RangeBounds<usize>) -> (Far<'_>, u32) {
        let (at, bytes) = self.bytes_of(range);
        (self.block.far().skip(at), bytes)
    }

    /// The array to write to, and the offset and the bytes of a range in it.
    pub(crate) fn target(&mut self, range: impl RangeBounds<usize>) -> (Target<'_>, u32, u32) {
        let (at, bytes) = self.bytes_of(range);
        (self.block.target(0), at, bytes)
    }

    #[inline(always)]
    fn offset(&self, index: usize) -> u32 {
        if index >= self.len {
            bad_index(index, self.len);
        }
        bytes_in::<T>(index)
    }

    /// The offset and the bytes of a range.
    fn bytes_of(&self, range: impl RangeBounds<usize>) -> (u32, u32) {
        let range = self.checked(range);
        (bytes_in::<T>(range.start), bytes_in::<T>(range.len()))
    }

    fn checked(&self, range: impl RangeBounds<usize>) -> Range<usize> {
        let start = match range.start_bound() {
            Bound::Included(&first) => first,
            Bound::Excluded(before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(last) => last.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.len,
        };
        if start > end || end > self.len {
            bad_range(start..end, self.len);
        }
        start..end
    }
}

impl<T: Pod> Default for FarArray<T> {
    /// An empty one, which takes no memory.
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<'a, T: Pod> IntoIterator for &'a FarArray<T> {
    type Item = T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

impl<T: Pod + PartialEq> PartialEq for FarArray<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.iter().eq(other)
    }
}

impl<T: Pod + Eq> Eq for FarArray<T> {}

impl<T: Pod + fmt::Debug> fmt::Debug for FarArray<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}
