//! Pixels, runs or code behind a header, which only the encoders can fill.

use core::marker::PhantomData;
use core::ops::Range;

use blit13_formats::form::{Form, Recipe, Trim};
use blit13_formats::picture::{self, Forms, HEADER, Layout, field, tag};
use blit13_formats::{Bytes, Image, MAX_SIDE, Output, Store as _, compiled, rle};

use super::source::Frame;
use super::{Canvas, Source, Store, loops};
use crate::colour::{Index, Pixel};
use crate::error::{Error, ErrorKind};
use crate::geometry::{Extent, Place, Point, Rect, Size, Window};
use crate::sys::{Block, Embedded, Far, Handle, Target};

/// See [`blit13_formats::picture`].
#[derive(Debug)]
pub struct Picture<P>(pub(super) Handle, PhantomData<P>);

/// Some rows of a picture's runs, which one segment reaches.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub(super) far: Far<'a>,
    /// The picture's row that is its first.
    pub(super) top: u32,
    /// The last piece may have fewer.
    pub(super) rows: u32,
}

impl<P: Pixel> Picture<P> {
    /// Plain pixels, each of whose rows is followed by `planes - 1` more like it. Unless they
    /// are cleared, they are whatever the memory held.
    pub(crate) fn pixels(size: Size, planes: u32, is_cleared: bool) -> Result<Self, Error> {
        let (layout, block) = Self::allocate(size, planes, is_cleared)?;
        Ok(Self::with_header(block, &layout))
    }

    /// Plain pixels, from bytes that must be enough.
    pub(crate) fn from_bytes(size: Size, bytes: &[u8]) -> Result<Self, Error> {
        let (layout, mut block) = Self::allocate(size, 1, false)?;
        block.set_and_copy(
            HEADER,
            &[],
            &Far::near(bytes),
            0,
            layout.bytes().min(bytes.len() as u32),
        );
        Ok(Self::with_header(block, &layout))
    }

    /// A copy of a rectangle, if the canvas can save all of it in one go.
    pub(crate) fn grabbed(canvas: &mut Canvas<P>, area: &Rect) -> Option<Result<Self, Error>> {
        let edges = Window::new(*area);
        if canvas.takes.saved == 0 || edges.is_empty() || !canvas.window().holds(&edges) {
            return None;
        }
        let Size { width, height } = edges.size().size();
        let pitch = u32::from(width) * P::DEPTH as u32;
        // The record's pixels end the block, and the picture's header replaces its own.
        let block = Block::uncleared(HEADER + (pitch * u32::from(height)).next_multiple_of(4));
        Some(block.map(|block| {
            let mut store = Store::of(block);
            store.save(canvas, area);
            Self::with_header(store.block, &Layout::pixels(width, height, P::DEPTH, pitch))
        }))
    }

    /// A copy that is mirrored across, or down, or both. It has no pixels unless this is one plane of them.
    #[inline]
    pub(crate) fn mirrored(&self, flips: [bool; 2]) -> Result<Self, Error> {
        let ([pitch, bytes], [row_bytes, _]) =
            (self.0.dwords::<{ field::STEP }>(), self.0.dwords::<{ field::SIZE }>());
        if self.form() != Form::Keyed || pitch != row_bytes {
            return Self::pixels(Size::new(0, 0), 1, false);
        }
        let mut block = Block::uncleared(HEADER + bytes)?;
        // SAFETY: it is such a picture, and the block is its size.
        unsafe { loops::mirror(&mut block, self, flips) };
        Ok(Self(Handle::new(block, self.tags() as u8), PhantomData))
    }

    fn allocate(size: Size, planes: u32, is_cleared: bool) -> Result<(Layout, Block), Error> {
        if size.width > MAX_SIDE || size.height > MAX_SIDE {
            let text = "A picture of #x# pixels is too large: the limit is 4096 each way.";
            return Err(Error::with_pair(ErrorKind::BadInput, text, size.width, size.height));
        }
        let pitch = u32::from(size.width) * P::DEPTH as u32 * planes.clamp(1, 2);
        let layout = Layout::pixels(size.width, size.height, P::DEPTH, pitch);
        let block =
            if is_cleared { Block::new(layout.size()) } else { Block::uncleared(layout.size()) };
        Ok((layout, block?))
    }

