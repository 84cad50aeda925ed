//! The pictures that a test asked the simulator for.

use super::{Far, state};
use crate::sys::{Moment, Sink};

/// Saves a picture of the screen, if one is due. `write` hands over the bytes of the file.
pub fn offer_picture(moment: Moment, write: impl FnOnce(Sink) -> Result<(), u16>) {
    let is_due = state::with(|state| match moment {
        Moment::Frame => state.pictured_frames.contains(&state.frames),
        Moment::Closing => state.pictures.len() < state.pictured_frames.len(),
    });
    let mut picture = Vec::new();
    let sink = &mut |bytes: Far, count: u16| {
        picture.extend(bytes.span(0, count.into()));
        Ok(())
    };
    let bus_cycles = state::with(|state| state.planes.as_ref().map_or(0, |card| card.bus_cycles));
    if is_due && write(sink).is_ok() {
        // The program did not ask for those reads.
        state::with(|state| state.planes.iter_mut().for_each(|card| card.bus_cycles = bus_cycles));
        state::with(|state| match moment {
            Moment::Frame => _ = state.pictures.insert(state.frames, picture),
            Moment::Closing => state.closing_picture = Some(picture),
        });
    }
}
