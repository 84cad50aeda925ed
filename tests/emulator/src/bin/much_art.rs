//! Embeds over 400 KiB of art, and writes all of it out.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;
use blit13_emulator_tests::Recorder;

blit13::entry!(much_art);

blit13::include_art!(mod art {
    WHOLE = "../art/stripes.png" { form: bitmap },
    CELLS = "../art/stripes.png" { form: rle, grid: 32x32 },
});

fn much_art(pc: &mut Pc) -> Result<(), Error> {
    let mut recorder = Recorder::new(pc)?;
    let mut strip = Bitmap::new(Size::new(art::WHOLE.size().width, 32))?;
    let (surface, columns) = (&mut strip.surface(), usize::from(art::WHOLE.size().width / 32));
    for (row, cells) in (0..).zip(art::CELLS.chunks(columns)) {
        surface.draw(&art::WHOLE, Point::new(0, row * -32));
        recorder.record(surface, surface.bounds())?;
        surface.clear(Index(0));
        (0..).zip(cells).for_each(|(column, cell)| surface.draw(cell, Point::new(column * 32, 0)));
        recorder.record(surface, surface.bounds())?;
    }
    Ok(())
}
