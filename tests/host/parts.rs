//! Parts of a bitmap, and surfaces of them, whose rectangles may start off it.

use std::fmt::Debug;

use blit13::prelude::*;
use blit13::simulator::Simulator;

use crate::picture::{Picture, Trial, keyed, opaque, pick, points};

/// A rectangle that passes any of the edges of something of a size, or none.
fn around(random: &mut Random, Size { width, height }: Size) -> Rect {
    let mut edges = |side: u16| {
        let low = random.between(-12..side as i16 / 2);
        (low, low + random.between(0..side as i16 + 20))
    };
    let ((left, right), (top, bottom)) = (edges(width), edges(height));
    Rect::new(left, top, right, bottom)
}

fn picture_of<P: Pixel + Debug>(bitmap: Result<Bitmap<P>, Error>) -> Picture<P> {
    Picture::of(&mut bitmap.unwrap().surface())
}

#[test]
fn a_part_that_starts_off_the_bitmap_keeps_its_place() -> Result<(), Error> {
    let source = Bitmap::from_fn(Size::new(8, 8), |at| Index((1 + at.x + 8 * at.y) as u8))?;
    let mut target = Bitmap::<Index>::new(Size::new(20, 20))?;
    let part = source.part(Rect::new(-3, -2, 5, 6));
    target.surface().draw(&part, Point::new(10, 10));
    assert_eq!(target.surface().pixel(Point::new(13, 12)), Some(Index(1)));
    assert_eq!(part.bounds(Point::new(10, 10)), Rect::new(10, 10, 18, 18));

    let furthest = source.part(Rect::new(i16::MIN, i16::MIN, i16::MAX, i16::MAX));
    target.surface().draw(&furthest, Point::new(i16::MIN, i16::MIN));
    assert_eq!(target.surface().pixel(Point::new(7, 7)), Some(Index(64)));
    assert_eq!(Sprite::new(furthest).unwrap_err().kind(), ErrorKind::BadInput);
    Ok(())
}

fn parts_keep_their_place<P: Pixel + Debug>() {
    Trial::<P>::each(150, |trial| {
        let size = pick(&mut trial.random, &[Size::new(9, 7), Size::new(40, 30)]);
        let picture = Picture::sprite(&mut trial.random, size);
        let (bitmap, area) = (picture.to_bitmap(), around(&mut trial.random, size));
        let (view, part) = (bitmap.part(area), picture.part(area));
        let inner = around(&mut trial.random, part.size());

        let cell = Size::new(1 + trial.random.below(9), 1 + trial.random.below(9));
        let (columns, rows) = (part.size().width / cell.width, part.size().height / cell.height);
        let index = trial.random.below(columns * rows);
        let corner = index.checked_div(columns).filter(|_| rows > 0).map(|row| {
            Point::new((index % columns * cell.width) as i16, (row * cell.height) as i16)
        });
        let cell_area = corner.map_or(Rect::default(), |corner| Rect::at(corner, cell));

        for (view, part) in [
            (view, &part),
            (view.part(inner), &part.part(inner)),
            (view.cell(cell, index), &part.part(cell_area)),
        ] {
            assert_eq!(view.size(), part.size());
            trial.draw_and_check_part(&view, part, opaque);
            trial.draw_and_check_part(&view.keyed(), part, keyed);
            trial.draw_and_check_part(&Rle::new(view).unwrap(), part, keyed);
            assert_eq!(picture_of(view.to_bitmap()), part.padded(P::KEY));
        }
    });
}

#[test]
fn parts_of_indices_keep_their_place() {
    parts_keep_their_place::<Index>();
}

#[test]
fn parts_of_hi_colour_keep_their_place() {
    parts_keep_their_place::<Rgb565>();
}

#[test]
fn a_part_with_a_margin_may_span_segments() {
    Trial::<Rgb565>::each(4, |trial| {
        let picture = Picture::noise(&mut trial.random, Size::new(401, 190));
        let (bitmap, area) = (picture.to_bitmap(), Rect::new(-7, -5, 399, 400));
        trial.draw_and_check_part(&bitmap.part(area), &picture.part(area), opaque);
    });
}

#[test]
fn sprites_and_tiles_made_from_parts_keep_their_place() {
    Trial::<Index>::each(100, |trial| {
        let picture = Picture::sprite(&mut trial.random, Size::new(20, 14));
        let (bitmap, area) = (picture.to_bitmap(), around(&mut trial.random, picture.size));
        let (view, part) = (bitmap.part(area), picture.part(area));
        let sprite = Sprite::new(view).unwrap();
        trial.draw_and_check_part(&sprite, &part, keyed);
        let turned = picture_of(sprite.flipped(Flip::Both).unwrap().to_bitmap());
        assert!(turned.pixels.iter().eq(part.padded(Index(0)).pixels.iter().rev()));

        let opaque_mask = Bitmap::new(picture.size).unwrap();
        let masked = Masked::new(opaque_mask.part(area), view).unwrap();
        trial.draw_and_check_part(&masked, &part, opaque);
        if part.size().area() > 0 {
            let tiles = [view];
            let map = TileMap::new(&tiles, part.size(), 1, &[0]).unwrap();
            trial.draw_and_check_part(&map, &part, opaque);
        }
    });
}

