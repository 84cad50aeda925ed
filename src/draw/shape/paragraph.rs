//! Text that is wrapped, aligned and revealed, in any font.

use core::{fmt, iter};

use crate::colour::{Index, Pixel};
use crate::geometry::{Extent, Place, Point, Rect, Size, Window};
use crate::raster::{Draw, Surface};

/// No surface reaches this far, and stopping here keeps the sums from overflowing.
const FAR_AWAY: i32 = 1 << 29;

/// Glyphs that a [`Paragraph`] can set: a [`SheetFont`](crate::art::SheetFont), a
/// [`Font::in_colour`](super::Font::in_colour), or a type of your own.
pub trait Typeface<P: Pixel = Index> {
    /// The most that a glyph covers. Its height is that of a line.
    fn glyph_size(&self) -> Size;

    /// How far a character moves the next one along.
    fn advance(&self, character: char) -> u16;

    /// Draws one line with its top left corner at a point.
    fn draw_line(&self, surface: &mut Surface<P>, at: Point, line: &str);
}

/// Where each line lies in a paragraph's width. With no width, this part of it is at the point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// At the left.
    #[default]
    Left,
    /// In the middle, or half a pixel left of it.
    Centre,
    /// At the right.
    Right,
}

/// A string in a font, to [`draw`](Surface::draw). A `\n` or `\r\n` starts a new line, and the spaces
/// that end a line take no room.
///
/// ```
/// use blit13::prelude::*;
///
/// let font = Font::portable().in_colour(Index(15));
/// let speech = Paragraph::new(&font, "Mind the third step.").within(Size::new(80, 16));
/// assert!(speech.lines().eq(["Mind the", "third"]));
/// assert_eq!((speech.size(), speech.overflow()), (Size::new(64, 16), "step."));
///
/// let mut picture = Bitmap::new(Size::new(80, 16))?;
/// picture.surface().draw(&speech.aligned(Align::Centre).first(11), Point::ZERO);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Paragraph<'a, 'font, P: Pixel = Index> {
    font: &'font dyn Typeface<P>,
    text: &'a str,
    width: Option<u16>,
    height: Option<u16>,
    align: Align,
    line_gap: u8,
    shown: usize,
}

/// Where the next line starts.
struct Cursor<'a> {
    /// `None` after the last line, which may be empty.
    rest: Option<&'a str>,
    top: i32,
}

struct Line<'a> {
    text: &'a str,
    /// From the paragraph's point.
    at: Place,
    width: i32,
}

impl<'a, 'font, P: Pixel> Paragraph<'a, 'font, P> {
    /// All of a string, aligned left and not wrapped.
    pub fn new(font: &'font dyn Typeface<P>, text: &'a str) -> Self {
        let align = Align::Left;
        Self { font, text, width: None, height: None, align, line_gap: 0, shown: usize::MAX }
    }

    /// Breaks its lines at spaces to fit a width. A word that is wider than that is cut.
    #[must_use]
    pub fn wrapped(self, width: u16) -> Self {
        Self { width: Some(width), ..self }
    }

    /// Wraps it, and keeps only the lines that fit a height. The rest is its
    /// [`overflow`](Self::overflow). The first line is always kept, so that paging comes to an end.
    #[must_use]
    pub fn within(self, size: Size) -> Self {
        Self { height: Some(size.height), ..self.wrapped(size.width) }
    }

    /// Aligns each line.
    #[must_use]
    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Leaves some rows between lines.
    #[must_use]
    pub fn with_line_gap(self, rows: u8) -> Self {
        Self { line_gap: rows, ..self }
    }

    /// Shows only so many characters, counting spaces and line ends. Each is where it will be when all
    /// are shown, and nothing that is measured changes.
    #[must_use]
    pub fn first(self, characters: usize) -> Self {
        Self { shown: characters, ..self }
    }

    /// The width of its widest line, and the height of them all.
    pub fn size(&self) -> Size {
        let (mut width, mut last_top) = (0, 0);
        for line in self.set_lines() {
            (width, last_top) = (line.width.max(width), line.at.y);
        }
        let height = last_top + i32::from(self.font.glyph_size().height);
        let [width, height] = [width, height].map(|side| side.min(u16::MAX.into()) as u16);
        Size::new(width, height)
    }

