//! The parts of an error.

use std::cell::RefCell;

use crate::sys::names::{Name, Names};

/// A static string and a tag.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Message(&'static str, u8);

impl Message {
    pub fn new(text: &'static str, tag: u8) -> Self {
        Self(text, tag)
    }

    pub fn text(self) -> &'static str {
        self.0
    }

    pub fn tag(self) -> u8 {
        self.1
    }
}

thread_local! {
    static NAMES: RefCell<Names> = const { RefCell::new(Names::new()) };
}

pub fn remember_name(name: &[u8]) -> u16 {
    NAMES.with_borrow_mut(|names| names.remember(name))
}

pub fn name(ticket: u16) -> Name {
    NAMES.with_borrow(|names| names.get(ticket))
}
