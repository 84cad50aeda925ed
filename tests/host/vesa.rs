//! Hi-colour screens on simulated cards, against the same drawing on a bitmap.

use blit13::math::Random;
use blit13::pc::vesa::{HiColourScreen, Resolution};
use blit13::prelude::*;
use blit13::simulator::{Card, Run, Simulator};

use crate::blend::BLENDS;
use crate::picture::Picture;

/// Each granularity, a padded pitch, windows smaller than a row, and both kinds of split.
fn cards() -> Vec<Card> {
    let card = Card::default;
    let mut cards = [4, 8, 16, 32, 64].map(|kib| card().granularity(kib)).to_vec();
    cards.extend([
        card().padding(768),
        card().granularity(4).window_size(4).padding(6),
        card().granularity(1).window_size(1),
        card().overlapping_windows(),
        card().split_windows(),
        card().granularity(4).padding(130).split_windows(),
    ]);
    cards
}

fn on(card: Card, resolution: Resolution, test: impl FnOnce(&mut HiColourScreen)) -> Run {
    // The reference is a whole frame in RAM, which no real PC has room for.
    let simulator = Simulator::new().card(card).free_memory(4 << 20).picture(1);
    simulator
        .run(|| blit13::pc::run(|pc| pc.video.hi_colour(resolution).map(|mut it| test(&mut it))))
}

fn on_every_card(test: impl Fn(&mut HiColourScreen)) {
    for card in cards() {
        for resolution in [Resolution::Low, Resolution::High] {
            println!("{resolution:?} on {card:?}");
            assert_eq!(on(card.clone(), resolution, &test).exit_code, 0);
        }
    }
}

fn bytes(surface: &mut Surface<Rgb565>) -> Vec<u8> {
    let size = surface.bounds().size();
    let mut bytes = vec![0; size.area() as usize * 2];
    for (y, row) in (0..).zip(bytes.chunks_mut(usize::from(size.width) * 2)) {
        surface.read_row(Point::new(0, y), row);
    }
    bytes
}

#[track_caller]
fn assert_same(found: &mut Surface<Rgb565>, expected: &mut Surface<Rgb565>) {
    let difference = bytes(found).iter().zip(bytes(expected)).position(|(&a, b)| a != b);
    assert_eq!(difference, None, "the first byte that differs");
}

fn sprite(size: Size) -> Bitmap<Rgb565> {
    Picture::sprite(&mut Random::new(2), size).to_bitmap()
}

/// Every kind of drawing, all over the surface and across its edges.
fn scene(surface: &mut Surface<Rgb565>, bitmap: &Bitmap<Rgb565>, runs: &Rle<Rgb565>) {
    let (mut random, whole) = (Random::new(7), surface.bounds());
    let mut place =
        || Point::new(random.between(-90..whole.right), random.between(-60..whole.bottom));
    surface.clear(Rgb565(0x39E7));
    for blend in BLENDS {
        let colour = Rgb565((place().x as u16).wrapping_mul(997));
        surface.fill(Rect::at(place(), Size::new(333, 61)), colour);
        surface.draw(bitmap, place());
        surface.draw(runs, place());
        surface.draw(&bitmap.blended(blend), place());
        surface.draw(&bitmap.blended(blend).keyed(), place());
        surface.line(place(), place(), colour);
        surface.text(&Font::portable(), place(), colour, "Across\nthe edge of a window");
        surface.set_pixel(place(), colour);
    }
    // Row 51 of 640x480, and row 102 of 320x200, cross 64 KiB.
    let tiles = [bitmap.blended(Blend::Add)];
    let map = TileMap::new(&tiles, bitmap.size(), 4, &[0; 4]).unwrap();
    surface.draw(&map, Point::new(-1, 45));
}

/// Has the scene made on a screen, and holds that to a bitmap which shows an area of it.
fn check_scene(
    screen: &mut HiColourScreen,
    area: Rect,
    make: impl FnOnce(&mut HiColourScreen, &dyn Fn(&mut Surface<Rgb565>)),
) {
    let bitmap = sprite(Size::new(171, 70));
    let runs = Rle::new(&bitmap).unwrap();
    let mut expected = Bitmap::new(screen.size()).unwrap();
    let mut expected = expected.surface();
    expected.set_clip(area);
    scene(&mut expected, &bitmap, &runs);
    make(screen, &|surface| scene(surface, &bitmap, &runs));
    assert_same(&mut screen.surface(), &mut expected);
}

#[test]
fn drawing_straight_on_the_card_is_the_same_as_in_ram() {
    on_every_card(|screen| {
        let area = Rect::new(3, 1, screen.bounds().right - 2, 999);
        check_scene(screen, area, |screen, scene| {
            let mut surface = screen.surface();
            surface.set_clip(area);
            scene(&mut surface);
        });
    });
}

