//! Saving and restoring the background.

use std::fmt::Debug;

use blit13::prelude::*;

use crate::picture::{Picture, Trial, keyed, sprite_size};

fn wiping_undoes_drawing<P: Pixel + Debug>() {
    Trial::<P>::each(120, |trial| {
        let mut backdrop = Backdrop::new(140_000).unwrap();
        let mut history = Vec::new();
        for _ in 0..6 {
            history.push(Picture::of(&mut trial.surface()));
            let size = sprite_size(&mut trial.random);
            let size = Size::new(size.width.min(200), size.height);
            let (picture, at) = (Picture::sprite(&mut trial.random, size), trial.place(size));
            backdrop.draw(&mut trial.surface(), &picture.to_bitmap().keyed(), at).unwrap();
            trial.expect_picture(&picture, at, keyed);
        }
        trial.check();

        let mut surface = trial.surface();
        surface.set_clip(Rect::default());
        for earlier in history[4..].iter().rev() {
            assert!(backdrop.wipe_last(&mut surface));
            assert_eq!(&Picture::of(&mut surface), earlier);
        }
        backdrop.wipe_all(&mut surface);
        assert!(!backdrop.wipe_last(&mut surface) && surface.clip().is_empty());
        trial.expect(|x, y, _| history[0].get(x, y).unwrap());
        trial.check();
    });
}

#[test]
fn wiping_undoes_drawing_at_both_depths() {
    wiping_undoes_drawing::<Index>();
    wiping_undoes_drawing::<Rgb565>();
}

#[test]
fn every_kind_of_sprite_is_wiped_exactly() {
    Trial::<Index>::each(40, |trial| {
        let size = Size::new(21, 13);
        let bitmap = Picture::noise(&mut trial.random, size).to_bitmap();
        let at = [(); 6].map(|()| trial.place(size));
        let (mut backdrop, mut surface) =
            (Backdrop::for_sprites(6, size).unwrap(), trial.surface());
        let sprite = Sprite::new(&bitmap).unwrap().with_hot_spot(Point::new(5, -3));
        let banked = Masked16::from_fn(size, |at| Some(at.x as u8)).unwrap();
        backdrop.draw(&mut surface, &bitmap, at[0]).unwrap();
        backdrop.draw(&mut surface, &Rle::new(&bitmap).unwrap(), at[1]).unwrap();
        backdrop.draw(&mut surface, &sprite, at[2]).unwrap();
        backdrop.draw(&mut surface, &Masked::new(&bitmap, &bitmap).unwrap(), at[3]).unwrap();
        backdrop.draw(&mut surface, &banked.in_bank(3), at[4]).unwrap();
        backdrop.draw(&mut surface, &Font::portable().text("██", Index(1)), at[5]).unwrap();
        backdrop.wipe_all(&mut surface);
        trial.check();
    });
}

#[test]
fn a_full_store_draws_nothing() {
    let sprite = Bitmap::from_fn(Size::new(4, 4), |_| Index(9)).unwrap();
    let mut target = Bitmap::new(Size::new(8, 4)).unwrap();
    let (mut backdrop, mut surface) =
        (Backdrop::for_sprites(1, sprite.size()).unwrap(), target.surface());
    backdrop.draw(&mut surface, &sprite, Point::ZERO).unwrap();
    let before = Picture::of(&mut surface);
    let error = backdrop.draw(&mut surface, &sprite, Point::new(4, 0)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfMemory);
    assert_eq!(Picture::of(&mut surface), before);
    backdrop.wipe_all(&mut surface);
    assert_eq!(Picture::of(&mut surface).pixels, [Index(0); 32]);
}

#[test]
fn wiping_another_surface_stays_on_it() {
    let mut large = Bitmap::from_fn(Size::new(400, 170), |_| Index(7)).unwrap();
    Trial::<Index>::each(8, |trial| {
        let mut backdrop = Backdrop::new(70_000).unwrap();
        backdrop.save(&mut large.surface(), Rect::new(0, 3, 400, 170)).unwrap();
        backdrop.wipe_all(&mut trial.surface());
        trial.window = trial.surface().bounds();
        trial.expect(|x, y, under| if x < 400 && (3..170).contains(&y) { Index(7) } else { under });
        trial.check();
    });
}
