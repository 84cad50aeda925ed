//! The mixer, modules, and the controls of all music.

mod adlib;
mod mixer;
mod modules;

use blit13::pc::sound::Renderer;
use blit13::prelude::*;
use blit13::simulator::{Run, Simulator};

blit13::include_art!(mod art {
    CHIRP = "tests/art/chirp.wav",
    LANTERN = "tests/art/lantern.mod",
    STEPS = "tests/art/steps.vgz",
});

const RATE: u16 = 11_025;

fn play(pc: Simulator, game: impl FnOnce(&mut Pc) -> Result<(), Error>) -> Run {
    let run = pc.play(game);
    assert_eq!(run.exit_code, 0, "{}", run.output);
    run
}

fn with_renderer(test: impl FnOnce(&mut Renderer) -> Result<(), Error>) {
    let pc = Simulator::new().free_memory(448 * 1024);
    play(pc, |pc| test(&mut pc.sound.blaster.renderer(RATE)?));
}

/// Some blocks, as signed samples.
fn render(renderer: &mut Renderer, blocks: usize) -> Vec<i32> {
    (0..blocks).flat_map(|_| renderer.next_block()).map(|sample| i32::from(sample) - 128).collect()
}
