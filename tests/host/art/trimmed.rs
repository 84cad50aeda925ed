//! Sprites whose clear borders the importer has left out, against those that keep them.

use blit13::prelude::*;
use blit13::simulator::Simulator;
use blit13::sprite::Form;

use crate::picture::{Picture, points};

const STORED: &[u8] = include_bytes!("../../art/FRAMES.PAK");
const HOT_SPOT: Point = Point::new(5, 19);

// The frames are one with a border, a blank, the first again, one with none, and a last pixel.
blit13::include_art!(mod art {
    grid: 24x20,
    SPARKS = "tests/art/sparks.png" { hot_spot: (5, 19) },
    RUNS = "tests/art/sparks.png" { hot_spot: (5, 19), budget: 1500 },
    KEYED = "tests/art/sparks.png" { hot_spot: (5, 19), budget: 480 },
    WHOLE = "tests/art/sparks.png" { form: bitmap },
});

fn drawn(sprite: &Sprite, at: Point) -> Vec<Index> {
    let mut bitmap = Bitmap::new(Size::new(320, 24)).unwrap();
    let mut surface = bitmap.surface();
    surface.clear(Index(99));
    surface.set_clip(Rect::new(2, 1, 30, 23));
    surface.draw(sprite, at);
    surface.reset_clip();
    Picture::of(&mut surface).pixels
}

#[track_caller]
fn assert_alike(trimmed: &Sprite, whole: &Sprite) {
    let facts = |it: &Sprite| (it.size(), it.hot_spot(), it.bounds(Point::new(7, -3)));
    assert_eq!(facts(trimmed), facts(whole));
    let pixels = |it: &Sprite| Picture::of(&mut it.to_bitmap().unwrap().surface()).pixels;
    assert!(pixels(trimmed) == pixels(whole));
    let corner = whole.hot_spot() - Point::new(24, 20);
    for at in points(Size::new(56, 44)).step_by(37).map(|at| at + corner) {
        assert!(drawn(trimmed, at) == drawn(whole, at), "{at:?}");
        for other in [&art::SPARKS[0], &art::KEYED[3]] {
            let collides = |it: &Sprite| it.collides(at, other, HOT_SPOT);
            assert_eq!(collides(trimmed), collides(whole), "{at:?}");
        }
    }
}

#[track_caller]
fn assert_is_untrimmed_to_a_program(frames: &[Sprite]) {
    assert_eq!(frames.len(), art::WHOLE.len());
    for (trimmed, pixels) in frames.iter().zip(&art::WHOLE) {
        let whole = Sprite::new(pixels).unwrap().with_hot_spot(HOT_SPOT);
        assert_alike(trimmed, &whole);
        for flip in [Flip::Horizontal, Flip::Vertical, Flip::Both] {
            let [flipped, whole] = [trimmed, &whole].map(|it| it.flipped(flip).unwrap());
            assert_eq!(flipped.form(), trimmed.form());
            assert_alike(&flipped, &whole);
            let [flipped, whole] = [flipped, whole].map(|it| it.with_hot_spot(Point::new(-2, 3)));
            assert_alike(&flipped, &whole);
        }
    }
}

#[test]
fn a_built_in_sprite_hides_its_trimming() {
    for frames in [&art::SPARKS, &art::RUNS, &art::KEYED] {
        assert_is_untrimmed_to_a_program(frames);
    }
    assert_eq!((art::KEYED[0].form(), art::KEYED[0].bytes()), (Form::Keyed, 14 * 13));
    assert!(art::SPARKS[0].bytes() < Sprite::new(&art::WHOLE[0]).unwrap().bytes());
}

#[test]
fn a_stored_pack_gives_the_same_sprites_and_whole_bitmaps() {
    let run = Simulator::new().file("A.PAK", STORED).play(|pc| {
        let mut pack = Pack::open(&pc.files, "A.PAK")?;
        for (name, built_in) in
            [("KEYED", &art::KEYED), ("SPARKS", &art::SPARKS), ("RUNS", &art::RUNS)]
        {
            let frames: Vec<Sprite> = pack.load(name)?;
            assert_is_untrimmed_to_a_program(&frames);
            let kept = |it: &Sprite| (it.form(), it.bytes());
            assert!(frames.iter().map(kept).eq(built_in.iter().map(kept)), "{name}");
        }
        let pixels = |it: &Bitmap| Vec::from_iter(points(it.size()).map(|at| it.pixel(at)));
        let error = pack.load::<[Bitmap; 4]>("SPARKS").unwrap_err().to_string();
        assert!(error.starts_with("SPARKS in the pack has 5 frames."), "{error}");
        let bitmaps: [Bitmap; 5] = pack.load("SPARKS")?;
        assert!(bitmaps.iter().map(pixels).eq(art::WHOLE.iter().map(pixels)));
        assert!(pixels(&pack.load::<Rle>("SPARKS")?.to_bitmap()?) == pixels(&art::WHOLE[0]));
        Ok(())
    });
    assert_eq!((run.exit_code, &*run.output), (0, ""));
}