#[test]
fn composing_in_strips_is_the_same_as_in_ram() {
    on_every_card(|screen| {
        for area in [Rect::new(9, 9, 9, 99), Rect::new(21, -5, 290, 181), screen.bounds()] {
            check_scene(screen, area, |screen, scene| screen.compose_with(area, scene));
        }
    });
}

#[test]
fn pixels_grabs_and_backdrops_read_the_card() {
    on_every_card(|screen| {
        let mut bitmap = sprite(Size::new(320, 120));
        let mut surface = screen.surface();
        surface.draw(&bitmap, Point::ZERO);
        let mut backdrop = Backdrop::new(90_000).unwrap();
        backdrop.draw(&mut surface, &bitmap.blended(Blend::Add), Point::new(-9, 7)).unwrap();
        backdrop.wipe_all(&mut surface);
        let area = Rect::new(-4, -3, 320, 120);
        let mut copies = [surface.grab(area).unwrap(), bitmap.surface().grab(area).unwrap()];
        let [found, expected] = copies.each_mut();
        assert_same(&mut found.surface(), &mut expected.surface());
        for at in [(0, 0), (127, 51), (128, 51), (128, 102), (319, 119), (-1, 0), (0, 480)] {
            let at = Point::new(at.0, at.1);
            assert_eq!(surface.pixel(at), bitmap.surface().pixel(at), "at {at:?}");
        }
    });
}

#[test]
fn layers_write_each_pixel_once_and_read_none() {
    let run = on(Card::default().split_windows(), Resolution::High, |screen| {
        let (wide, small) = (sprite(Size::new(640, 130)), sprite(Size::new(90, 300)));
        let stack = [
            small.blended(Blend::Add).at(Point::new(5, 0)),
            wide.blended(Blend::Opaque).at(Point::new(0, 40)),
            wide.blended(Blend::Opaque).keyed().at(Point::new(0, 300)),
            small.blended(Blend::Alpha(20)).at(Point::new(60, 90)),
        ];
        screen.compose(Layers(&stack));
        assert_eq!(Card::traffic(), (0, 640 * 480 * 2));
        let mut expected = Bitmap::new(screen.size()).unwrap();
        expected.surface().draw(&Layers(&stack), Point::ZERO);
        assert_same(&mut screen.surface(), &mut expected.surface());
        assert_eq!(Card::traffic().0, 640 * 480 * 2);
    });
    assert_eq!(run.exit_code, 0);
}

#[test]
fn a_strip_has_only_its_own_pixels_whatever_the_clip_window() {
    let run = on(Card::default(), Resolution::High, |screen| {
        let (area, mut rows) = (Rect::new(100, 50, 500, 300), 0);
        screen.compose_with(area, |strip| {
            let own = strip.clip();
            rows += own.size().height;
            strip.reset_clip();
            strip.clear(Rgb565(7));
            strip.set_pixel(own.corner() + Point::new(2, 1), Rgb565(9));
            assert_eq!(strip.pixel(own.corner() + Point::new(2, 1)), Some(Rgb565(9)));
            assert_eq!(strip.pixel(own.corner() - Point::new(0, 1)), None);
            let astride = Rect::at(own.corner() - Point::new(0, 1), Size::new(1, 2));
            assert_eq!(bytes(&mut strip.grab(astride).unwrap().surface()), [0, 0, 7, 0]);
        });
        assert_eq!(rows, 250);
        let drawn = bytes(&mut screen.surface()).into_iter().filter(|&byte| byte != 0).count();
        assert_eq!(drawn, 400 * 250);
    });
    assert_eq!(run.exit_code, 0);
}

#[test]
fn a_screenshot_holds_the_rows_from_the_top() {
    let mut expected = Vec::new();
    let run = on(Card::default().padding(768), Resolution::High, |screen| {
        screen.surface().draw(&sprite(Size::new(600, 470)), Point::new(40, 10));
        screen.wait_for_retrace();
        screen.save_screenshot("SHOT.BMP").unwrap();
        expected = bytes(&mut screen.surface());
    });
    let file = &run.files["SHOT.BMP"];
    assert!(file.starts_with(b"BM") && file[66..] == expected && run.pictures[&1] == *file);
}

#[test]
fn a_missing_mode_is_named_with_what_the_card_offers() {
    let none = Card::without_modes;
    for (card, offer) in [
        (Card::without_vesa(), "offers VGA at most"),
        (none(), "offers no usable hi-colour"),
        (none().rgb555(640, 480).rgb555(320, 200), "offers only 15-bit colour, as at 320x200"),
        (
            none().rgb555(320, 200).rgb565(800, 600).rgb565(640, 480),
            "offers 640x480 as the nearest",
        ),
        (Card::default().padding(1), "offers no usable"),
        (Card::default().granularity(0), "offers no usable"),
        (Card::default().window_size(16), "offers no usable"),
    ] {
        let run = on(card, Resolution::Low, |_| unreachable!());
        assert_eq!(run.exit_code, 1);
        assert!(run.output.contains("No 320x200 RGB565") && run.output.contains(offer), "{run:?}");
    }
}
