//! Pixels, runs or code behind a header, which only the encoders can fill.

use core::marker::PhantomData;

use blit13_formats::form::Form;
use blit13_formats::picture::{self, HEADER, Layout, field, tag};
use blit13_formats::scan::Scan;
use blit13_formats::{Bytes, MAX_SIDE, Output, rle};

use super::source::Frame;
use super::{Canvas, Source};
use crate::colour::{Index, Pixel};
use crate::error::{Error, ErrorKind};
use crate::geometry::{Extent, Place, Point, Size, Window};
use crate::sys::{Block, Embedded, Far, Handle, Target};

/// See [`blit13_formats::picture`].
#[derive(Debug)]
pub struct Picture<P>(pub(super) Handle, PhantomData<P>);

/// Some rows of a picture's runs, which one segment reaches.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub(super) frame: Frame,
    pub(super) far: Far<'a>,
}

impl<P: Pixel> Picture<P> {
    /// Plain pixels, each of whose rows is followed by `planes - 1` more like it. Unless they
    /// are cleared, they are whatever the memory held.
    pub(crate) fn pixels(size: Size, planes: u32, is_cleared: bool) -> Result<Self, Error> {
        if size.width > MAX_SIDE || size.height > MAX_SIDE {
            let text = "A picture of #x# pixels is too large: the limit is 4096 each way.";
            return Err(Error::with_pair(ErrorKind::BadInput, text, size.width, size.height));
        }
        let pitch = u32::from(size.width) * P::DEPTH as u32 * planes.clamp(1, 2);
        let layout = Layout::pixels(size.width, size.height, P::DEPTH, pitch);
        let block =
            if is_cleared { Block::new(layout.size()) } else { Block::uncleared(layout.size()) };
        Ok(Self::with_header(block?, &layout))
    }

    /// The runs of some pixels, without any margin.
    pub(crate) fn runs(source: &Source<P>) -> Result<Self, Error> {
        let image = source.image();
        let scan = &mut Scan::new(&image);
        let layout = Layout::runs(scan);
        let mut block = Block::new(layout.size())?;
        layout.write_runs(scan, &mut block);
        Ok(Self::with_header(block, &layout))
    }

    pub(crate) const fn embedded(picture: Embedded) -> Self {
        Self(picture.handle(field::TAGS as usize), PhantomData)
    }

    fn with_header(mut block: Block, layout: &Layout) -> Self {
        block.set_and_copy(0, &[], &Far::near(bytemuck::bytes_of(&layout.header())), 0, HEADER);
        Self(Handle::new(block, layout.tags()), PhantomData)
    }

    /// Only the bits of [`tag`] mean anything.
    pub(super) fn tags(&self) -> u32 {
        self.0.tagged()
    }

    pub(super) fn frame(&self) -> Frame {
        let ([right, bottom], [bytes, rows]) = (self.fields(field::END), self.fields(field::SIZE));
        Frame { right: right as i32, bottom: bottom as i32, bytes, rows }
    }

    fn fields(&self, at: u32) -> [u32; 2] {
        self.0.far().dwords(at)
    }

    /// What it covers when its hot spot is at (0, 0).
    pub(crate) fn area(&self) -> Window {
        self.frame().area::<P>()
    }

    pub(crate) fn size(&self) -> Size {
        let [bytes, rows] = self.fields(field::SIZE);
        Size::new((bytes / P::DEPTH as u32) as u16, rows as u16)
    }

    pub(crate) fn bytes(&self) -> u32 {
        self.0.far().dword(field::BYTES)
    }

    pub(crate) fn form(&self) -> Form {
        Form::from_byte(self.0.far().byte(field::FORM))
    }

