//! Hi-colour and translucency.

use blit13::blend::{Blend, Layers, Mix, MixTable};
use blit13::pc::vesa::Resolution;
use blit13::prelude::*;

use super::sprites::SIZES;
use crate::bench::{Bench, Figures, Goal};
use crate::depth::Depth;
use crate::samples::{Blob, Placement, SCREEN};
use crate::stage::{Row, Stage, Target};
use crate::sys::textbook::blend as textbook;
use crate::sys::{Job, Routine};

const PLACEMENTS: [Placement; 2] = [Placement::Inside, Placement::Corner];
const ALPHA: u8 = 11;
/// Two seconds on a 386, at 8,000 cycles a millisecond.
const TABLE_CYCLES: u32 = 16_000_000;

/// Each blend's name, and its baselines without and with the key.
const BLENDS: [(&str, Blend, [Routine; 2]); 4] = [
    ("add", Blend::Add, [textbook::ADD, textbook::KEYED_ADD]),
    ("subtract", Blend::Subtract, [textbook::SUBTRACT, textbook::KEYED_SUBTRACT]),
    ("average", Blend::Average, [textbook::AVERAGE, textbook::KEYED_AVERAGE]),
    ("alpha", Blend::Alpha(ALPHA), [textbook::ALPHA, textbook::KEYED_ALPHA]),
];

const MIXES: [(&str, Mix, Routine); 3] = [
    ("translucent", Mix::Translucent(ALPHA), textbook::MIX),
    ("additive", Mix::Additive, textbook::MIX),
    ("shadow", Mix::Shadow(ALPHA), textbook::SHADE),
];

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let mut stage = Stage::open(bench, &mut pc.video)?;
    SIZES.into_iter().try_for_each(|size| blends(&mut stage, size))?;
    MIXES.into_iter().try_for_each(|mix| tables(&mut stage, mix))?;
    drop(stage);
    [Resolution::Low, Resolution::High].into_iter().try_for_each(|size| frame(bench, pc, size))
}

#[inline(never)]
fn blends(stage: &mut Stage, size @ Size { width, height }: Size) -> Result<(), Error> {
    let random = &mut stage.bench.random;
    let mut picture = Blob::new(random, size).bitmap::<Rgb565>(random)?;
    let job = &mut Job::of(&mut picture, 0)?;
    job.clip_to(Rgb565::WINDOW);
    job.args[0] = ALPHA.into();
    for placement in PLACEMENTS {
        let places = &placement.places(&mut stage.bench.random, size, Rgb565::WINDOW);
        for (name, blend, [plain, keyed]) in BLENDS {
            let blended = picture.blended(blend);
            for (key, blended, routine) in [("", blended, plain), ("+key", blended.keyed(), keyed)]
            {
                let name = format_args!("{name}{key}/{width}x{height}/{}", placement.name());
                stage.compare_hi_colour(
                    Row { goal: Goal::SpeedUp(200), ..Row::new(name, places) },
                    &mut |surface, at, _| surface.draw(&blended, at),
                    &mut |frame, at, _| _ = job.run(routine, frame, at),
                )?;
            }
        }
    }
    Ok(())
}

#[inline(never)]
fn tables(stage: &mut Stage, mix: (&str, Mix, Routine)) -> Result<(), Error> {
    let (name, mix, routine) = mix;
    let making = format_args!("table/{name}");
    if stage.bench.wants(making) {
        // Random colours use every level of blue, which is slower than most real palettes.
        let mut palette = Palette::BLACK;
        palette.0.fill_with(|| {
            let [red, green, blue, _] = stage.bench.random.bits().to_le_bytes();
            Rgb(red, green, blue)
        });
        let library = stage.bench.time_once(&mut || drop(MixTable::new(&palette, mix)));
        let goal = Goal::Cycles(TABLE_CYCLES);
        stage.bench.record(making, Figures { library, goal, ..Figures::default() });
    }
    let table = MixTable::new(&Palette::VGA, mix)?;
    for size @ Size { width, height } in SIZES {
        let random = &mut stage.bench.random;
        let mut blob = Blob::new(random, size).bitmap::<Index>(random)?;
        // A job's memory is a byte short of a segment, so its table lacks the last row.
        let colour = |at| Index(blob.surface().pixel(at).map_or(0, |pixel| pixel.0.min(254)));
        let mut picture = Bitmap::from_fn(size, colour)?;
        let job = &mut Job::of(&mut picture, 255 * 256)?;
        copy_table(&table, job)?;
        let mixed = picture.mixed(&table);
        for placement in PLACEMENTS {
            let places = &placement.places(&mut stage.bench.random, size, SCREEN);
            let name = format_args!("{name}/{width}x{height}/{}", placement.name());
            stage.compare(
                Row { goal: Goal::SpeedUp(150), ..Row::new(name, places) },
                Target::Ram,
                &mut |surface, at, _| surface.draw(&mixed, at),
                &mut |frame, at, _| _ = job.run(routine, frame, at),
            )?;
        }
    }
    Ok(())
}

/// Reads a table by drawing each colour over all the others. Row 0 gets a shadow's one row.
fn copy_table(table: &MixTable, job: &mut Job) -> Result<(), Error> {
    let size = Size::new(256, 1);
    let (mut over, mut under) = (Bitmap::new(size)?, Bitmap::new(size)?);
    let (all, mut entries) = (core::array::from_fn::<u8, 256, _>(|index| index as u8), [0; 256]);
    for row in 0..255 {
        over.surface().clear(Index(row.max(1)));
        let mut surface = under.surface();
        surface.write_row(Point::ZERO, &all);
        surface.draw(&over.mixed(table), Point::ZERO);
        surface.read_row(Point::ZERO, &mut entries);
        job.work.write(u16::from(row) * 256, &entries);
    }
    Ok(())
}

/// A whole screen of black with two blended layers, composed in strips.
#[inline(never)]
fn frame(bench: &mut Bench, pc: &mut Pc, resolution: Resolution) -> Result<(), Error> {
    let Size { width, height } = resolution.size();
    let name = format_args!("compose/{width}x{height}");
    if !bench.wants(name) {
        return Ok(());
    }
    let picture = Blob::solid(SIZES[2]).bitmap::<Rgb565>(&mut bench.random)?;
    let stack = [
        picture.blended(Blend::Add).at(Point::new(40, 30)),
        picture.blended(Blend::Average).at(Point::new(90, 80)),
    ];
    match pc.video.hi_colour(resolution) {
        Ok(mut screen) => {
            let library = bench.time_once(&mut || screen.compose(Layers(&stack)));
            bench.record(name, Figures { library, ..Figures::default() });
        }
        Err(error) if error.kind() == ErrorKind::Unsupported => {
            bench.record_count(name, 0, None, "no such mode");
        }
        Err(error) => return Err(error),
    }
    Ok(())
}
