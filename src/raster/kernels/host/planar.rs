//! The loops of Mode X: bytes to a plane, from one and through the latches, and a sprite in four.

use blit13_formats::picture::HEADER;

use super::super::Picture;
use super::super::planar::Rows;
use super::compiled;
use crate::colour::Index;
use crate::geometry::Extent;
use crate::sys::{Far, Target, planes, vga};

impl Rows {
    fn start(self, row: u32) -> u32 {
        self.offset + row * u32::from(self.pitch)
    }
}

/// # Safety
/// It checks what the assembly trusts.
pub unsafe fn scatter(to: &mut Target, offset: u32, from: Far, pitch: u16, size: Extent) {
    let rows = Rows { offset, pitch: to.pitch() };
    for row in 0..size.height {
        let source = from.span(row * u32::from(pitch), size.width * 4 - 3).iter().step_by(4);
        to.span(rows.start(row), size.width)
            .iter_mut()
            .zip(source)
            .for_each(|(to, from)| *to = *from);
    }
}

/// # Safety
/// It checks what the assembly trusts.
pub unsafe fn gather(to: &mut Target, offset: u32, from: Rows, size: Extent) {
    let rows = Rows { offset, pitch: to.pitch() };
    for row in 0..size.height {
        let bytes = to.span(rows.start(row), size.width * 4 - 3);
        planes::with(|card| {
            let source = card.read(from.start(row), size.width);
            bytes.iter_mut().step_by(4).zip(source).for_each(|(to, from)| *to = *from);
        });
    }
}

pub fn latch(to: Rows, from: Rows, size: Extent) {
    planes::with(|card| {
        for (row, column) in (0..size.height).flat_map(|y| (0..size.width).map(move |x| (y, x))) {
            let byte = card.read(from.start(row) + column, 1)[0];
            card.write(to.start(row) + column, byte);
        }
    });
}

/// The host finds the code in the pictures.
#[derive(Debug)]
pub struct Entries;

impl Entries {
    pub fn of(_: &[Picture<Index>; 4]) -> Self {
        Self
    }
}

/// # Safety
/// It checks what the assembly trusts.
pub unsafe fn sprite(pictures: &[Picture<Index>; 4], _: &Entries, pixel: u32) {
    for (pixel, picture) in (pixel..).zip(pictures) {
        vga::write_planes(1 << (pixel % 4));
        let (memory, address) = (&mut vga::memory(vga::PITCH), (pixel / 4) as u16);
        compiled::run(memory, address, picture.0.far(), HEADER as u16, 0);
    }
}
