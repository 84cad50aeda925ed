//! The mixer with no card, for a program that wants its samples.

use super::{BlasterPort, Mixer, mixer};
use crate::error::Error;
use crate::sys::{Block, bus};

/// A mixer that moves on only when it is asked for samples. They are those that a card would get.
///
/// ```
/// use blit13::pc::sound::Sound;
/// use blit13::prelude::*;
///
/// fn game(pc: &mut Pc) -> Result<(), Error> {
///     let ramp = Sound::from_fn(8000, 3, |at| at as i8 * 10)?;
///     let mut renderer = pc.sound.blaster.renderer(8000)?;
///     renderer.mixer.play(&ramp);
///     assert_eq!(renderer.next_block()[..4], [128, 138, 148, 128]);
///     Ok(())
/// }
/// # assert_eq!(blit13::simulator::Simulator::new().play(game).exit_code, 0);
/// ```
#[derive(Debug)]
pub struct Renderer<'a> {
    /// What to play on.
    pub mixer: Mixer<'a>,
    block: Block,
}

impl BlasterPort {
    /// A mixer that needs no card, at a rate that is kept from 8,000 up.
    pub fn renderer(&mut self, rate: u16) -> Result<Renderer<'_>, Error> {
        let block = Block::new(bus::BLOCK)?;
        Ok(Renderer { mixer: Mixer::start(None, rate.max(8000).into())?, block })
    }
}

impl Renderer<'_> {
    /// The samples that are mixed at a time.
    pub const BLOCK: usize = bus::BLOCK as usize;

    /// Mixes the next samples. Each is unsigned, and silence is 128.
    pub fn next_block(&mut self) -> [u8; Renderer::BLOCK] {
        let mut samples = [0; _];
        mixer::fill(&mut self.block.target(0));
        self.block.far().read(&mut samples);
        samples
    }
}
