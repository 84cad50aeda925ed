//! The harness fails when it should, and leaves pictures that show why.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use blit13::prelude::*;
use blit13_harness::{Pictures, Run, Simulator};
use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

/// Each frame lights one more pixel of the top row.
fn run() -> Run {
    Simulator::new().pictures([1, 3, 10]).play(|pc| {
        let mut screen = pc.video.mode13h(&Palette::VGA)?;
        for x in 0..10 {
            let mut frame = screen.frame();
            frame.set_pixel(Point::new(x, 0), Index(15));
            frame.present();
        }
        Ok(())
    })
}

fn failure(frame: u32, reference: &Path) -> String {
    let cause = catch_unwind(AssertUnwindSafe(|| run().assert_frame(frame, reference)));
    *cause.unwrap_err().downcast().unwrap()
}

#[test]
fn a_missing_reference_fails_and_leaves_the_frame() {
    let folder = tempfile::tempdir().unwrap();
    let (reference, actual) =
        (folder.path().join("new/a.png"), folder.path().join("new/a.actual.png"));
    assert!(failure(1, &reference).contains("cannot be read"));
    assert!(!reference.exists());

    std::fs::copy(&actual, &reference).unwrap();
    run().assert_frame(1, &reference);
    assert!(!actual.exists());
}

#[test]
fn a_mismatch_marks_the_pixels() {
    let folder = tempfile::tempdir().unwrap();
    run().frame(1).save(folder.path().join("a.png")).unwrap();
    assert!(failure(3, &folder.path().join("a.png")).contains("differs in 2 pixels"));

    let open = |name| image::open(folder.path().join(name)).unwrap().into_rgb8();
    assert_eq!(open("a.actual.png"), run().frame(3));
    let marks = (0..4).map(|x| open("a.diff.png").get_pixel(x, 0).0 == [255, 0, 255]);
    assert_eq!(marks.collect::<Vec<_>>(), [false, true, true, false]);
}

#[test]
fn a_frame_that_was_not_asked_for_fails() {
    assert!(failure(2, Path::new("unused.png")).contains("no picture of frame 2"));
}

#[test]
fn a_recording_has_the_frames_at_their_times() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.gif");
    run().save_gif(&path);
    let decoder = GifDecoder::new(std::io::Cursor::new(std::fs::read(path).unwrap())).unwrap();
    let frames = decoder.into_frames().collect_frames().unwrap();
    let delays: Vec<_> = frames.iter().map(|frame| frame.delay().numer_denom_ms()).collect();
    assert_eq!(delays, [(30, 1), (100, 1), (30, 1)]);
    // Each pixel is two across, and two or three down.
    let last = frames[2].buffer();
    let lit = last.enumerate_pixels().filter(|(_, _, pixel)| pixel.0 == [255; 4]);
    assert!(lit.map(|(x, y, _)| (y, x)).eq((0..2).flat_map(|y| (0..20).map(move |x| (y, x)))));
    assert_eq!(last.dimensions(), (640, 480));
}
