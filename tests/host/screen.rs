//! The back buffer.

use blit13::math::Random;
use blit13::prelude::*;
use blit13::simulator::Simulator;

use crate::picture::Picture;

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
