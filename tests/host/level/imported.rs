//! Levels from Tiled and LDtk, built in and from a stored pack.

use blit13::level::{Name, Shape, Value};
use blit13::prelude::*;
use blit13::simulator::Simulator;
use blit13_formats::pack::{CHECKSUM, Header};

use art::{class, layer, property};

blit13::include_art!(pub mod art {
    ALL = "tests/art/level/all.tmx",
    HOUSE = "tests/art/level/house.ldtk",
    WIDE = "tests/art/level/wide.tmx",
});

/// `levels.art`, as it was first packed. It is never made again.
const STORED: &[u8] = include_bytes!("../../art/level/LEVELS.PAK");

/// The colours of the top left of a drawing, with `None` where nothing is drawn.
fn colours(palette: &Palette, size: Size, draw: impl Fn(&mut Surface)) -> Vec<Option<[u8; 3]>> {
    let mut picture = Bitmap::new(Size::new(320, size.height)).unwrap();
    draw(&mut picture.surface());
    let points =
        (0..size.height as i16).flat_map(|y| (0..size.width as i16).map(move |x| Point::new(x, y)));
    points
        .map(|at| picture.pixel(at).filter(|it| it.0 != 0).map(|it| palette[it].to_dac()))
        .collect()
}

fn whole(level: &Level, palette: &Palette) -> Vec<Option<[u8; 3]>> {
    colours(palette, level.size(), |surface| level.draw(surface, Point::ZERO))
}

fn with_pack(bytes: &[u8], test: impl FnOnce(&mut Pack) -> Result<(), Error>) -> String {
    let run = Simulator::new().free_memory(300_000).file("A.PAK", bytes);
    let run = run.run(|| blit13::pc::run(|pc| test(&mut Pack::open(&pc.files, "A.PAK")?)));
    assert_eq!(run.free_memory, 300_000);
    run.output.trim().into()
}

fn check_objects_and_tiles(mut level: Level) {
    assert_eq!(level.properties().text(property::TITLE).unwrap().to_string(), "Café & \"cave\"");
    assert_eq!(level.properties().text(property::TITLE).unwrap().read(&mut [0; 4]), "Caf");
    assert_eq!(level.layer_properties(layer::TREES).int(property::DEPTH), Some(-3));
    // Its offset is (3, 2), and it has gained a column and a row for a tree that hangs over.
    assert_eq!(level.layer(layer::TREES).unwrap().offset, Point::new(3 - 8, 2 - 8));
    assert!(!level.layer(layer::_2ND_ZONE).unwrap().is_visible);

    let exit = level.objects_of(class::EXIT).next().unwrap();
    assert_eq!((exit.layer(), exit.area()), (Name::new("2nd zone"), Rect::new(10, 21, 40, 26)));
    assert!(exit.name() == "way out" && exit.properties().is(property::LOCKED));
    assert_eq!(
        exit.properties().get(property::STATS_TINT),
        Some(Value::Colour(Rgb(16, 32, 48), 128))
    );
    assert_eq!(exit.properties().get(property::KEY), Some(Value::Object(1)));
    let gem = level.object(1).unwrap();
    assert_eq!(
        (gem.class(), gem.at(), gem.area()),
        (class::GEM, Point::new(69, 46), Rect::new(69, 38, 77, 46))
    );
    assert!(gem.name() == "ruby" && gem.properties().int(property::WORTH) == Some(10));
    let (tree, path) = (level.object(2).unwrap(), level.object(6).unwrap());
    assert_eq!((tree.class(), tree.angle()), (class::TREE, Angle::degrees(90)));
    assert_eq!((path.shape(), path.area()), (Shape::Polyline, Rect::new(3, 2, 15, 13)));
    assert!(path.points().eq([(5, 6), (15, 2), (3, 13)].map(|(x, y)| Point::new(x, y))));

    // Column 4 has the tile mirrored, and column 1 has it turned about its diagonal.
    for (column, shape) in
        [(0, Rect::new(1, 2, 4, 6)), (4, Rect::new(4, 2, 7, 6)), (1, Rect::new(2, 1, 6, 4))]
    {
        let tile = level.tile(layer::GROUND, Point::new(column, 5)).unwrap();
        assert_eq!((tile.class(), tile.number()), (class::SLOPE, 1));
        assert_eq!(tile.properties().number(property::GRIP), Some(Fixed::ratio(1, 4)));
        assert!(tile.shapes().map(|it| it.area()).eq([shape]));
    }
    let door = level.tile_of_class(layer::GROUND, class::DOOR).unwrap().id();
    level.set_tile(layer::GROUND, Point::new(9, 5), Some(door)).unwrap();
    let classes = level.tiles_in(layer::GROUND, Rect::new(56, 40, 80, 48)).map(|it| it.1.class());
    assert!(classes.eq([class::SLOPE, class::DOOR]));
}