    /// The text of each line.
    pub fn lines(&self) -> impl Iterator<Item = &'a str> {
        self.set_lines().map(|line| line.text)
    }

    /// The text after its last line, for the next page. It is empty if everything fits.
    pub fn overflow(&self) -> &'a str {
        let mut cursor = self.start();
        while self.next_line(&mut cursor).is_some() {}
        cursor.rest.unwrap_or_default()
    }

    /// The characters before its overflow. Once [`first`](Self::first) has this many, all of it shows.
    pub fn characters(&self) -> usize {
        self.text.chars().count() - self.overflow().chars().count()
    }

    fn start(&self) -> Cursor<'a> {
        Cursor { rest: Some(self.text), top: 0 }
    }

    fn set_lines(&self) -> impl Iterator<Item = Line<'a>> {
        let mut cursor = self.start();
        iter::from_fn(move || self.next_line(&mut cursor))
    }

    #[inline(never)]
    fn next_line(&self, cursor: &mut Cursor<'a>) -> Option<Line<'a>> {
        let (top, bottom) = (cursor.top, cursor.top + i32::from(self.font.glyph_size().height));
        if top > 0 && self.height.is_some_and(|height| bottom > height.into()) {
            return None;
        }
        let (text, width, rest) = self.break_line(cursor.rest?);
        *cursor = Cursor { rest, top: FAR_AWAY.min(bottom + i32::from(self.line_gap)) };
        // A glyph that is wider than the paragraph starts at its left.
        let spare = self.width.map_or(-width, |room| (i32::from(room) - width).max(0));
        let x = match self.align {
            Align::Left => 0,
            Align::Centre => spare >> 1,
            Align::Right => spare,
        };
        Some(Line { text, at: Place { x, y: top }, width })
    }

    /// The first line of some text, its width, and the text after it.
    fn break_line(&self, text: &'a str) -> (&'a str, i32, Option<&'a str>) {
        let most = self.width.map_or(FAR_AWAY, i32::from);
        // The offset and the column after the last glyph, and the same for the last whole word.
        let (mut end, mut word_end) = ((0, 0), (0, 0));
        let (mut x, mut word_start, mut next) = (0, 0, None);
        for (offset, character) in text.char_indices() {
            match character {
                '\n' => {
                    next = Some(offset + 1);
                    break;
                }
                '\r' if text.as_bytes().get(offset + 1) == Some(&b'\n') => continue,
                _ => x = FAR_AWAY.min(x + i32::from(self.font.advance(character))),
            }
            if character == ' ' {
                (word_end, word_start) = (end, offset + 1);
            } else if x <= most || offset == 0 {
                end = (offset + character.len_utf8(), x);
            } else {
                (end, next) =
                    if word_start > 0 { (word_end, Some(word_start)) } else { (end, Some(offset)) };
                break;
            }
        }
        (text.get(..end.0).unwrap_or_default(), end.1, next.and_then(|next| text.get(next..)))
    }

    /// Whether it is wholly outside a window, as far as that can be told with no layout.
    fn misses(&self, window: &Window, at: Place, glyph: Extent) -> bool {
        let (left, right) = match (self.width, self.align) {
            (Some(width), _) => (0, width.into()),
            (None, Align::Left) => (0, FAR_AWAY),
            (None, Align::Centre) => (-FAR_AWAY, FAR_AWAY),
            (None, Align::Right) => (-FAR_AWAY, 0),
        };
        let bottom = self.height.map_or(FAR_AWAY, |height| glyph.height.max(height.into()) as i32);
        window.misses(&Window { left, top: 0, right: right + glyph.width as i32, bottom }.moved(at))
    }

    fn paint_line(&self, surface: &mut Surface<P>, mut at: Place, line: &str) -> Option<()> {
        // What lies left of every `Point` cannot show.
        let mut characters = line.chars();
        while at.x < i16::MIN.into() {
            at.x += i32::from(self.font.advance(characters.next()?));
        }
        let at = Point::new(at.x.try_into().ok()?, at.y.try_into().ok()?);
        self.font.draw_line(surface, at, characters.as_str());
        Some(())
    }
}

impl<P: Pixel> Draw<P> for Paragraph<'_, '_, P> {
    fn bounds(&self, at: Point) -> Rect {
        let glyph = Extent::new(self.font.glyph_size());
        let mut area = Window { left: FAR_AWAY, top: 0, right: -FAR_AWAY, bottom: 0 };
        for Line { at, width, .. } in self.set_lines() {
            // The last glyph may be wider than its advance.
            area.right = area.right.max(at.x + width + glyph.width as i32);
            (area.left, area.bottom) = (area.left.min(at.x), at.y + glyph.height as i32);
        }
        area.moved(Place::new(at)).rect()
    }

    fn paint(&self, surface: &mut Surface<P>, at: Point) {
        let (window, glyph) = (*surface.window(), Extent::new(self.font.glyph_size()));
        if self.misses(&window, Place::new(at), glyph) {
            return;
        }
        // The bytes at the end of the text that are not shown.
        let mut hidden = self.text.chars();
        if self.shown < self.text.len() {
            hidden.by_ref().take(self.shown).for_each(drop);
        } else {
            hidden = "".chars();
        }
        let (hidden, mut cursor) = (hidden.as_str().len(), self.start());
        while let Some(shown) = cursor.rest.and_then(|rest| rest.len().checked_sub(hidden))
            && cursor.top + i32::from(at.y) < window.bottom
            && let Some(line) = self.next_line(&mut cursor)
        {
            let at = line.at + Place::new(at);
            if at.y + glyph.height as i32 > window.top {
                self.paint_line(surface, at, line.text.get(..shown).unwrap_or(line.text));
            }
        }
    }
}

impl<P: Pixel> fmt::Debug for Paragraph<'_, '_, P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.lines()).finish()
    }
}
