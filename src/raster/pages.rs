//! Pixels that are not all in reach at once: a VESA screen, a frame made in strips, or Mode X.

use core::fmt;

use super::kernels::sweep::Brush;
use super::kernels::{Loop, Source};
use super::{Planar, Surface};
use crate::colour::Pixel;
use crate::geometry::{Place, Point, Rect, Window};

/// What a draw is, for an owner that may have a quicker way than to have it painted.
pub enum Primitive<'a, P> {
    Other,
    /// It sets every pixel of its area, and reads none.
    Opaque,
    /// It is made of other draws, which can each be asked about.
    Compound,
    Fill(P),
    Outline(&'a Rect, P),
    Line(Point, Point, P),
    Blit(&'a Source<'a, P>, Place, Loop<'a, P>),
    Points(&'a [(Point, P)]),
    /// An outline and its holes.
    Polygon(&'a &'a [Point], &'a [&'a [Point]], Place, &'a Brush<P>),
}

/// A closure that draws on a band. As `dyn Fn`, each would be compiled a second time, for `FnOnce`.
pub trait Paint<P: Pixel> {
    fn on(&self, band: &mut Surface<P>);
}

impl<P: Pixel, F: Fn(&mut Surface<P>)> Paint<P> for F {
    fn on(&self, band: &mut Surface<P>) {
        self(band);
    }
}

/// The owner of such pixels. An area is on the surface, and not empty.
pub trait Pages<P: Pixel> {
    /// Has an area painted, in bands that do not overlap. A band may be part of a row.
    fn paint(&mut self, area: &Window, paint: &dyn Paint<P>, kind: &Primitive<P>);

    /// Hands over the pixels of an area, in pieces, each at its own place.
    fn read(&mut self, area: &Window, visit: &mut dyn FnMut(&Source<P>));

    /// Itself, for the draws that are made for Mode X.
    fn planar(&mut self) -> Option<&mut Planar> {
        None
    }
}

/// As a supertrait, `Debug` would put its code in every program.
impl<P: Pixel> fmt::Debug for dyn Pages<P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("..")
    }
}
