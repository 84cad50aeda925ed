//! A list on the stack that costs nothing to make, however long it may grow.

use core::cell::{Cell, UnsafeCell};
use core::mem::MaybeUninit;
use core::slice;

/// Up to `N` items, which are never dropped. It grows through a shared reference, so that its
/// items can point at each other.
#[repr(C)]
pub struct List<T, const N: usize> {
    length: Cell<usize>,
    items: UnsafeCell<MaybeUninit<[T; N]>>,
}

impl<T, const N: usize> List<T, N> {
    #[inline(always)]
    pub const fn new() -> Self {
        Self { length: Cell::new(0), items: UnsafeCell::new(MaybeUninit::uninit()) }
    }

    /// Adds an item, unless the list is full.
    #[inline(always)]
    pub fn push(&self, item: T) -> Option<&T> {
        let length = self.length.get();
        (length < N).then(|| {
            self.length.set(length + 1);
            // SAFETY: the place is within the array, and past every item that has been lent.
            unsafe {
                let place = self.items.get().cast::<T>().add(length);
                place.write(item);
                &*place
            }
        })
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.length.set(0);
    }

    #[inline(always)]
    pub fn items(&self) -> &[T] {
        // SAFETY: `push` has written that many, and never writes them again while they are lent.
        unsafe { slice::from_raw_parts(self.items.get().cast(), self.length.get()) }
    }

    #[inline(always)]
    pub fn items_mut(&mut self) -> &mut [T] {
        // SAFETY: `push` has written that many.
        unsafe { slice::from_raw_parts_mut(self.items.get().cast(), self.length.get()) }
    }
}
