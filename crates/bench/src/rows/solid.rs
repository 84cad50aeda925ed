//! Solids.

#[path = "../../../../src/bin/demo/scenes/solids/meshes.rs"]
pub mod meshes;

use core::array;
use core::hint::black_box;

use blit13::math::{Angle, Random};
use blit13::prelude::*;
use blit13::solid;
use blit13::solid::{Camera, Object, Rotation, Solid, Vector, View};

use crate::bench::{Bench, Figures, Goal, Time};
use crate::depth::Depth;
use crate::stage::{Library, Stage};
use crate::sweep::Subject;

const CAMERA: Camera = Camera::MODE_13H;
/// From here the torus is 150 pixels across when it faces the camera, and a little more edge on.
const POSITION: Vector = Vector::new(0, 0, -273);
const ORIENTATIONS: usize = 16;

static TORUS: Solid = solid!(meshes::TORUS);
static LETTER: Solid = solid!(meshes::LETTER);
static BARS: Solid = solid!(meshes::BARS);
static GEM: Solid = solid!(meshes::GEM);
static SMOOTH_TORUS: Solid = solid!(meshes::TORUS.smooth());

blit13::include_art!(mod art { CHEST = "../../examples/chest/chest.obj" { size: 130 } });

/// Adds the rows.
pub fn rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    let poses = &Poses::new(&mut stage.bench.random);
    for (name, solid) in [("torus", &TORUS), ("letter", &LETTER), ("bars", &BARS)] {
        shaded(stage, poses, name, solid)?;
    }
    styles(stage, poses)?;
    hi_colour(stage.bench, poses)?;
    let gem = &gem(&mut stage.bench.random, 96);
    views(stage, gem)?;
    objects(stage, gem)
}

/// The gem in a seeded pose, at a distance that keeps it within some pixels each way.
pub fn gem(random: &mut Random, side: u16) -> Object<'static> {
    let [yaw, pitch, roll] = array::from_fn(|_| Angle(random.bits() as u16));
    let position = Vector::new(0, 0, -((600 * 96 / side) as i16));
    Object { solid: &GEM, position, rotation: Rotation::new(yaw, pitch, roll) }
}

/// Adds the rows of a call that draws about a point.
fn placed<P: Depth>(
    stage: &mut Stage,
    name: &str,
    draw: &mut dyn FnMut(&mut Surface<P>, Point),
) -> Result<(), Error> {
    let library: Library<P> = &mut |surface, at, _| draw(surface, at + Point::new(48, 48));
    Subject::new(format_args!("{name}"), Size::new(96, 96)).sweep(stage, library, None)
}

/// Each style of a view that has already been made.
fn views(stage: &mut Stage, gem: &Object) -> Result<(), Error> {
    let mut view = View::new();
    let view = view.look(gem, &CAMERA);
    placed(stage, "shaded/gem", &mut |surface, at| surface.draw(view, at))?;
    let wireframe = view.wireframe(Index::COLOUR, Index(0));
    placed(stage, "wireframe/gem", &mut |surface, at| surface.draw(&wireframe, at))?;
    let glenz = view.glenz(meshes::FRONT_PLANES, meshes::BACK_PLANES);
    placed(stage, "glenz/gem", &mut |surface, at| surface.draw(&glenz, at))?;
    let wireframe = view.wireframe(Rgb565::COLOUR, Rgb565(0));
    placed(stage, "wireframe565/gem", &mut |surface, at| surface.draw(&wireframe, at))?;
    let hi_colour = view.hi_colour(&Palette::VGA);
    placed(stage, "shaded565/gem", &mut |surface, at| surface.draw(&hi_colour, at))
}

/// The calls that also look, and for three objects in a row, sort.
fn objects(stage: &mut Stage, gem: &Object) -> Result<(), Error> {
    let camera = |centre| Camera { centre, ..CAMERA };
    placed(stage, "solid/gem", &mut |surface, at| surface.solid(gem, &camera(at)))?;
    let three = [-600, -900, -750].map(|z| Object { position: Vector::new(0, 0, z), ..*gem });
    placed(stage, "3-solids/gem", &mut |surface, at| surface.solids(&mut { three }, &camera(at)))
}

/// Seeded angles for an object.
struct Poses([[Angle; 3]; ORIENTATIONS]);

impl Poses {
    fn new(random: &mut Random) -> Self {
        Self(array::from_fn(|_| array::from_fn(|_| Angle(random.bits() as u16))))
    }

    /// The mean and the longest time of a step. Each is given a view that has seen its pose, and a
    /// function that does all the work of making that view again.
    fn time(&self, bench: &Bench, solid: &'static Solid, step: Step) -> [Option<Time>; 2] {
        self.time_at(POSITION, bench, solid, step)
    }

    fn time_at(
        &self,
        position: Vector,
        bench: &Bench,
        solid: &'static Solid,
        step: Step,
    ) -> [Option<Time>; 2] {
        let (mut view, mut sum, mut longest) = (View::new(), 0, 0);
        for &[yaw, pitch, roll] in &self.0 {
            let look = |view: &mut View<'static>| {
                let rotation = Rotation::new(yaw, pitch, roll);
                view.look(&Object { solid, position, rotation }, &CAMERA);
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

fn record(bench: &mut Bench, name: &str, part: &str, goal: Goal, library: Option<Time>) {
    let name = format_args!("solid/{name}/{part}");
    if bench.wants(name) {
        bench.record(name, Figures { library, goal, ..Figures::default() });
    }
}

/// Ordering runs as the faces are filled, so the fill is a draw less the ordering alone.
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
                    back.draw(&view.wireframe(Index::COLOUR, Index(0)), CAMERA.centre);
                }
            });
            record(bench, name, style, Goal::Baseline, time);
        }
    }
    Ok(())
}

/// Adds the rows of smooth and textured solids.
pub fn fill_rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    /// From here the chest fills most of the screen.
    const NEAR: Vector = Vector::new(0, 0, -130);
    let Stage { bench, screen, .. } = &mut Stage::open(bench, &mut pc.video)?;
    let poses = Poses::new(&mut bench.random);
    let mut back = screen.frame();
    for (name, part, solid, position) in [
        ("torus", "smooth", &SMOOTH_TORUS, POSITION),
        ("chest", "textured", &art::CHEST, POSITION),
        ("chest", "textured/near", &art::CHEST, NEAR),
    ] {
        if bench.wants(format_args!("solid/{name}/{part}")) {
            let [time, _] = poses.time_at(position, bench, solid, &mut |view, look| {
                look(view);
                back.draw(&view.textured(&art::CHEST_TEXTURES), CAMERA.centre);
            });
            record(bench, name, part, Goal::Baseline, time);
        }
    }
    Ok(())
}

/// Adds their rows at each place, from a distance that keeps them within 96 pixels.
pub fn placed_fill_rows(bench: &mut Bench, pc: &mut Pc) -> Result<(), Error> {
    let stage = &mut Stage::open(bench, &mut pc.video)?;
    let (pose, mut view) = (gem(&mut stage.bench.random, 96), View::new());
    for (name, solid) in [("smooth/torus", &SMOOTH_TORUS), ("textured/chest", &art::CHEST)] {
        let shape = view.look(&Object { solid, ..pose }, &CAMERA).textured(&art::CHEST_TEXTURES);
        placed(stage, name, &mut |surface, at| surface.draw(&shape, at))?;
    }
    Ok(())
}

/// The middle of the torus, on a bitmap that is too short for all of it.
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
