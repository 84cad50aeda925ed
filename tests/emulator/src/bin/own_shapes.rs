//! A shape of the program's own, and built-in pictures of the kinds that are linked on demand.

#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

use blit13::prelude::*;
use blit13::sprite::Form;
use blit13_emulator_tests::Recorder;

blit13::entry!(own_shapes);

blit13::include_art!(mod art {
    PLAIN = "../../examples/starfall/art/ship.png" { grid: 26x30, frame: 0, form: bitmap },
    KEYED = "../../examples/starfall/art/ship.png" { grid: 26x30, frame: 0, budget: 780 },
});

blit13::on_dos! {
    const _: () = assert!(size_of::<(Sprite, Bitmap, Rle, Masked, Masked16)>() == 5 * 4);
}

/// A built-in bitmap, added to what it is drawn on.
struct Ghost;

impl Draw for Ghost {
    fn bounds(&self, at: Point) -> Rect {
        art::PLAIN.bounds(at)
    }

    fn paint(&self, surface: &mut Surface, at: Point) {
        surface.change_spans(self.bounds(at), |first, span| {
            for (x, Index(under)) in (0..).zip(span) {
                let over = art::PLAIN.pixel(first - at + Point::new(x, 0));
                *under = under.wrapping_add(over.map_or(0x80, |Index(over)| over));
            }
        });
    }
}

fn own_shapes(pc: &mut Pc) -> Result<(), Error> {
    assert!(art::KEYED.form() == Form::Keyed);
    let recorder = &mut Recorder::new(pc)?;
    for height in [200, 230] {
        let mut bitmap = Bitmap::new(Size::new(320, height))?;
        let surface = &mut bitmap.surface();
        recorder.sweep_shape(surface, &Ghost)?;
        recorder.sweep_shape(surface, &art::KEYED)?;

        let mut backdrop = Backdrop::for_sprites(1, art::PLAIN.size())?;
        backdrop.draw(surface, &Ghost, Point::new(300, height as i16 - 28))?;
        backdrop.wipe_all(surface);
        recorder.record(surface, Rect::new(290, 160, 320, 230))?;
    }
    let mut row = [7; 30];
    art::PLAIN.read_row(Point::new(-2, 15), &mut row);
    recorder.record_bytes(&row)
}
