//! A game's own actions, on keys and a joystick that the player can choose.

use core::mem::discriminant;

use super::{Joy, Joystick, Key, Keys};
use crate::error::{Error, ErrorKind};

/// A saved input from here up is the joystick's. No key has so high a code.
const FIRST_JOY: u8 = 0xF0;

/// Something that a player can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// A key.
    Key(Key),
    /// A button of the joystick, or a way to push it.
    Joy(Joy),
}

/// Which inputs do which actions. An action may have any number, and is usually a game's own `enum`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActionMap<A, const N: usize>(pub [(A, Input); N]);

/// The keyboard and any joystick, asked by action.
///
/// ```
/// use blit13::pc::{ActionMap, Controls, Input, Joy};
/// use blit13::prelude::*;
///
/// #[derive(Clone, Copy, PartialEq)]
/// enum Action {
///     Jump,
///     Quit,
/// }
///
/// const USUAL: ActionMap<Action, 3> = ActionMap([
///     (Action::Jump, Input::Key(Key::Space)),
///     (Action::Jump, Input::Joy(Joy::Button1)),
///     (Action::Quit, Input::Key(Key::Escape)),
/// ]);
///
/// fn game(pc: &mut Pc) -> Result<u8, Error> {
///     let clock = pc.timer.start(140)?;
///     let mut screen = pc.video.mode13h(&Palette::VGA)?;
///     let (keys, joystick) = (pc.keyboard.capture(), pc.joystick.open(&clock));
///     let (mut controls, mut jumps) = (Controls { keys, joystick, map: USUAL }, 0);
///     while !controls.was_pressed(Action::Quit) {
///         jumps += u8::from(controls.was_pressed(Action::Jump));
///         screen.frame().present();
///     }
///     Ok(jumps)
/// }
/// # let pc = blit13::simulator::Simulator::new().key(2, Key::Space).hold_joy(5..8, Joy::Button1);
/// # assert_eq!(pc.key(9, Key::Escape).play(game).exit_code, 2);
/// ```
#[derive(Debug)]
pub struct Controls<'a, A, const N: usize> {
    /// The keyboard.
    pub keys: Keys<'a>,
    /// The joystick, if there is one.
    pub joystick: Option<Joystick<'a>>,
    /// What their inputs do.
    pub map: ActionMap<A, N>,
}

impl Input {
    /// Its name to show, such as "Space" or "Button 1".
    pub fn name(self) -> &'static str {
        match self {
            Self::Key(key) => key.name(),
            Self::Joy(joy) => joy.name(),
        }
    }

    fn all() -> impl Iterator<Item = Self> {
        Key::ALL.iter().copied().map(Self::Key).chain(Joy::ALL.into_iter().map(Self::Joy))
    }

    fn code(self) -> u8 {
        match self {
            Self::Key(key) => key as u8,
            Self::Joy(joy) => FIRST_JOY + joy as u8,
        }
    }
}

impl From<Key> for Input {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<Joy> for Input {
    fn from(joy: Joy) -> Self {
        Self::Joy(joy)
    }
}

impl<A: Copy + PartialEq, const N: usize> ActionMap<A, N> {
    /// The inputs that do an action.
    pub fn inputs(&self, action: A) -> impl Iterator<Item = Input> {
        self.0.iter().filter(move |(other, _)| *other == action).map(|&(_, input)| input)
    }

    /// Gives an action an input, in place of its first on that device, or else of its first.
    /// Whatever had the input gets the old one in exchange, so no action is ever left without.
    pub fn rebind(&mut self, action: A, input: impl Into<Input>) {
        let new = input.into();
        let is_on_other_device = |old: &Input| discriminant(old) != discriminant(&new);
        let Some(old) = self.inputs(action).min_by_key(is_on_other_device) else { return };
        for (owner, input) in &mut self.0 {
            if *input == new {
                *input = old;
            } else if (*owner, *input) == (action, old) {
                *input = new;
            }
        }
    }

    /// The form to save, which every later release reads: a byte for each input, in order.
    pub fn to_bytes(&self) -> [u8; N] {
        self.0.map(|(_, input)| input.code())
    }

    /// Takes the inputs that a map with the same actions saved. After an error it is unchanged.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let text = "The saved controls are damaged, or are another game's. Choose them again.";
        let error = Error::with(ErrorKind::BadInput, text, 0);
        let mut loaded = self.0;
        for ((_, input), &code) in
            loaded.iter_mut().zip(<&[u8; N]>::try_from(bytes).or(Err(error))?)
        {
            *input = Input::all().find(|input| input.code() == code).ok_or(error)?;
        }
        self.0 = loaded;
        Ok(())
    }
}

impl<'a, A: Copy + PartialEq, const N: usize> Controls<'a, A, N> {
    /// Whether any input of an action is held.
    pub fn is_down(&mut self, action: A) -> bool {
        self.ask(action, Keys::is_down, Joystick::is_down)
    }

    /// Whether one went down since the frame before.
    pub fn was_pressed(&mut self, action: A) -> bool {
        self.ask(action, Keys::was_pressed, Joystick::was_pressed)
    }

    /// Whether one came up since the frame before.
    pub fn was_released(&mut self, action: A) -> bool {
        self.ask(action, Keys::was_released, Joystick::was_released)
    }

    /// -1 while only the first of two actions is held, 1 while only the second is, and else 0.
    pub fn axis(&mut self, less: A, more: A) -> i16 {
        i16::from(self.is_down(more)) - i16::from(self.is_down(less))
    }

    /// Any input that went down since the frame before, for a screen that rebinds an action.
    pub fn pressed_input(&mut self) -> Option<Input> {
        let Self { keys, joystick, .. } = self;
        let key = keys.pressed_key().map(Input::Key);
        let joy = |stick: &mut Joystick| Joy::ALL.into_iter().find(|&joy| stick.was_pressed(joy));
        key.or(joystick.as_mut().and_then(joy).map(Input::Joy))
    }

    /// Asks about every input, so that each press is told once.
    #[inline(never)]
    fn ask(
        &mut self,
        action: A,
        of_key: fn(&mut Keys<'a>, Key) -> bool,
        of_joy: fn(&mut Joystick<'a>, Joy) -> bool,
    ) -> bool {
        self.map.inputs(action).fold(false, |answer, input| {
            answer
                | match input {
                    Input::Key(key) => of_key(&mut self.keys, key),
                    Input::Joy(joy) => self.joystick.as_mut().is_some_and(|it| of_joy(it, joy)),
                }
        })
    }
}
