//! What the player holds. The game's keys can be rebound, and the menus' cannot.

use blit13::pc::{self, ActionMap, Controls, Joy, Joystick, Keys};
use blit13::prelude::*;

use crate::save::{self, Save};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Left,
    Right,
    Drop,
    Jump,
    Throw,
}

pub const BINDINGS: usize = 10;

const USUAL: ActionMap<Action, BINDINGS> = ActionMap([
    (Action::Left, pc::Input::Key(Key::Left)),
    (Action::Left, pc::Input::Joy(Joy::Left)),
    (Action::Right, pc::Input::Key(Key::Right)),
    (Action::Right, pc::Input::Joy(Joy::Right)),
    (Action::Drop, pc::Input::Key(Key::Down)),
    (Action::Drop, pc::Input::Joy(Joy::Down)),
    (Action::Jump, pc::Input::Key(Key::Space)),
    (Action::Jump, pc::Input::Joy(Joy::Button1)),
    (Action::Throw, pc::Input::Key(Key::X)),
    (Action::Throw, pc::Input::Joy(Joy::Button2)),
]);

/// The actions that are held in one step.
#[derive(Clone, Copy, Default)]
pub struct Pad {
    /// -1, 0 or 1.
    pub run: i16,
    pub drop: bool,
    pub jump: bool,
    pub throw: bool,
}

/// A press in a menu.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Press {
    Up,
    Down,
    Left,
    Right,
    Accept,
    Back,
}

pub struct Input<'a> {
    pub controls: Controls<'a, Action, BINDINGS>,
}

impl<'a> Input<'a> {
    pub fn new(keys: Keys<'a>, joystick: Option<Joystick<'a>>, save: &Save) -> Result<Self, Error> {
        let mut map = USUAL;
        if save.bindings != Save::NEW.bindings {
            map.load(&save.bindings).or(Err(save::damaged()))?;
        }
        Ok(Self { controls: Controls { keys, joystick, map } })
    }

    pub fn pad(&mut self) -> Pad {
        Pad {
            run: self.controls.axis(Action::Left, Action::Right),
            drop: self.controls.is_down(Action::Drop),
            jump: self.controls.is_down(Action::Jump),
            throw: self.controls.is_down(Action::Throw),
        }
    }

    pub fn press(&mut self) -> Option<Press> {
        use pc::Input::{Joy as Stick, Key as Board};
        Some(match self.controls.pressed_input()? {
            Board(Key::Up) | Stick(Joy::Up) => Press::Up,
            Board(Key::Down) | Stick(Joy::Down) => Press::Down,
            Board(Key::Left) | Stick(Joy::Left) => Press::Left,
            Board(Key::Right) | Stick(Joy::Right) => Press::Right,
            Board(Key::Enter | Key::PadEnter | Key::Space) | Stick(Joy::Button1) => Press::Accept,
            Board(Key::Escape) => Press::Back,
            _ => return None,
        })
    }
}
