//! Draws embedded art of every form.

#![cfg_attr(target_os = "none", no_std, no_main)]

use blit13::prelude::*;
use blit13_emulator_tests::{Recorder, whole_segment};

blit13::entry!(imported);

blit13::include_art!(mod art {
    grid: 9x7,
    margin: 1,
    spacing: 1,
    COMPILED = "../art/gems.png" { hot_spot: (4, 6) },
    ROWS = "../art/gems.png" { budget: 400, flip: horizontal },
    RUNS = "../art/gems.png" { budget: 200 },
    KEYED = "../art/gems.png" { budget: 63 },
    BITMAP = "../art/gems.png" { form: bitmap },
    RLE = "../art/gems.png" { form: rle, frame: 1 },
    MASKED = "../art/gems.png" { form: masked },
    MASKED16 = "../art/gems.png" { form: masked16 },
    BITMAP565 = "../art/gems.png" { form: bitmap565 },
    RLE565 = "../art/gems.png" { form: rle565 },
    UNUSED = "../art/stripes.png" { grid: 32x32, margin: 0, spacing: 0, frames: 0..9 },
});

fn imported(pc: &mut Pc) -> Result<(), Error> {
    let mut recorder = Recorder::new(pc)?;
    let mut screen = pc.video.mode13h_direct(&art::PALETTE)?;
    let mut words = whole_segment::<Rgb565>()?;
    let (surface, words) = (&mut screen.surface(), &mut words.surface());
    for cell in 0..3 {
        for sprites in [&art::COMPILED, &art::ROWS, &art::RUNS, &art::KEYED] {
            recorder.sweep_shape(surface, &sprites[cell])?;
        }
        recorder.sweep_shape(surface, &art::BITMAP[cell])?;
        recorder.sweep_shape(surface, &art::MASKED[cell])?;
        recorder.sweep_shape(surface, &art::MASKED16[cell].in_bank(art::MASKED16_BANK))?;
        recorder.sweep_shape(words, &art::BITMAP565[cell].keyed())?;
        recorder.sweep_shape(words, &art::RLE565[cell])?;
    }
    recorder.sweep_shape(surface, &art::RLE)
}
