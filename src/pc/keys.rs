//! The keyboard for games: which keys are down, straight from its interrupt.

use core::marker::PhantomData;
use core::mem;

use blit13_formats::scan_codes::{CTRL_BREAK, Decoder, KeySet, Motion};

use super::{Key, Keyboard, beat};
use crate::geometry::Point;
use crate::sys;

const TYPED_CAPACITY: usize = 16;

/// What has happened to the keys over some time.
#[derive(Clone, Copy, Debug)]
struct Motions {
    pressed: KeySet,
    released: KeySet,
}

/// What the interrupt has gathered.
struct Live {
    decoder: Decoder,
    motions: Motions,
    typed: [u8; TYPED_CAPACITY],
    typed_in: u8,
    typed_out: u8,
}

impl Motions {
    const NONE: Self = Self { pressed: KeySet::EMPTY, released: KeySet::EMPTY };
}

impl Live {
    const IDLE: Self = Self {
        decoder: Decoder::new(),
        motions: Motions::NONE,
        typed: [0; _],
        typed_in: 0,
        typed_out: 0,
    };
}

crate::sys::shared!(static LIVE: Live = Live::IDLE);

#[inline(never)]
fn on_byte(byte: u8) {
    LIVE.update(|live| {
        let Some((code, motion)) = live.decoder.feed(byte) else { return };
        match motion {
            Motion::Press => live.motions.pressed.set(code, true),
            Motion::Release => return live.motions.released.set(code, true),
            Motion::Repeat => {}
        }
        let character = live.decoder.character(code);
        if character != 0 {
            live.typed[usize::from(live.typed_in) % TYPED_CAPACITY] = character;
            live.typed_in = live.typed_in.wrapping_add(1);
            if usize::from(live.typed_in.wrapping_sub(live.typed_out)) > TYPED_CAPACITY {
                live.typed_out = live.typed_out.wrapping_add(1);
            }
        }
    });
}

/// The keyboard, taken over from the BIOS until this is dropped.
///
/// "This frame" starts when a frame is presented, or a [`Pace`](super::Pace) begins a step. What
/// happens while the program is not asking waits until it does, so no tap is lost. Ctrl-Break ends
/// the program; Ctrl and C are ordinary keys here.
#[derive(Debug)]
pub struct Keys<'a> {
    this_frame: Motions,
    beat: u32,
    _hook: sys::keyboard::Capture,
    keyboard: PhantomData<&'a mut Keyboard>,
}

impl Keyboard {
    /// Takes the keyboard over, to know which keys are down.
    #[inline(never)]
    pub fn capture(&mut self) -> Keys<'_> {
        LIVE.update(|live| *live = Live::IDLE);
        let (beat, hook) = (beat::count().wrapping_sub(1), sys::keyboard::capture(on_byte));
        Keys { this_frame: Motions::NONE, beat, _hook: hook, keyboard: PhantomData }
    }
}

impl Keys<'_> {
    /// Whether a key is down, or was tapped so quickly that it would otherwise be missed.
    #[inline(never)]
    pub fn is_down(&mut self, key: Key) -> bool {
        let code = key as u8;
        self.was_pressed(key)
            || LIVE.update(|live| live.decoder.held.has(code) || live.motions.pressed.has(code))
    }

    /// Whether a key went down since the frame before. The keyboard's own repeats do not count.
    #[inline(never)]
    pub fn was_pressed(&mut self, key: Key) -> bool {
        self.motions().pressed.has(key as u8)
    }

    /// Whether a key came up since the frame before.
    pub fn was_released(&mut self, key: Key) -> bool {
        self.motions().released.has(key as u8)
    }

    /// The way that the arrow keys, or those on the keypad, point: -1, 0 or 1 along each axis.
    #[inline(never)]
    pub fn arrows(&mut self) -> Point {
        const ARROWS: [(Key, Key); 4] = [
            (Key::Left, Key::Pad4),
            (Key::Right, Key::Pad6),
            (Key::Up, Key::Pad8),
            (Key::Down, Key::Pad2),
        ];
        let mut way = [0; 4];
        for (way, &(grey, pad)) in way.iter_mut().zip(&ARROWS) {
            *way = i16::from(self.is_down(grey) || self.is_down(pad));
        }
        Point::new(way[1] - way[0], way[3] - way[2])
    }

    /// The next of the last 16 characters typed, as on a US keyboard. Enter is `'\r'` and
    /// Backspace `'\x08'`. For the user's own layout, drop this and use [`Keyboard::poll`].
    #[inline(never)]
    pub fn typed(&mut self) -> Option<char> {
        self.motions();
        LIVE.update(|live| {
            (live.typed_out != live.typed_in).then(|| {
                let character = live.typed[usize::from(live.typed_out) % TYPED_CAPACITY];
                live.typed_out = live.typed_out.wrapping_add(1);
                character.into()
            })
        })
    }

    /// Starts a new frame for the keys, in a loop that presents none.
    pub fn next_frame(&mut self) {
        beat::advance();
    }

    #[inline(never)]
    fn motions(&mut self) -> &Motions {
        sys::keyboard::deliver_script(on_byte);
        if mem::replace(&mut self.beat, beat::count()) != self.beat {
            self.this_frame = LIVE.update(|live| mem::replace(&mut live.motions, Motions::NONE));
        }
        if LIVE.update(|live| live.motions.pressed.has(CTRL_BREAK))
            || self.this_frame.pressed.has(CTRL_BREAK)
        {
            sys::process::interrupted();
        }
        &self.this_frame
    }
}
