//! The back buffer.

use blit13::math::Random;
use blit13::prelude::*;
use blit13::simulator::Simulator;

use crate::picture::Picture;

type Drawing<'a> = &'a dyn Fn(&mut Surface, Point, Index);

const PIXELS_IN_BMP: usize = 54 + 1024;

fn scribble(random: &mut Random, surface: &mut Surface, sprite: &Sprite) {
    let mut point = || Point::new(random.between(-40..360), random.between(-40..240));
    let (at, end) = (point(), point());
    let colour = Index(random.bits() as u8);
    match random.below(40) {
        0 => surface.clear(colour),
        1..4 => surface.set_clip(Rect::new(at.x / 4, at.y / 4, end.x + 100, end.y + 100)),
        4..7 => surface.fill(Rect::new(-5, at.y, 400, at.y + 9), colour),
        7..12 => surface.outline(Rect::new(at.x, at.y, end.x, end.y), colour),
        12..17 => surface.line(at, end, colour),
        17..22 => surface.set_pixel(at, colour),
        22..26 => surface.print(&Font::portable(), at, colour, format_args!("{}\n█", at.x)),
        26..29 => surface.write_row(at, &[colour.0; 37]),
        _ => surface.draw(sprite, at),
    }
}

#[test]
fn after_present_the_screen_is_the_back_buffer() {
    const FRAMES: u32 = 120;
    let mut back_buffers = Vec::new();
    let program = |pc: &mut Pc| {
        let random = &mut Random::new(7);
        let sprite = Picture::sprite(random, Size::new(29, 31)).to_bitmap();
        let sprite = Sprite::new(&sprite)?.with_hot_spot(Point::new(40, -3));
        let mut backdrop = Backdrop::new(9000)?;
        let mut screen = pc.video.mode13h(&Palette::VGA)?;
        for _ in 0..FRAMES {
            match random.below(12) {
                0 => scribble(random, &mut screen.surface(), &sprite),
                1 => scribble(random, &mut screen.frame(), &sprite),
                _ => {}
            }
            let mut frame = screen.frame();
            backdrop.wipe_all(&mut frame);
            (0..random.below(9)).for_each(|_| scribble(random, &mut frame, &sprite));
            backdrop.draw(&mut frame, &sprite, Point::new(random.between(0..380), 90))?;
            back_buffers.push(
                Picture::of(&mut frame).pixels.iter().map(|pixel| pixel.0).collect::<Vec<_>>(),
            );
            frame.present();
        }
        Ok(())
    };
    let pictures = Simulator::new().pictures(1..=FRAMES).play(program).pictures;
    assert_eq!(pictures.len(), FRAMES as usize);
    for ((frame, picture), back_buffer) in pictures.iter().zip(back_buffers) {
        assert!(picture[PIXELS_IN_BMP..] == back_buffer, "frame {frame}");
    }
}

blit13::include_art!(mod art {
    FONT = "tests/art/gems.png" { grid: 9x7, margin: 1, spacing: 1, form: font, characters: "AB!" },
});

/// Most shapes note their own changes, each in its own way, and no later draw covers for one here.
#[test]
fn every_kind_of_draw_reaches_the_screen() {
    let program = |pc: &mut Pc| {
        let random = &mut Random::new(11);
        let bitmap = Picture::sprite(random, Size::new(45, 27)).to_bitmap();
        let large = Sprite::new(&Picture::sprite(random, Size::new(330, 41)).to_bitmap())?;
        let (runs, sprite) = (Rle::new(&bitmap)?, Sprite::with_budget(&bitmap, u32::MAX)?);
        let masked = Masked::new(&bitmap, &bitmap)?;
        let banked = Masked16::from_fn(bitmap.size(), |at| Some(at.x as u8))?;
        let (shadow, font) = (MixTable::new(&Palette::VGA, Mix::Shadow(8))?, Font::portable());
        let tiles = [bitmap.view()];
        let map = TileMap::new(&tiles, bitmap.size(), 2, &[0; 4])?;
        let triangle = [Point::ZERO, Point::new(50, 9), Point::new(-7, 30)];
        let draws: &[Drawing] = &[
            &|surface, at, _| surface.draw(&bitmap, at),
            &|surface, at, _| surface.draw(&bitmap.part(Rect::new(3, 4, 20, 9)), at),
            &|surface, at, _| surface.draw(&bitmap.keyed(), at),
            &|surface, at, _| surface.draw(&runs, at),
            &|surface, at, _| surface.draw(&sprite, at),
            &|surface, at, _| surface.draw(&large, at),
            &|surface, at, _| surface.draw(&masked, at),
            &|surface, at, colour| surface.draw(&banked.in_bank(colour.0), at),
            &|surface, at, _| surface.draw(&bitmap.mixed(&shadow), at),
            &|surface, at, _| surface.draw(&map, at),
            &|surface, at, _| surface.draw(&art::FONT.text("AB\n!BA"), at),
            &|surface, at, colour| surface.text(&font, at, colour, "é█\n\nW█W█"),
            &|surface, at, colour| surface.set_pixel(at, colour),
            &|surface, at, colour| surface.write_row(at, &[colour.0; 150]),
            &|surface, at, colour| surface.line(at, at + Point::new(-31, 12), colour),
            &|surface, at, colour| surface.fill(Rect::at(at, Size::new(140, 6)), colour),
            &|surface, at, colour| surface.polygon(&triangle, at, colour).unwrap(),
        ];

        let mut screen = pc.video.mode13h(&Palette::VGA)?;
        for (kind, draw) in draws.iter().enumerate() {
            let mut frame = screen.frame();
            frame.clear(Index(15));
            frame.present_now();
            for _ in 0..30 {
                let mut frame = screen.frame();
                frame.set_clip(Rect::new(61, 50, 250, 131));
                let at = Point::new(random.between(20..260), random.between(25..135));
                draw(&mut frame, at, Index(random.bits() as u8));
                frame.present_now();
            }
            let back_buffer = Picture::of(&mut screen.frame()).pixels;
            assert!(back_buffer.iter().any(|&pixel| pixel != Index(15)), "kind {kind}");
            assert!(Picture::of(&mut screen.surface()).pixels == back_buffer, "kind {kind}");
        }
        Ok(())
    };
    let run = Simulator::new().free_memory(448 * 1024).play(program);
    assert_eq!(run.exit_code, 0, "{}", run.output);
}

#[test]
fn present_copies_only_what_changed() {
    let program = |pc: &mut Pc| {
        let sprite = Sprite::new(&Bitmap::from_fn(Size::new(32, 32), |_| Index(5))?)?;
        let mut backdrop = Backdrop::for_sprites(20, sprite.size())?;
        let mut screen = pc.video.mode13h(&Palette::VGA)?;
        assert_eq!(screen.frame().present(), 0);

        let mut frame = screen.frame();
        frame.set_pixel(Point::new(319, 199), Index(1));
        assert_eq!(frame.present(), 16);

        let mut frame = screen.frame();
        frame.clear(Index(2));
        assert_eq!(frame.present(), 64_000);

        // No two overlap, which is the worst case.
        for step in 0..4 {
            let mut frame = screen.frame();
            backdrop.wipe_all(&mut frame);
            for number in 0..20 {
                let at = Point::new(number % 5 * 61, number / 5 * 47) + Point::new(3, 3) * step;
                backdrop.draw(&mut frame, &sprite, at)?;
            }
            assert!((20 * 32 * 32..=32_000).contains(&frame.present()));
        }
        Ok(())
    };
    assert_eq!(Simulator::new().play(program).exit_code, 0);
}
