//! What differs between a row at 8 bits and the same row at 16.

use blit13::prelude::*;

use crate::samples::SCREEN;
use crate::stage::{Baseline, Library, Row, Stage, Target};
use crate::sys::Routine;
use crate::sys::textbook::{convert, polygon, shapes, sprites};

/// The routines of the textbook that exist at both depths.
pub struct Routines {
    pub opaque: Routine,
    pub keyed: Routine,
    pub rle: Routine,
    pub encode: Routine,
    pub set_pixel: Routine,
    pub get_pixel: Routine,
    pub clear: Routine,
    pub fill: Routine,
    pub column: Routine,
    pub line: Routine,
    pub glyph: Routine,
    pub polygon: Routine,
}

pub trait Depth: Pixel {
    /// What follows the first word of a row's name.
    const SUFFIX: &str;
    /// The size of a target.
    const WINDOW: Size;
    /// The targets that have this depth.
    const TARGETS: &[Target];
    const COLOUR: Self;
    const TEXTBOOK: Routines;

    /// Adds a row on one of the targets, if the command line asks for it.
    fn add(
        stage: &mut Stage,
        row: Row,
        target: Target,
        library: Library<Self>,
        baseline: Baseline,
    ) -> Result<(), Error>;
}

impl Depth for Index {
    const SUFFIX: &str = "";
    const WINDOW: Size = SCREEN;
    const TARGETS: &[Target] = &[Target::Screen, Target::Ram, Target::Back, Target::Cleared];
    const COLOUR: Self = Self(77);
    const TEXTBOOK: Routines = Routines {
        opaque: sprites::OPAQUE,
        keyed: sprites::KEYED,
        rle: sprites::RLE,
        encode: convert::ENCODE,
        set_pixel: shapes::SET_PIXEL,
        get_pixel: shapes::GET_PIXEL,
        clear: shapes::CLEAR,
        fill: shapes::FILL,
        column: shapes::COLUMN,
        line: shapes::LINE,
        glyph: shapes::GLYPH,
        polygon: polygon::POLYGON,
    };

    fn add(
        stage: &mut Stage,
        row: Row,
        target: Target,
        library: Library,
        baseline: Baseline,
    ) -> Result<(), Error> {
        stage.add(row, target, library, baseline)
    }
}

impl Depth for Rgb565 {
    const SUFFIX: &str = "565";
    const WINDOW: Size = Size::new(320, 100);
    const TARGETS: &[Target] = &[Target::Ram];
    const COLOUR: Self = Self(0x5A4D);
    const TEXTBOOK: Routines = Routines {
        opaque: sprites::OPAQUE_565,
        keyed: sprites::KEYED_565,
        rle: sprites::RLE_565,
        encode: convert::ENCODE_565,
        set_pixel: shapes::SET_PIXEL_565,
        get_pixel: shapes::GET_PIXEL_565,
        clear: shapes::CLEAR_565,
        fill: shapes::FILL_565,
        column: shapes::COLUMN_565,
        line: shapes::LINE_565,
        glyph: shapes::GLYPH_565,
        polygon: polygon::POLYGON_565,
    };

    fn add(
        stage: &mut Stage,
        row: Row,
        target: Target,
        library: Library<Self>,
        baseline: Baseline,
    ) -> Result<(), Error> {
        stage.add_hi_colour(row, target, library, baseline)
    }
}
