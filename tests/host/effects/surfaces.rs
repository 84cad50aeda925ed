//! Effects on a back buffer, which must present all that they change, and under a backdrop.

use blit13::prelude::*;
use blit13::simulator::Simulator;
use blit13::texture::Mapping;

use crate::picture::Picture;

#[test]
fn every_effect_reaches_the_screen_and_can_be_wiped() {
    let run = Simulator::new().free_memory(448 * 1024).play(|pc| {
        let (random, size) = (&mut Random::new(4), Size::new(37, 21));
        let sprite = Sprite::new(&Picture::sprite(random, size).to_bitmap())?;
        let texture = Texture::new(&Picture::noise(random, Size::new(8, 8)).to_bitmap())?;
        let table = FarArray::from_fn(600, |_| random.bits() as u16)?;
        let corners = [(0, 0), (50, 9), (20, 20), (7, 44)].map(|(x, y)| Point::new(x, y));
        let (textured, shaded) =
            (corners.map(|it| (it, it)), corners.map(|it| (it, Index(it.x as u8))));
        let shapes: [&dyn Draw; 8] = [
            &sprite.mirrored(Flip::Both),
            &sprite.scaled(Size::new(50, 13)),
            &sprite.rotated(Angle(9000), Fixed::ratio(3, 2)),
            &texture.mapped(size, Mapping::turned(Angle(5000), Fixed::ONE, Point::ZERO)),
            &texture.column(3, 45),
            &texture.looked_up(&table, 30, 9),
            &TexturedPolygon::new(&textured, &texture)?,
            &GouraudPolygon::new(&shaded)?,
        ];
        let mut screen = pc.video.mode13h(&Palette::VGA)?;
        let mut backdrop = Backdrop::new(20_000)?;
        let blank = Picture::of(&mut screen.frame());
        for shape in shapes {
            for _ in 0..4 {
                let at = Point::new(random.between(0..320), random.between(0..200));
                let mut expected = blank.to_bitmap();
                expected.surface().draw(shape, at);
                backdrop.draw(&mut screen.frame(), shape, at)?;
                screen.frame().present();
                assert!(Picture::of(&mut screen.surface()) == Picture::of(&mut expected.surface()));
                backdrop.wipe_all(&mut screen.frame());
                screen.frame().present();
                assert!(Picture::of(&mut screen.surface()) == blank);
            }
        }

        screen.frame().present();
        let mut frame = screen.frame();
        frame.plot(&[(Point::new(319, 199), Index(1)), (Point::new(70, 3), Index(2))]);
        assert!(frame.present() < 100);
        assert_eq!(screen.surface().pixel(Point::new(319, 199)), Some(Index(1)));
        assert_eq!(screen.surface().pixel(Point::new(70, 3)), Some(Index(2)));
        Ok(())
    });
    assert_eq!(run.exit_code, 0, "{}", run.output);
}
