//! Draws pictures, an animation and a font from a stored pack, then opens a damaged copy.

#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate alloc;

use alloc::vec::Vec;

use blit13::art::{Player, SheetFont};
use blit13::prelude::*;
use blit13_emulator_tests::{Recorder, whole_segment};

blit13::entry!(packed);

const STORED: &[u8] = include_bytes!("../../../art/VERSION1.PAK");

fn packed(pc: &mut Pc) -> Result<(), Error> {
    pc.files.create("A.PAK")?.write(STORED)?;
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
    recorder.sweep_shape(surface, &pack.load::<SheetFont>("FONT")?.text("Ab !\nBA"))?;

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
