//! Loading packs: one that is stored, and damaged and hostile copies of it.

use std::{env, iter};

use blit13::art::{Load, Player, Ramp, SheetFont};
use blit13::math::Random;
use blit13::prelude::*;
use blit13::simulator::Simulator;
use blit13::solid::{Camera, Object, Rotation, Solid, Vector};
use blit13_formats::pack::{CHECKSUM, Header, Kind, NAME_BYTES, Record, VERSION};

use super::{art, assert_is_gem, assert_is_hi_colour_gem};
use crate::picture::pick;

pub const VERSION_1: &[u8] = include_bytes!("../../art/VERSION1.PAK");
const VERSION_2: &[u8] = include_bytes!("../../art/VERSION2.PAK");

/// Opens a pack and uses it. Returns what was printed, having checked that no memory was lost.
pub fn with_pack(bytes: &[u8], test: impl FnOnce(&mut Pack) -> Result<(), Error>) -> String {
    let run = Simulator::new()
        .free_memory(300_000)
        .file("A.PAK", bytes)
        .run(|| blit13::pc::run(|pc| test(&mut Pack::open(&pc.files, "A.PAK")?)));
    assert_eq!(run.free_memory, 300_000);
    run.output.trim().into()
}

/// Each record of a pack, after its offset.
pub fn records(pack: &[u8]) -> impl Iterator<Item = (usize, Record)> {
    let at = |at: usize| Some((at, Record::from_bytes(pack[at..].first_chunk()?)));
    iter::successors(at(Header::BYTES), move |(start, record)| {
        at(start + Record::BYTES + record.size as usize)
    })
}

pub fn with_right_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    let (header, body) = bytes.split_first_chunk_mut().unwrap();
    let (size, checksum) = (body.len() as u32, CHECKSUM.checksum(body));
    *header = Header { version: 1, size, checksum }.to_bytes();
    bytes
}

#[test]
fn a_pack_of_version_1_loads_in_any_order() {
    let output = with_pack(VERSION_1, |pack| {
        assert_eq!(pack.load::<Ramp>("FIRE")?, Ramp::new(Index(240), 8));
        let palette = &pack.load("PALETTE")?;
        let gems: Vec<Sprite> = pack.load("gems")?;
        assert_eq!((gems.len(), gems[0].form()), (3, art::GEMS[0].form()));
        assert_is_gem(&gems[0], palette, Point::new(4, 6));
        assert_is_gem(&pack.load::<Rle>("GEMS")?, palette, Point::ZERO);
        assert_is_gem(&pack.load::<Bitmap>("GEMS")?.keyed(), palette, Point::ZERO);
        assert_is_gem(&pack.load::<SheetFont>("FONT")?.text("a"), palette, Point::ZERO);
        assert_is_gem(&pack.load::<Masked>("MASKED")?, palette, Point::ZERO);
        let bank = pack.load("MASKED16_BANK")?;
        assert_is_gem(&pack.load::<Masked16>("MASKED16")?.in_bank(bank), palette, Point::ZERO);
        assert_is_hi_colour_gem(&pack.load::<Rle<Rgb565>>("WORDS")?);
        assert_eq!(pack.load::<Animation>("GEMS_ANIMATION")?, art::GEMS_ANIMATION);
        assert_eq!(pack.load::<Solid>("WEDGE")?.face_count(), art::WEDGE.face_count());
        assert_eq!(palette[pack.load("INK")?], Rgb(255, 255, 255));
        Err(Error::new("Done."))
    });
    assert_eq!(output, "Done.");
}

#[test]
fn a_pack_of_version_2_holds_solids_that_are_already_built() {
    let output = with_pack(VERSION_2, |pack| {
        assert_eq!(pack.load::<Solid>("WEDGE")?.face_count(), art::WEDGE.face_count());
        assert_eq!(pack.load::<Solid>("LARGEST")?.face_count(), blit13::solid::MAX_FACES);
        let _hog = FarArray::<u8>::new(280_000)?;
        pack.load::<Solid>("LARGEST").map(drop)
    });
    assert!(output.starts_with("Out of memory: "), "{output}");
}

#[test]
fn a_kind_from_a_later_release_is_passed_over() {
    let mut record = Record { kind: u16::MAX, size: 3, ..Record::new(Kind::Palette) };
    record.name[0] = b'A';
    let (header, records) = VERSION_2.split_at(Header::BYTES);
    let bytes = [header, &record.to_bytes(), b"new", records].concat();
    let output = with_pack(&with_right_checksum(bytes), |pack| {
        assert_eq!(pack.load::<Solid>("WEDGE")?.face_count(), art::WEDGE.face_count());
        pack.load::<Sprite>("A").map(drop)
    });
    assert!(output.starts_with("A in the pack is not of the type"), "{output}");
}

