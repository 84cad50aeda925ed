//! What a joystick can do.

/// A way to push the joystick, or one of its buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Joy {
    /// To the left.
    Left,
    /// To the right.
    Right,
    /// Away from the player.
    Up,
    /// Toward the player.
    Down,
    /// The trigger.
    Button1,
    /// The second button.
    Button2,
    /// The third, which many sticks lack.
    Button3,
    /// The fourth, which many sticks lack.
    Button4,
}

impl Joy {
    /// Each of them.
    pub const ALL: [Self; 8] = {
        use Joy::*;
        [Left, Right, Up, Down, Button1, Button2, Button3, Button4]
    };

    /// Its name to show, such as "Stick left" or "Button 1".
    pub const fn name(self) -> &'static str {
        match self {
            Self::Left => "Stick left",
            Self::Right => "Stick right",
            Self::Up => "Stick up",
            Self::Down => "Stick down",
            Self::Button1 => "Button 1",
            Self::Button2 => "Button 2",
            Self::Button3 => "Button 3",
            Self::Button4 => "Button 4",
        }
    }

    /// A button's is the one that the port has for it.
    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }
}
