//! Shapes of a program's own, and reading pictures that it only borrows.

use std::fmt::Debug;

use blit13::pc::vesa::Resolution;
use blit13::prelude::*;
use blit13::simulator::Simulator;

use crate::picture::{Picture, Trial, points, sprite_size};

/// A picture from spans, which then have their bits flipped within a rim of outline.
struct Badge<P>(Picture<P>);

const RIM: u16 = 0x55;

fn flipped<P: Pixel>(pixel: P) -> P {
    P::from_bits(!pixel.bits())
}

impl<P: Pixel + Debug> Draw<P> for Badge<P> {
    fn bounds(&self, at: Point) -> Rect {
        Rect::at(at, self.0.size)
    }

    fn paint(&self, surface: &mut Surface<P>, at: Point) {
        surface.paint_spans(self.bounds(at), |first, span| {
            let Point { x, y } = first - at;
            for (x, pixel) in (i32::from(x)..).zip(span) {
                *pixel = self.0.get(x, y.into()).expect("a span leaves its rectangle");
            }
        });
        surface.change_spans(self.bounds(at), |_, span| {
            span.iter_mut().for_each(|pixel| *pixel = flipped(*pixel));
        });
        surface.outline(self.bounds(at), P::from_bits(RIM));
    }
}

impl<P: Pixel + Debug> Badge<P> {
    fn expected(&self) -> Picture<P> {
        let size = self.0.size;
        let within = Rect::new(1, 1, size.width as i16 - 1, size.height as i16 - 1);
        let pixel =
            |(at, &pixel)| if within.contains(at) { flipped(pixel) } else { P::from_bits(RIM) };
        Picture { size, pixels: points(size).zip(&self.0.pixels).map(pixel).collect() }
    }
}

fn drawn_and_wiped<P: Pixel + Debug>() {
    Trial::<P>::each(70, |trial| {
        let size = sprite_size(&mut trial.random);
        let badge = Badge(Picture::<P>::noise(&mut trial.random, size));
        trial.draw_and_check(&badge, &badge.expected(), |_, over| over);

        let (mut backdrop, at) = (Backdrop::for_sprites(1, size).unwrap(), trial.place(size));
        backdrop.draw(&mut trial.surface(), &badge as &dyn Draw<P>, at).unwrap();
        backdrop.wipe_all(&mut trial.surface());
        trial.check();
    });
}

#[test]
fn a_shape_is_clipped_and_wiped_at_both_depths() {
    drawn_and_wiped::<Index>();
    drawn_and_wiped::<Rgb565>();
}

#[test]
fn a_shape_reaches_the_screen_from_a_back_buffer_and_as_a_tile() {
    let run = Simulator::new().play(|pc| {
        let badge = [Badge(Picture::<Index>::noise(&mut Random::new(1), Size::new(12, 8)))];
        let (expected, corner) = (badge[0].expected(), Point::new(40, 20));
        let mut screen = pc.video.mode13h(&Palette::VGA)?;
        let mut frame = screen.frame();
        frame.draw(&badge[0], corner);
        frame.draw(&TileMap::new(&badge, expected.size, 2, &[9, 0])?, corner);
        assert_eq!(frame.present(), 2 * 12 * 8);
        for left in [40, 52] {
            let area = Rect::at(Point::new(left, 20), expected.size);
            assert_eq!(Picture::of(&mut screen.surface().grab(area)?.surface()), expected);
        }
        Ok(())
    });
    assert_eq!(run.exit_code, 0, "{}", run.output);
}

#[test]
fn a_shape_crosses_the_banks_of_a_vesa_screen() {
    let run = Simulator::new().play(|pc| {
        let badge = Badge(Picture::<Rgb565>::noise(&mut Random::new(2), Size::new(600, 9)));
        let (mut screen, at) = (pc.video.hi_colour(Resolution::High)?, Point::new(20, 47));
        screen.surface().draw(&badge, at);
        let mut shown = screen.surface().grab(badge.bounds(at))?;
        assert_eq!(Picture::of(&mut shown.surface()), badge.expected());
        Ok(())
    });
    assert_eq!(run.exit_code, 0, "{}", run.output);
}

fn borrowed_pixels_are_read<P: Pixel + Debug>() {
    for seed in 0..40 {
        let random = &mut Random::new(seed);
        let size = if seed == 0 { Size::new(400, 170) } else { sprite_size(random) };
        let picture = Picture::<P>::noise(random, size);
        let (bitmap, area) = (picture.to_bitmap(), Rect::new(-2, 1, 9, 9));
        let (view, part) = (bitmap.part(area), picture.part(area));
        for _ in 0..30 {
            let x = random.between(-6..size.width as i16 + 2);
            let at = Point::new(x, random.between(-2..size.height as i16 + 2));
            let wanted = |x: i32| picture.get(i32::from(at.x) + x, at.y.into());
            assert_eq!(
                (bitmap.pixel(at), view.pixel(at)),
                (wanted(0), part.get(at)),
                "seed {seed}"
            );

            let mut row = [P::KEY; 9];
            bitmap.read_row(at, blit13::bytemuck::cast_slice_mut(&mut row));
            assert_eq!(
                row,
                std::array::from_fn(|x| wanted(x as i32).unwrap_or(P::KEY)),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_borrowed_bitmap_and_its_parts_give_their_pixels() {
    borrowed_pixels_are_read::<Index>();
    borrowed_pixels_are_read::<Rgb565>();
}
