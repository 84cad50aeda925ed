//! Polygons and solids.

#[path = "../../../../src/bin/demo/scenes/solids/meshes.rs"]
mod meshes;

use core::array;
use core::hint::black_box;

use blit13::math::{Angle, Random};
use blit13::prelude::*;
use blit13::shape::polygon::Polygon;
use blit13::solid;
use blit13::solid::{Camera, Object, Rotation, Solid, Vector, View};

use crate::bench::{Bench, Figures, Goal, Time};
use crate::depth::Depth;
use crate::samples::{Placement, SCREEN};
use crate::stage::{Row, Stage, Target};
use crate::sys::Job;
use crate::sys::textbook::solid::{CROSSINGS_BYTES, POLYGON};

const COLOUR: Index = Index(77);
const CAMERA: Camera = Camera::MODE_13H;
/// From here the torus is 150 pixels across when it faces the camera, and a little more edge on.
const POSITION: Vector = Vector::new(0, 0, -273);
const ORIENTATIONS: usize = 16;

static TORUS: Solid = solid!(meshes::TORUS);
static LETTER: Solid = solid!(meshes::LETTER);
static BARS: Solid = solid!(meshes::BARS);
static GEM: Solid = solid!(meshes::GEM);

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    polygon(stage, "triangle", &[12; 3])?;
    polygon(stage, "hexagon", &[60; 6])?;
    polygon(stage, "star", &[55, 22, 55, 22, 55, 22, 55, 22, 55, 22])?;

    let poses = &Poses::new(&mut stage.bench.random);
    for (name, solid) in [("torus", &TORUS), ("letter", &LETTER), ("bars", &BARS)] {
        shaded(stage, poses, name, solid)?;
    }
    styles(stage, poses)?;
    hi_colour(stage.bench, poses)
}

/// Adds the rows of a polygon whose vertices are at some distances from its middle, evenly round it.
#[inline(never)]
fn polygon(stage: &mut Stage, name: &str, reaches: &[i16]) -> Result<(), Error> {
    let (mut vertices, count) = ([Point::ZERO; 15], reaches.len() as u16);
    let (vertices, mut angle) =
        (&mut vertices[..reaches.len()], Angle(stage.bench.random.below(9000)));
    for (vertex, &reach) in vertices.iter_mut().zip(reaches) {
        *vertex = Point::new((angle.cos() * reach).round(), (angle.sin() * reach).round());
        angle += Angle(u16::MAX / count);
    }
    let bounds = Polygon::new(vertices, COLOUR)?.bounds(Point::ZERO);
    vertices.iter_mut().for_each(|vertex| *vertex -= bounds.corner());

    let mut job = Job::new(bounds.size(), (count + 1) * 4, CROSSINGS_BYTES)?;
    job.args = [COLOUR.bits(), count, 0, 0];
    (0..CROSSINGS_BYTES).step_by(2).for_each(|offset| job.work.write(offset, &[0; 2]));
    for (place, vertex) in (0..=count).zip(vertices.iter().cycle()) {
        job.pixels.write(place * 4, [vertex.x, vertex.y].map(i16::to_le_bytes).as_flattened());
    }
    for (placement, target) in [
        (Placement::Inside, Target::Screen),
        (Placement::Inside, Target::Ram),
        (Placement::Corner, Target::Ram),
    ] {
        let places = &placement.places(&mut stage.bench.random, bounds.size(), SCREEN);
        stage.compare(
            Row::new(format_args!("polygon/{name}/{}", placement.name()), places),
            target,
            &mut |surface, at, _| _ = surface.polygon(vertices, at, COLOUR),
            &mut |frame, at, _| _ = job.run(POLYGON, frame, at),
        )?;
    }
    Ok(())
}

/// Seeded angles for an object.
struct Poses([[Angle; 3]; ORIENTATIONS]);

impl Poses {
    fn new(random: &mut Random) -> Self {
        Self(array::from_fn(|_| array::from_fn(|_| Angle(random.bits() as u16))))
    }

