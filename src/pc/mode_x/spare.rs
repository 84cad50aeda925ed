//! Pictures in the video memory that the pages leave.

use alloc::rc::{Rc, Weak};
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::ops::Range;

use crate::colour::Index;
use crate::error::{Error, ErrorKind};
use crate::geometry::{Extent, Place, Point, Rect, Size, Window};
use crate::raster::kernels::{Page, Source};
use crate::raster::{Draw, Surface};
use crate::sys::vga::ADDRESSES;

/// The addresses that are free, in order. No two stretches touch.
type Gaps = RefCell<Vec<Range<u32>>>;

#[derive(Debug)]
pub(super) struct Spare {
    gaps: Rc<Gaps>,
    pictures: Cell<u32>,
}

/// An opaque picture in video memory, from [`PlanarScreen::keep`](super::PlanarScreen::keep). Dropping it
/// frees that memory. Once its screen has closed, it draws nothing.
///
/// Where its left edge is a multiple of 4 from the screen's, or on a scrolling screen from the level's,
/// the card copies four pixels at a time. Anywhere else it is slower than a bitmap.
#[derive(Debug)]
pub struct VideoPicture {
    address: u32,
    size: Size,
    /// No other picture of its screen has it.
    pub(super) number: u32,
    gaps: Weak<Gaps>,
}

fn pitch(size: Size) -> u16 {
    size.width.div_ceil(4)
}

fn addresses(size: Size) -> u32 {
    u32::from(pitch(size)) * u32::from(size.height)
}

impl Spare {
    /// All from an address on.
    pub fn new(first: u32) -> Self {
        Self {
            gaps: Rc::new(RefCell::new(Vec::from_iter(Some(first..ADDRESSES)))),
            pictures: Cell::new(0),
        }
    }

    /// In bytes.
    pub fn largest(&self) -> u32 {
        self.gaps.borrow().iter().map(|gap| (gap.end - gap.start) * 4).max().unwrap_or(0)
    }

    pub fn keep(&self, pixels: &Source<Index>) -> Result<VideoPicture, Error> {
        let (size, largest) = (pixels.size(), self.largest());
        let (wanted, mut gaps) = (addresses(size), self.gaps.borrow_mut());
        let Some(gap) = gaps.iter_mut().find(|gap| gap.end - gap.start >= wanted) else {
            let text =
                "Out of video memory: a picture needs # KiB, and # KiB are free. Keep fewer.";
            let (needed, free) = ((wanted * 4).div_ceil(1024) as u16, (largest / 1024) as u16);
            return Err(Error::with_pair(ErrorKind::OutOfMemory, text, needed, free));
        };
        let (address, number) = (gap.start, self.pictures.get());
        gap.start += wanted;
        self.pictures.set(number + 1);
        let picture = VideoPicture { address, size, number, gaps: Rc::downgrade(&self.gaps) };
        Page { origin: address as i32 * 4, pitch: pitch(size) }.write(pixels, &pixels.area());
        Ok(picture)
    }
}

impl VideoPicture {
    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Where it lies and what it covers, if its screen is still open.
    pub(super) fn page(&self) -> Option<(Page, Window)> {
        let page = Page { origin: self.address as i32 * 4, pitch: pitch(self.size) };
        (self.gaps.strong_count() > 0).then(|| (page, Window::whole(Extent::new(self.size))))
    }
}

impl Drop for VideoPicture {
    fn drop(&mut self) {
        let Some(gaps) = self.gaps.upgrade() else { return };
        let (mut gaps, mut freed) =
            (gaps.borrow_mut(), self.address..self.address + addresses(self.size));
        gaps.retain(|gap| {
            let is_apart = gap.end < freed.start || freed.end < gap.start;
            if !is_apart {
                freed = freed.start.min(gap.start)..freed.end.max(gap.end);
            }
            is_apart
        });
        let after = gaps.partition_point(|gap| gap.start < freed.start);
        gaps.insert(after, freed);
    }
}

impl Draw for VideoPicture {
    fn bounds(&self, at: Point) -> Rect {
        Rect::at(at, self.size)
    }

    fn paint(&self, surface: &mut Surface, at: Point) {
        if let Some((page, area)) = self.page() {
            surface.copy_from_page(page.moved(Place::new(at)), &area.moved(Place::new(at)));
        }
    }
}
