//! Blits, shapes and sprites.

use blit13::pc::Video;
use blit13::pc::mode_x::Height;
use blit13::prelude::*;

use super::Scene;
use crate::art::{self, Ramp};
use crate::show::{Show, TITLE_COLOURS, TITLE_ROWS, corner, wander};

pub const SCENES: &[Scene] = &[
    Scene { name: "sprites", title: "Compiled sprites, saved and restored", play: sprites },
    Scene { name: "blits", title: "Opaque and colour-key blits", play: blits },
    Scene { name: "rle", title: "Run-length sprites in a clip window", play: runs },
    Scene { name: "masked", title: "Masked sprites: black, and 16 banks", play: masked },
    Scene { name: "tiles", title: "A tile map that scrolls by the pixel", play: tiles },
    Scene { name: "modex", title: "Mode X: the card scrolls, at 320x240", play: mode_x },
    Scene { name: "collide", title: "Flips, hot spots and exact collisions", play: collide },
    Scene { name: "shapes", title: "Lines, rectangles and text, clipped", play: shapes },
];

/// Far enough to cross every edge of the stage.
const EVERYWHERE: Point = Point::new(165, 100);

/// Plays sprites over the wallpaper, wiping the last frame's first.
fn over_wallpaper(
    video: &mut Video,
    show: &mut Show,
    draw: fn(&mut Surface, u16, &mut Backdrop) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut backdrop = Backdrop::new(40_000)?;
    show.play(video, &mut |stage, frame| {
        backdrop.wipe_all(stage);
        if frame == 0 {
            art::wallpaper(stage)?;
        }
        draw(stage, frame, &mut backdrop)
    })
}

fn sprites(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    static KINDS: [&Sprite; 3] = [&art::BEAD, &art::BALL, &art::RING];
    over_wallpaper(video, show, |stage, frame, backdrop| {
        (0..36).try_for_each(|number| {
            backdrop.draw(stage, KINDS[usize::from(number % 3)], wander(number, frame, EVERYWHERE))
        })
    })
}

fn blits(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    show.play(video, &mut |stage, frame| {
        art::tile(stage, 1, &[5], Point::ZERO)?;
        for number in 0..6 {
            let at = corner(wander(number, frame, Point::new(130, 65)), 28);
            if number % 2 == 0 {
                stage.draw(&art::SUN, at);
            } else {
                stage.draw(&art::SUN.keyed(), at);
            }
        }
        Ok(())
    })
}

fn runs(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    show.play(video, &mut |stage, frame| {
        stage.outline(Rect::new(38, 22, 282, 166), Ramp::Grey.shade(12));
        stage.set_clip(Rect::new(40, 24, 280, 164));
        stage.clear(Ramp::Navy.shade(2));
        for link in 0..14 {
            let at = wander(2, frame.wrapping_mul(2).wrapping_add(link * 12), Point::new(125, 70));
            stage.draw(&art::HOOP, corner(at, 28));
        }
        Ok(())
    })
}

fn masked(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    over_wallpaper(video, show, |stage, frame, backdrop| {
        for bank in 0..16 {
            let at = wander(bank.into(), frame, Point::new(150, 85));
            backdrop.draw(stage, &art::SHADOW, corner(at, 10))?;
            backdrop.draw(stage, &art::MARBLE.in_bank(bank), corner(at, 14))?;
        }
        Ok(())
    })
}

fn tiles(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    show.play(video, &mut |stage, frame| {
        art::islands(stage, wander(1, frame / 2, Point::new(400, 200)))
    })
}

fn mode_x(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    let kinds = [PlanarSprite::new(&art::BEAD)?, PlanarSprite::new(&art::BALL)?];
    let mut screen = video.mode_x_scrolling(Height::Rows240, TITLE_ROWS, &art::PALETTE)?;
    show.draw_title(&mut screen.status_bar(), TITLE_COLOURS);
    while let Some(number) = show.next_frame() {
        let (camera, mut drawn) = (wander(1, number, Point::new(400, 200)), Ok(()));
        let mut frame = screen.frame_with(camera, |part| drawn = art::islands(part, -camera));
        drawn?;
        for (sprite, kind) in (0..12).zip(kinds.iter().cycle()) {
            frame.draw(kind, wander(sprite, number, Point::new(165, 120)) + Point::new(0, 20));
        }
        frame.present();
    }
    Ok(())
}

fn collide(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    over_wallpaper(video, show, |stage, frame, backdrop| {
        let (middle, at) = (Point::new(160, 94), wander(3, frame, Point::new(70, 45)));
        let is_hit = art::MOONS[0].collides(middle, &art::TURNED_MOON, at);
        backdrop.draw(stage, &art::MOONS[usize::from(is_hit)], middle)?;
        backdrop.draw(stage, &art::TURNED_MOON, at)
    })
}

fn shapes(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    show.play(video, &mut |stage, frame| {
        stage.clear(Index(0));
        let centre = wander(0, frame, Point::new(90, 50));
        for ray in 0..48 {
            let angle = Angle(1365) * ray + Angle(90) * frame;
            let end = Point::new(
                centre.x + (angle.cos() * 400).floor(),
                centre.y + (angle.sin() * 333).floor(),
            );
            stage.line(centre, end, Ramp::BRIGHT[usize::from(ray % 8)].shade(9));
        }
        let label = Rect::new(centre.x - 34, centre.y - 10, centre.x + 34, centre.y + 10);
        stage.fill(label, Ramp::Navy.shade(4));
        stage.outline(label, Ramp::Grey.shade(15));
        stage.text(
            &Font::portable(),
            Point::new(centre.x - 24, centre.y - 3),
            Ramp::Grey.shade(15),
            "blit13",
        );
        Ok(())
    })
}