    /// The mean and the longest time of a step. Each is given a view that has seen its pose, and a
    /// function that does all the work of making that view again.
    #[inline(never)]
    fn time(&self, bench: &Bench, solid: &'static Solid, step: Step) -> [Option<Time>; 2] {
        let (mut view, mut sum, mut longest) = (View::new(), 0, 0);
        for &[yaw, pitch, roll] in &self.0 {
            let look = |view: &mut View<'static>| {
                let rotation = Rotation::new(yaw, pitch, roll);
                view.look(&Object { solid, position: POSITION, rotation }, &CAMERA);
            };
            look(&mut view);
            let Some(Time(time)) = bench.time(&[Point::ZERO], &mut |_| step(&mut view, &look))
            else {
                return [None; 2];
            };
            (sum, longest) = (sum + time / ORIENTATIONS as u32, longest.max(time));
        }
        [Some(Time(sum)), Some(Time(longest))]
    }
}

type Step<'a> = &'a mut dyn FnMut(&mut View<'static>, &dyn Fn(&mut View<'static>));

#[inline(never)]
fn record(bench: &mut Bench, name: &str, part: &str, goal: Goal, library: Option<Time>) {
    let name = format_args!("solid/{name}/{part}");
    if bench.wants(name) {
        bench.record(name, Figures { library, goal, ..Figures::default() });
    }
}

/// Ordering runs as the faces are filled, so the fill is a draw less the ordering alone.
#[inline(never)]
fn shaded(
    stage: &mut Stage,
    poses: &Poses,
    name: &str,
    solid: &'static Solid,
) -> Result<(), Error> {
    const PARTS: [&str; 6] =
        ["transform", "order", "fill", "frame/back", "frame/worst", "frame/screen"];
    let Stage { bench, screen, .. } = stage;
    if !PARTS.iter().any(|part| bench.wants(format_args!("solid/{name}/{part}"))) {
        return Ok(());
    }
    let time = |step: Step| poses.time(bench, solid, step);
    let frame = |surface: &mut Surface| {
        time(&mut |view, look| {
            look(view);
            surface.draw(view, CAMERA.centre);
        })
    };
    let [transform, _] = time(&mut |view, look| look(view));
    let [order, _] = time(&mut |view, _| _ = black_box(view.faces_showing()));
    let [on_screen, _] = frame(&mut screen.surface());
    let mut back = screen.frame();
    let [draw, _] = time(&mut |view, _| back.draw(view, CAMERA.centre));
    let [whole, worst] = frame(&mut back);
    let fill = draw.zip(order).map(|(draw, order)| Time(draw.0.saturating_sub(order.0)));
    for (part, time) in PARTS.into_iter().zip([transform, order, fill, whole, worst, on_screen]) {
        record(bench, name, part, Goal::Cycles(150_000), time);
    }
    Ok(())
}

#[inline(never)]
fn styles(Stage { bench, screen, .. }: &mut Stage, poses: &Poses) -> Result<(), Error> {
    let mut back = screen.frame();
    for (name, style, solid) in [("torus", "wireframe", &TORUS), ("gem", "glenz", &GEM)] {
        if bench.wants(format_args!("solid/{name}/{style}")) {
            let is_glenz = style == "glenz";
            let [time, _] = poses.time(bench, solid, &mut |view, look| {
                look(view);
                if is_glenz {
                    back.draw(
                        &view.glenz(meshes::FRONT_PLANES, meshes::BACK_PLANES),
                        CAMERA.centre,
                    );
                } else {
                    back.draw(&view.wireframe(COLOUR, Index(0)), CAMERA.centre);
                }
            });
            record(bench, name, style, Goal::Baseline, time);
        }
    }
    Ok(())
}

/// The middle of the torus, on a bitmap that is too short for all of it.
#[inline(never)]
fn hi_colour(bench: &mut Bench, poses: &Poses) -> Result<(), Error> {
    if bench.wants(format_args!("solid/torus/hi-colour")) {
        let mut bitmap = Bitmap::new(Rgb565::WINDOW)?;
        let mut surface = bitmap.surface();
        let [time, _] = poses.time(bench, &TORUS, &mut |view, look| {
            look(view);
            surface.draw(&view.hi_colour(&Palette::VGA), Point::new(160, 50));
        });
        record(bench, "torus", "hi-colour", Goal::Baseline, time);
    }
    Ok(())
}
