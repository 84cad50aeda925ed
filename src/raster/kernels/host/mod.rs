//! The twins of the assembly loops, which panic where those would stray.

pub mod blend;
pub(super) mod column;
mod compiled;
mod encode;
pub(super) mod gouraud;
mod line;
pub(super) mod lookup;
mod mark;
mod mirror;
mod overlap;
pub(super) mod pairs;
pub(super) mod patch;
pub(super) mod perspective;
mod pixel;
pub(super) mod planar;
pub(super) mod points;
mod prologue;
pub(super) mod restyle;
mod rle;
mod rows;
mod saving;
pub(super) mod shaded;
pub mod spans;
pub(super) mod stretch;
mod strokes;
pub(super) mod texture;
pub mod tiles;
mod transfer;
pub(super) mod turn;

use core::marker::PhantomData;

pub use compiled::{sprite, takes_code};
pub use encode::{encode, measure};
pub use line::line;
pub use mark::mark;
pub use mirror::mirror;
pub use overlap::{pictures_meet, pixels_meet, runs_meet};
pub use pixel::{pixel, set_pixel};
pub use prologue::Door;
pub use rle::{piece, runs};
pub use rows::fill;
pub use saving::{restore, save, save_behind};
pub use strokes::split_line;
pub(super) use strokes::{glyph, outline};
pub use transfer::{read_row, write_row};

use super::{Canvas, Picture, Source};
use crate::colour::Pixel;
use crate::geometry::Place;
use crate::sys::Far;
use prologue::Area;

/// An area, the pixels for it, and any table that they go through.
struct Blit<'a, 'b> {
    to: Area<'a, 'b>,
    from: Far<'a>,
    from_pitch: u32,
    table: Far<'a>,
}

/// A way to combine a rectangle of pixels with the canvas, and a number and a table that it needs.
#[derive(Clone, Copy)]
pub struct Loop<'a, P>(fn(Blit, u16), u16, Far<'a>, PhantomData<P>);

impl<P> Loop<'_, P> {
    const fn new(rows: fn(Blit, u16), number: u16) -> Self {
        Self(rows, number, Far::NOWHERE, PhantomData)
    }
}

pub fn blit<P: Pixel>(canvas: &mut Canvas<P>, source: &Source<P>, at: Place, inner: Loop<P>) {
    if let Some(to) = prologue::enter(canvas, &source.frame, at) {
        let from = source.far.skip(to.hidden_rows * source.pitch + to.hidden_bytes);
        inner.0(Blit { to, from, from_pitch: source.pitch, table: inner.2 }, inner.1);
    }
}

pub fn blit_picture<P: Pixel>(
    canvas: &mut Canvas<P>,
    picture: &Picture<P>,
    at: Place,
    inner: Loop<P>,
) {
    blit(canvas, &picture.source(), at, inner);
}

pub fn copy<P: Pixel>(canvas: &mut Canvas<P>, picture: &Picture<P>, at: Place) {
    blit_picture(canvas, picture, at, Loop::COPY);
}

pub fn rare_sprites() -> crate::raster::Painter {
    crate::raster::RARE_SPRITES
}

/// The host links everything.
pub fn link_rare_sprites() {}
