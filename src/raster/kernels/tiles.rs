//! Drawing a grid of tiles.
//!
//! The loops mask every cell, and a table has an entry for every value that the mask leaves. So
//! cells may hold anything, and only the table and its sheet are trusted.

use alloc::boxed::Box;
use core::fmt;

use blit13_formats::level::row;
use blit13_formats::tile::{DIRECTORY, Encoder, MAX_TILES, stub, tag};
use blit13_formats::{Bytes, Store, compiled};

use super::{Canvas, Loop, Patch, Source, loops};
use crate::colour::Index;
use crate::error::{Error, ErrorKind};
use crate::geometry::{Extent, Grid, Place, Size, Window};
use crate::raster::{Blank, Surface, TileGrid};
use crate::sys::{self, Block, Embedded, Far, ReadOnly};

/// See [`blit13_formats::tile`]. Only the encoder can fill one.
#[derive(Debug)]
pub struct TileSheet(ReadOnly);

/// A sheet that is being filled.
pub struct SheetMaker(Encoder, Block);

/// A sheet, and a table that says which of its pictures each cell shows.
#[derive(Debug)]
pub struct Tiles {
    pub(super) sheet: TileSheet,
    /// Four words a cell: the offset and the segment of its code, its tag, and the segment of its
    /// pixels. The sheet's own segment is [`loops::tiles::segment`].
    pub(super) table: Block,
    pub(super) mask: u32,
    pub(super) size: Extent,
    count: u32,
    pub(super) code_pitch: u16,
    pub planes: Option<Box<dyn TilePlanes>>,
}

/// The same tiles in the form for Mode X. It is a trait so that no other program carries that code.
pub trait TilePlanes: fmt::Debug + Send + Sync {
    /// See [`Tiles::show`].
    fn show(&mut self, tile: u32, picture: u32);

    /// Draws a grid of them, if the surface is planar, and says whether it is.
    fn draw(
        &self,
        surface: &mut Surface,
        grid: &TileGrid,
        corner: Place,
        blank: Option<Blank>,
    ) -> bool;
}

/// Along one axis, some cells of a patch that are cut alike. A place is the sum of two parts', one
/// for each axis.
#[derive(Clone, Copy)]
#[repr(C)] // The loops read it.
pub(super) struct Part {
    pub count: u32,
    /// The pixels of each that show.
    pub shown: u32,
    /// The place of the first cell in the patch, and of its first pixel that shows in its tile
    /// and on the canvas.
    pub cell: u32,
    pub hidden: u32,
    pub offset: u32,
    /// From one cell to the next, in the patch and on the canvas.
    pub cell_step: u32,
    pub step: u32,
}

/// Cells side by side or one below another: one of the two parts has a count of 1.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub x: &'a Part,
    pub y: &'a Part,
    /// Whether it is `y` whose count is used.
    pub is_down: bool,
}

/// What a step along one axis is in a patch, in a tile and on a canvas.
struct Steps {
    cell: u32,
    tile: u32,
    canvas: u32,
}

impl TileSheet {
    #[doc(hidden)]
    pub const fn embedded(sheet: Embedded) -> Self {
        Self(sheet.read_only())
    }

    pub(crate) fn try_clone(&self) -> Result<Self, Error> {
        self.0.try_clone().map(Self)
    }

    pub(super) fn far(&self) -> Far<'_> {
        self.0.far()
    }

    /// How many pictures it has, present or not.
    pub(super) fn count(&self) -> u16 {
        self.far().word(4)
    }

    /// The paragraph and the tag of a picture, or zeros.
    pub(super) fn entry(&self, picture: u32) -> (u16, u16) {
        let is_there = picture < self.count().into();
        let entry = if is_there { self.far().dword(DIRECTORY + picture * 4) } else { 0 };
        (entry as u16, (entry >> 16) as u16)
    }
}

impl SheetMaker {
    /// For `count` tiles, of which `present` will be added. Their code takes at most `budget`
    /// bytes, and at most half of the memory that their pixels leave.
    pub fn new(size: Size, count: u16, present: u16, budget: u32) -> Result<Self, Error> {
        Self::for_pitch(compiled::PITCH, size, count, present, budget)
    }

    /// The same for code that draws at any pitch.
    pub fn for_pitch(
        pitch: u16,
        size: Size,
        count: u16,
        present: u16,
        budget: u32,
    ) -> Result<Self, Error> {
        let Size { width, height } = size;
        let text = "Tiles of #x# pixels are past the limits: 1 to 128 each way, and 1 MiB in all.";
        let mut encoder = Encoder::new(width, height, count, present.min(MAX_TILES), budget)
            .ok_or(Error::with_pair(ErrorKind::BadInput, text, width, height))?;
        encoder.set_pitch(pitch);
        encoder.fit(encoder.least_bytes().midpoint(sys::free_memory()));
        let mut block = Block::new(encoder.most_bytes())?;
        encoder.start::<Far>(&mut block);
        Ok(Self(encoder, block))
    }

