//! Slices, atlases and cycling ranges.

use blit13::art::Cycle;
use blit13::prelude::*;

blit13::include_art!(mod art {
    WALKER = "tests/art/walker.aseprite",
    STILL = "tests/art/walker.aseprite" { frame: 1, form: bitmap },
    WATER = "tests/art/cases/dpaint_pbm.lbm" { form: bitmap },
    ATLAS = "tests/art/gems.json",
});

#[test]
fn a_slice_is_a_rectangle_and_its_pivot_is_the_hot_spot() {
    assert_eq!((art::STILL_BODY, art::STILL_BODY_PIVOT), (Rect::new(3, 1, 5, 4), Point::new(4, 3)));
    let at = Point::new(20, 10);
    for frame in 0..2 {
        let mut canvas = Bitmap::<Index>::new(Size::new(320, 20)).unwrap();
        canvas.surface().draw(&art::WALKER[frame], at);
        let body = art::WALKER_BODY[frame].moved(at - art::WALKER_BODY_PIVOT[frame]);
        assert_eq!(body, Rect::new(19, 8, 21, 11));
        for point in (0..20).flat_map(|y| (0..40).map(move |x| Point::new(x, y))) {
            assert_eq!(canvas.pixel(point) != Some(Index(0)), body.contains(point), "{point:?}");
        }
    }
}

#[test]
fn a_range_cycles_at_its_rate_in_either_direction() {
    assert_eq!(art::WATER_CYCLES, [Cycle::new(Index(1)..=Index(4), 2730)]);
    for (rate, start, steps) in [(2730, 0, 100), (-16384, 0, -600), (2730, u32::MAX - 300, 100)] {
        let mut palette = Palette(std::array::from_fn(|index| Rgb(index as u8, 0, 0)));
        let (cycle, mut wanted) = (Cycle::new(Index(1)..=Index(250), rate), palette.clone());
        // Ten seconds.
        (0..701).for_each(|frame| cycle.tick(&mut palette, start.wrapping_add(frame)));
        wanted.cycle(cycle.indices(), steps);
        assert!(palette[Index(200)].0.abs_diff(wanted[Index(200)].0) <= 1, "{rate}");
    }
}

#[test]
fn each_stem_of_an_atlas_is_a_picture_or_an_array() {
    let drawn = |sprite: &Sprite| {
        let mut canvas = Bitmap::<Index>::new(Size::new(320, 7)).unwrap();
        canvas.surface().draw(sprite, Point::ZERO);
        Vec::from_iter((0..63).map(|at| canvas.pixel(Point::new(at % 9, at / 9))))
    };
    let [first, second] = art::ATLAS_GEM.each_ref().map(drawn);
    assert!(second == drawn(&art::ATLAS_PRIZE) && first != second);
}
