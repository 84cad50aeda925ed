//! What the simulated PC holds.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::sys::Refresh;
use crate::sys::inputs::Inputs;

/// A minute.
const FRAME_BUDGET: u32 = 4200;

pub struct State {
    pub free_memory: u32,
    pub arena: super::arena::Arena,
    pub command_tail: Vec<u8>,
    pub output: Vec<u8>,
    pub disk: super::disk::Disk,
    pub has_vga: bool,
    pub card: super::vesa::Card,
    /// Only Mode X has them.
    pub planes: Option<super::planes::Planes>,
    pub bus_cycles: BTreeMap<u32, u32>,
    pub refresh: Refresh,
    pub dac: [[u8; 3]; 256],
    pub has_palette: bool,
    pub colour_watcher: Option<fn()>,
    pub after_the_end: Option<fn()>,
    /// In counts of the timer chip.
    pub time: u64,
    /// The same in whole frames.
    pub frames: u32,
    pub frame_start: u64,
    /// Those whose end the program waited for.
    pub retraces: u32,
    /// The budget unless the test gives one.
    pub usual_budget: u32,
    pub frame_budget: Option<u32>,
    pub last_frame: Option<u32>,
    pub timer: super::timer::Chip,
    /// What has yet to happen.
    pub script: super::script::Script,
    pub inputs: Inputs,
    pub has_mouse: bool,
    pub blaster: super::blaster::Blaster,
    pub has_adlib: bool,
    pub sounds: Vec<(u32, super::sound::Sound)>,
    pub pictured_frames: Vec<u32>,
    pub pictures: BTreeMap<u32, Vec<u8>>,
    pub closing_picture: Option<Vec<u8>>,
    pub are_devices_claimed: bool,
}

impl Default for State {
    fn default() -> Self {
        Self {
            free_memory: super::load_size::WITH_NO_PROGRAM,
            arena: Default::default(),
            command_tail: Vec::new(),
            output: Vec::new(),
            disk: Default::default(),
            has_vga: true,
            card: Default::default(),
            planes: None,
            bus_cycles: BTreeMap::new(),
            refresh: Refresh::USUAL,
            frame_start: 0,
            dac: [[0; 3]; 256],
            has_palette: false,
            colour_watcher: None,
            after_the_end: None,
            frames: 0,
            retraces: 0,
            usual_budget: FRAME_BUDGET,
            frame_budget: None,
            last_frame: None,
            time: 0,
            timer: Default::default(),
            script: Default::default(),
            inputs: Inputs::AT_REST,
            has_mouse: true,
            blaster: Default::default(),
            has_adlib: true,
            sounds: Vec::new(),
            pictured_frames: Vec::new(),
            pictures: BTreeMap::new(),
            closing_picture: None,
            are_devices_claimed: false,
        }
    }
}

impl State {
    pub fn budget(&self) -> u32 {
        self.frame_budget.unwrap_or(self.usual_budget.max(self.last_frame.unwrap_or(0)))
    }
}

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
}

pub fn with<T>(action: impl FnOnce(&mut State) -> T) -> T {
    STATE.with_borrow_mut(action)
}
