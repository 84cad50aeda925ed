//! The keys of the keyboard.

macro_rules! keys {
    ($($name:ident $($shown:literal)? = $code:literal,)*) => {
        /// A key, named for its place on a US keyboard. Its value is its scan code, plus 80h for
        /// the keys that send E0h first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum Key {
            $(#[doc = concat!("The ", stringify!($name), " key.")] $name = $code,)*
        }

        impl Key {
            /// Each of them.
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// Its name to show, such as "Space", "Left Shift" or "7": at most 12 letters of ASCII.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$name => [$($shown,)? stringify!($name)][0],)*
                }
            }

            /// The key with a value.
            pub fn from_code(code: u8) -> Option<Self> {
                Self::ALL.iter().copied().find(|&key| key as u8 == code)
            }
        }
    };
}

keys! {
    Escape = 0x01, One "1" = 0x02, Two "2" = 0x03, Three "3" = 0x04, Four "4" = 0x05,
    Five "5" = 0x06, Six "6" = 0x07, Seven "7" = 0x08, Eight "8" = 0x09, Nine "9" = 0x0A,
    Zero "0" = 0x0B, Minus "-" = 0x0C, Equals "=" = 0x0D, Backspace = 0x0E, Tab = 0x0F, Q = 0x10,
    W = 0x11, E = 0x12, R = 0x13, T = 0x14, Y = 0x15, U = 0x16, I = 0x17, O = 0x18, P = 0x19,
    LeftBracket "[" = 0x1A, RightBracket "]" = 0x1B, Enter = 0x1C, LeftCtrl "Left Ctrl" = 0x1D,
    A = 0x1E, S = 0x1F, D = 0x20, F = 0x21, G = 0x22, H = 0x23, J = 0x24, K = 0x25, L = 0x26,
    Semicolon ";" = 0x27, Quote "'" = 0x28, Backquote "`" = 0x29, LeftShift "Left Shift" = 0x2A,
    Backslash "\\" = 0x2B, Z = 0x2C, X = 0x2D, C = 0x2E, V = 0x2F, B = 0x30, N = 0x31, M = 0x32,
    Comma "," = 0x33, Period "." = 0x34, Slash "/" = 0x35, RightShift "Right Shift" = 0x36,
    PadStar "Pad *" = 0x37, LeftAlt "Left Alt" = 0x38, Space = 0x39, CapsLock "Caps Lock" = 0x3A,
    F1 = 0x3B, F2 = 0x3C, F3 = 0x3D, F4 = 0x3E, F5 = 0x3F, F6 = 0x40, F7 = 0x41, F8 = 0x42,
    F9 = 0x43, F10 = 0x44, NumLock "Num Lock" = 0x45, ScrollLock "Scroll Lock" = 0x46,
    Pad7 "Pad 7" = 0x47, Pad8 "Pad 8" = 0x48, Pad9 "Pad 9" = 0x49, PadMinus "Pad -" = 0x4A,
    Pad4 "Pad 4" = 0x4B, Pad5 "Pad 5" = 0x4C, Pad6 "Pad 6" = 0x4D, PadPlus "Pad +" = 0x4E,
    Pad1 "Pad 1" = 0x4F, Pad2 "Pad 2" = 0x50, Pad3 "Pad 3" = 0x51, Pad0 "Pad 0" = 0x52,
    PadPeriod "Pad ." = 0x53, F11 = 0x57, F12 = 0x58, PadEnter "Pad Enter" = 0x9C,
    RightCtrl "Right Ctrl" = 0x9D, PadSlash "Pad /" = 0xB5, PrintScreen "Print Screen" = 0xB7,
    RightAlt "Right Alt" = 0xB8, Pause = 0xC5, Home = 0xC7, Up = 0xC8, PageUp "Page Up" = 0xC9,
    Left = 0xCB, Right = 0xCD, End = 0xCF, Down = 0xD0, PageDown "Page Down" = 0xD1, Insert = 0xD2,
    Delete = 0xD3,
}
