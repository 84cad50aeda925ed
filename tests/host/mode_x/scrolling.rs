//! Any camera path gives the picture that drawing afresh does.

use blit13::level::{Name, TileId};
use blit13::pc::Files;
use blit13::pc::mode_x::{Height, ScrollingScreen};
use blit13::prelude::*;

use super::drawing::{random_level, scribble};
use super::{assert_same, indices, play, shown, some_rect};
use crate::level::imported::art;
use crate::picture::pick;

/// A camera that holds each speed for a while, and now and then jumps.
struct Flight {
    random: Random,
    camera: Point,
    speed: Point,
    reach: i16,
}

impl Flight {
    fn new(seed: u32, reach: i16) -> Self {
        Self { random: Random::new(seed), camera: Point::ZERO, speed: Point::ZERO, reach }
    }

    fn step(&mut self) -> Point {
        let Self { random, camera, speed, reach } = self;
        if random.below(12) == 0 {
            let most = pick(random, &[0, 1, 4, 16, 16, 19]);
            *speed = Point::new(
                random.between(-most * 2..most * 2 + 1),
                pick(random, &[-most, most, most / 3]),
            );
        }
        *camera += *speed;
        if random.below(50) == 0 || !Rect::new(-99, -99, *reach, *reach).contains(*camera) {
            *camera = Point::new(random.between(-99..*reach), random.between(-99..*reach));
        }
        *camera
    }
}

/// Holds the monitor to a level and a bar that are drawn afresh, with some draws over each.
struct Judge {
    view: Bitmap,
    bar: Bitmap,
    on_show: Vec<u8>,
}

impl Judge {
    fn new(screen: &mut ScrollingScreen) -> Result<Self, Error> {
        let (view, bar) =
            (Bitmap::new(screen.size())?, Bitmap::new(screen.status_bar().bounds().size())?);
        Ok(Self { on_show: vec![0; (view.size().area() + bar.size().area()) as usize], view, bar })
    }

    fn frame(
        &mut self,
        screen: &mut ScrollingScreen,
        files: &Files,
        level: &Level,
        camera: Point,
        seed: u32,
    ) -> Result<(), Error> {
        let (draws, in_bar) =
            (u16::from(!seed.is_multiple_of(3)) * 2, u16::from(seed.is_multiple_of(7)));
        scribble(&mut screen.status_bar(), !seed, in_bar)?;
        scribble(&mut self.bar.surface(), !seed, in_bar)?;
        if seed.is_multiple_of(5) {
            scribble(
                &mut screen.frame(level, camera + Point::new(5, seed as i16 % 4 * 9 - 12)),
                seed + 1,
                1,
            )?;
            assert_same(&shown(screen, files), &self.on_show, ("before", seed, camera));
        }
        let mut frame = screen.frame(level, camera);
        scribble(&mut frame, seed, draws)?;
        frame.present();
        let mut view = self.view.surface();
        view.clear(level.background().unwrap_or(Index(0)));
        level.draw(&mut view, camera);
        scribble(&mut view, seed, draws)?;
        self.on_show = [indices(&mut view), indices(&mut self.bar.surface())].concat();
        assert_same(&shown(screen, files), &self.on_show, (seed, camera));
        Ok(())
    }
}

#[test]
fn any_camera_path_gives_the_picture_that_drawing_afresh_does() {
    play(|pc| {
        let random = &mut Random::new(5);
        let mut level = random_level(random, Size::new(40, 40), Size::new(40, 40))?;
        for (height, bar) in [(Height::Rows240, 24), (Height::Rows240, 0), (Height::Rows200, 131)] {
            let mut screen = pc.video.mode_x_scrolling(height, bar, &Palette::VGA)?;
            let (mut judge, mut flight) = (Judge::new(&mut screen)?, Flight::new(bar.into(), 1500));
            for seed in 0..350 {
                let camera = flight.step();
                for _ in 0..pick(random, &[0, 0, 0, 0, 0, 0, 1, 1, 3, 9]) {
                    let near =
                        camera + Point::new(random.between(-40..360), random.between(-40..280));
                    if let Some(cell) = level.cell_at(Name::new("front"), near) {
                        level.set_tile(Name::new("front"), cell, Some(TileId(random.below(6))))?;
                    }
                }
                judge.frame(&mut screen, &pc.files, &level, camera, seed)?;
            }
        }
        Ok(())
    });
}

#[test]
fn it_follows_animations_objects_layers_parallax_and_another_level() {
    play(|pc| {
        let (random, mut levels) = (&mut Random::new(6), [art::ALL.open()?, art::ALL.open()?]);
        let mut screen = pc.video.mode_x_scrolling(Height::Rows240, 16, &art::PALETTE)?;
        let (mut judge, mut flight) = (Judge::new(&mut screen)?, Flight::new(1, 70));
        for seed in 0..400 {
            let level = &mut levels[seed as usize / 25 % 2];
            level.advance(40_000);
            level.set_object_visible(random.below(12).into(), random.below(2) == 0);
            if seed == 100 || seed == 125 {
                level.layers_mut().iter_mut().for_each(|it| it.parallax = (Fixed::ONE, Fixed::ONE));
            } else if seed % 31 == 0 {
                let layer = level.layers()[usize::from(random.below(5))].name();
                level.layer_mut(layer).unwrap().repeats.1 ^= true;
            }
            judge.frame(&mut screen, &pc.files, level, flight.step(), seed)?;
        }
        Ok(())
    });
}

#[test]
fn a_world_of_ones_own_is_asked_only_for_what_is_new() {
    play(|pc| {
        let (random, mut flight) = (&mut Random::new(7), Flight::new(2, 200));
        let mut world = Bitmap::from_fn(Size::new(400, 400), |_| Index(random.bits() as u8))?;
        let mut screen = pc.video.mode_x_scrolling(Height::Rows240, 0, &Palette::VGA)?;
        let paint = |surface: &mut Surface, world: &Bitmap, camera: Point| {
            surface.clear(Index(4));
            surface.draw(world, -camera);
        };
        let mut afresh = Bitmap::new(screen.size())?;
        for case in 0..150 {
            for area in [some_rect(random), some_rect(random)].into_iter().take(case % 3) {
                world.surface().fill(area, Index(case as u8));
                screen.redraw(area);
            }
            let camera = flight.step();
            screen.frame_with(camera, |surface| paint(surface, &world, camera)).present();
            paint(&mut afresh.surface(), &world, camera);
            assert_same(&shown(&mut screen, &pc.files), &indices(&mut afresh.surface()), case);
        }
        let mut asked = Vec::new();
        screen.frame_with(flight.camera + Point::new(1, -3), |it| asked.push(it.clip())).present();
        assert_eq!(asked, [Rect::new(0, 0, 320, 3), Rect::new(319, 3, 320, 240)]);
        Ok(())
    });
}

#[test]
fn a_bar_that_fills_the_screen_is_refused() {
    play(|pc| {
        let error = pc.video.mode_x_scrolling(Height::Rows200, 200, &Palette::VGA).unwrap_err();
        assert_eq!(
            error.to_string(),
            "A status bar of 200 rows leaves none of the screen's 200 to scroll."
        );
        Ok(())
    });
}
