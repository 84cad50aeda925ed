//! Textures and textured models, built in and from a pack.

use blit13::prelude::*;
use blit13::simulator::Simulator;
use blit13::solid::View;
use blit13_formats::pack::{Header, NAME_BYTES};

use super::pack::{draws_within, with_pack, with_right_checksum};
use crate::picture::{pick, points};

// The items of the stored pack.
blit13::include_art!(mod art {
    WALLS = "tests/art/walls.png" { form: texture, grid: 64x64 },
    STRIP = "tests/art/walls.png" { form: texture, grid: 32x8, frame: 1 },
    PLAIN = "tests/art/walls.png" { form: bitmap, grid: 64x64, frame: 5 },
    CRATE = "tests/art/crate.obj" { lights: 2, texture_size: 8 },
});

const STORED: &[u8] = include_bytes!("../../art/TEXTURES.PAK");

fn texels(texture: &Texture) -> Vec<Index> {
    Vec::from_iter(points(texture.size()).map(|at| texture.texel(at.x.into(), at.y.into())))
}

fn draw(surface: &mut Surface, solid: &Solid, textures: &[Texture], at: Point) {
    let rotation = Rotation::new(Angle(5000), Angle(4000), Angle(0));
    let object = Object { solid, position: Vector::new(0, 0, -130), rotation };
    surface.draw(&View::new().look(&object, &Camera::MODE_13H).textured(textures), at);
}

#[test]
fn a_texture_has_the_pixels_of_its_file() {
    let plain = Vec::from_iter(points(art::PLAIN.size()).filter_map(|at| art::PLAIN.pixel(at)));
    assert!(texels(&art::WALLS[5]) == plain && texels(&art::WALLS[6]) != plain);
    assert_eq!(art::STRIP.size(), Size::new(32, 8));
    assert!(points(Size::new(32, 8)).all(|Point { x, y }| {
        let (x, y) = (x.into(), y.into());
        art::STRIP.texel(x, y) == art::WALLS[0].texel(x + 32, y)
    }));
}

#[test]
fn sixteen_textures_of_64x64_fit_in_80_kib() {
    assert_eq!(art::WALLS.iter().map(Texture::bytes).sum::<u32>(), 64 << 10);
    let run = Simulator::new().free_memory(80 << 10).file("A.PAK", STORED).play(|pc| {
        let walls: Vec<Texture> = Pack::open(&pc.files, "A.PAK")?.load("WALLS")?;
        assert!(walls.len() == 16 && walls.iter().all(|it| it.size() == Size::new(64, 64)));
        Ok(())
    });
    assert_eq!((run.exit_code, run.output.as_str()), (0, ""));
}

#[test]
fn a_pack_gives_what_is_built_in() {
    let output = with_pack(STORED, |pack| {
        let palette: Palette = pack.load("PALETTE")?;
        let is_same = |(loaded, built_in): (&Texture, &Texture)| {
            let colours = texels(built_in).into_iter().map(|it| art::PALETTE[it]);
            colours.eq(texels(loaded).into_iter().map(|it| palette[it]))
        };
        assert!(pack.load::<Vec<Texture>>("WALLS")?.iter().zip(&art::WALLS).all(is_same));
        assert!(is_same((&pack.load("STRIP")?, &art::STRIP)));
        let textures: Vec<Texture> = pack.load("CRATE_TEXTURES")?;
        assert!(textures.len() == 2 && textures.iter().zip(&art::CRATE_TEXTURES).all(is_same));
        assert_eq!(pack.load::<Solid>("CRATE")?, art::CRATE);
        pack.load::<Texture>("PLAIN").map(drop)
    });
    assert!(output.starts_with("PLAIN in the pack is not of the type"), "{output}");
}

#[test]
fn any_shading_and_any_sides_are_refused_or_stay_in_their_window() {
    let start = STORED.windows(6).position(|name| name == b"CRATE\0").unwrap() + NAME_BYTES;
    assert!(start > Header::BYTES);
    let mut outcomes = [0; 2];
    for seed in 0..400 {
        let (mut random, mut bytes) = (Random::new(seed), STORED.to_vec());
        for _ in 0..=random.below(40) {
            let place = start + usize::from(random.below((STORED.len() - start) as u16));
            let any = random.bits() as u8;
            bytes[place] = pick(&mut random, &[0, 1, 0x7F, 0x80, 0xFF, any]);
        }
        with_pack(&with_right_checksum(bytes), |pack| {
            let textures: Vec<Texture> = pack.load("CRATE_TEXTURES").unwrap_or_default();
            let drew = draws_within(pack, "CRATE", |to, solid, at| draw(to, solid, &textures, at));
            outcomes[usize::from(drew)] += 1;
            Ok(())
        });
    }
    assert!(outcomes.iter().all(|&count| count > 30), "{outcomes:?}");
}
