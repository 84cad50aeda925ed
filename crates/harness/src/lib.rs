//! Plays a blit13 program under plain `cargo test`, and compares its frames with PNG files.
//!
//! ```no_run
//! use blit13::prelude::*;
//! use blit13_harness::{Pictures, Simulator};
//! # fn game(_: &mut Pc) -> Result<(), Error> { Ok(()) }
//!
//! let run = Simulator::new().hold(5..25, Key::Left).picture(30).key(30, Key::Escape).play(game);
//! assert_eq!(run.exit_code, 0, "{}", run.output);
//! run.assert_frame(30, "tests/moved-left.png");
//! ```

pub mod data;
mod film;

use std::path::Path;
use std::{env, fs};

pub use blit13::simulator::{Run, Script, Simulator, Sound};
pub use data::ProjectData;
#[doc(hidden)]
pub use film::encode_gif;
use image::Rgb;
pub use image::RgbImage;

/// Set this variable to 1 to make the frames that tests see their references.
pub const ACCEPT: &str = "BLIT13_ACCEPT";

/// The frames of a [`Run`] that [`Simulator::picture`] asked for.
pub trait Pictures {
    /// A frame's pixels.
    ///
    /// # Panics
    /// If it was not asked for, or the program never showed it.
    fn frame(&self, frame: u32) -> RgbImage;

    /// Panics unless a frame is exactly a PNG file, whose path starts at the package's folder.
    ///
    /// A frame that differs, or has no reference, is written beside the reference as
    /// `NAME.actual.png`, with the pixels that differ marked in `NAME.diff.png`.
    #[track_caller]
    fn assert_frame(&self, frame: u32, reference: impl AsRef<Path>);

    /// Saves all the frames as an animated GIF of 640x480, the screen's true shape, that plays at the
    /// program's speed. Viewers cannot show more than every second frame.
    ///
    /// # Panics
    /// If there are none, or the file cannot be written.
    #[track_caller]
    fn save_gif(&self, path: impl AsRef<Path>);
}

impl Pictures for Run {
    #[track_caller]
    fn frame(&self, frame: u32) -> RgbImage {
        let Some(bmp) = self.pictures.get(&frame) else {
            panic!(
                "there is no picture of frame {frame}: ask for it with `Simulator::picture`. \
                 The program ran for {} frames and said {:?}",
                self.frames, self.output
            );
        };
        image::load_from_memory(bmp).expect("the library writes valid BMP files").into_rgb8()
    }

    fn assert_frame(&self, frame: u32, reference: impl AsRef<Path>) {
        let (actual, reference) = (self.frame(frame), reference.as_ref());
        let [actual_path, diff_path] =
            ["actual.png", "diff.png"].map(|end| reference.with_extension(end));
        // What an earlier failure left would mislead.
        _ = (fs::remove_file(&actual_path), fs::remove_file(&diff_path));
        if env::var_os(ACCEPT).is_some_and(|value| value == "1") {
            return save(&actual, reference);
        }
        let fault = match image::open(reference).map(image::DynamicImage::into_rgb8) {
            Ok(expected) if expected == actual => return,
            Ok(expected) => {
                let (diff, count) = difference(&expected, &actual);
                save(&diff, &diff_path);
                format!("differs in {count} pixels, marked in {}", diff_path.display())
            }
            Err(error) => format!("cannot be read ({error})"),
        };
        save(&actual, &actual_path);
        panic!(
            "the reference for frame {frame}, {}, {fault}. If {} is right, run again with {ACCEPT}=1.",
            reference.display(),
            actual_path.display()
        );
    }

    fn save_gif(&self, path: impl AsRef<Path>) {
        let path = path.as_ref();
        assert!(
            !self.pictures.is_empty(),
            "there are no frames: ask for them with `Simulator::pictures`"
        );
        if let Err(error) = encode_gif(&self.pictures).and_then(|gif| Ok(fs::write(path, gif)?)) {
            panic!("cannot write {}: {error}", path.display());
        }
    }
}

#[track_caller]
fn save(picture: &RgbImage, path: &Path) {
    _ = path.parent().map(fs::create_dir_all);
    if let Err(error) = picture.save(path) {
        panic!("cannot write {}: {error}", path.display());
    }
}

/// The frame, dimmed, with magenta where it is not as expected, and how many pixels that is.
fn difference(expected: &RgbImage, actual: &RgbImage) -> (RgbImage, usize) {
    let (width, height) =
        (expected.width().max(actual.width()), expected.height().max(actual.height()));
    let mut count = 0;
    let picture = RgbImage::from_fn(width, height, |x, y| match actual.get_pixel_checked(x, y) {
        Some(pixel) if expected.get_pixel_checked(x, y) == Some(pixel) => {
            Rgb(pixel.0.map(|level| level / 4))
        }
        _ => {
            count += 1;
            Rgb([255, 0, 255])
        }
    });
    (picture, count)
}
