//! The host side of [`crate::raw`]: a bus with nothing on it.

use crate::sys::{Pass, Registers};

#[derive(Debug)]
pub struct Hook;

#[derive(Debug)]
pub struct ExitAction(fn());

impl Drop for ExitAction {
    fn drop(&mut self) {
        self.0();
    }
}

pub fn on_exit(action: fn()) -> ExitAction {
    ExitAction(action)
}

pub fn near_segment() -> u16 {
    0
}

pub unsafe fn read_port(_port: u16) -> u8 {
    0xFF
}

pub unsafe fn write_port(_port: u16, _value: u8) {}

pub unsafe fn interrupt<const NUMBER: u8>(_registers: &mut Registers) {}

pub unsafe fn hook(_number: u8, _handler: fn() -> Pass) -> Hook {
    Hook
}