    /// See [`Encoder::add`].
    pub fn add(&mut self, number: u16, pixels: &Source<Index>, is_opaque: bool) {
        self.0.add(number, &pixels.image(), is_opaque, &mut self.1);
    }

    pub fn finish(mut self) -> TileSheet {
        self.1.resize(self.0.used());
        TileSheet(ReadOnly::owning(self.1))
    }
}

impl Tiles {
    /// Refuses more tiles than a table can have.
    pub fn check_count(count: u32) -> Result<(), Error> {
        if count > MAX_TILES.into() {
            let text = "$ tiles are too many for one tileset: the limit is 8190.";
            return Err(Error::with(ErrorKind::BadInput, text, count));
        }
        Ok(())
    }

    /// A table of some tiles, none of which has a picture yet.
    pub fn new(sheet: TileSheet, count: u32) -> Result<Self, Error> {
        Self::check_count(count)?;
        let (bytes, size) = ((count + 2).next_power_of_two() * 8, sheet.far().dword(0));
        let size = Extent { width: size & 0xFFFF, height: size >> 16 };
        let (table, code_pitch) = (Block::uncleared(bytes)?, sheet.far().word(6));
        let mut tiles =
            Self { sheet, table, mask: bytes - 8, size, count, code_pitch, planes: None };
        (0..bytes).step_by(8).for_each(|cell| tiles.set_entry(cell, stub::EMPTY, 0, 0));
        tiles.set_entry(row::END.into(), stub::END, 0, 0);
        Ok(tiles)
    }

    /// The size of a tile.
    pub fn size(&self) -> Extent {
        self.size
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    /// Whether a cell's tile draws every pixel.
    pub fn is_opaque(&self, cell: u16) -> bool {
        self.look_up(cell).0 & tag::OPAQUE != 0
    }

    /// The far memory that it takes.
    pub fn bytes(&self) -> u32 {
        self.sheet.0.size() + self.table.size()
    }

    /// Has a tile show a picture of the sheet, or nothing if there is no such picture.
    pub fn show(&mut self, tile: u32, picture: u32) {
        let (paragraph, tags) = self.sheet.entry(picture);
        let code = match tags {
            0 => stub::EMPTY,
            tag::OPAQUE_CODE | tag::KEYED_CODE => (self.size.width * self.size.height) as u16,
            _ => stub::PLAIN,
        };
        if tile < self.count {
            self.set_entry(row::cell_of(tile as u16).into(), code, tags, paragraph);
        }
        self.planes.iter_mut().for_each(|planes| planes.show(tile, picture));
    }

    #[inline(never)]
    fn set_entry(&mut self, cell: u32, code: u16, tags: u16, paragraph: u16) {
        let sheet = u32::from(loops::tiles::segment(self.sheet.far()));
        let pixels = sheet + u32::from(paragraph);
        let segment = if tags & tag::CODE == 0 { sheet } else { pixels };
        self.table.set_dword(cell, segment << 16 | u32::from(code));
        self.table.set_dword(cell + 4, pixels << 16 | u32::from(tags));
    }

    /// The tag of a cell, and its pixels.
    #[inline]
    pub(super) fn look_up(&self, cell: u16) -> (u16, Far<'_>) {
        let entry = self.table.far().dword((u32::from(cell) & self.mask) + 4);
        let sheet = self.sheet.far();
        let paragraph = ((entry >> 16) as u16).wrapping_sub(loops::tiles::segment(sheet));
        (entry as u16, sheet.skip(u32::from(paragraph) * 16))
    }

    /// The pixels of a cell, if it has any, and the loop that draws them.
    #[inline]
    pub fn picture(&self, cell: u16) -> Option<(Source<'_, Index>, Loop<'static, Index>)> {
        let (tags, pixels) = self.look_up(cell);
        let source = Source::new(pixels, &Window::whole(self.size), self.size.width);
        let inner = if tags & tag::OPAQUE == 0 { Loop::KEYED } else { Loop::COPY };
        (tags & (tag::OPAQUE | tag::KEYED) != 0).then_some((source, inner))
    }
}

impl Part {
    /// The cut cell at the start of some pixels, the whole ones, and the cut one at the end. The
    /// pixels start at an offset, which is `into` pixels past the start of the first cell.
    #[inline]
    fn of(offset: u32, into: u32, pixels: u32, side: u32, steps: Steps) -> [Self; 3] {
        let side = side.max(1);
        let (cell, hidden) = (into / side * steps.cell, into % side);
        let shown = if hidden == 0 { 0 } else { pixels.min(side - hidden) };
        let (count, cell_step, step) = (shown.min(1), steps.cell, side * steps.canvas);
        let start =
            Self { count, shown, cell, hidden: hidden * steps.tile, offset, cell_step, step };
        let (cell, offset) = (cell + count * cell_step, offset.wrapping_add(shown * steps.canvas));
        let (count, rest) = ((pixels - shown) / side, (pixels - shown) % side);
        let whole = Self { count, shown: side, cell, hidden: 0, offset, ..start };
        [start, whole, Self { count: rest.min(1), shown: rest, ..whole.after(count) }]
    }

