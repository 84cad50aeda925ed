//! Filled polygons: one that crosses itself, one with a hole, and three that mix through bitplanes.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;

blit13::entry!(polygons);

/// Points on a circle, each some way round from the last.
fn circle<const COUNT: usize>(radius: i16, start: Angle, step: Angle) -> [Point; COUNT] {
    core::array::from_fn(|corner| {
        let angle = start + step * corner as u16;
        Point::new((angle.cos() * radius).round(), (angle.sin() * radius * 5 / 6).round())
    })
}

fn polygons(pc: &mut Pc) -> Result<(), Error> {
    let mut screen = pc.video.mode13h(&Palette::VGA)?;
    let mut turn = Angle(0);
    while pc.keyboard.poll().is_none() {
        turn += Angle(200);
        let mut frame = screen.frame();
        frame.clear(Index(0));

        let pentagram = circle::<5>(55, turn, Angle::degrees(144));
        frame.polygon(&pentagram, Point::new(58, 52), Index(14))?;

        let nut = circle::<6>(55, -turn, Angle::degrees(60));
        let hole = circle::<4>(30, turn, Angle::RIGHT);
        frame.draw(&Polygon::with_holes(&nut, &[&hole], Index(9))?, Point::new(58, 148));

        // The low three bits of the first 16 colours are blue, green and red.
        let triangle = circle::<3>(70, turn, Angle::degrees(120));
        for (plane, offset) in circle::<3>(28, -turn, Angle::degrees(120)).into_iter().enumerate() {
            let light = Polygon::new(&triangle, Index(7))?.in_planes(1 << plane);
            frame.draw(&light, Point::new(218, 100) + offset);
        }
        frame.present();
    }
    Ok(())
}
