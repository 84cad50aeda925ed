//! The array that grows.

use core::fmt;
use core::ops::{Deref, DerefMut};

use bytemuck::Pod;

use super::array::{bad_index, bytes_for, bytes_in};
use super::{FarArray, Iter};
use crate::error::Error;
use crate::sys::Block;

/// The least room that growing asks for beyond what it needs, in bytes.
const LEAST_SPARE: u32 = 256;

/// A [`FarArray`] that grows and shrinks, and has all its methods.
///
/// It grows where it lies if the memory after it is free, and otherwise moves. If there is no room,
/// the method gives an error and changes nothing.
#[derive(PartialEq, Eq)]
pub struct FarVec<T: Pod>(FarArray<T>);

/// Makes a block hold some bytes, and up to `spare` more, keeping the first `used`.
fn grow(block: &mut Block, used: u32, needed: u32, mut spare: u32) -> Result<(), Error> {
    loop {
        let size = needed.saturating_add(spare);
        if block.resize(size) {
            return Ok(());
        }
        match Block::uncleared(size) {
            Ok(mut larger) => {
                larger.write(0, block.far(), used);
                *block = larger;
                return Ok(());
            }
            Err(error) if spare == 0 => return Err(error),
            Err(_) => spare /= 4,
        }
    }
}

impl<T: Pod> FarVec<T> {
    /// An empty one, which takes no memory yet.
    pub const fn new() -> Self {
        Self(FarArray::EMPTY)
    }

    /// An empty one with room for just so many items.
    pub fn with_capacity(capacity: usize) -> Result<Self, Error> {
        let mut vec = Self(FarArray::uncleared(capacity)?);
        vec.clear();
        Ok(vec)
    }

    /// A copy of its own.
    pub fn try_clone(&self) -> Result<Self, Error> {
        self.0.try_clone().map(Self)
    }

    /// How many items it has room for.
    pub fn capacity(&self) -> usize {
        (self.0.block.size() / bytes_in::<T>(1)) as usize
    }

    /// Makes room for some more items, and for about half as many again as it then has if it can.
    pub fn reserve(&mut self, more: usize) -> Result<(), Error> {
        let FarArray { block, len, .. } = &mut self.0;
        let (used, needed) = (bytes_in::<T>(*len), bytes_for::<T>(len.saturating_add(more)));
        if needed <= block.size() {
            return Ok(());
        }
        grow(block, used, needed, (used / 2).max(LEAST_SPARE))
    }

    /// Frees the room that its items do not take.
    pub fn shrink_to_fit(&mut self) {
        match self.0.len {
            0 => *self = Self::new(),
            len => _ = self.0.block.resize(bytes_in::<T>(len)),
        }
    }

    /// Adds an item at the end.
    #[inline]
    pub fn push(&mut self, item: T) -> Result<(), Error> {
        let len = self.0.len;
        if bytes_in::<T>(len + 1) > self.0.block.size() {
            self.reserve(1)?;
        }
        self.0.block.set_item(bytes_in::<T>(len), item);
        self.0.len = len + 1;
        Ok(())
    }

    /// Takes the last item off, if there is one.
    pub fn pop(&mut self) -> Option<T> {
        let item = self.iter().next_back()?;
        self.0.len -= 1;
        Some(item)
    }

    /// Adds an item at an index, and moves those from there on up.
    pub fn insert(&mut self, index: usize, item: T) -> Result<(), Error> {
        let len = self.0.len;
        if index > len {
            bad_index(index, len);
        }
        self.lengthen(1)?;
        self.copy_within(index..len, index + 1);
        self.set(index, item);
        Ok(())
    }

    /// Takes an item out, and moves those after it down.
    pub fn remove(&mut self, index: usize) -> T {
        let item = self.at(index);
        self.copy_within(index + 1.., index);
        self.0.len -= 1;
        item
    }

    /// Takes an item out, and puts the last in its place.
    pub fn swap_remove(&mut self, index: usize) -> T {
        let (item, last) = (self.at(index), self.at(self.0.len - 1));
        self.set(index, last);
        self.0.len -= 1;
        item
    }

    /// Keeps the items that a function accepts, in their order. It may change them too.
    pub fn retain(&mut self, mut keeps: impl FnMut(&mut T) -> bool) {
        let mut kept = 0;
        for index in 0..self.0.len {
            let mut item = self.at(index);
            if keeps(&mut item) {
                self.set(kept, item);
                kept += 1;
            }
        }
        self.0.len = kept;
    }

    /// Adds the items of a slice at the end.
    pub fn extend_from_slice(&mut self, items: &[T]) -> Result<(), Error> {
        self.lengthen(items.len()).map(|start| self.write(start, items))
    }

    /// Drops items from the end, or adds copies of one, until it has so many.
    pub fn resize(&mut self, len: usize, item: T) -> Result<(), Error> {
        self.truncate(len);
        self.lengthen(len - self.0.len).map(|start| self.fill_range(start.., item))
    }

    /// Drops all but its first items, and keeps their room.
    pub fn truncate(&mut self, len: usize) {
        self.0.len = self.0.len.min(len);
    }

    /// Drops all its items, and keeps their room.
    pub fn clear(&mut self) {
        self.0.len = 0;
    }

    /// Adds items for the caller to set, and returns the index of the first.
    fn lengthen(&mut self, more: usize) -> Result<usize, Error> {
        self.reserve(more)?;
        self.0.len += more;
        Ok(self.0.len - more)
    }
}

impl<T: Pod> Default for FarVec<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Pod> Deref for FarVec<T> {
    type Target = FarArray<T>;

    fn deref(&self) -> &FarArray<T> {
        &self.0
    }
}

impl<T: Pod> DerefMut for FarVec<T> {
    fn deref_mut(&mut self) -> &mut FarArray<T> {
        &mut self.0
    }
}

impl<T: Pod> From<FarArray<T>> for FarVec<T> {
    fn from(array: FarArray<T>) -> Self {
        Self(array)
    }
}

/// It frees any spare room.
impl<T: Pod> From<FarVec<T>> for FarArray<T> {
    fn from(mut vec: FarVec<T>) -> Self {
        vec.shrink_to_fit();
        vec.0
    }
}

impl<'a, T: Pod> IntoIterator for &'a FarVec<T> {
    type Item = T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

impl<T: Pod + fmt::Debug> fmt::Debug for FarVec<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
