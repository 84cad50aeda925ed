//! Noticing a pack's art in the wrong palette.

use blit13::prelude::*;
use blit13::simulator::Simulator;

const STORED: &[u8] = include_bytes!("../../art/FRAMES.PAK");

blit13::include_art!(mod art { SPARKS = "tests/art/sparks.png" { grid: 24x20 } });

fn complains(game: impl FnOnce(&mut Pc) -> Result<(), Error>) -> bool {
    let run = Simulator::new().file("A.PAK", STORED).play(game);
    assert_eq!(run.exit_code, 0, "{}", run.output);
    let is_complaint = run.output.starts_with("The screen never had the colours of A.PAK. ");
    assert!(is_complaint || run.output.is_empty(), "{}", run.output);
    is_complaint
}

fn load(files: &blit13::pc::Files) -> Result<Sprite, Error> {
    Pack::open(files, "A.PAK")?.load("SPARKS")
}

#[test]
fn one_wrong_colour_is_reported_whenever_the_screen_opened() {
    let mut nearly = art::PALETTE.clone();
    nearly[Index(3)].2 ^= 4;
    for (palette, is_wrong) in [(&Palette::VGA, true), (&nearly, true), (&art::PALETTE, false)] {
        let before = |pc: &mut Pc| load(&pc.files).and(pc.video.mode13h(palette)).map(drop);
        let after = |pc: &mut Pc| pc.video.mode13h(palette).and(load(&pc.files)).map(drop);
        assert_eq!([complains(before), complains(after)], [is_wrong; 2]);
    }
}

#[test]
fn fades_and_colours_of_a_programs_own_are_no_fault() {
    let mut own = art::PALETTE.clone();
    own[Index(200)] = Rgb(1, 99, 200);
    assert!(!complains(|pc| {
        let mut screen = pc.video.mode13h(&Palette::BLACK)?;
        load(&pc.files)?;
        screen.fade_to(&own, 3);
        screen.fade_to(&Palette::BLACK, 3);
        Ok(())
    }));
}

#[test]
fn nor_is_having_no_screen_or_the_palette_in_hand() {
    assert!(!complains(|pc| load(&pc.files).map(drop)));
    assert!(!complains(|pc| {
        let _screen = pc.video.mode13h(&Palette::VGA)?;
        Pack::open(&pc.files, "A.PAK")?.load::<Palette>("PALETTE").map(drop)
    }));
}
