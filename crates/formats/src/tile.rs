//! A sheet of tiles in far memory: their pixels, and code that draws a row of them.
//!
//! | At | Holds |
//! |---|---|
//! | 0 | words: a tile's width and height, the count, and the pitch that the code draws at |
//! | [`stub::PLAIN`] | the [`stub`]s |
//! | [`DIRECTORY`] | two words a tile: its paragraph and its [`tag`] |
//! | each tile's paragraph | its pixels, then any code |
//!
//! The code is threaded. A tile stores its pixels from DS:DI on, moves DI to the next cell, loads
//! that cell from SS:SI, masks it with DX, and jumps through the table at GS. ES is SS, and the
//! top half of EAX is zero. Only the stubs change CX and the top half of EDX.

use crate::compiled::PITCH;
use crate::output::Nowhere;
use crate::{Bytes, Image, Output};

/// The greatest width or height of a tile, whose code then fits a segment.
pub const MAX_SIDE: u16 = 128;
/// The most tiles in a table, which then fits a segment.
pub const MAX_TILES: u16 = 8190;
/// The most bytes of code in a sheet, unless its owner says otherwise.
pub const USUAL_BUDGET: u32 = 128 << 10;
/// The most bytes in a sheet, which a paragraph's number then reaches.
pub const MAX_SHEET_BYTES: u32 = 1 << 20;
/// Where the directory starts.
pub const DIRECTORY: u32 = 64;

/// What a tile is. One with no pixels has no tag.
pub mod tag {
    /// It draws every pixel, and has code.
    pub const OPAQUE_CODE: u16 = 1;
    /// It draws every pixel, and has no code.
    pub const OPAQUE_PLAIN: u16 = 2;
    /// Index 0 is transparent, and it has code.
    pub const KEYED_CODE: u16 = 4;
    /// Index 0 is transparent, and it has no code.
    pub const KEYED_PLAIN: u16 = 8;
    /// It draws every pixel.
    pub const OPAQUE: u16 = OPAQUE_CODE | OPAQUE_PLAIN;
    /// Index 0 is transparent.
    pub const KEYED: u16 = KEYED_CODE | KEYED_PLAIN;
    /// It has code.
    pub const CODE: u16 = OPAQUE_CODE | KEYED_CODE;
    /// It has none.
    pub const PLAIN: u16 = OPAQUE_PLAIN | KEYED_PLAIN;
}

/// Where the code starts for a cell that has none of its own.
pub mod stub {
    /// Sets bit 16 of EDX, and goes on as [`EMPTY`].
    pub const PLAIN: u16 = 16;
    /// Passes over the cell, and over any zeros that follow it.
    pub const EMPTY: u16 = PLAIN + 7;
    /// A far return.
    pub const END: u16 = EMPTY + 37;
}

/// The starts of the stores, each of which is followed by an offset from DI and its pixels.
pub mod store {
    /// `mov byte [di+offset], pixel`
    pub const BYTE: [u8; 2] = [0xC6, 0x85];
    /// `mov word [di+offset], pixels`
    pub const WORD: [u8; 2] = [0xC7, 0x85];
    /// `mov dword [di+offset], pixels`
    pub const DWORD: [u8; 3] = [0x66, 0xC7, 0x85];
}

/// What follows a tile's stores.
#[rustfmt::skip]
pub const fn next_cell(width: u8) -> [u8; 12] {
    [
        0x81, 0xC7, width, 0,   // add di, width
        0x36, 0xAD,             // lodsw ss:
        0x21, 0xD0,             // and ax, dx
        0x65, 0x67, 0xFF, 0x28, // jmp far gs:[eax]
    ]
}

#[rustfmt::skip]
const fn stubs(width: u8) -> [u8; (stub::END + 1 - stub::PLAIN) as usize] {
    [
        0x66, 0x81, 0xCA, 0, 0, 1, 0, // or edx, 0x10000
        0x81, 0xC7, width, 0,         // add di, width
        0x36, 0xAD,                   // lodsw ss:
        0x21, 0xD0,                   // and ax, dx
        0x75, 23,                     // jnz to the far jump
        0x87, 0xFE,                   // xchg si, di
        0x83, 0xC9, 0xFF,             // or cx, -1
        0xF3, 0xAF,                   // repe scasw
        0x87, 0xFE,                   // xchg si, di
        0xF7, 0xD1,                   // not cx
        0x69, 0xC9, width, 0,         // imul cx, cx, width
        0x01, 0xCF,                   // add di, cx
        0x36, 0x8B, 0x44, 0xFE,       // mov ax, ss:[si - 2]
        0x21, 0xD0,                   // and ax, dx
        0x65, 0x67, 0xFF, 0x28,       // jmp far gs:[eax]
        0xCB,                         // retf
    ]
}

/// Writes a sheet. Tiles get code in the order that they come, while its budget lasts.
#[derive(Debug)]
pub struct Encoder {
    width: u16,
    height: u16,
    count: u16,
    pitch: u16,
    /// Where the next tile goes, and how many more there is room for.
    used: u32,
    to_come: u32,
    budget: u32,
}

