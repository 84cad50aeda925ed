//! The loops of tile layers, and levels that are built in and packed.

#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

use blit13::level::{Name, TileId, Tileset};
use blit13::prelude::*;
use blit13_emulator_tests::{Recorder, whole_segment};

blit13::entry!(levels);

blit13::include_art!(mod art {
    WIDE = "../art/level/wide.tmx",
    ALL = "../art/level/all.tmx",
});
blit13::include_far_array!(static PACK: FarArray<u8> = "../../../art/level/LEVELS.PAK");

const BACK: Name = Name::new("back");
const FRONT: Name = Name::new("front");

/// Two layers of `kinds` tiles, of which a third have holes.
fn random_level(random: &mut Random, tile: Size, kinds: u16, cells: Size) -> Result<Level, Error> {
    let mut sheet = Bitmap::new(Size::new(tile.width * 3, tile.height * (kinds / 3)))?;
    let all = Rect::at(Point::ZERO, sheet.size());
    sheet.surface().paint_spans(all, |first, span| {
        let seed = random.bits() as u16;
        for (x, pixel) in (0..).zip(span) {
            let is_hole = x < tile.width && (x + first.y as u16) % 7 < 2;
            *pixel = Index(if is_hole { 0 } else { seed.wrapping_add(x * 2) as u8 | 1 });
        }
    });
    let mut level = Level::new(Tileset::new(&sheet, tile)?, cells.width, cells.height)?;
    for layer in [BACK, FRONT] {
        level.add_tiles(layer)?;
        level.fill_cells(layer, Rect::at(Point::ZERO, cells), |at| {
            match (at.x / 13 + at.y / 2) % 3 {
                0 if layer == FRONT => Some(TileId(random.below(kinds / 3) * 3 + 1)),
                1 if layer == FRONT => None,
                _ => Some(TileId(random.below(kinds + kinds / 4))).filter(|it| it.0 < kinds),
            }
        })?;
    }
    Ok(level)
}

fn levels(pc: &mut Pc) -> Result<(), Error> {
    let recorder = &mut Recorder::new(pc)?;
    let (mut screen, mut segment) = (Bitmap::new(Size::new(320, 200))?, whole_segment()?);
    for (width, height) in [(1, 2), (8, 8), (16, 5), (23, 3)] {
        let level =
            random_level(&mut recorder.random, Size::new(width, height), 9, Size::new(4, 4))?;
        for bitmap in [&mut screen, &mut segment] {
            recorder
                .sweep(&mut bitmap.surface(), level.size(), &mut |it, at| level.draw(it, -at))?;
        }
        for shown in 1..=width as i16 {
            let surface = &mut screen.surface();
            surface.set_clip(Rect::new(0, 0, shown, shown));
            level.draw(surface, Point::new(width as i16 - shown, 0));
            recorder.record(surface, Rect::new(0, 0, 28, 28))?;
        }
    }
    // The second has more tiles than get code.
    for (side, kinds) in [(8, 30), (32, 75)] {
        let mut level =
            random_level(&mut recorder.random, Size::new(side, side), kinds, Size::new(50, 30))?;
        for camera in [Point::new(-5, -3), Point::new(37, 11)] {
            level.draw(&mut screen.surface(), camera);
            recorder.record(&mut screen.surface(), Rect::new(0, 0, 320, 200))?;
            level.layer_mut(BACK).expect("it was added").offset = Point::new(3, 5);
        }
    }
    imported(pc, recorder, &mut screen.surface())
}

/// Rows that are stored, at every place in a group; and a level from a pack.
fn imported(pc: &Pc, recorder: &mut Recorder, surface: &mut Surface) -> Result<(), Error> {
    let wide = art::WIDE.open()?;
    for step in 0..70 {
        let width = if step % 8 == 0 { 320 } else { recorder.random.between(1..80) };
        surface.set_clip(Rect::new(0, 0, width, 44));
        wide.draw(surface, Point::new(step * 233 - 50, step * 5));
        recorder.record(surface, surface.clip())?;
    }
    let mut file = pc.files.create("LEVELS.PAK")?;
    file.write_items(&PACK, ..)?;
    file.close()?;
    surface.reset_clip();
    for mut level in [art::ALL.open()?, Pack::open(&pc.files, "LEVELS.PAK")?.load("ALL")?] {
        level.advance(120_000);
        level.draw(surface, Point::new(3, -2));
        recorder.record(surface, Rect::new(0, 0, 90, 60))?;
        let sweep =
            level.sweep(art::layer::GROUND, Rect::new(0, 0, 5, 5), Point::new(50, 99), |_| {
                Collision::Solid
            });
        recorder.record_bytes(blit13::bytemuck::bytes_of(&sweep.body))?;
    }
    Ok(())
}
