//! The host side of [`crate::raw`]: a bus with nothing on it.

use super::timer::TickHook;
use crate::sys::{Pass, Registers};

#[derive(Debug)]
pub struct Hook {
    _tick: Option<TickHook>,
    on_exit: fn(),
}

impl Drop for Hook {
    fn drop(&mut self) {
        (self.on_exit)();
    }
}

pub fn on_exit(action: fn()) -> Hook {
    Hook { _tick: None, on_exit: action }
}

pub fn hook_tick(handler: fn(u16)) -> Hook {
    Hook { _tick: Some(TickHook::new(None, handler)), on_exit: || () }
}

pub fn near_segment() -> u16 {
    0
}

pub unsafe fn read_port(_port: u16) -> u8 {
    0xFF
}

pub unsafe fn write_port(_port: u16, _value: u8) {}

pub unsafe fn interrupt<const NUMBER: u8>(_registers: &mut Registers) {}

pub unsafe fn hook_vector(_number: u8, _handler: fn() -> Pass) -> Hook {
    on_exit(|| ())
}
