//! Pages, spare video memory, and sixty frames a second.

use blit13::art::{Cycle, Player};
use blit13::pc::mode_x::Height;
use blit13::prelude::*;

use super::drawing::scribble;
use super::{assert_same, indices, play, shown, some_rect, somewhere};
use crate::picture::Picture;

#[test]
fn each_frame_starts_as_it_says_and_shows_only_once_it_is_presented() {
    play(|pc| {
        let random = &mut Random::new(2);
        let mut screen = pc.video.mode_x(Height::Rows200, &Palette::VGA)?;
        let pictures = [Size::new(320, 200), Size::new(203, 111)]
            .map(|size| Picture::noise(random, size).to_bitmap());
        let kept = [screen.keep(&pictures[0])?, screen.keep(&pictures[1])?];
        let (mut linear, mut on_show) = (Bitmap::new(screen.size())?, vec![0; 64_000]);
        let mut way = 0;
        for seed in 0..200 {
            way = if random.below(3) == 0 { usize::from(random.below(4)) } else { way };
            let mut frame = match way {
                0 | 1 => screen.frame_over(&kept[way]),
                2 => screen.frame_to_cover(),
                _ => screen.frame(),
            };
            if way < 3 {
                linear.surface().clear(Index(0));
                pictures.get(way).inspect(|it| linear.surface().draw(*it, Point::ZERO));
            }
            if way == 2 {
                frame.clear(Index(0));
            }
            // More than can be listed.
            let stars =
                Vec::from_iter((0..seed % 9 / 8 * 900).map(|_| (somewhere(random), Index(7))));
            frame.plot(&stars);
            linear.surface().plot(&stars);
            scribble(&mut frame, seed, 2)?;
            scribble(&mut linear.surface(), seed, 2)?;
            if way == 3 && seed % 2 == 0 {
                drop(frame);
                assert_same(&shown(&mut screen, &pc.files), &on_show, seed);
                frame = screen.frame();
            }
            frame.present();
            on_show = indices(&mut linear.surface());
            assert_same(&shown(&mut screen, &pc.files), &on_show, seed);
        }
        Ok(())
    });
}

#[test]
fn a_kept_picture_draws_as_its_bitmap_does_anywhere_and_on_any_surface() {
    play(|pc| {
        let random = &mut Random::new(3);
        let mut screen = pc.video.mode_x(Height::Rows240, &Palette::VGA)?;
        let [mut linear, mut other] = [Bitmap::new(screen.size())?, Bitmap::new(screen.size())?];
        for case in 0..150 {
            let size =
                Size::new(random.below(if case % 8 == 0 { 700 } else { 40 }), random.below(40));
            let pixels = Picture::noise(random, size).to_bitmap();
            let (kept, mut at) = (screen.keep(&pixels)?, somewhere(random));
            at.x &= if case % 2 == 0 { !3 } else { !0 };
            let window = if case % 3 == 0 { some_rect(random) } else { Rect::new(0, 0, 320, 240) };
            let (mut frame, mut first, mut second) =
                (screen.frame(), other.surface(), linear.surface());
            frame.set_clip(window);
            frame.draw(&kept, at);
            first.set_clip(window);
            first.draw(&kept, at);
            second.set_clip(window);
            second.draw(&pixels, at);
            assert_same(&indices(&mut frame), &indices(&mut second), case);
            assert_same(&indices(&mut first), &indices(&mut second), case);
            frame.present();
        }
        Ok(())
    });
}

#[test]
fn the_latches_move_four_pixels_in_two_bus_cycles() {
    let run = play(|pc| {
        let mut screen = pc.video.mode_x(Height::Rows240, &Palette::VGA)?;
        let sky = screen.keep(&Bitmap::new(screen.size())?)?;
        for _ in 0..5 {
            let mut frame = screen.frame_over(&sky);
            frame.set_pixel(Point::new(9, 9), Index(1));
            frame.present();
        }
        let mut frame = screen.frame_to_cover();
        frame.draw(&sky, Point::new(0, 140));
        frame.present();
        Ok(())
    });
    assert_eq!(Vec::from_iter(run.bus_cycles.into_values())[1..], [38_401, 3, 3, 3, 16_000]);
}

#[test]
fn spare_video_memory_runs_out_with_the_sizes_and_comes_back() {
    play(|pc| {
        let screen = pc.video.mode_x(Height::Rows240, &Palette::VGA)?;
        let (all, third) = (screen.spare_bytes(), Bitmap::new(Size::new(320, 100))?);
        assert_eq!(all, 256 * 1024 - 2 * 328 * 240);
        let [first, second, last] =
            [screen.keep(&third)?, screen.keep(&third)?, screen.keep(&third)?];
        let error = screen.keep(&third).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::OutOfMemory);
        assert!(error.to_string().contains("needs 32 KiB, and 8 KiB are free"), "{error}");
        drop((first, last));
        assert_eq!(screen.spare_bytes(), all - 64_000);
        drop(second);
        assert_eq!(screen.spare_bytes(), all);

        let orphan = screen.keep(&Bitmap::from_fn(Size::new(4, 1), |_| Index(9))?)?;
        drop(screen);
        let mut screen = pc.video.mode_x(Height::Rows200, &Palette::VGA)?;
        let mut frame = screen.frame();
        frame.fill(Rect::new(0, 0, 4, 1), Index(3));
        frame.draw(&orphan, Point::ZERO);
        assert_eq!(frame.pixel(Point::ZERO), Some(Index(3)));
        Ok(())
    });
}

#[test]
fn at_240_rows_time_passes_at_sixty_frames_a_second() {
    static SECONDS: Animation = Animation::new(&[(0, 2005), (1, 10), (2, 9000)], false);
    play(|pc| {
        let clock = pc.timer.start(140)?;
        for (height, hertz) in [(Height::Rows240, 60), (Height::Rows200, 70)] {
            let mut screen = pc.video.mode_x(height, &Palette::VGA)?;
            screen.wait_for_retrace();
            let (start, mut player, mut palette) =
                (clock.now(), Player::new(&SECONDS), Palette::VGA);
            let (mut in_step, mut other, mut steps) = (clock.pace(hertz), clock.pace(100), 0);
            for frame in 0..u32::from(hertz) * 2 {
                assert_eq!(in_step.steps().count(), 1);
                steps += other.steps().count();
                player.tick();
                Cycle::new(Index(0)..=Index(255), 16_384).tick(&mut palette, frame);
                screen.frame().present();
            }
            let millis = clock.now().micros_since(start) / 1000;
            let (wanted, turned) = if hertz == 60 { ((2009, 1), 120) } else { ((1997, 0), 119) };
            assert_eq!((steps, (millis, player.frame())), (200, wanted));
            assert_eq!(palette[Index(turned + 40)], Palette::VGA[Index(40)]);
        }
        drop(pc.video.mode_x(Height::Rows240, &Palette::VGA)?);
        let mut screen = pc.video.mode13h(&Palette::VGA)?;
        screen.wait_for_retrace();
        let start = clock.now();
        screen.wait_for_retrace();
        assert_eq!(clock.now().micros_since(start) / 100, 142);
        Ok(())
    });
}
