//! Blits, shapes and sprites.

use blit13::math::Angle;
use blit13::pc::Video;
use blit13::prelude::*;

use super::Scene;
use crate::art::{self, Ramp};
use crate::show::{STAGE, Show, wander};

pub const SCENES: &[Scene] = &[
    Scene { name: "sprites", title: "Compiled sprites, saved and restored", play: sprites },
    Scene { name: "blits", title: "Opaque and colour-key blits", play: blits },
    Scene { name: "rle", title: "Run-length sprites in a clip window", play: runs },
    Scene { name: "masked", title: "Masked sprites: black, and 16 banks", play: masked },
    Scene { name: "tiles", title: "A tile map that scrolls by the pixel", play: tiles },
    Scene { name: "collide", title: "Flips, hot spots and exact collisions", play: collide },
    Scene { name: "shapes", title: "Lines, rectangles and text, clipped", play: shapes },
];

/// Far enough to cross every edge of the stage.
const EVERYWHERE: Point = Point::new(165, 100);

/// Wipes the last frame's sprites. The first frame gets the wallpaper instead.
#[inline(never)]
fn wipe(stage: &mut Surface, frame: u16, backdrop: &mut Backdrop) -> Result<(), Error> {
    backdrop.wipe_all(stage);
    if frame == 0 {
        art::wallpaper(stage, &art::ripples(Ramp::Navy)?);
    }
    Ok(())
}

/// A sprite with its hot spot in the middle.
#[inline(never)]
fn centred(picture: Result<Bitmap, Error>) -> Result<Sprite, Error> {
    let picture = picture?;
    let half = picture.size().width as i16 / 2;
    Ok(Sprite::new(&picture)?.with_hot_spot(Point::new(half, half)))
}

fn sprites(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    const COUNT: u16 = 36;
    let large = centred(art::ball(32, 14, Ramp::Orange))?;
    let medium = centred(art::ball(24, 0, Ramp::Teal))?;
    let small = centred(art::ball(16, 0, Ramp::Pink))?;
    let mut backdrop = Backdrop::for_sprites(COUNT, large.size())?;
    show.play(video, &mut |stage, frame| {
        wipe(stage, frame, &mut backdrop)?;
        (0..COUNT).try_for_each(|number| {
            let sprite = [&small, &medium, &large][usize::from(number % 3)];
            backdrop.draw(stage, sprite, wander(number, frame, EVERYWHERE))
        })
    })
}

fn blits(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    let (tile, ball) = (art::ripples(Ramp::Brown)?, art::ball(48, 20, Ramp::Green)?);
    show.play(video, &mut |stage, frame| {
        art::wallpaper(stage, &tile);
        for number in 0..3 {
            let at = |number| wander(number, frame, Point::new(130, 70)) - Point::new(24, 24);
            stage.draw(&ball, at(number));
            stage.draw(&ball.keyed(), at(number + 3));
        }
        Ok(())
    })
}

fn runs(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    const WINDOW: Rect = Rect::new(40, 24, 280, 164);
    let ring = Rle::new(&art::ball(72, 40, Ramp::Violet)?)?;
    show.play(video, &mut |stage, frame| {
        stage.outline(Rect::new(38, 22, 282, 166), Ramp::Grey.shade(12));
        stage.set_clip(WINDOW);
        stage.clear(Ramp::Navy.shade(2));
        for link in 0..14 {
            let at = wander(2, frame * 2 + link * 9, Point::new(125, 70));
            stage.draw(&ring, at - Point::new(36, 36));
        }
        Ok(())
    })
}

fn masked(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    let size = Size::new(27, 27);
    let ball = Masked16::from_fn(size, |at| art::ball_shade(27, at))?;
    let shadow = Masked::from_fn(size, |at| art::ball_shade(27, at).map(|_| Index(0)))?;
    let mut backdrop = Backdrop::for_sprites(16, Size::new(32, 32))?;
    show.play(video, &mut |stage, frame| {
        wipe(stage, frame, &mut backdrop)?;
        for bank in 0..16 {
            let at = wander(bank.into(), frame, Point::new(150, 85)) - Point::new(16, 16);
            backdrop.save(stage, Rect::at(at, Size::new(32, 32)))?;
            stage.draw(&shadow, at + Point::new(4, 5));
            stage.draw(&ball.in_bank(bank), at);
        }
        Ok(())
    })
}

fn tiles(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    const COLUMNS: u16 = 12;
    #[rustfmt::skip]
    static CELLS: [u8; 96] = [
        0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0,
        0, 0, 1, 1, 2, 2, 1, 0, 0, 0, 1, 0,
        0, 1, 2, 2, 2, 3, 2, 1, 0, 1, 2, 1,
        0, 1, 2, 3, 3, 2, 2, 1, 0, 0, 1, 0,
        0, 0, 1, 2, 2, 2, 1, 0, 0, 0, 0, 0,
        0, 0, 0, 1, 1, 1, 0, 0, 1, 1, 0, 0,
        1, 0, 0, 0, 0, 0, 0, 1, 2, 3, 1, 0,
        0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0,
    ];
    let tile = art::ripples;
    let tiles = [tile(Ramp::Blue)?, tile(Ramp::Yellow)?, tile(Ramp::Green)?, tile(Ramp::Grey)?];
    let map = TileMap::new(&tiles, Size::new(32, 32), COLUMNS, &CELLS)?.repeating();
    show.play(video, &mut |stage, frame| {
        stage.draw(&map, wander(1, frame / 2, Point::new(400, 200)));
        Ok(())
    })
}

fn collide(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    let moon = |ramp: Ramp| {
        centred(art::picture(64, &|at| {
            let is_bitten = art::ball_shade(52, at - Point::new(20, 0)).is_some();
            art::ball_shade(64, at).filter(|_| !is_bitten).map_or(Index(0), |s| ramp.shade(s))
        }))
    };
    let (calm, hit) = (moon(Ramp::Blue)?, moon(Ramp::Red)?);
    let other = moon(Ramp::Yellow)?.flipped(Flip::Both)?;
    let mut backdrop = Backdrop::for_sprites(2, calm.size())?;
    show.play(video, &mut |stage, frame| {
        wipe(stage, frame, &mut backdrop)?;
        let (middle, at) = (Point::new(160, 94), wander(3, frame, Point::new(75, 50)));
        backdrop.draw(
            stage,
            if calm.collides(middle, &other, at) { &hit } else { &calm },
            middle,
        )?;
        backdrop.draw(stage, &other, at)
    })
}

fn shapes(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    show.play(video, &mut |stage, frame| {
        stage.clear(Index(0));
        let centre = wander(0, frame, Point::new(90, 50));
        for ray in 0..48 {
            let angle = Angle(1365) * ray + Angle(90) * frame;
            let end = centre + Point::new((angle.cos() * 400).round(), (angle.sin() * 333).round());
            stage.line(centre, end, Ramp::BRIGHT[usize::from(ray % 8)].shade(9));
        }
        let label = Rect::new(-34, -10, 34, 10).moved(centre).intersection(STAGE);
        stage.fill(label, Ramp::Navy.shade(4));
        stage.outline(label, Ramp::Grey.shade(15));
        stage.text(&Font::portable(), centre - Point::new(24, 3), Ramp::Grey.shade(15), "blit13");
        Ok(())
    })
}