fn check_house(hall: &Level, attic: &Level) {
    let meaning =
        |x, y| hall.tile(layer::GROUND, Point::new(x, y)).map(|it| (it.number(), it.class()));
    assert_eq!([meaning(0, 1), meaning(1, 1)], [Some((1, class::ROCK)), Some((2, class::WATER))]);
    assert_eq!(
        [meaning(3, 1), meaning(2, 0), meaning(2, 1)],
        [Some((1, class::ROCK)), Some((0, Name::NONE)), None]
    );
    let door = hall.tile(layer::DECOR, Point::new(3, 0)).unwrap();
    assert!(
        door.class() == class::DOOR && door.properties().text(property::DATA).unwrap() == "oak"
    );
    assert_eq!(hall.layer(layer::DECOR).unwrap().parallax, (Fixed::ratio(1, 2), Fixed::ONE));
    assert_eq!(hall.properties().int(property::NEIGHBOURS_E), Some(1));

    let hero = hall.objects_of(class::HERO).next().unwrap();
    assert_eq!((hero.at(), hero.area()), (Point::new(12, 16), Rect::new(9, 6, 15, 16)));
    let route = [Point::new(4, 4), Point::new(28, 12)].map(Value::Point);
    assert!(hero.properties().all(property::ROUTE).eq(route));
    assert!(hero.properties().text(property::MOOD).unwrap() == "Calm");
    assert_eq!(hero.properties().get(property::KEY), Some(Value::Object(2)));
    assert_eq!(attic.object(2).map(|it| it.class()), Some(class::GEM));
    assert_eq!(attic.properties().int(property::WORLD_X), Some(32));
    assert_eq!(attic.cell_at(layer::ZONES, Point::new(16, 15)), Some(Point::new(1, 0)));
    assert_eq!(attic.tile_at(layer::ZONES, Point::new(16, 15)).map(|it| it.number()), Some(1));
}

#[test]
fn objects_and_tiles_reach_the_program() {
    check_objects_and_tiles(art::ALL.open().unwrap());
    check_house(&art::HOUSE_HALL.open().unwrap(), &art::HOUSE[1].open().unwrap());
    let fresh = art::ALL.open().unwrap();
    assert!(fresh.tile(layer::GROUND, Point::new(9, 5)).is_none());
    assert_eq!(fresh.background().map(|it| art::PALETTE[it]), Some(Rgb(0, 0, 255)));
}

#[test]
fn a_stored_pack_gives_the_same_levels() {
    let output = with_pack(STORED, |pack| {
        let (hall, all): (Level, Level) = (pack.load("HOUSE_HALL")?, pack.load("ALL")?);
        let palette = &pack.load("PALETTE")?;
        assert_eq!(whole(&all, palette), whole(&art::ALL.open()?, &art::PALETTE));
        assert_eq!(whole(&hall, palette), whole(&art::HOUSE_HALL.open()?, &art::PALETTE));
        check_objects_and_tiles(all);
        check_house(&hall, &pack.load("HOUSE_ATTIC")?);
        pack.load::<Level>("PALETTE").map(drop)
    });
    assert!(output.contains("not of the type"), "{output}");
}

