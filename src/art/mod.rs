//! What imported art needs at run time.

mod ramp;

pub use ramp::Ramp;
