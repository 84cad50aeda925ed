//! Sound that plays from interrupts while the program gets on: the PC speaker, the AdLib and the
//! Sound Blaster.

mod adlib;
mod adlib_levels;
mod controls;
mod mixer;
mod module;
mod music;
mod playhead;
mod renderer;
mod sampled;
mod speaker;

pub use adlib::{AdLib, Instrument, Operator};
pub use controls::MusicControls;
pub use mixer::{Mixer, Voice};
pub use module::Module;
pub use music::Music;
pub use renderer::Renderer;
pub use sampled::{Playback, Sound};
pub use speaker::{Speaker, Tone};

/// Where the sound devices are.
#[derive(Debug)]
#[non_exhaustive]
pub struct SoundPorts {
    /// The PC speaker, which every PC has.
    pub speaker: SpeakerPort,
    /// An AdLib, or the OPL2 of a Sound Blaster.
    pub adlib: AdLibPort,
    /// A Sound Blaster, for sampled sounds and modules.
    pub blaster: BlasterPort,
}

/// The PC speaker, closed.
#[derive(Debug)]
pub struct SpeakerPort(());

/// Where an AdLib may be.
#[derive(Debug)]
pub struct AdLibPort(());

/// Where a Sound Blaster may be.
#[derive(Debug)]
pub struct BlasterPort(());

impl SoundPorts {
    pub(super) const fn new() -> Self {
        Self { speaker: SpeakerPort(()), adlib: AdLibPort(()), blaster: BlasterPort(()) }
    }
}
