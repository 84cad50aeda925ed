//! The keyboard for games: which keys are down, straight from its interrupt.

use core::mem;

use blit13_formats::scan_codes::{CTRL_BREAK, Decoder, KeySet, Motion};

use super::loan::Loan;
use super::{Key, Keyboard, beat};
use crate::geometry::Point;
use crate::sys;

const TYPED_CAPACITY: usize = 16;

/// A loop that asks this often within one frame is waiting for a key, so it gets a new frame.
const ASKS_OF_A_WAIT: u16 = 2048;
const PRESSED: usize = 0;
const RELEASED: usize = 1;

/// The keys that went down, or those that came up.
struct Motions {
    arrived: KeySet,
    this_frame: KeySet,
    /// What nothing has asked about is offered for a whole frame more, with its steps. So one part
    /// of a loop cannot lose a tap for another.
    unread: KeySet,
    unread_before: KeySet,
}

/// What the interrupt has gathered.
struct Live {
    decoder: Decoder,
    motions: [Motions; 2],
    has_seen_break: bool,
    typed: [u8; TYPED_CAPACITY],
    typed_in: u8,
    typed_out: u8,
}

impl Motions {
    const NONE: Self = Self {
        arrived: KeySet::EMPTY,
        this_frame: KeySet::EMPTY,
        unread: KeySet::EMPTY,
        unread_before: KeySet::EMPTY,
    };

    #[inline(never)]
    fn renew(&mut self, is_older: bool) {
        if is_older {
            self.unread_before.clear();
            self.unread_before.add(&self.unread);
            self.unread.clear();
        }
        self.unread.add(&self.arrived);
        self.arrived.clear();
        self.this_frame.clear();
        self.this_frame.add(&self.unread);
        self.this_frame.add(&self.unread_before);
    }

    #[inline(always)]
    fn read(&mut self, code: u8) -> bool {
        self.this_frame.has(code) && {
            self.unread.set(code, false);
            self.unread_before.set(code, false);
            true
        }
    }
}

impl Live {
    const IDLE: Self = Self {
        decoder: Decoder::new(),
        motions: [Motions::NONE; 2],
        has_seen_break: false,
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
        live.has_seen_break |= code == CTRL_BREAK;
        match motion {
            Motion::Press => live.motions[PRESSED].arrived.set(code, true),
            Motion::Release => return live.motions[RELEASED].arrived.set(code, true),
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
/// the program when it next asks; Ctrl and C are ordinary keys here.
///
/// ```
/// # use blit13::prelude::*;
/// # fn game(pc: &mut Pc) -> Result<(), Error> {
/// let mut screen = pc.video.mode13h(&Palette::VGA)?;
/// let mut keys = pc.keyboard.capture();
/// let (mut ship, mut shots) = (Point::ZERO, 0);
/// while !keys.is_down(Key::Escape) {
///     ship += keys.arrows();
///     if keys.was_pressed(Key::Space) {
///         shots += 1;
///     }
///     screen.frame().present();
/// }
/// # assert_eq!((ship, shots), (Point::new(5, 0), 1));
/// # Ok(())
/// # }
/// # let keys = blit13::simulator::Simulator::new().hold(1..6, Key::Right).hold(2..8, Key::Space);
/// # keys.key(9, Key::Escape).play(game);
/// ```
#[derive(Debug)]
pub struct Keys<'a> {
    beat: u32,
    retraces: u32,
    asks: u16,
    _hook: sys::keyboard::Capture,
    _loan: Loan<'a>,
}

impl Keyboard {
    /// Takes the keyboard over, to know which keys are down.
    #[inline(never)]
    pub fn capture(&mut self) -> Keys<'_> {
        LIVE.update(|live| *live = Live::IDLE);
        let (beat, hook) = (beat::count().wrapping_sub(1), sys::keyboard::capture(on_byte));
        let retraces = sys::video::retraces();
        Keys { beat, retraces, asks: 0, _hook: hook, _loan: Loan::new() }
    }
}

impl Keys<'_> {
    /// Whether a key is down, or was tapped so quickly that it would otherwise be missed.
    #[inline(never)]
    pub fn is_down(&mut self, key: Key) -> bool {
        let code = key as u8;
        self.was_pressed(key)
            || LIVE.update(|live| {
                live.decoder.held.has(code) || live.motions[PRESSED].arrived.has(code)
            })
    }

    /// Whether a key went down since the frame before. The keyboard's own repeats do not count.
    pub fn was_pressed(&mut self, key: Key) -> bool {
        self.read(PRESSED, key)
    }

    /// Whether a key came up since the frame before.
    pub fn was_released(&mut self, key: Key) -> bool {
        self.read(RELEASED, key)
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
        self.catch_up();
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
        self.retraces = self.retraces.wrapping_sub(1);
    }

    #[inline(never)]
    fn read(&mut self, motion: usize, key: Key) -> bool {
        self.catch_up();
        LIVE.update(|live| live.motions[motion % 2].read(key as u8))
    }

    #[inline(never)]
    fn catch_up(&mut self) {
        sys::keyboard::deliver_script(on_byte);
        self.asks += 1;
        if mem::replace(&mut self.beat, beat::count()) != self.beat || self.asks == ASKS_OF_A_WAIT {
            self.asks = 0;
            let is_older = mem::replace(&mut self.retraces, sys::video::retraces())
                != self.retraces
                && !beat::set_step_pending(false);
            LIVE.update(|live| live.motions.iter_mut().for_each(|it| it.renew(is_older)));
        }
        if LIVE.update(|live| live.has_seen_break) {
            sys::process::interrupted();
        }
    }
}
