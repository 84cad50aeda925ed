//! The stored pack of version 2 that has every kind of item. Every later release must read it.

use blit13::art::{Cycle, Load, Ramp, SheetFont};
use blit13::level::Name;
use blit13::pc::sound::{Module, Music, Sound};
use blit13::prelude::*;
use blit13::simulator::{Run, Simulator};
use blit13::solid::View;
use blit13_formats::level::SHARED_ART;
use blit13_formats::pack::{Header, Kind, Record};

use super::pack::{VERSION_1, records};
use super::{assert_is_gem, assert_is_hi_colour_gem};
use crate::picture::Picture;

const STORED: &[u8] = include_bytes!("../../art/EVERY.PAK");

// The items that are too large to spell out.
blit13::include_art!(mod art {
    GEMS = "tests/art/gems.png" { grid: 9x7, margin: 1, spacing: 1, hot_spot: (4, 6) },
    WATER = "tests/art/cases/dpaint_pbm.lbm" { form: bitmap },
    WEDGE = "tests/art/wedge.obj" { size: 40, shades: 4 },
    CRATE = "tests/art/crate.obj" { shades: 4, texture_size: 4 },
    HOUSE = "tests/art/level/house.ldtk",
    CHIRP = "tests/art/chirp.wav",
    LANTERN = "tests/art/lantern.mod",
    STEPS = "tests/art/steps.vgz",
});

/// Asserts that each kind is in a pack. It does not compile unless it names them all.
macro_rules! assert_stored {
    ($($pack:ident: $($kind:ident)*;)*) => {
        _ = |kind| match kind { $($(Kind::$kind)|* => ()),* };
        $($(
            let is_it = |(_, record): (_, Record)| record.kind == Kind::$kind as u16;
            assert!(records($pack).any(is_it), "store a new pack that has {:?}", Kind::$kind);
        )*)*
    };
}

#[test]
fn each_kind_is_in_a_stored_pack() {
    assert_eq!(Header::from_bytes(STORED.first_chunk().unwrap()).unwrap().version, 2);
    assert_stored! {
        VERSION_1: Indexed Mesh;
        STORED: Palette Colours Frames Rgb565 Masked Masked16 Bank Animation Font Indices Points Rects
            Cycles Solid ShadedSolid Textures Level LevelArt Sound Module Music;
    }
}

/// The pack, and the names in it that have yet to be loaded.
struct Items<'a> {
    pack: Pack<'a>,
    unread: Vec<String>,
}

impl Items<'_> {
    #[track_caller]
    fn load<T: Load>(&mut self, name: &str) -> T {
        self.unread.retain(|other| other != name);
        self.pack.load(name).unwrap()
    }
}

/// The colours that a drawing leaves, which do not depend on the order of its palette.
#[track_caller]
fn colours(palette: &Palette, draw: impl FnOnce(&mut Surface)) -> Vec<[u8; 3]> {
    let mut bitmap = Bitmap::new(Size::new(320, 100)).unwrap();
    draw(&mut bitmap.surface());
    let pixels = Picture::of(&mut bitmap.surface()).pixels;
    assert!(pixels.iter().any(|pixel| pixel.0 != 0), "nothing is drawn");
    pixels.iter().map(|&pixel| palette[pixel].to_dac()).collect()
}

fn check_pictures(items: &mut Items, palette: &Palette) {
    let gems: [Sprite; 3] = items.load("GEMS");
    assert_is_gem(&gems[0], palette, Point::new(4, 6));
    let last = |palette, gem| colours(palette, |to| to.draw(gem, Point::new(9, 9)));
    assert!(last(palette, &gems[2]) == last(&art::PALETTE, &art::GEMS[2]));
    let twinkle = Animation::new(&[(0, 120), (1, 120), (2, 120)], true);
    assert_eq!(items.load::<Animation>("GEMS_ANIMATION"), twinkle);
    assert_is_hi_colour_gem(&items.load::<Rle<Rgb565>>("WORDS"));
    assert_is_gem(&items.load::<Masked>("MASKED"), palette, Point::ZERO);
    let bank = items.load("MASKED16_BANK");
    assert_is_gem(&items.load::<Masked16>("MASKED16").in_bank(bank), palette, Point::ZERO);
    assert_is_gem(&items.load::<SheetFont>("FONT").text("A"), palette, Point::ZERO);

    let walker: [Sprite; 2] = items.load("WALKER");
    let drawn = colours(palette, |to| to.draw(&walker[1], Point::new(1, 2)));
    let white = (0..drawn.len()).filter(|&at| drawn[at] == [63; 3]);
    assert!(white.eq([0, 1, 320, 321, 640, 641]));
    assert_eq!(items.load::<Animation>("WALKER_ANIMATION").steps(), [(0, 100), (1, 100)]);
    let bodies = [Rect::new(3, 1, 5, 4); 2];
    assert_eq!(items.load::<[Rect; 2]>("WALKER_BODY"), bodies);
    assert_eq!(items.load::<[Point; 2]>("WALKER_BODY_PIVOT"), [Point::new(4, 3); 2]);

    let water: Bitmap = items.load("WATER");
    let water = colours(palette, |to| to.draw(&water, Point::ZERO));
    assert!(water == colours(&art::PALETTE, |to| to.draw(&art::WATER, Point::ZERO)));
    assert_eq!(items.load::<Vec<Cycle>>("WATER_CYCLES"), [Cycle::new(Index(1)..=Index(4), 2730)]);
}