    /// Without its first cells.
    #[inline]
    pub fn after(&self, cells: u32) -> Self {
        let (cell, offset) =
            (self.cell + cells * self.cell_step, self.offset.wrapping_add(cells * self.step));
        Self { count: self.count - cells, cell, offset, ..*self }
    }
}

impl<'a> Line<'a> {
    #[inline]
    pub fn along(&self) -> &'a Part {
        if self.is_down { self.y } else { self.x }
    }
}

/// A patch that is being drawn.
struct Drawing<'a> {
    tiles: &'a Tiles,
    patch: &'a mut Patch,
    corner: Place,
    pen: loops::tiles::Pen,
}

impl Canvas<'_, Index> {
    /// Draws a patch with its corner at a place, if the canvas is in reach. That spoils its cells.
    pub fn tiles(&mut self, tiles: &Tiles, patch: &mut Patch, corner: Place) {
        let Extent { width, height } = tiles.size;
        let area = Extent { width: patch.columns * width, height: patch.rows * height }.at(corner);
        let Some(shown) = self.window().clip(&area).filter(|_| self.is_in_reach()) else { return };
        self.mark(&shown);
        let (into, size) = (shown.corner() - corner, shown.size());
        let (first, pitch) = (self.band.offset(shown.left, shown.top), self.band.target.pitch());
        let steps = Steps { cell: 1, tile: 1, canvas: 1 };
        let [left, across, right] = &Part::of(first, into.x as u32, size.width, width, steps);
        let steps = Steps { cell: patch.stride, tile: width, canvas: pitch.into() };
        let [top, down, bottom] = &Part::of(0, into.y as u32, size.height, height, steps);

        let pen = loops::tiles::Pen::new(&self.band.target, tiles, patch);
        let drawing = &mut Drawing { tiles, patch, corner, pen };
        for y in [top, bottom].into_iter().filter(|y| y.count > 0) {
            self.line_of_tiles(drawing, Line { x: left, y, is_down: false });
            self.line_of_tiles(drawing, Line { x: across, y, is_down: false });
            self.line_of_tiles(drawing, Line { x: right, y, is_down: false });
        }
        if left.count > 0 {
            self.line_of_tiles(drawing, Line { x: left, y: down, is_down: true });
        }
        if right.count > 0 {
            self.line_of_tiles(drawing, Line { x: right, y: down, is_down: true });
        }
        if across.count == 0 || down.count == 0 {
            return;
        }
        if pitch == tiles.code_pitch {
            if !loops::tiles::run_code(&mut self.band.target, tiles, drawing.patch, across, down) {
                return;
            }
            drawing.pen.take_only(tag::PLAIN);
        }
        for row in 0..down.count {
            self.line_of_tiles(drawing, Line { x: across, y: &down.after(row), is_down: false });
        }
    }

    #[inline(always)]
    fn line_of_tiles(&mut self, drawing: &mut Drawing, line: Line) {
        let Drawing { tiles, patch, pen, .. } = drawing;
        if line.along().count > 0
            && let rest @ 1.. = pen.copy(&mut self.band.target, tiles, patch, line)
        {
            self.finish_line(drawing, line, rest);
        }
    }

    /// Draws the last cells of a line, of which the first is keyed.
    #[inline(never)]
    fn finish_line(&mut self, drawing: &mut Drawing, line: Line, mut rest: u32) {
        let Drawing { tiles, patch, corner, pen } = drawing;
        let (along, grid) = (line.along(), Grid { corner: *corner, cell: tiles.size });
        while rest > 0 {
            let done = along.count - rest;
            let cell = line.x.cell + line.y.cell + done * along.cell_step;
            let at = grid
                .place(Place { x: (cell % patch.stride) as i32, y: (cell / patch.stride) as i32 });
            // SAFETY: a line lies within its patch.
            if let Some((pixels, inner)) = tiles.picture(unsafe { patch.word(cell) }) {
                self.blit(&pixels, at, inner);
            }
            if rest == 1 {
                return;
            }
            let part = &along.after(done + 1);
            let line =
                if line.is_down { Line { y: part, ..line } } else { Line { x: part, ..line } };
            rest = pen.copy(&mut self.band.target, tiles, patch, line);
        }
    }
}
