//! What `include_art!` makes.

use blit13::prelude::*;
use blit13::sprite::Form;

use super::{GEM, art, assert_is_gem, assert_is_hi_colour_gem, indexed, letters};

#[test]
fn every_form_draws_its_file() {
    let sprites = [&art::GEMS[0], &art::ROWS, &art::RUNS, &art::KEYED];
    assert_eq!(
        sprites.map(Sprite::form),
        [Form::Compiled, Form::CompiledRows, Form::Rle, Form::Keyed]
    );
    assert_eq!(art::GEMS[0].hot_spot(), Point::new(4, 6));
    sprites.into_iter().for_each(|sprite| assert_is_gem(sprite, &art::PALETTE, sprite.hot_spot()));
    assert_is_gem(&art::BITMAP.keyed(), &art::PALETTE, Point::ZERO);
    assert_is_gem(&art::RLE, &art::PALETTE, Point::ZERO);
    assert_is_gem(&art::MASKED[0], &art::PALETTE, Point::ZERO);
    assert_is_gem(&art::MASKED16[0].in_bank(art::MASKED16_BANK), &art::PALETTE, Point::ZERO);
    assert_is_hi_colour_gem(&art::WORDS[0]);
}

#[test]
fn a_font_spaces_its_glyphs_and_stands_in_for_those_it_lacks() {
    let wanted = GEM.map(|row| format!("{row}......{row}"));
    let draws: [fn(&mut Surface); 3] = [
        |surface| surface.draw(&art::FONT.text("A a"), Point::ZERO),
        |surface| surface.draw(&art::FONT.text("!\nA€A"), Point::new(0, -7)),
        |surface| art::FONT.print(surface, Point::new(0, -7), format_args!("B\na{}A", Index(7).0)),
    ];
    for draw in draws {
        assert_eq!(letters(24, indexed(&art::PALETTE), draw), wanted);
    }
    assert_eq!(art::FONT.measure("A A\n!"), Size::new(25, 14));
}

#[test]
fn named_colours_ramps_and_tables_use_the_palette() {
    assert_eq!(art::PALETTE[art::INK], Rgb(255, 255, 255));
    assert_eq!((art::FIRE.indices(), art::PALETTE[art::FIRE.shade(0)]), (240..248, Rgb(65, 0, 0)));
    let mut picture = Bitmap::from_fn(art::BITMAP.size(), |_| art::INK).unwrap();
    picture.surface().draw(&art::BITMAP.mixed(&art::GLASS), Point::ZERO);
    let black_on_white = art::PALETTE[picture.surface().pixel(Point::new(2, 0)).unwrap()];
    assert!(
        black_on_white.to_dac().iter().all(|level| level.abs_diff(31) < 5),
        "{black_on_white:?}"
    );
}
