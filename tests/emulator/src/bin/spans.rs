//! Polygons and solids, on the surface that the argument names.

#![cfg_attr(target_os = "none", no_std, no_main)]

#[path = "../../../../src/bin/demo/scenes/solids/meshes.rs"]
mod meshes;

use core::array;

use blit13::prelude::*;
use blit13::shape::polygon::MAX_VERTICES;
use blit13::solid::View;
use blit13_emulator_tests::{Recorder, whole_segment};

blit13::entry!(spans);

fn spans(pc: &mut Pc) -> Result<(), Error> {
    let recorder = &mut Recorder::new(pc)?;
    match pc.args().line() {
        "screen" => indexed(recorder, &mut pc.video.mode13h_direct(&Palette::VGA)?.surface()),
        "segment" => indexed(recorder, &mut whole_segment()?.surface()),
        "words" => polygons::<Rgb565>(recorder, &mut whole_segment()?.surface()),
        "lengths" => every_length(recorder),
        "rings" => rings(recorder),
        "solids" => solids(recorder),
        _ => too_many_faces(),
    }
}

/// An outline that crosses itself, and reaches the first and last pixel of a size.
fn tangle(recorder: &mut Recorder, size: Size) -> [Point; 8] {
    let (width, height) = (size.width as i16, size.height as i16);
    array::from_fn(|corner| match corner {
        0..4 => Point::new([0, width, width, 0][corner], [0, 0, height, height][corner]),
        _ => Point::new(recorder.random.between(0..width), recorder.random.between(0..height)),
    })
}

#[inline(never)]
fn polygons<P: Pixel>(recorder: &mut Recorder, surface: &mut Surface<P>) -> Result<(), Error> {
    for width in (1..10).chain([30, 101]) {
        let colour = P::from_bits(recorder.random.bits() as u16);
        let outline = tangle(recorder, Size::new(width, 1 + width % 4 * 9));
        recorder.sweep_shape(surface, &Polygon::new(&outline[..4], colour)?)?;
        recorder.sweep_shape(surface, &Polygon::new(&outline, colour)?)?;
    }
    for _ in 0..20 {
        let mut anywhere = || recorder.random.bits() as i16 >> recorder.random.below(10);
        let outline: [Point; 7] = array::from_fn(|_| Point::new(anywhere(), anywhere()));
        surface.polygon(&outline, Point::new(60, 9), P::from_bits(anywhere() as u16))?;
        recorder.record(surface, Rect::new(0, 0, 320, 20))?;
    }
    Ok(())
}

#[inline(never)]
fn indexed(recorder: &mut Recorder, surface: &mut Surface) -> Result<(), Error> {
    polygons(recorder, surface)?;
    for width in (1..10).chain([30]) {
        let [colour, mask, ..] = recorder.random.bits().to_le_bytes();
        let outline = tangle(recorder, Size::new(width, 12));
        recorder.sweep_shape(surface, &Polygon::new(&outline, Index(colour))?.in_planes(mask))?;
    }
    Ok(())
}

/// Spans of each length that has its own way into the straight code, and some longer. The outline
/// twists, so that its two edges swap sides.
#[inline(never)]
fn every_length(recorder: &mut Recorder) -> Result<(), Error> {
    let mut bitmap = Bitmap::new(Size::new(340, 6))?;
    let mut surface = bitmap.surface();
    for length in 0..=330 {
        let outline = [(0, 0), (length, 0), (length, 1), (0, 5), (length, 5), (0, 1)];
        let at = Point::new(length % 7, 0);
        surface.clear(Index(0));
        surface.polygon(&outline.map(|(x, y)| Point::new(x, y)), at, Index(9))?;
        recorder.record(&mut surface, Rect::new(0, 0, 340, 6))?;
    }
    Ok(())
}

/// Outlines with a hole, from sparse to the most crowded. On a small grid many edges tie, and on a
/// large one most are cut.
#[inline(never)]
fn rings(recorder: &mut Recorder) -> Result<(), Error> {
    let mut bitmap = Bitmap::new(Size::new(40, 40))?;
    let mut surface = bitmap.surface();
    for reach in [2, 6, 20, 50, 400, i16::MAX] {
        for count in (3..9).cycle().take(48).chain([20, 50, MAX_VERTICES]) {
            let mut anywhere = || recorder.random.between(-reach..reach);
            let all: [_; MAX_VERTICES] = array::from_fn(|_| Point::new(anywhere(), anywhere()));
            let (outline, hole) = all[..count].split_at(if count % 2 == 0 { 3 } else { count });
            surface.clear(Index(0));
            surface.draw(&Polygon::with_holes(outline, &[hole], Index(9))?, Point::new(20, 20));
            recorder.record(&mut surface, Rect::new(0, 0, 40, 40))?;
        }
    }
    Ok(())
}

/// Builds each mesh, and draws it in every style from far away to right among its faces.
#[inline(never)]
fn solids(recorder: &mut Recorder) -> Result<(), Error> {
    let mut bitmap = Bitmap::new(Size::new(120, 90))?;
    let (mut surface, centre) = (bitmap.surface(), Point::new(60, 45));
    let camera = Camera { focal_length: 100, near: Fixed::ratio(1, 9), ..Camera::MODE_13H };
    for mesh in [meshes::TORUS, meshes::LETTER, meshes::BARS, meshes::GEM] {
        let (solid, mut view) = (&Solid::new(&mesh)?, View::new());
        for depth in [3000, 200, 90, 50, 10, -20] {
            let [yaw, pitch, roll] = array::from_fn(|_| Angle(recorder.random.bits() as u16));
            let rotation = Rotation::new(yaw, pitch, roll);
            view.look(&Object { solid, position: Vector::new(9, 4, -depth), rotation }, &camera);
            for style in 0..3 {
                match style {
                    0 => surface.draw(&view, centre),
                    1 => {
                        surface.draw(&view.glenz(meshes::FRONT_PLANES, meshes::BACK_PLANES), centre)
                    }
                    _ => surface.draw(&view.wireframe(Index(15), Index(1)), centre),
                }
                recorder.record(&mut surface, Rect::new(0, 0, 120, 90))?;
            }
        }
    }
    Ok(())
}

/// The mesh is within the limits, but the near heap cannot hold the work on it.
fn too_many_faces() -> Result<(), Error> {
    static FACES: [Face; 280] = [Face::new(&[0, 1, 2], Paint::flat(1)); _];
    Solid::new(&Mesh::new(meshes::BARS.vertices(), &FACES)).map(drop)
}
