//! What the build and the library agree on about sampled sounds and the AdLib's music.

/// The samples in a second of the mixer, and of a converted sound, unless they are given.
pub const USUAL_RATE: u16 = 11_025;

/// The counts of the 1,193,182 Hz timer in each unit of a converted piece's waits.
///
/// Such a piece is commands of four bytes, as in an IMF file: a register, its value, and a word
/// for the wait after that.
pub const COUNTS_A_WAIT: u16 = 1193;