#[test]
fn a_layer_shows_through_the_margin_of_an_opaque_one() {
    let run = Simulator::new().free_memory(448 * 1024).play(|pc| {
        let size = Size::new(320, 200);
        let (below, above) = (Bitmap::from_fn(size, |_| Rgb565(7))?, Bitmap::new(size)?);
        let above = above.part(Rect::new(-2, 0, 320, 200));
        let layers = [below.view(), above].map(|it| it.blended(Blend::Opaque).at(Point::ZERO));
        let mut screen = pc.video.hi_colour(blit13::pc::vesa::Resolution::Low)?;
        screen.compose(Layers(&layers));
        let row = [1, 2].map(|x| screen.surface().pixel(Point::new(x, 9)));
        assert_eq!(row, [Some(Rgb565(7)), Some(Rgb565(0))]);
        Ok(())
    });
    assert_eq!(run.exit_code, 0, "{}", run.output);
}

/// Whatever is done on a surface of a rectangle is what the same, moved, does on the bitmap.
fn surfaces_keep_their_place<P: Pixel + Debug>() {
    for seed in 0..60 {
        let random = &mut Random::new(seed);
        let size = if seed % 6 == 0 { Size::new(320, 210) } else { Size::new(30, 20) };
        let picture = Picture::<P>::noise(random, size);
        let mut area = around(random, size);
        (area.left, area.top) = pick(random, &[(area.left, area.top), (-30_000, -20_000)]);
        let (corner, part) = (area.corner(), picture.part(area));
        let (mut bitmap, mut expected) = (picture.to_bitmap(), picture.to_bitmap());
        let (mut surface, mut whole) = (bitmap.surface_of(area), expected.surface());
        whole.set_clip(area);
        assert_eq!(surface.bounds(), Rect::at(part.margin, part.pixels.size));

        let window = around(random, size).moved(Point::ZERO - corner);
        let grabbed = picture_of(surface.grab(window));
        for (at, &pixel) in points(window.size()).zip(&grabbed.pixels) {
            let at = at + window.corner();
            assert_eq!(surface.pixel(at), part.get(at));
            assert_eq!(pixel, part.get(at).unwrap_or(P::from_bits(0)));
        }

        let stamp = Picture::<P>::sprite(random, Size::new(25, 25)).to_bitmap();
        let mut backdrop = Backdrop::for_sprites(1, stamp.size()).unwrap();
        backdrop.draw(&mut surface, &stamp, window.corner()).unwrap();
        backdrop.wipe_all(&mut surface);
        for _ in 0..8 {
            let (rect, colour) = (around(random, size), P::from_bits(random.bits() as u16));
            let end = Point::new(rect.right, rect.bottom);
            for (surface, by) in [(&mut surface, -corner), (&mut whole, Point::ZERO)] {
                surface.outline(rect.moved(by), colour);
                surface.line(rect.corner() + by, end + by, colour);
                surface.draw(&stamp.keyed(), rect.corner() + by);
                surface.set_pixel(end + by, colour);
                let corners = [rect.corner(), end, Point::new(rect.left, rect.bottom)];
                surface.polygon(&corners.map(|at| at + by), Point::ZERO, colour).unwrap();
                surface.text(&Font::portable(), end + by, colour, "Ab");
            }
        }
        assert!(picture_of(Ok(bitmap)) == picture_of(Ok(expected)), "seed {seed}");
    }
}

#[test]
fn surfaces_of_indices_keep_their_place() {
    surfaces_keep_their_place::<Index>();
}

#[test]
fn surfaces_of_hi_colour_keep_their_place() {
    surfaces_keep_their_place::<Rgb565>();
}

#[test]
fn a_file_fills_just_the_pixels_of_a_surface_that_starts_late() {
    let run = Simulator::new().file("A", [1, 2, 3, 4]).play(|pc| {
        let mut bitmap = Bitmap::<Index>::new(Size::new(3, 2))?;
        pc.files.open("A")?.read_pixels(&mut bitmap.surface_of(Rect::new(-5, -9, 2, 2)))?;
        assert_eq!(picture_of(Ok(bitmap)).pixels, [1, 2, 0, 3, 4, 0].map(Index));
        Ok(())
    });
    assert_eq!(run.exit_code, 0, "{}", run.output);
}