impl Encoder {
    /// For a sheet of `count` tiles, of which at most `present` will be added. `None` if a side is
    /// 0, or if that or the pixels are past their limit.
    pub fn new(width: u16, height: u16, count: u16, present: u16, budget: u32) -> Option<Self> {
        let is_side = |side| (1..=MAX_SIDE).contains(&side);
        if !is_side(width) || !is_side(height) {
            return None;
        }
        let used = (DIRECTORY + u32::from(count) * 4).next_multiple_of(16);
        let mut encoder =
            Self { width, height, count, pitch: PITCH, used, to_come: present.into(), budget };
        encoder.fit(MAX_SHEET_BYTES);
        (encoder.least_bytes() <= MAX_SHEET_BYTES).then(|| {
            // No pixel takes more than a pair's store does.
            encoder.budget = encoder.budget.min((encoder.area() * 6 + 32) * encoder.to_come);
            encoder
        })
    }

    /// Has the code draw at another pitch than mode 13h's. It must come before [`Self::start`].
    pub fn set_pitch(&mut self, pitch: u16) {
        self.pitch = pitch;
    }

    fn area(&self) -> u32 {
        u32::from(self.width) * u32::from(self.height)
    }

    /// The bytes that the sheet needs if no tile that is still to come has code.
    pub fn least_bytes(&self) -> u32 {
        self.used + self.to_come * self.area().next_multiple_of(16)
    }

    /// The bytes that the sheet may come to.
    pub fn most_bytes(&self) -> u32 {
        self.least_bytes() + self.budget
    }

    /// Lowers the budget, so that the sheet fits some bytes if it can.
    pub fn fit(&mut self, bytes: u32) {
        self.budget = self.budget.min(bytes.saturating_sub(self.least_bytes()));
    }

    /// The bytes that it has so far.
    pub fn used(&self) -> u32 {
        self.used
    }

    /// Writes what comes before the directory.
    pub fn start<B: Bytes>(&self, store: &mut (impl Output<B> + ?Sized)) {
        store.set_dword(0, u32::from(self.height) << 16 | u32::from(self.width));
        store.set_dword(4, u32::from(self.pitch) << 16 | u32::from(self.count));
        (u32::from(stub::PLAIN)..)
            .zip(stubs(self.width as u8))
            .for_each(|(at, it)| store.set(at, it));
    }

    /// Adds a tile under a number. Unless it `is_opaque`, index 0 is transparent. It is left out
    /// if it is of another size, if there is no such number, or if it is one too many.
    pub fn add<B: Bytes>(
        &mut self,
        number: u16,
        image: &Image<B>,
        is_opaque: bool,
        store: &mut (impl Output<B> + ?Sized),
    ) {
        let is_in_size = (image.width, image.height) == (self.width, self.height);
        if !is_in_size || number >= self.count || self.to_come == 0 {
            return;
        }
        self.to_come -= 1;
        let (start, area) = (self.used, self.area());
        let mut shown = 0;
        for y in 0..self.height.into() {
            image.stretches(y).for_each(|stretch| shown += stretch.end - stretch.start);
        }
        let is_opaque = is_opaque || shown == area;
        if shown == 0 && !is_opaque {
            return;
        }
        let width = u32::from(self.width);
        for y in 0..u32::from(self.height) {
            let from = y * u32::from(image.pitch);
            store.set_and_copy(start + y * width, &[], &image.bytes, from, width);
        }
        self.used += area.next_multiple_of(16);
        let code = compile(image, self.pitch, is_opaque, &mut Nowhere, start + area)
            .next_multiple_of(16)
            - self.used;
        let mut tag = if is_opaque { tag::OPAQUE } else { tag::KEYED };
        if code <= self.budget {
            compile(image, self.pitch, is_opaque, store, start + area);
            (self.used, self.budget) = (self.used + code, self.budget - code);
            tag &= tag::CODE;
        } else {
            tag &= tag::PLAIN;
        }
        store.set_dword(DIRECTORY + u32::from(number) * 4, (u32::from(tag) << 16) | (start / 16));
    }
}

/// Writes a tile's code at an offset, and returns its end.
fn compile<B: Bytes>(
    image: &Image<B>,
    pitch: u16,
    is_opaque: bool,
    store: &mut (impl Output<B> + ?Sized),
    mut at: u32,
) -> u32 {
    for y in 0..image.height.into() {
        if is_opaque {
            at = stores(image, pitch, y, 0, image.width.into(), store, at);
        } else {
            image
                .stretches(y)
                .for_each(|it| at = stores(image, pitch, y, it.start, it.end, store, at));
        }
    }
    let tail = next_cell(image.width as u8);
    store.set_and_copy(at, &tail, &image.bytes, 0, 0);
    at + tail.len() as u32
}

/// Writes the stores of a row's pixels from `x` up to `end`, and returns the offset after them.
#[inline(never)]
fn stores<B: Bytes>(
    image: &Image<B>,
    pitch: u16,
    y: u32,
    mut x: u32,
    end: u32,
    output: &mut (impl Output<B> + ?Sized),
    mut at: u32,
) -> u32 {
    let (row, is_long) = (y * u32::from(image.pitch), end - x >= 4);
    while x < end {
        // One dword that repeats a pixel costs less than a word and a byte.
        x -= u32::from(is_long && end - x == 3);
        let [low, high] = ((y * u32::from(pitch) + x) as u16).to_le_bytes();
        let count = if end - x >= 4 {
            let [wide, opcode, mode] = store::DWORD;
            output.set_and_copy(at, &[wide, opcode, mode, low, high], &image.bytes, row + x, 4);
            at += 1;
            4
        } else {
            let count = (end - x).min(2);
            let [opcode, mode] = if count == 1 { store::BYTE } else { store::WORD };
            output.set_and_copy(at, &[opcode, mode, low, high], &image.bytes, row + x, count);
            count
        };
        (at, x) = (at + 4 + count, x + count);
    }
    at
}
