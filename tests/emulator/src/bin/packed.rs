//! Draws pictures, an animation and a font from a stored pack, then trimmed sprites from another
//! in the wrong palette, and opens a damaged copy of the first.

#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate alloc;

use alloc::vec::Vec;

use blit13::art::{Player, SheetFont};
use blit13::prelude::*;
use blit13::shape::Formatted;
use blit13_emulator_tests::{Recorder, whole_segment};

blit13::entry!(packed);

blit13::include_art!(mod art { SPARKS = "../art/sparks.png" { grid: 24x20 } });

const STORED: &[u8] = include_bytes!("../../../art/VERSION1.PAK");

fn packed(pc: &mut Pc) -> Result<(), Error> {
    pc.files.create("A.PAK")?.write(STORED)?;
    let is_right = pc.args().line() == "right";
    let (mut recorder, mut pack) = (Recorder::new(pc)?, Pack::open(&pc.files, "A.PAK")?);
    let mut screen = pc.video.mode13h_direct(&pack.load("PALETTE")?)?;
    let surface = &mut screen.surface();

    let animation: Animation = pack.load("GEMS_ANIMATION")?;
    let (gems, mut player) = (pack.load::<Vec<Sprite>>("GEMS")?, Player::new(&animation));
    for _ in 0..4 {
        recorder.sweep_shape(surface, &player.showing(&gems))?;
        player.advance(120_000);
    }
    recorder.sweep_shape(&mut whole_segment()?.surface(), &pack.load::<Rle<Rgb565>>("WORDS")?)?;
    recorder.sweep_shape(surface, &pack.load::<Masked>("MASKED")?)?;
    recorder.sweep_shape(surface, &pack.load::<Masked16>("MASKED16")?.in_bank(2))?;
    let font: SheetFont = pack.load("FONT")?;
    recorder.sweep_shape(surface, &font.text("Ab !\nBA"))?;
    let text = Formatted::new(format_args!("Ab ! {}\nBA", 7));
    recorder
        .sweep_shape(surface, &Paragraph::new(&font, &text).wrapped(40).aligned(Align::Right))?;

    pc.files.create("FRAMES.PAK")?.write(include_bytes!("../../../art/FRAMES.PAK"))?;
    let mut pack = Pack::open(&pc.files, "FRAMES.PAK")?;
    for name in ["SPARKS", "RUNS", "KEYED"] {
        for sprite in pack.load::<Vec<Sprite>>(name)? {
            recorder.record_bytes(&sprite.bytes().to_le_bytes())?;
            recorder.sweep_shape(surface, &sprite.with_hot_spot(Point::ZERO))?;
        }
    }
    if is_right {
        screen.set_palette(&art::PALETTE);
    }

    let mut damaged = pc.files.create("B.PAK")?;
    [&STORED[..999], &[!STORED[999]], &STORED[1000..]]
        .iter()
        .try_for_each(|part| damaged.write(part))?;
    damaged.close()?;
    match Pack::open(&pc.files, "B.PAK") {
        Err(error) if error.kind() == ErrorKind::BadInput => Ok(()),
        _ => Err(Error::new("A damaged pack was not refused.")),
    }
}
