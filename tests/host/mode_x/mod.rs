//! Mode X, as the simulated monitor shows it, against the same draws on a bitmap.

mod drawing;
mod flipping;
mod scrolling;

use blit13::pc::Files;
use blit13::pc::mode_x::PlanarScreen;
use blit13::prelude::*;
use blit13::simulator::{Run, Simulator};

fn play(program: impl FnOnce(&mut Pc) -> Result<(), Error>) -> Run {
    let run = Simulator::new().free_memory(600 * 1024).play(program);
    assert_eq!((run.exit_code, run.output.as_str()), (0, ""));
    run
}

/// The indices that the monitor shows, by rows.
fn shown(screen: &mut PlanarScreen, files: &Files) -> Vec<u8> {
    const HEADER_AND_PALETTE: usize = 54 + 1024;
    screen.save_screenshot("SHOWN.BMP").unwrap();
    let mut file = files.open("SHOWN.BMP").unwrap();
    let mut bytes = vec![0; file.bytes_left().unwrap() as usize];
    bytes.chunks_mut(30_000).for_each(|part| file.read_exact(part).unwrap());
    bytes.split_off(HEADER_AND_PALETTE)
}

fn indices(surface: &mut Surface) -> Vec<u8> {
    let size = surface.bounds().size();
    let mut bytes = vec![0; size.area() as usize];
    for (y, row) in (0..).zip(bytes.chunks_mut(size.width.into())) {
        surface.read_row(Point::new(0, y), row);
    }
    bytes
}

#[track_caller]
fn assert_same(found: &[u8], wanted: &[u8], case: impl std::fmt::Debug) {
    assert_eq!(found.len(), wanted.len(), "{case:?}");
    let wrong = found.iter().zip(wanted).position(|(found, wanted)| found != wanted);
    assert_eq!(wrong.map(|at| (at % 320, at / 320)), None, "the first wrong pixel of {case:?}");
}

fn somewhere(random: &mut Random) -> Point {
    Point::new(random.between(-60..340), random.between(-60..260))
}

fn some_rect(random: &mut Random) -> Rect {
    let most = if random.below(3) == 0 { 9 } else { 300 };
    Rect::at(somewhere(random), Size::new(random.below(most), random.below(most)))
}
