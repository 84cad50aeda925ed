//! State that interrupt handlers share with the program.

use core::cell::UnsafeCell;

/// A value that is only reached with interrupts off.
pub struct Shared<T>(UnsafeCell<T>);

// SAFETY: there is one processor, and `update` keeps interrupts out.
unsafe impl<T: Send> Sync for Shared<T> {}

impl<T> Shared<T> {
    pub const fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }

    /// Runs an action, which must not come back to this value. The host panics if one does.
    #[inline(always)]
    pub(crate) fn update<R>(&self, action: impl FnOnce(&mut T) -> R) -> R {
        // SAFETY: no handler can run, and the action does not re-enter.
        critical_section::with(|_| action(unsafe { &mut *self.0.get() }))
    }
}

/// Defines a static whose `update` is safe from interrupts.
macro_rules! shared {
    (static $name:ident: $type:ty = $value:expr) => {
        static $name: $crate::sys::Shared<$type> = $crate::sys::Shared::new($value);
    };
}

pub(crate) use shared;
