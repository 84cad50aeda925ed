//! Paragraphs in every kind of font, against a naive typesetter.

use blit13::prelude::*;
use blit13::shape::{Formatted, Typeface};

use crate::picture::{Picture, pick, points};

blit13::include_art!(mod art {
    GEMS = "tests/art/gems.png" { grid: 9x7, margin: 1, spacing: 1, form: font, characters: "AB!", gap: 1 },
});

const SCREEN: Size = Size::new(150, 70);

/// Each character of a line, with its number in the text.
type Line = Vec<(usize, char)>;

fn string(line: &[(usize, char)]) -> String {
    line.iter().map(|it| it.1).collect()
}

fn trimmed(line: &[(usize, char)]) -> Line {
    line[..line.iter().rposition(|it| it.1 != ' ').map_or(0, |last| last + 1)].to_vec()
}

/// Each line, and the number of its first character. It takes the longest start that fits and ends after
/// spaces, or else the longest that fits.
fn set(text: &str, fits: impl Fn(&str) -> bool) -> Vec<(usize, Line)> {
    let (all, mut lines, mut start) = (Vec::from_iter(text.chars().enumerate()), Vec::new(), 0);
    for whole in all.split(|it| it.1 == '\n') {
        let next = start + whole.len() + 1;
        let has_return = next <= all.len() && whole.last().is_some_and(|it| it.1 == '\r');
        let mut rest = &whole[..whole.len() - usize::from(has_return)];
        let fits = |line: &[_]| trimmed(line).len() <= 1 || fits(&string(&trimmed(line)));
        while !fits(rest) {
            let mut ends = (1..rest.len()).rev().filter(|&end| fits(&rest[..end]));
            let at_word = ends.clone().find(|&end| rest[end - 1].1 == ' ' && rest[end].1 != ' ');
            let line = rest.split_off(..at_word.or(ends.next()).unwrap()).unwrap();
            lines.push((start, trimmed(line)));
            start += line.len();
        }
        lines.push((start, trimmed(rest)));
        start = next;
    }
    lines
}

fn picture<P: Pixel + std::fmt::Debug>(
    window: Rect,
    draw: impl FnOnce(&mut Surface<P>),
) -> Picture<P> {
    let mut bitmap = Bitmap::new(SCREEN).unwrap();
    let mut surface = bitmap.surface();
    surface.set_clip(window);
    draw(&mut surface);
    surface.reset_clip();
    Picture::of(&mut surface)
}

/// `measure` and `draw` are the font's own, for one line.
fn check<P: Pixel + std::fmt::Debug>(
    font: &dyn Typeface<P>,
    measure: impl Fn(&str) -> Size,
    draw: impl Fn(&mut Surface<P>, Point, &str),
) {
    let (mut inked, mut overflowed) = (0, 0);
    for seed in 0..550 {
        let random = &mut Random::new(seed);
        let parts =
            ["A", "B", "AB!", "é", "BABABABABA", "!", " ", " ", " ", "  ", "\n", "\r\n", "\u{A0}"];
        let text = String::from_iter((0..random.below(30)).map(|_| pick(random, &parts)));
        let (room, gap) = (Size::new(random.below(130), random.below(60)), random.below(4) as u8);
        let align = pick(random, &[Align::Left, Align::Centre, Align::Right]);
        let shown = usize::from(random.below(90));
        let whole = Paragraph::new(font, &text).aligned(align).with_line_gap(gap);
        let (whole, width, height) = match seed % 4 {
            0 => (whole, None, u16::MAX),
            1 => (whole.wrapped(room.width), Some(room.width), u16::MAX),
            _ => (whole.within(room), Some(room.width), room.height),
        };
        let paragraph = whole.first(shown);

        let all = set(&text, |line| width.is_none_or(|width| measure(line).width <= width));
        let pitch = measure("").height + u16::from(gap);
        let room_for = (u32::from(height) + u32::from(gap)) / u32::from(pitch);
        let (lines, rest) = all.split_at(all.len().min(room_for.max(1) as usize));
        let characters = rest.first().map_or(text.chars().count(), |line| line.0);
        let strings = Vec::from_iter(lines.iter().map(|line| string(&line.1)));
        assert_eq!(Vec::from_iter(paragraph.lines()), strings, "seed {seed}: {text:?}");
        let widest = strings.iter().map(|line| measure(line).width).max().unwrap();
        assert_eq!(
            paragraph.size(),
            Size::new(widest, pitch * lines.len() as u16 - u16::from(gap))
        );
        assert_eq!(
            paragraph.overflow(),
            String::from_iter(text.chars().skip(characters)),
            "seed {seed}"
        );
        assert_eq!(paragraph.characters(), characters);

        let at = match seed {
            400.. => Point::new(random.between(-140..170), random.between(-60..70)),
            _ => Point::new(random.between(-20..80), random.between(-20..30)),
        };
        let window =
            Rect::new(random.between(0..30), random.between(0..20), 140, random.between(30..70));
        let drawn = picture(window, |surface| surface.draw(&paragraph, at));
        let wanted = picture(window, |surface| {
            for (row, (_, line)) in (0..).zip(lines) {
                let spare = width.unwrap_or(0) as i16 - measure(&string(line)).width as i16;
                let spare = if width.is_some() { spare.max(0) } else { spare };
                let x = [0, spare.div_euclid(2), spare][align as usize];
                let line = Vec::from_iter(line.iter().copied().filter(|it| it.0 < shown));
                draw(surface, at + Point::new(x, row * pitch as i16), &string(&line));
            }
        });
        assert!(drawn.pixels == wanted.pixels, "seed {seed}: {text:?}");
        let ink = points(SCREEN).zip(&drawn.pixels).filter(|(_, pixel)| **pixel != P::from_bits(0));
        let (ink, bounds) = (Vec::from_iter(ink), paragraph.bounds(at));
        assert!(ink.iter().all(|&(point, _)| bounds.contains(point)), "seed {seed}");
        inked += usize::from(!ink.is_empty());
        overflowed += usize::from(!rest.is_empty());
    }
    assert!(inked > 200 && overflowed > 50, "{inked} {overflowed}");
}

