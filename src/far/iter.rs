//! Going through a far array.

use core::iter::FusedIterator;
use core::marker::PhantomData;

use bytemuck::Pod;

use super::array::bytes_in;
use crate::sys::Far;

/// The items of a [`FarArray`](super::FarArray), by value.
#[derive(Clone, Debug)]
pub struct Iter<'a, T> {
    /// The next item.
    far: Far<'a>,
    left: usize,
    item: PhantomData<T>,
}

impl<'a, T> Iter<'a, T> {
    pub(super) fn new(far: Far<'a>, left: usize) -> Self {
        Self { far, left, item: PhantomData }
    }
}

impl<T: Pod> Iterator for Iter<'_, T> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        self.left = self.left.checked_sub(1)?;
        let item = self.far.item(0);
        self.far = self.far.skip(bytes_in::<T>(1));
        Some(item)
    }

    fn nth(&mut self, skipped: usize) -> Option<T> {
        let skipped = skipped.min(self.left);
        (self.far, self.left) = (self.far.skip(bytes_in::<T>(skipped)), self.left - skipped);
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<T: Pod> DoubleEndedIterator for Iter<'_, T> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<T> {
        self.left = self.left.checked_sub(1)?;
        Some(self.far.item(bytes_in::<T>(self.left)))
    }
}

impl<T: Pod> ExactSizeIterator for Iter<'_, T> {}

impl<T: Pod> FusedIterator for Iter<'_, T> {}
