//! Scripted keys. A key is its scan code and its character, high and low.

use super::state;

pub fn poll() -> Option<u16> {
    state::with(|state| {
        state.poll();
        let now = state.frames;
        state.keys.pop_front_if(|&mut (frame, _)| frame <= now).map(|(_, key)| key)
    })
}

pub fn wait() -> u16 {
    loop {
        if let Some(key) = poll() {
            return key;
        }
    }
}
