//! Translucency in mode 13h.

use blit13::blend::{Mix, MixTable};
use blit13::prelude::*;

use super::blend::ALPHA;
use crate::bench::{Bench, Figures, Goal};
use crate::samples::{Blob, SCREEN};
use crate::stage::Stage;
use crate::sweep::{Cover, SIZES, Subject};
use crate::sys::textbook::blend::{MIX, SHADE};
use crate::sys::{Job, Routine};

/// Two seconds on a 386, at 8,000 cycles a millisecond.
const TABLE_CYCLES: u32 = 16_000_000;
/// Memory holds no more beside two whole tables.
const HALF_SCREEN: Size = Size::new(320, 100);

/// Each mix's name, its baseline, the rows of the baseline's table and the largest picture.
/// A job's memory is a byte short of a segment, so a whole table lacks its last row.
const MIXES: [(&str, Mix, Routine, u8, Size); 3] = [
    ("translucent", Mix::Translucent(ALPHA), MIX, 255, HALF_SCREEN),
    ("additive", Mix::Additive, MIX, 255, HALF_SCREEN),
    ("shadow", Mix::Shadow(ALPHA), SHADE, 1, SCREEN),
];

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    for (name, mix, routine, rows, largest) in MIXES {
        making(stage.bench, name, mix);
        let table = &MixTable::new(&Palette::VGA, mix)?;
        for size in SIZES.into_iter().chain([largest]) {
            drawing(stage, (name, size), table, (routine, rows))?;
        }
    }
    Ok(())
}

fn making(bench: &mut Bench, name: &str, mix: Mix) {
    let name = format_args!("table/{name}");
    if bench.wants(name) {
        // Random colours use every level of blue, which is slower than most real palettes.
        let mut palette = Palette::BLACK;
        palette.0.fill_with(|| {
            let [red, green, blue, _] = bench.random.bits().to_le_bytes();
            Rgb(red, green, blue)
        });
        let library = bench.time_once(&mut || drop(MixTable::new(&palette, mix)));
        let goal = Goal::Cycles(TABLE_CYCLES);
        bench.record(name, Figures { library, goal, ..Figures::default() });
    }
}

fn drawing(
    stage: &mut Stage,
    (name, size @ Size { width, height }): (&str, Size),
    table: &MixTable,
    (routine, rows): (Routine, u8),
) -> Result<(), Error> {
    let blob = &Blob::new(&mut stage.bench.random, size);
    let mut picture = blob.bitmap::<Index>(&mut stage.bench.random)?;
    let row = &mut [0; SCREEN.width as usize][..width.into()];
    for at in (0..height as i16).map(|y| Point::new(0, y)) {
        picture.surface().read_row(at, row);
        row.iter_mut().for_each(|pixel| *pixel = (*pixel).min(254));
        picture.surface().write_row(at, row);
    }
    let job = &mut Job::of(&mut picture, u16::from(rows) * 256)?;
    copy_table(table, rows, job)?;
    let (name, mixed) = (format_args!("{name}/{width}x{height}"), picture.mixed(table));
    Subject::picture(name, size, Cover::Runs(blob), Goal::SpeedUp(150)).sweep(
        stage,
        &mut |surface, at, _| surface.draw(&mixed, at),
        Some(&mut |frame, at, _| _ = job.run(routine, frame, at)),
    )
}

/// Reads a table by drawing each colour over all the others. Row 0 gets a shadow's one row.
fn copy_table(table: &MixTable, rows: u8, job: &mut Job) -> Result<(), Error> {
    let size = Size::new(256, 1);
    let (mut over, mut under) = (Bitmap::new(size)?, Bitmap::new(size)?);
    let (all, mut entries) = (core::array::from_fn::<u8, 256, _>(|index| index as u8), [0; 256]);
    for row in 0..rows {
        over.surface().clear(Index(row.max(1)));
        let mut surface = under.surface();
        surface.write_row(Point::ZERO, &all);
        surface.draw(&over.mixed(table), Point::ZERO);
        surface.read_row(Point::ZERO, &mut entries);
        job.work.write(u16::from(row) * 256, &entries);
    }
    Ok(())
}
