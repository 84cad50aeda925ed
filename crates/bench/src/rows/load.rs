//! Loading from a file and from a pack, and drawing in a font that only a pack can make at run time.
//!
//! Each load opens the file afresh. DOSBox charges little for the disk, so only a real PC shows that.

use core::ffi::CStr;

use blit13::art::{Pack, SheetFont};
use blit13::pc::Files;
use blit13::prelude::*;
use blit13_formats::form::default_budget;
use blit13_formats::pack::font::{Glyph, write_metrics};
use blit13_formats::pack::{CHECKSUM, Header, Kind, Record, VERSION};

use super::convert::show;
use super::shapes::WORDS;
use super::sprites::encoded;
use crate::bench::Bench;
use crate::samples::{Blob, SCREEN};
use crate::stage::{Library, Pass, Row, Stage, Target};
use crate::sweep::{Cover, SIZES, sweep};
use crate::sys::textbook::convert::ENCODE;
use crate::sys::textbook::files::LOAD;
use crate::sys::textbook::sprites::{KEYED, OPAQUE, RLE};
use crate::sys::{Frame, Job, Routine};

const DOS_PATH: &CStr = c"BENCH.$$$";
pub(super) const PATH: &str = match DOS_PATH.to_str() {
    Ok(path) => path,
    Err(_) => panic!(),
};
const ITEM: &str = "A";
/// The bytes of a pack that come before its first item's.
const PREAMBLE: usize = Header::BYTES + Record::BYTES;

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let (stage, files) = (&mut Stage::open(bench, &mut pc.video)?, &pc.files);
    let mut sizes = [SIZES[1], SIZES[2], SCREEN].into_iter();
    let result = sizes.try_for_each(|size| pictures(stage, files, size));
    result.and(files.delete(PATH))
}

/// Adds the rows of a font from a sheet.
pub fn font_rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let (stage, files) = (&mut Stage::open(bench, &mut pc.video)?, &pc.files);
    sheet_text(stage, files).and(files.delete(PATH))
}

/// Writes a pack of one item: some bytes, and then a picture.
fn write_pack(files: &Files, kind: Kind, first: &[u8], picture: &mut Bitmap) -> Result<(), Error> {
    let Size { width, height } = picture.size();
    let (size, budget) =
        (first.len() as u32 + picture.size().area(), default_budget(width, height));
    let mut record = Record { count: 1, width, height, budget, size, ..Record::new(kind) };
    record.name[..ITEM.len()].copy_from_slice(ITEM.as_bytes());
    let (record, mut digest) = (record.to_bytes(), CHECKSUM.digest());
    digest.update(&record);
    digest.update(first);
    let row = &mut [0; SCREEN.width as usize][..width.into()];
    for y in 0..height as i16 {
        picture.surface().read_row(Point::new(0, y), row);
        digest.update(row);
    }
    let size = size + Record::BYTES as u32;
    let header = Header { version: VERSION, size, checksum: digest.finalize() }.to_bytes();
    let mut file = files.create(PATH)?;
    [&header[..], &record, first].into_iter().try_for_each(|bytes| file.write(bytes))?;
    file.write_pixels(&mut picture.surface())?;
    file.close()
}

fn read_bitmap(files: &Files, size: Size) -> Result<Bitmap, Error> {
    let (mut file, mut bitmap) = (files.open(PATH)?, Bitmap::new(size)?);
    file.read_exact(&mut [0; PREAMBLE])?;
    file.read_pixels(&mut bitmap.surface())?;
    Ok(bitmap)
}

fn pictures(stage: &mut Stage, files: &Files, size: Size) -> Result<(), Error> {
    let (Size { width, height }, random) = (size, &mut stage.bench.random);
    let mut picture = Blob::new(random, size).bitmap(random)?;
    write_pack(files, Kind::Indexed, &[], &mut picture)?;
    let mut job = encoded(&mut picture)?;
    drop(picture);
    // The job starts blank, so that a baseline which reads nothing fails.
    (0..height)
        .for_each(|y| job.pixels.write(y * width, &[0; SCREEN.width as usize][..width.into()]));
    job.run(ENCODE, Frame::SCREEN, Point::ZERO);
    (job.args[0], job.args[1]) = (PREAMBLE as u16, DOS_PATH.as_ptr().addr() as u16);

    let mut add = |name: &str, library: Library, make: Option<Routine>, draw: Routine| {
        let name = format_args!("load/{name}/{width}x{height}");
        stage.compare(
            Row::new(name, &[Point::ZERO]),
            Target::Back,
            library,
            &mut |frame, at, pass| {
                job.run(LOAD, frame, at);
                if let Some(make) = make {
                    job.run(make, frame, at);
                }
                if pass == Pass::Proof {
                    job.run(draw, frame, at);
                }
            },
        )
    };
    let mut pack = Pack::open(files, PATH)?;
    add(
        "file",
        &mut |surface, _, pass| show(surface, read_bitmap(files, size), pass),
        None,
        OPAQUE,
    )?;
    let bitmap: Library = &mut |surface, _, pass| show(surface, pack.load::<Bitmap>(ITEM), pass);
    add("pack-bitmap", bitmap, None, OPAQUE)?;
    let runs: Library = &mut |surface, _, pass| show(surface, pack.load::<Rle>(ITEM), pass);
    add("pack-rle", runs, Some(ENCODE), RLE)?;

    // The textbook has no checksum and no compiler.
    let mut alone = |name: &str, call: &mut dyn FnMut() -> Result<(), Error>| {
        stage.bench.time_making(format_args!("load/{name}/{width}x{height}"), call)
    };
    alone("pack-sprite", &mut || pack.load::<Sprite>(ITEM).map(drop))?;
    alone("pack-open", &mut || Pack::open(files, PATH).map(drop))
}

/// Every character has the same glyph, which the textbook draws with a key.
fn sheet_text(stage: &mut Stage, files: &Files) -> Result<(), Error> {
    let random = &mut stage.bench.random;
    let mut glyph = Blob::new(random, Size::new(8, 8)).bitmap(random)?;
    let metrics = write_metrics((8, 8), |_| Glyph { cell: 0, advance: 8 });
    write_pack(files, Kind::Font, &metrics, &mut glyph)?;
    let font: SheetFont = Pack::open(files, PATH)?.load(ITEM)?;
    let mut job = Job::of(&mut glyph, 0)?;
    let size = font.measure(WORDS);
    let baseline: &mut dyn FnMut(_, _, _) = &mut |frame, at: Point, _| {
        for x in (at.x..).step_by(8).take(WORDS.len()) {
            job.run(KEYED, frame, Point::new(x, at.y));
        }
    };
    let draw: Library = &mut |surface, at, _| surface.draw(&font.text(WORDS), at);
    sweep(stage, ("sheet-text", size, Cover::Unknown), draw, Some(baseline))?;
    let print: Library = &mut |surface, at, _| font.print(surface, at, format_args!("{WORDS}"));
    sweep(stage, ("sheet-print", size, Cover::Unknown), print, Some(baseline))
}
