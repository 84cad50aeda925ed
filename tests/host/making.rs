//! The encoders' sizes, collisions of large sprites, and pixels in files.

use blit13::math::Random;
use blit13::prelude::*;
use blit13::simulator::Simulator;
use blit13::sprite::Form;
use blit13_formats::picture::{Forms, HEADER};
use blit13_formats::{Depth, Image, compiled};

use crate::picture::{Picture, pick, points};

/// Stretches of noise and of zeros, of about `stretch` pixels.
fn stretches(random: &mut Random, size: Size, stretch: u16) -> Picture<Index> {
    let mut shows = false;
    let pixel = |_| {
        shows ^= random.below(stretch) == 0;
        Index(if shows { random.bits() as u8 | 1 } else { 0 })
    };
    Picture { size, pixels: points(size).map(pixel).collect() }
}

fn bytes_of(picture: &Picture<Index>) -> Vec<u8> {
    picture.pixels.iter().map(|pixel| pixel.0).collect()
}

#[test]
fn the_encoders_fill_just_the_size_that_they_ask_for() {
    for seed in 0..300 {
        let random = &mut Random::new(seed);
        let width = pick(random, &[0, 1, 2, 7, 33, 63, 64, 65, 1021, 2500]);
        let (height, stretch) = (random.below(20), pick(random, &[1, 2, 5, 40, 3000]));
        let bytes = bytes_of(&stretches(random, Size::new(width + 3, height), stretch));
        let image =
            Image { bytes: &bytes[..], depth: Depth::Byte, width, height, pitch: width + 3 };
        for best in [Form::Compiled, Form::CompiledRows, Form::Rle] {
            let layout = Forms::of(&image).sprite(best, u32::MAX).unwrap();
            assert!(layout.form() != Form::Compiled || width <= compiled::MAX_COLUMNS);
            // It panics unless the code and the runs each end where the layout says.
            let mut store = vec![0; layout.size() as usize];
            layout.write_runs(&image, blit13_formats::compiled::PITCH, &mut store[..]);
            assert_eq!(store[..HEADER as usize], [0; HEADER as usize], "seed {seed}");
        }
    }
}

#[test]
fn runs_of_any_length_and_number_decode_to_their_pixels() {
    for seed in 0..60 {
        let random = &mut Random::new(seed);
        let size = Size::new(pick(random, &[300, 1020, 1021, 4096]), 1 + random.below(6));
        let stretch = pick(random, &[1, 3, 700, 9000]);
        let picture = stretches(random, size, stretch);
        let mut decoded = Rle::new(&picture.to_bitmap()).unwrap().to_bitmap().unwrap();
        assert!(Picture::of(&mut decoded.surface()).pixels == picture.pixels, "seed {seed}");
    }
}

#[test]
fn sparse_sprites_of_any_size_and_form_collide_as_their_pixels_do() {
    let (mut outcomes, mut forms) = ([0; 2], Vec::new());
    for seed in 0..150 {
        let random = &mut Random::new(seed);
        let [(a, ours), (b, theirs)] = [(); 2].map(|()| {
            let (width, height, gap) = pick(random, &[(5, 9, 4), (40, 20, 9), (400, 60, 50)]);
            let size = Size::new(width, height);
            let pixels = points(size).map(|_| Index(u8::from(random.below(gap) == 0))).collect();
            let picture = Picture { size, pixels };
            let bitmap = picture.to_bitmap();
            let runs = Rle::new(&bitmap).unwrap().bytes();
            let budget = pick(random, &[u32::MAX, runs, runs.min(bitmap.bytes())]);
            (picture, Sprite::with_budget(&bitmap, budget).unwrap())
        });
        forms.push(ours.form());
        for _ in 0..8 {
            let x = random.between(-(b.size.width as i16)..a.size.width as i16 + 1);
            let at = Point::new(x, random.between(-(b.size.height as i16)..a.size.height as i16));
            let shows = |picture: &Picture<Index>, at: Point| {
                picture.get(at.x.into(), at.y.into()) == Some(Index(1))
            };
            let expected = points(a.size).any(|point| shows(&a, point) && shows(&b, point - at));
            assert_eq!(ours.collides(Point::ZERO, &theirs, at), expected, "seed {seed}");
            outcomes[usize::from(expected)] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
    for form in [Form::Compiled, Form::CompiledRows, Form::Rle, Form::Keyed] {
        assert!(forms.contains(&form), "{form:?}");
    }
}

#[test]
fn files_fill_and_save_just_the_clip_window() {
    for seed in 0..40 {
        let random = &mut Random::new(seed);
        let size = pick(random, &[Size::new(9, 7), Size::new(256, 256), Size::new(333, 250)]);
        let [left, top, right] = [(); 3].map(|()| pick(random, &[0, 0, 3, 9]));
        let window = Rect::new(left, top, size.width as i16 - right, size.height as i16);
        let mut expected = Picture::<Index>::noise(random, size);
        let mut bitmap = expected.to_bitmap();
        let mut bytes = Vec::new();
        for (at, pixel) in points(size).zip(&mut expected.pixels) {
            if window.contains(at) {
                *pixel = Index(random.bits() as u8);
                bytes.push(pixel.0);
            }
        }
        let run = Simulator::new().file("IN", &bytes[..]).run(|| {
            blit13::pc::run(|pc| {
                let surface = &mut bitmap.surface();
                surface.set_clip(window);
                pc.files.open("IN")?.read_pixels(surface)?;
                pc.files.create("OUT")?.write_pixels(surface)
            })
        });
        assert!(run.files["OUT"] == bytes, "seed {seed}");
        assert!(Picture::of(&mut bitmap.surface()).pixels == expected.pixels, "seed {seed}");
    }
}

#[test]
fn pixels_read_into_the_back_buffer_reach_the_screen() {
    let run = Simulator::new().file("IN", [7; 6]).run(|| {
        blit13::pc::run(|pc| {
            let mut screen = pc.video.mode13h(&Palette::VGA)?;
            screen.frame().present();
            let mut frame = screen.frame();
            frame.set_clip(Rect::new(99, 50, 102, 52));
            let mut file = pc.files.open("IN")?;
            file.read_pixels(&mut frame)?;
            let too_many = file.read_pixels(&mut frame);
            frame.present();
            assert_eq!(screen.surface().pixel(Point::new(101, 51)), Some(Index(7)));
            too_many
        })
    });
    assert_eq!(run.output.trim(), "IN is cut short.");
}
