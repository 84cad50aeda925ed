//! Vector objects. The compiler builds their trees.

#[path = "../../../../../examples/chest/chest.rs"]
mod chest;
mod meshes;

use blit13::pc::Video;
use blit13::prelude::*;
use blit13::solid;
use blit13::solid::View;

use super::Scene;
use crate::show::Show;

pub const SCENES: &[Scene] = &[
    Scene { name: "torus", title: "A shaded torus of 96 faces", play: torus },
    Scene { name: "letter", title: "Concave faces with a hole", play: letter },
    Scene { name: "bars", title: "Interlocking bars, in BSP order", play: bars },
    Scene { name: "glenz", title: "Glenz: faces written to bitplanes", play: glenz },
    Scene { name: "smooth", title: "The torus with Gouraud shading", play: smooth },
    Scene { name: "chest", title: "Textures in perspective", play: chest },
];

static CAMERA: Camera = Camera { centre: Point::new(160, 94), ..Camera::MODE_13H };
/// All that a solid can reach.
const ARENA: Rect = Rect::new(48, 2, 272, 186);
/// The compiler takes seconds over its tree, so two scenes share it.
static TORUS: Solid = solid!(meshes::TORUS.smooth());

fn torus(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    shaded(video, show, &TORUS)
}

fn letter(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    static LETTER: Solid = solid!(meshes::LETTER);
    shaded(video, show, &LETTER)
}

fn bars(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    static BARS: Solid = solid!(meshes::BARS);
    shaded(video, show, &BARS)
}

fn shaded(video: &mut Video, show: &mut Show, solid: &Solid) -> Result<(), Error> {
    show.play(video, &mut |stage, frame| {
        stage.fill(ARENA, Index(0));
        stage.solid(&tumbling(solid, frame), &CAMERA);
        Ok(())
    })
}

fn tumbling(solid: &Solid, frame: u16) -> Object<'_> {
    let rotation = Rotation::new(Angle(230) * frame, Angle(150) * frame, Angle(70) * frame);
    Object { solid, position: Vector::new(0, 0, -215), rotation }
}

fn glenz(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    static GEM: Solid = solid!(meshes::GEM);
    show.play(video, &mut |stage, frame| {
        stage.fill(ARENA, Index(0));
        stage.fill(Rect::new(0, 74, 320, 114), Index(3));
        let mut view = View::new();
        view.look(&tumbling(&GEM, frame), &CAMERA);
        stage.draw(&view.glenz(meshes::FRONT_PLANES, meshes::BACK_PLANES), CAMERA.centre);
        Ok(())
    })
}

fn smooth(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    show.play(video, &mut |stage, frame| {
        stage.fill(ARENA, Index(0));
        stage.draw(&View::new().look(&tumbling(&TORUS, frame), &CAMERA).smooth(), CAMERA.centre);
        Ok(())
    })
}

blit13::include_art!(mod models {
    palette: "src/bin/demo/art/tiles.png",
    CHEST = "examples/chest/chest.obj" { size: 100, lights: 3 },
});

fn chest(video: &mut Video, show: &mut Show) -> Result<(), Error> {
    show.play(video, &mut |stage, frame| {
        stage.clear(Index(0));
        chest::draw(stage, &models::CHEST, &models::CHEST_TEXTURES, frame);
        Ok(())
    })
}