    /// The runs of some pixels, without any margin.
    pub(crate) fn runs(source: &Source<P>) -> Result<Self, Error> {
        let image = source.image();
        let layout = Forms::measured(&image, loops::measure::<P, false>).runs();
        let mut block = Block::new(layout.size())?;
        // SAFETY: the block has the layout, which was measured from the image and has no code.
        unsafe { loops::encode::<P, { compiled::PITCH }>(&mut block, &image, &layout) };
        Ok(Self::with_header(block, &layout))
    }

    pub(crate) const fn embedded(picture: Embedded) -> Self {
        Self(picture.handle(field::TAGS as usize), PhantomData)
    }

    #[inline]
    fn with_header(mut block: Block, layout: &Layout) -> Self {
        let header: [u8; HEADER as usize] = bytemuck::cast(layout.header());
        block.set_and_copy(0, &header, &Far::near(&[]), 0, 0);
        Self(Handle::new(block, layout.tags()), PhantomData)
    }

    /// Only the bits of [`tag`] mean anything.
    pub(super) fn tags(&self) -> u32 {
        self.0.tagged()
    }

    pub(super) fn frame(&self) -> Frame {
        let ([right, bottom], [bytes, rows]) =
            (self.0.dwords::<{ field::END }>(), self.0.dwords::<{ field::SIZE }>());
        Frame { right: right as i32, bottom: bottom as i32, bytes, rows }
    }

    /// The paragraphs before its data, and its form.
    fn places(&self) -> (u16, Form) {
        let [data, kind] = self.0.dwords::<{ field::DATA }>();
        (data as u16, Form::from_byte((kind >> ((field::FORM - field::COLUMN_TABLE) * 8)) as u8))
    }

    /// What it covers when its hot spot is at (0, 0).
    pub(crate) fn area(&self) -> Window {
        self.frame().area::<P>()
    }

    pub(crate) fn size(&self) -> Size {
        let [bytes, rows] = self.0.dwords::<{ field::SIZE }>();
        Size::new((bytes / P::DEPTH as u32) as u16, rows as u16)
    }

    pub(crate) fn bytes(&self) -> u32 {
        self.0.dwords::<{ field::STEP }>()[1]
    }

    pub(crate) fn form(&self) -> Form {
        self.places().1
    }

    pub(super) fn data(&self) -> Far<'_> {
        self.0.far().skip(u32::from(self.places().0) * 16)
    }

    /// Its pixels, if it is in that form.
    #[inline]
    pub(crate) fn source(&self) -> Source<'_, P> {
        let (far, pitch) = (self.0.far().skip(HEADER), self.0.dwords::<{ field::STEP }>()[0]);
        let tags = self.tags() & u32::from(tag::PIXELS);
        Source { frame: self.frame(), pitch, far, tags, pixel: PhantomData }
    }

    /// The same, if it has no hot spot.
    #[inline]
    pub(crate) fn source_at_corner(&self) -> Source<'_, P> {
        let [bytes, rows] = self.0.dwords::<{ field::SIZE }>();
        Source {
            frame: Frame { right: bytes as i32, bottom: rows as i32, bytes, rows },
            ..self.source()
        }
    }

    /// Its pixels, with every plane. There are none if it is in another form.
    pub(crate) fn target(&mut self) -> Target<'_> {
        let [pitch, bytes] = self.0.dwords::<{ field::STEP }>();
        let bytes = if self.form() == Form::Keyed { bytes } else { 0 };
        // SAFETY: the header says how many bytes follow it.
        let mut target = unsafe { self.0.target(HEADER + bytes, pitch as u16) };
        target.advance(HEADER);
        target
    }

    /// The pixels of one plane.
    pub(crate) fn canvas(&mut self, plane: u32) -> Canvas<'_, P> {
        let [bytes, height] = self.0.dwords::<{ field::SIZE }>();
        let size = Extent { width: bytes / P::DEPTH as u32, height };
        if plane == 0 && self.tags() & u32::from(tag::PIXELS) != 0 {
            return Canvas::small(self.target(), size);
        }
        Canvas::new(self.target(), (bytes * plane) as i32, &Window::whole(size))
    }

    /// The pixels that are in an area, counted from its corner.
    pub(crate) fn canvas_of(&mut self, area: &Window) -> Canvas<'_, P> {
        let shown = self.area().clip(area).map(|shown| shown.moved(Place::ZERO - area.corner()));
        let whole = shown.and_then(|shown| Window::POINTS.clip(&shown)).unwrap_or(Window::EMPTY);
        let target = self.target();
        let origin = area.top * i32::from(target.pitch()) + area.left * P::DEPTH as i32;
        Canvas::new(target, origin, &whole)
    }

    /// The top piece of its runs, if it has any.
    pub(crate) fn first_piece(&self) -> Option<Piece<'_>> {
        let has_runs = self.form() != Form::Keyed && self.0.dwords::<{ field::SIZE }>()[0] > 0;
        has_runs.then(|| Piece {
            far: self.data(),
            top: 0,
            rows: self.0.dwords::<{ field::STEP }>()[0],
        })
    }

    /// Its runs, if they are in one piece.
    pub(crate) fn only_piece(&self) -> Option<Piece<'_>> {
        let has_one = self.tags() & u32::from(tag::RUNS) != 0;
        has_one.then(|| Piece { far: self.data(), top: 0, rows: u16::MAX.into() })
    }
}

