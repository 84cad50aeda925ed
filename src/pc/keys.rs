//! The keyboard for games: which keys are down, straight from its interrupt.

use blit13_formats::scan_codes::{CTRL_BREAK, Decoder, KeySet, Motion};

use super::loan::Loan;
use super::polling::{Poller, Started};
use super::typing::Typing;
use super::{Key, Keyboard, frames};
use crate::geometry::Point;
use crate::sys;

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
    /// The keys that were down at the last clearing, and have been since.
    ignored: KeySet,
    typing: Typing,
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
        ignored: KeySet::EMPTY,
        typing: Typing::NONE,
    };
}

crate::sys::shared!(static LIVE: Live = Live::IDLE);

#[inline(never)]
fn on_byte(byte: u8, tick: u32) {
    LIVE.update(|live| {
        let Some((code, motion)) = live.decoder.feed(byte) else { return };
        live.has_seen_break |= code == CTRL_BREAK;
        if live.ignored.has(code) {
            return live.ignored.set(code, motion != Motion::Release);
        }
        match motion {
            Motion::Press => live.motions[PRESSED].arrived.set(code, true),
            Motion::Release => return live.motions[RELEASED].arrived.set(code, true),
            Motion::Repeat => {}
        }
        let character = live.decoder.character(code);
        if character != 0 {
            live.typing.add(character, tick);
        }
    });
}

/// The keyboard, taken over from the BIOS until this is dropped.
///
/// "This frame" starts when a frame is presented, or a [`Pace`](super::Pace) begins a step. A press
/// is told to all that ask in one such frame, so [`clear`](Self::clear) it before another screen
/// asks. What happens while the program is not asking waits until it does, so no tap is lost.
/// Ctrl-Break ends the program when it next asks; Ctrl and C are ordinary keys here.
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
    poller: Poller,
    _hook: sys::keyboard::Capture,
    _loan: Loan<'a>,
}

impl Keyboard {
    /// Takes the keyboard over, to know which keys are down.
    #[inline(never)]
    pub fn capture(&mut self) -> Keys<'_> {
        LIVE.update(|live| *live = Live::IDLE);
        Keys {
            poller: Poller::with_step_due(),
            _hook: sys::keyboard::capture(on_byte),
            _loan: Loan::new(),
        }
    }
}

impl Keys<'_> {
    /// Whether a key is down, or was tapped so quickly that it would otherwise be missed.
    #[inline(never)]
    pub fn is_down(&mut self, key: Key) -> bool {
        let code = key as u8;
        self.was_pressed(key)
            || LIVE.update(|live| {
                live.decoder.held.has(code) && !live.ignored.has(code)
                    || live.motions[PRESSED].arrived.has(code)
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

    /// Any key that went down since the frame before, for a screen that lets the player choose one.
    pub fn pressed_key(&mut self) -> Option<Key> {
        self.catch_up();
        LIVE.update(|live| {
            Key::ALL.iter().copied().find(|&key| live.motions[PRESSED].read(key as u8))
        })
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
    ///
    /// While frames pass and nothing calls this, a character waits only half a second.
    #[inline(never)]
    pub fn typed(&mut self) -> Option<char> {
        self.catch_up();
        let tick = sys::timer::play_ticks();
        LIVE.update(|live| live.typing.take(self.poller.frame(), tick)).map(char::from)
    }

    /// Starts afresh, for a new screen. It forgets all presses, releases and text, and a key that is
    /// down counts as up until it is pressed again.
    #[inline(never)]
    pub fn clear(&mut self) {
        self.catch_up();
        LIVE.update(|live| {
            (live.motions, live.ignored) = ([Motions::NONE; 2], live.decoder.held);
            live.typing.clear();
        });
    }

    /// Starts a new frame for the keys, in a loop that presents none.
    pub fn next_frame(&mut self) {
        frames::end_now();
    }

    #[inline(never)]
    fn read(&mut self, motion: usize, key: Key) -> bool {
        self.catch_up();
        LIVE.update(|live| live.motions[motion % 2].read(key as u8))
    }

    #[inline(never)]
    fn catch_up(&mut self) {
        sys::keyboard::deliver_script(on_byte);
        let started = self.poller.poll();
        if started != Started::Nothing {
            let is_older = started == Started::Frame && !frames::set_step_pending(false);
            LIVE.update(|live| live.motions.iter_mut().for_each(|it| it.renew(is_older)));
        }
        if LIVE.update(|live| live.has_seen_break) {
            sys::process::interrupted();
        }
    }
}
