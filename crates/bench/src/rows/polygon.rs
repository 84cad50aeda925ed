//! Polygons.

use blit13::math::Angle;
use blit13::prelude::*;
use blit13::shape::polygon::Polygon;

use crate::bench::Bench;
use crate::depth::Depth;
use crate::stage::{Library, Stage};
use crate::sweep::Subject;
use crate::sys::Job;
use crate::sys::textbook::polygon::CROSSINGS_BYTES;

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    polygon::<Index>(stage, "triangle", &[12; 3])?;
    polygon::<Index>(stage, "hexagon", &[60; 6])?;
    polygon::<Index>(stage, "star", &[55, 22, 55, 22, 55, 22, 55, 22, 55, 22])?;
    polygon::<Index>(stage, "dodecagon", &[99; 12])?;
    polygon::<Rgb565>(stage, "triangle", &[12; 3])?;
    polygon::<Rgb565>(stage, "hexagon", &[48; 6])?;
    polygon::<Rgb565>(stage, "star", &[48, 19, 48, 19, 48, 19, 48, 19, 48, 19])?;
    without_baselines(stage)
}

/// Adds the rows of a polygon whose vertices are at some distances from its middle, evenly round it.
fn polygon<P: Depth>(stage: &mut Stage, name: &str, reaches: &[i16]) -> Result<(), Error> {
    let (mut vertices, count) = ([Point::ZERO; 15], reaches.len() as u16);
    let (vertices, mut angle) =
        (&mut vertices[..reaches.len()], Angle(stage.bench.random.below(9000)));
    for (vertex, &reach) in vertices.iter_mut().zip(reaches) {
        *vertex = Point::new((angle.cos() * reach).round(), (angle.sin() * reach).round());
        angle += Angle(u16::MAX / count);
    }
    let bounds = Polygon::new(vertices, P::COLOUR)?.bounds(Point::ZERO);
    vertices.iter_mut().for_each(|vertex| *vertex -= bounds.corner());

    let mut job = Job::new(bounds.size(), (count + 1) * 4, CROSSINGS_BYTES)?;
    job.args = [P::COLOUR.bits(), count, 0, 0];
    (0..CROSSINGS_BYTES).step_by(2).for_each(|offset| job.work.write(offset, &[0; 2]));
    for (place, vertex) in (0..=count).zip(vertices.iter().cycle()) {
        job.pixels.write(place * 4, [vertex.x, vertex.y].map(i16::to_le_bytes).as_flattened());
    }
    job.clip_to(P::WINDOW);
    let mut add = |call: &str, draw: Library<P>| {
        let baseline = &mut |frame, at, _| _ = job.run(P::TEXTBOOK.polygon, frame, at);
        let name = format_args!("{call}{}/{name}", P::SUFFIX);
        Subject::new(name, bounds.size()).sweep(stage, draw, Some(baseline))
    };
    add("polygon", &mut |surface, at, _| _ = surface.polygon(vertices, at, P::COLOUR))?;
    let kept = Polygon::new(vertices, P::COLOUR)?;
    add("kept-polygon", &mut |surface, at, _| surface.draw(&kept, at))
}

fn without_baselines(stage: &mut Stage) -> Result<(), Error> {
    let mut add = |name: &str, draw: Library| {
        Subject::new(format_args!("polygon/{name}"), Size::new(64, 64)).sweep(stage, draw, None)
    };
    let outline = [(30, 0), (64, 28), (35, 64), (0, 33)].map(|(x, y)| Point::new(x, y));
    let hole = [(30, 15), (48, 35), (20, 40)].map(|(x, y)| Point::new(x, y));
    let holes = [&hole[..]];
    let ring = Polygon::with_holes(&outline, &holes, Index::COLOUR)?;
    add("holes", &mut |surface, at, _| surface.draw(&ring, at))?;
    let planes = Polygon::new(&outline, Index::COLOUR)?.in_planes(0x0F);
    add("planes", &mut |surface, at, _| surface.draw(&planes, at))
}