impl Picture<Index> {
    /// A sprite of some pixels, without any margin.
    #[inline]
    pub(crate) fn sprite(source: &Source<Index>, recipe: &Recipe) -> Result<Self, Error> {
        Self::sprite_of::<{ compiled::PITCH }>(
            &recipe.trim.apply(source.image(), Far::skip),
            recipe,
        )
    }

    /// The image is what the recipe's trim leaves. Only a canvas of that pitch may run its code.
    #[inline(never)]
    pub(super) fn sprite_of<const PITCH: u16>(
        image: &Image<Far>,
        recipe: &Recipe,
    ) -> Result<Self, Error> {
        #[inline(never)]
        fn copy(block: &mut Block, at: u32, from: Far, bytes: u32) {
            block.set_and_copy(at, &[], &from, 0, bytes);
        }
        let text = "A sprite needs a budget of at least $ bytes.";
        let layout = Forms::measured(image, loops::measure::<Index, true>)
            .sprite(recipe.best, recipe.budget)
            .map_err(|least| Error::with(ErrorKind::OutOfMemory, text, least))?;
        let mut block = Block::new(layout.sprite_size())?;
        loops::link_rare_sprites();
        let (header, trim) = (layout.sprite_header(recipe), recipe.trim.to_dwords());
        copy(&mut block, 0, Far::near(bytemuck::bytes_of(&header)), HEADER);
        copy(&mut block, layout.trim_start(), Far::near(bytemuck::bytes_of(&trim)), Trim::BYTES);
        if layout.form() == Form::Keyed {
            for (y, (at, bytes)) in (0..).zip(layout.pixel_rows()) {
                copy(&mut block, at, image.bytes.skip(y * u32::from(image.pitch)), bytes);
            }
        } else {
            // SAFETY: the block has the layout and its header, and that was measured from the image.
            unsafe { loops::encode::<Index, PITCH>(&mut block, image, &layout) };
        }
        Ok(Self(Handle::new(block, bytemuck::bytes_of(&header)[field::TAGS as usize]), PhantomData))
    }

    /// Whether it meets another that is at a place from it, if each has its runs in one piece.
    #[inline]
    pub(crate) fn meets(&self, other: &Self, by: Place) -> Option<bool> {
        let can = self.tags() & other.tags() & u32::from(tag::RUNS) != 0;
        can.then(|| loops::pictures_meet(self, other, by))
    }

    /// The clear border that a sprite does not store.
    pub(crate) fn trim(&self) -> Trim {
        Trim::from_dwords(self.0.far().dwords(picture::trim_start(self.form(), self.bytes())))
    }

    pub(crate) fn set_hot_spot(&mut self, Point { x, y }: Point) {
        let [right, bottom] = picture::end(self.0.dwords::<{ field::SIZE }>(), self.trim(), (x, y));
        // SAFETY: every picture has a header.
        let mut header = unsafe { self.0.target(HEADER, 0) };
        header.set_dword(field::END, right);
        header.set_dword(field::END + 4, bottom);
    }
}

impl<'a> Piece<'a> {
    /// The piece after it, which the picture must have if it is to be read.
    #[must_use]
    pub fn next(self) -> Self {
        Self { far: self.far.skip(rle::piece_size(&self.far)), top: self.top + self.rows, ..self }
    }

    /// The picture's rows that it can hold.
    pub fn rows(&self) -> Range<i32> {
        self.top as i32..(self.top + self.rows) as i32
    }

    pub fn far(&self) -> Far<'a> {
        self.far
    }
}