    pub(super) fn data(&self) -> Far<'_> {
        self.0.far().skip(u32::from(self.0.far().word(field::DATA)) * 16)
    }

    /// Its pixels, if it is in that form.
    #[inline]
    pub(crate) fn source(&self) -> Source<'_, P> {
        let (far, pitch) = (self.0.far().skip(HEADER), self.0.far().dword(field::STEP));
        let tags = self.tags() & u32::from(tag::PIXELS);
        Source { frame: self.frame(), pitch, far, tags, pixel: PhantomData }
    }

    /// Its pixels, with every plane. There are none if it is in another form.
    pub(crate) fn target(&mut self) -> Target<'_> {
        let [pitch, bytes] =
            if self.form() == Form::Keyed { self.fields(field::STEP) } else { [0; 2] };
        // SAFETY: the header says how many bytes follow it.
        unsafe { self.0.target(HEADER + bytes, pitch as u16) }.skip(HEADER)
    }

    /// The pixels of one plane.
    pub(crate) fn canvas(&mut self, plane: u32) -> Canvas<'_, P> {
        let [bytes, height] = self.fields(field::SIZE);
        let whole = Window::whole(Extent { width: bytes / P::DEPTH as u32, height });
        Canvas::new(self.target(), (bytes * plane) as i32, &whole)
    }

    /// The pixels that are in an area, counted from its corner.
    pub(crate) fn canvas_of(&mut self, area: &Window) -> Canvas<'_, P> {
        let shown = self.area().clip(area).map(|shown| shown.moved(Place::ZERO - area.corner()));
        let whole = shown.and_then(|shown| Window::POINTS.clip(&shown)).unwrap_or(Window::EMPTY);
        let target = self.target();
        let origin = area.top * i32::from(target.pitch()) + area.left * P::DEPTH as i32;
        Canvas::new(target, origin, &whole)
    }

    /// The pieces of its runs, from the top, if it is in such a form.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        let (whole, most) = (self.frame(), self.0.far().dword(field::STEP));
        let has_runs = whole.bytes > 0 && self.form() != Form::Keyed;
        let (mut far, mut left) = (self.data(), if has_runs { whole.rows } else { 0 });
        core::iter::from_fn(move || {
            let rows = Some(left.min(most)).filter(|&rows| rows > 0)?;
            left -= rows;
            let piece =
                Piece { frame: Frame { bottom: whole.bottom - left as i32, rows, ..whole }, far };
            far = far.skip(rle::piece_size(&far));
            Some(piece)
        })
    }

    /// Its runs, if they are in one piece.
    pub(crate) fn only_piece(&self) -> Option<Piece<'_>> {
        let has_one = self.tags() & u32::from(tag::RUNS) != 0;
        has_one.then(|| Piece { frame: self.frame(), far: self.data() })
    }
}

impl Picture<Index> {
    /// Some pixels, without any margin, in the fastest form from `best` down that fits a budget.
    pub(crate) fn sprite(source: &Source<Index>, best: Form, budget: u32) -> Result<Self, Error> {
        let image = source.image();
        let scan = &mut Scan::new(&image);
        let text = "A sprite needs a budget of at least $ bytes.";
        let layout = Layout::sprite(scan, best, budget)
            .map_err(|least| Error::with(ErrorKind::OutOfMemory, text, least))?;
        let mut block = Block::new(layout.size())?;
        if layout.form() == Form::Keyed {
            let width = u32::from(image.width);
            for row in 0..u32::from(image.height) {
                block.set_and_copy(
                    HEADER + row * width,
                    &[],
                    &image.bytes,
                    row * source.pitch,
                    width,
                );
            }
        } else {
            layout.write_runs(scan, &mut block);
            layout.write_code(scan, &mut block);
        }
        Ok(Self::with_header(block, &layout))
    }

    pub(crate) fn set_hot_spot(&mut self, Point { x, y }: Point) {
        let size = self.fields(field::SIZE);
        // SAFETY: every picture has a header.
        picture::set_hot_spot(&mut unsafe { self.0.target(HEADER, 0) }, size, (x, y));
    }
}

impl<'a> Piece<'a> {
    /// What an 8-bit one covers when its picture's hot spot is at (0, 0).
    pub fn area(&self) -> Window {
        self.frame.area::<Index>()
    }

    pub fn far(&self) -> Far<'a> {
        self.far
    }
}
