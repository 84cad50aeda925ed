//! Tables made from palettes, against a search of the whole palette.

use blit13::math::Random;
use blit13::prelude::*;
use blit13::simulator::Simulator;
use blit13_formats::{Bytes, mixing};

use crate::picture::{Picture, Trial, points, sprite_size};

const MIXES: [Mix; 5] =
    [Mix::Translucent(11), Mix::Translucent(200), Mix::Additive, Mix::Subtractive, Mix::Shadow(12)];

fn palettes() -> [Palette; 4] {
    let mut random = Random::new(4);
    let noise =
        std::array::from_fn(|_| random.bits().to_le_bytes()).map(|[r, g, b, _]| Rgb(r, g, b));
    let greys = std::array::from_fn(|index| Rgb(index as u8, index as u8, index as u8));
    [Palette::VGA, Palette(noise), Palette(greys), Palette::BLACK]
}

fn colours(palette: &Palette) -> mixing::Colours {
    palette.0.map(|Rgb(red, green, blue)| [red, green, blue])
}

fn squared_distance(colour: Rgb, levels: [i32; 3]) -> i32 {
    let [red, green, blue] = colour.to_dac().map(i32::from);
    (red - levels[0]).pow(2) + (green - levels[1]).pow(2) + (blue - levels[2]).pow(2)
}

fn least_squared_distance(palette: &Palette, levels: [i32; 3]) -> i32 {
    palette.0.iter().map(|&colour| squared_distance(colour, levels)).min().unwrap()
}

fn mixed(mix: Mix, under: Rgb, over: Rgb) -> [i32; 3] {
    std::array::from_fn(|channel| {
        let [under, over] = [under, over].map(|colour| i32::from(colour.to_dac()[channel]));
        match mix {
            Mix::Translucent(32..) => over,
            Mix::Translucent(alpha) => {
                (over * i32::from(alpha) + under * i32::from(32 - alpha)) / 32
            }
            Mix::Additive => (under + over).min(63),
            Mix::Subtractive => (under - over).max(0),
            Mix::Shadow(darkness) => under * i32::from(32 - darkness) / 32,
        }
    })
}

/// What drawing gives for each index under, by column, and over, by row.
fn entries(table: &MixTable) -> Picture<Index> {
    let size = Size::new(256, 256);
    let mut under = Bitmap::from_fn(size, |at| Index(at.x as u8)).unwrap();
    let over = Bitmap::from_fn(size, |at| Index(at.y as u8)).unwrap();
    under.surface().draw(&over.mixed(table), Point::ZERO);
    Picture::of(&mut under.surface())
}

#[test]
fn each_cell_of_the_cube_has_its_nearest_colour() {
    for palette in palettes() {
        let mut cube = vec![0; mixing::CUBE_BYTES as usize];
        mixing::fill_cube(&colours(&palette), cube.as_mut_slice());
        for (cell, &index) in (0..).zip(&cube).step_by(7) {
            let levels = [cell >> 10, cell >> 5 & 31, cell & 31].map(|cell| cell * 2 + cell / 16);
            let found = squared_distance(palette[Index(index)], levels);
            assert_eq!(found, least_squared_distance(&palette, levels), "at {levels:?}");
        }
    }
}

#[test]
fn an_entry_is_the_nearest_colour_to_within_a_cell() {
    // The cell is at most a level away in each channel, on the way there and on the way back.
    let slack = 2.0 * 3f64.sqrt() + 1e-9;
    for (palette, mix) in palettes().iter().flat_map(|palette| MIXES.map(|mix| (palette, mix))) {
        let entries = entries(&MixTable::new(palette, mix).unwrap());
        for (at, &entry) in points(entries.size).zip(&entries.pixels).step_by(97) {
            let (under, over) = (Index(at.x as u8), Index(at.y as u8));
            let wanted = mixed(mix, palette[under], palette[over]);
            if over == Index::KEY || squared_distance(palette[under], wanted) == 0 {
                assert_eq!(entry, under, "{mix:?} at {at:?}");
            } else {
                let found = f64::from(squared_distance(palette[entry], wanted)).sqrt();
                let least = f64::from(least_squared_distance(palette, wanted)).sqrt();
                assert!(found <= least + slack, "{mix:?} at {at:?}: {found} for {least}");
            }
        }
    }
}

fn table(colours: &mixing::Colours, mix: Mix) -> Vec<u8> {
    let (mut cube, mut table) =
        (vec![0; mixing::CUBE_BYTES as usize], vec![0; mix.bytes() as usize]);
    mixing::fill_cube(colours, cube.as_mut_slice());
    mixing::fill_table(colours, mix, &cube.as_slice(), table.as_mut_slice());
    table
}

#[test]
fn sprites_go_through_the_table_that_the_build_would_make() {
    for mix in [Mix::Translucent(16), Mix::Shadow(16)] {
        let (table, built) =
            (MixTable::new(&Palette::VGA, mix), table(&colours(&Palette::VGA), mix));
        let entry = |under: Index, over: Index| {
            let row = u32::from(over.0) % u32::from(mix.rows());
            let index = Index(built.as_slice().byte(row * 256 + u32::from(under.0)));
            if over == Index::KEY { under } else { index }
        };
        let table = table.unwrap();
        Trial::<Index>::each(40, |trial| {
            let size = sprite_size(&mut trial.random);
            let picture = Picture::sprite(&mut trial.random, size);
            trial.draw_and_check(&picture.to_bitmap().mixed(&table), &picture, entry);
        });
    }
}

#[test]
fn a_shadow_is_made_where_a_whole_table_does_not_fit() {
    let run = Simulator::new().free_memory(40_000).run(|| {
        assert_eq!(MixTable::new(&Palette::VGA, Mix::Shadow(8)).unwrap().bytes(), 256);
        MixTable::new(&Palette::VGA, Mix::Additive).unwrap_err().kind() as u8
    });
    assert_eq!((run.exit_code, run.free_memory), (ErrorKind::OutOfMemory as u8, 40_000));
}