fn check_solids(items: &mut Items, palette: &Palette) {
    let seen = |palette, solid: &Solid, textures: &[Texture]| {
        let rotation = Rotation::new(Angle(5000), Angle(4000), Angle(0));
        let object = Object { solid, position: Vector::new(0, 0, -300), rotation };
        let mut view = View::new();
        view.look(&object, &Camera::MODE_13H);
        colours(palette, |to| to.draw(&view.textured(textures), Point::new(160, 50)))
    };
    assert!(seen(palette, &items.load("WEDGE"), &[]) == seen(&art::PALETTE, &art::WEDGE, &[]));
    let (solid, textures): (_, Vec<_>) = (items.load("CRATE"), items.load("CRATE_TEXTURES"));
    let built_in = seen(&art::PALETTE, &art::CRATE, &art::CRATE_TEXTURES);
    assert!(seen(palette, &solid, &textures) == built_in && seen(palette, &solid, &[]) != built_in);
}

fn check_levels(items: &mut Items, palette: &Palette) {
    let (hall, attic): (Level, Level) = (items.load("HOUSE_HALL"), items.load("HOUSE_ATTIC"));
    let seen = |palette, level: &Level| colours(palette, |to| level.draw(to, Point::ZERO));
    assert!(seen(palette, &hall) == seen(&art::PALETTE, &art::HOUSE_HALL.open().unwrap()));
    assert_eq!(hall.objects_of(Name::new("hero")).next().unwrap().at(), Point::new(12, 16));
    assert_eq!(attic.properties().int(Name::new("world.x")), Some(32));
}

/// Plays all three for a second.
fn listen(pc: &mut Pc, sound: &Sound, module: &Module, music: Music) -> Result<(), Error> {
    let clock = pc.timer.start(140)?;
    let (mut mixer, mut adlib) =
        (pc.sound.blaster.open().unwrap(), pc.sound.adlib.open(&clock).unwrap());
    mixer.play(sound);
    mixer.play_music(module);
    adlib.repeat(music);
    while clock.ticks() < 140 {}
    Ok(())
}

fn play(game: impl FnOnce(&mut Pc) -> Result<(), Error>) -> Run {
    let run = Simulator::new().free_memory(448 * 1024).file("EVERY.PAK", STORED).play(game);
    assert_eq!((run.exit_code, run.output.as_str()), (0, ""));
    run
}

#[test]
fn each_item_loads_with_what_was_packed() {
    let loaded = play(|pc| {
        let names = records(STORED).map(|(_, record)| String::from_utf8(record.name.into()));
        let unread = names.map(|name| name.unwrap().trim_end_matches('\0').into()).collect();
        let mut items = Items { pack: Pack::open(&pc.files, "EVERY.PAK")?, unread };
        let palette: Palette = items.load("PALETTE");
        assert_eq!(palette[items.load("INK")], Rgb(255, 255, 255));
        assert_eq!(items.load::<Ramp>("FIRE"), Ramp::new(Index(240), 8));
        check_pictures(&mut items, &palette);
        check_solids(&mut items, &palette);
        check_levels(&mut items, &palette);
        let (sound, module, music) =
            (items.load("CHIRP"), items.load("LANTERN"), items.load("STEPS"));
        // `open` has read the colours, which have no name, and the levels have read their art.
        assert_eq!(items.unread, ["", SHARED_ART]);
        listen(pc, &sound, &module, music)
    });
    let built_in = play(|pc| listen(pc, &art::CHIRP, &art::LANTERN, art::STEPS));
    assert!(loaded.recording == built_in.recording && loaded.sounds == built_in.sounds);
    assert!(
        loaded.recording.samples.iter().any(|&sample| sample > 150) && loaded.sounds.len() > 20
    );
}

#[test]
fn its_colours_are_missed_on_another_palette() {
    let run = Simulator::new().file("EVERY.PAK", STORED).play(|pc| {
        Pack::open(&pc.files, "EVERY.PAK")?;
        pc.video.mode13h(&Palette::VGA).map(drop)
    });
    assert!(
        run.output.starts_with("The screen never had the colours of EVERY.PAK."),
        "{}",
        run.output
    );
}
