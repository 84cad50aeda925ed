//! State that simulated interrupts share with the program: one copy for each thread.

use std::cell::RefCell;
use std::thread::LocalKey;

/// A value that handlers and the program take turns at.
pub struct Shared<T: 'static>(pub &'static LocalKey<RefCell<T>>);

impl<T> Shared<T> {
    pub(crate) fn update<R>(&self, action: impl FnOnce(&mut T) -> R) -> R {
        self.0.with_borrow_mut(action)
    }
}

/// Defines a static whose `update` is safe from interrupts.
macro_rules! shared {
    (static $name:ident: $type:ty = $value:expr) => {
        static $name: $crate::sys::Shared<$type> = {
            thread_local!(static VALUE: std::cell::RefCell<$type> = const { std::cell::RefCell::new($value) });
            $crate::sys::Shared(&VALUE)
        };
    };
}

pub(crate) use shared;
