//! Sound that plays from the timer while the program gets on: the PC speaker and the AdLib.

mod adlib;
mod music;
mod speaker;

pub use adlib::{AdLib, Instrument, Operator};
pub use music::Music;
pub use speaker::{Speaker, Tone};

/// Where the sound devices are.
#[derive(Debug)]
#[non_exhaustive]
pub struct SoundPorts {
    /// The PC speaker, which every PC has.
    pub speaker: SpeakerPort,
    /// An AdLib, or the OPL2 of a Sound Blaster.
    pub adlib: AdLibPort,
}

/// The PC speaker, closed.
#[derive(Debug)]
pub struct SpeakerPort(());

/// Where an AdLib may be.
#[derive(Debug)]
pub struct AdLibPort(());

impl SoundPorts {
    pub(super) const fn new() -> Self {
        Self { speaker: SpeakerPort(()), adlib: AdLibPort(()) }
    }
}