#[test]
fn a_mesh_of_version_1_that_cannot_be_built_says_to_convert_it_again() {
    let output = with_pack(VERSION_1, |pack| {
        let _hog = FarArray::<u8>::new(299_950)?;
        pack.load::<Solid>("WEDGE").map(drop)
    });
    assert_eq!(output, "There is no room to build WEDGE, from an old pack. Convert it again.");
}

#[test]
fn a_stored_solid_with_any_words_is_refused_or_stays_in_its_window() {
    let words = blit13_formats::mesh::build(&crate::solid::meshes::BARS).unwrap();
    let mut outcomes = [0; 2];
    for seed in 0..3000 {
        let (mut random, mut words) = (Random::new(seed), words.clone());
        for _ in 0..=random.below(3) {
            let place = usize::from(random.below(words.len() as u16));
            let (any, small) = (random.bits() as i16, random.between(-2..12));
            words[place] = pick(&mut random, &[i16::MIN, i16::MAX, any, small, small]);
        }
        words.truncate(words.len() - pick(&mut random, &[0, 0, 0, 0, 0, 0, 1, 2, words.len()]));
        let mut record = Record { size: 2 * words.len() as u32, ..Record::new(Kind::Solid) };
        record.name[0] = b'A';
        let words = blit13::bytemuck::cast_slice(&words);
        let bytes = [&[0; Header::BYTES][..], &record.to_bytes(), words].concat();
        let output = with_pack(&with_right_checksum(bytes), |pack| {
            let loads = draws_within(pack, "A", |surface, solid, centre| {
                let rotation = Rotation::new(Angle(seed as u16 * 20), Angle(5000), Angle(0));
                let position = Vector::new(0, 0, [-20, -90, -900][seed as usize % 3]);
                let mut view = blit13::solid::View::new();
                view.look(&Object { solid, position, rotation }, &Camera::MODE_13H);
                surface.draw(&view, centre);
                surface.draw(&view.wireframe(Index(1), Index(2)), centre);
            });
            outcomes[usize::from(loads)] += 1;
            Ok(())
        });
        assert_eq!(output, "", "seed {seed}");
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}

#[test]
fn errors_say_what_is_wrong_and_leave_the_pack_usable() {
    let mut later = VERSION_1.to_vec();
    later[6] = VERSION as u8 + 1;
    assert!(with_pack(&later, |_| Ok(())).contains("A.PAK is a pack for a later version"));
    assert!(with_pack(b"GIF89a", |_| Ok(())).contains("A.PAK is not a pack"));
    let output = with_pack(VERSION_1, |pack| {
        assert_eq!(pack.load::<Sprite>("GEM").unwrap_err().kind(), ErrorKind::NotFound);
        let hog = Bitmap::<Index>::new(Size::new(1000, 299))?;
        assert_eq!(pack.load::<Vec<Sprite>>("GEMS").unwrap_err().kind(), ErrorKind::OutOfMemory);
        drop(hog);
        pack.load::<Vec<Sprite>>("GEMS")?;
        pack.load::<Sprite>("WORDS").map(drop)
    });
    assert!(output.starts_with("WORDS in the pack is not of the type"), "{output}");
}

#[test]
fn a_pack_that_is_cut_after_it_is_opened_gives_an_error() {
    let run = Simulator::new().file("A.PAK", VERSION_1).run(|| {
        blit13::pc::run(|pc| {
            let mut pack = Pack::open(&pc.files, "A.PAK")?;
            pc.files.create("A.PAK")?.write(&VERSION_1[..Header::BYTES + 1])?;
            pack.load::<Bitmap>("GEMS").map(drop)
        })
    });
    assert_eq!(run.output.trim(), "Cannot use A.PAK: DOS error 6.");
}

#[test]
fn any_cut_or_changed_byte_is_refused() {
    for place in (0..32).chain((32..VERSION_1.len()).step_by(23)).chain([VERSION_1.len() - 1]) {
        let mut changed = VERSION_1.to_vec();
        changed[place] ^= 1 << (place % 8);
        for bytes in [&changed, &VERSION_1[..place]] {
            assert!(with_pack(bytes, |_| Ok(())).starts_with("A.PAK is "), "{place}");
        }
    }
}

/// Loads an item and, if that works, checks that drawing it stays within a window.
pub fn draws_within<T: Load, P: Pixel>(
    pack: &mut Pack,
    name: &str,
    draw: impl Fn(&mut Surface<P>, &T, Point),
) -> bool {
    const WINDOW: Rect = Rect::new(2, 2, 14, 10);
    let mut bitmap = Bitmap::new(Size::new(320, 12)).unwrap();
    let Ok(item) = pack.load(name) else { return false };
    let mut surface = bitmap.surface();
    surface.set_clip(WINDOW);
    for at in [Point::new(8, 8), Point::ZERO, Point::new(12, 3)] {
        draw(&mut surface, &item, at);
    }
    surface.fill(WINDOW, P::from_bits(0));
    let mut row = vec![0; 320 * size_of::<P>()];
    for y in 0..12 {
        surface.read_row(Point::new(0, y), &mut row);
        assert!(row == [0; 640][..row.len()], "{name} left its window");
    }
    true
}

fn each<T: Draw<P>, P: Pixel>(surface: &mut Surface<P>, frames: &impl AsRef<[T]>, at: Point) {
    frames.as_ref().iter().for_each(|frame| surface.draw(frame, at));
}

/// Whether every item loads.
fn use_everything(pack: &mut Pack) -> bool {
    let loads = [
        pack.load::<Palette>("PALETTE").is_ok(),
        draws_within::<Vec<Sprite>, _>(pack, "GEMS", each),
        draws_within(pack, "GEMS_ANIMATION", |surface, animation, at| {
            let mut player = Player::new(animation);
            player.advance(1_000_000);
            surface.draw(&player.showing(&art::GEMS), at);
        }),
        draws_within::<Vec<Rle<Rgb565>>, _>(pack, "WORDS", each),
        draws_within::<Vec<Masked>, _>(pack, "MASKED", each),
        draws_within(pack, "MASKED16", |surface, gem: &Masked16, at| {
            surface.draw(&gem.in_bank(3), at)
        }),
        draws_within(pack, "FONT", |surface, font: &SheetFont, at| {
            surface.draw(&font.text("AB\n!z"), at)
        }),
        draws_within(pack, "WEDGE", |surface, solid, centre| {
            let object =
                Object { solid, position: Vector::new(0, -9, -40), rotation: Rotation::NONE };
            surface.solid(&object, &Camera { centre, ..Camera::MODE_13H });
        }),
        pack.load::<Ramp>("FIRE").is_ok_and(|ramp| ramp.shades() > 0),
    ];
    !loads.contains(&false)
}

#[test]
fn frames_with_any_entries_are_refused_or_stay_in_their_window() {
    const FRAMES: &[u8] = include_bytes!("../../art/FRAMES.PAK");
    let record = FRAMES.windows(7).position(|name| name == b"SPARKS\0").unwrap();
    // The record's numbers, then the first two entries.
    let starts = [NAME_BYTES, Record::BYTES, Record::BYTES + 20 + 24 * 20];
    let mut outcomes = [0; 2];
    for seed in 0..600 {
        let (mut random, mut bytes) = (Random::new(seed), FRAMES.to_vec());
        for _ in 0..=random.below(3) {
            let place = record + pick(&mut random, &starts) + usize::from(random.below(20));
            let any = random.bits() as u8;
            bytes[place] = pick(&mut random, &[0, 1, 23, 0x80, 0xFF, any]);
        }
        let output = with_pack(&with_right_checksum(bytes), |pack| {
            outcomes[usize::from(draws_within::<Vec<Sprite>, _>(pack, "SPARKS", each))] += 1;
            Ok(())
        });
        assert_eq!(output, "", "seed {seed}");
    }
    assert!(outcomes.iter().all(|&count| count > 60), "{outcomes:?}");
}

/// `BLIT13_FUZZ_ROUNDS` makes it run for longer.
#[test]
fn a_hostile_pack_with_a_right_checksum_stays_in_its_window() {
    let records: Vec<_> = records(VERSION_1).map(|(at, _)| at).collect();
    let rounds = env::var("BLIT13_FUZZ_ROUNDS").map_or(1500, |rounds| rounds.parse().unwrap());
    let mut outcomes = [0; 2];
    for seed in 0..rounds {
        let (mut random, mut bytes) = (Random::new(seed), VERSION_1.to_vec());
        for _ in 0..=random.below(4) {
            // Most changes go to a record's numbers, or to the data just after them.
            let reach = pick(&mut random, &[20, 20, 150, 1000]);
            let place = pick(&mut random, &records) + NAME_BYTES + usize::from(random.below(reach));
            let any = random.bits() as u8;
            bytes[place.min(VERSION_1.len() - 1)] =
                pick(&mut random, &[0, 1, 0x7F, 0x80, 0xFF, any]);
        }
        let output = with_pack(&with_right_checksum(bytes), |pack| {
            outcomes[usize::from(use_everything(pack))] += 1;
            Ok(())
        });
        // Opening reads the first record.
        assert!(
            output.is_empty() || output.starts_with("A.PAK is damaged"),
            "seed {seed}: {output}"
        );
    }
    assert!(outcomes.iter().all(|&count| count > rounds / 10), "{outcomes:?}");
}