#[test]
fn a_plain_font_is_set_as_the_reference_sets_it() {
    fn in_colour<P: Pixel + std::fmt::Debug>(colour: P) {
        let font = Font::portable();
        let draw = |surface: &mut Surface<P>, at, line: &str| surface.text(&font, at, colour, line);
        check(&font.in_colour(colour), |line| font.measure(line), draw);
    }
    in_colour(Index(7));
    in_colour(Rgb565(0x1234));
}

#[test]
fn a_proportional_font_is_set_as_the_reference_sets_it() {
    let font = &art::GEMS;
    check(font, |line| font.measure(line), |surface, at, line| surface.draw(&font.text(line), at));
}

#[test]
fn paging_shows_every_word_once_however_small_the_page() {
    let font = Font::portable().in_colour(Index(1));
    for size in [Size::new(0, 0), Size::new(30, 7), Size::new(80, 20)] {
        let (mut rest, mut seen) = ("Mind the\r\n\r\nthird   step, Zoë. ", String::new());
        while !rest.is_empty() {
            let page = Paragraph::new(&font, rest).within(size);
            seen.extend(page.lines());
            rest = page.overflow();
        }
        assert_eq!(seen.replace(' ', ""), "Mindthethirdstep,Zoë.");
    }
}

#[test]
fn text_far_larger_than_any_surface_shows_the_right_part() {
    let (font, window) = (Font::portable().in_colour(Index(1)), Rect::at(Point::ZERO, SCREEN));
    let draw = |text: &str, align, at| {
        picture(window, |to| to.draw(&Paragraph::new(&font, text).aligned(align), at)).pixels
    };
    let (long, at) = ("AB".repeat(20_000), Point::new(100, 9));
    for align in [Align::Left, Align::Centre, Align::Right] {
        assert!(draw(&long, align, at) == draw(&long[..80], align, at));
    }
    let tall = "A\n".repeat(20_000);
    let top = Point::new(0, i16::MIN);
    assert!(draw(&tall, Align::Left, top) == draw(&tall[..20], Align::Left, Point::ZERO));
    let paragraph = Paragraph::new(&font, &long).aligned(Align::Centre);
    assert_eq!(paragraph.size(), Size::new(u16::MAX, 8));
    assert_eq!(paragraph.bounds(at), Rect::new(i16::MIN, 9, i16::MAX, 17));
}

#[test]
fn formatted_text_that_is_too_long_shows_that_it_was_cut() {
    let full = "é".repeat(Formatted::MAX_BYTES / 2);
    assert_eq!(&*Formatted::new(format_args!("{full}")), full);
    assert_eq!(&*Formatted::new(format_args!("{}{full}", 7)), format!("7{}...", &full[2..]));
}