#[test]
fn a_level_with_any_bytes_loads_or_is_refused() {
    let (random, mut refused) = (&mut Random::new(3), 0);
    let start = STORED.windows(4).position(|it| it == b"ALL\0").unwrap();
    for _ in 0..600 {
        let mut bytes = STORED.to_vec();
        for _ in 0..6 {
            let at = start + usize::from(random.below(5000.min(bytes.len() - start) as u16));
            bytes[at] = [0, 1, 0x80, 0xFF, random.bits() as u8][usize::from(random.below(5))];
        }
        let (header, body) = bytes.split_first_chunk_mut().unwrap();
        *header =
            Header { checksum: CHECKSUM.checksum(body), ..Header::from_bytes(header).unwrap() }
                .to_bytes();
        let output = with_pack(&bytes, |pack| {
            let mut level: Level = pack.load("ALL")?;
            level.advance(120_000);
            let mut picture = Bitmap::new(Size::new(320, 50))?;
            level.draw(&mut picture.surface(), Point::new(3, 1));
            level.sweep(layer::GROUND, Rect::new(0, 0, 9, 9), Point::new(70, 70), |_| {
                Collision::Solid
            });
            for object in level.objects() {
                _ = format!(
                    "{object:?} {:?} {:?}",
                    object.points().last(),
                    object.properties().iter().last()
                );
            }
            Ok(())
        });
        assert!(!output.contains("panic"), "{output}");
        refused += usize::from(!output.is_empty());
    }
    assert!((20..580).contains(&refused), "{refused}");
}

#[test]
fn tiles_and_objects_are_animated_and_objects_can_be_hidden() {
    let mut level = art::ALL.open().unwrap();
    let first = whole(&level, &art::PALETTE);
    let changed = |level: &Level, (x, y): (usize, usize)| {
        whole(level, &art::PALETTE)[y * 80 + x] != first[y * 80 + x]
    };
    // A cell, a cell that a tree hangs over, and an object.
    let places = [(4, 36), (28, 18), (75, 5)];
    for (micros, is_second) in
        [(99_999, false), (1, true), (49_000, true), (1000, false), (250_000, true)]
    {
        level.advance(micros);
        assert_eq!(places.map(|at| changed(&level, at)), [is_second; 3]);
    }
    assert!(level.is_object_visible(1) && !level.is_object_visible(4));
    level.set_object_visible(1, false);
    level.set_object_visible(4, true);
    assert!(changed(&level, (75, 45)) && changed(&level, (22, 2)));
}

#[test]
fn parallax_counts_from_the_centre_of_the_view() {
    let mut level = art::ALL.open().unwrap();
    level.set_view(Size::new(40, 48));
    let corner = |x| level.layer_corner(layer::FAR_TREES, Point::new(x, 5));
    assert_eq!([corner(20), corner(30)], [Point::new(3 - 20, -3), Point::new(3 - 25, -3)]);
    assert_eq!(level.camera_on(Point::new(75, 99)), Point::new(40, 0));
}

#[test]
fn sparse_rows_are_read_drawn_and_changed() {
    let number = |x: i16, y: i16| {
        let (x, y) = (x as u32, y as u32);
        match (x / 45 + y) % 5 {
            _ if y % 7 == 3 => None,
            0 | 2 => None,
            stretch if stretch == 1 && y % 2 == 1 || y == 5 => Some((x * 3 + y) % 8),
            _ => ((x * x + y * 3) % 11 < 2 || x % 32 == 31).then_some((x + y) % 8),
        }
    };
    let mut level = art::WIDE.open().unwrap();
    level.set_tile(layer::GROUND, Point::new(0, 6), None).unwrap();
    for (x, y) in (0..48).flat_map(|y| (1..2000).map(move |x| (x, y))) {
        assert_eq!(level.tile(layer::GROUND, Point::new(x, y)).map(|it| it.number()), number(x, y));
    }
    let (size, camera) = (Size::new(320, 99), Point::new(15_003, 21));
    let one_by_one = |surface: &mut Surface| {
        for (cell, tile) in level.tiles_in(layer::GROUND, Rect::at(camera, size)) {
            surface.draw(&tile, cell * 8 - camera);
        }
    };
    assert_eq!(
        colours(&art::PALETTE, size, |it| level.draw(it, camera)),
        colours(&art::PALETTE, size, one_by_one)
    );
}
