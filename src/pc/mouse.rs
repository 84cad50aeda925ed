//! The mouse, through its driver.

use super::loan::Loan;
use crate::geometry::{Point, Size};
pub use crate::sys::Button;
use crate::sys::MOUSE_UNITS_A_PIXEL;
use crate::sys::mouse::Driver;

/// Where a mouse may be plugged in.
#[derive(Debug)]
pub struct MousePort(pub(super) ());

/// The mouse, in the pixels of a screen. It has no pointer of its own: draw a sprite.
///
/// ```
/// use blit13::pc::{Button, DirectScreen};
/// use blit13::prelude::*;
///
/// fn game(pc: &mut Pc) -> Result<(), Error> {
///     let mut screen = pc.video.mode13h(&Palette::VGA)?;
///     let mut mouse = pc.mouse.open(DirectScreen::SIZE).ok_or(Error::new("Load a mouse driver."))?;
///     while mouse.take_click(Button::Right).is_none() {
///         let mut frame = screen.frame();
///         if mouse.is_down(Button::Left) {
///             frame.set_pixel(mouse.position(), Index(15));
///         }
///         frame.present();
///     }
///     Ok(())
/// }
/// # let run = blit13::simulator::Simulator::new().click(4, Button::Right).play(game);
/// # assert_eq!((run.exit_code, run.frames), (0, 4));
/// ```
#[derive(Debug)]
pub struct Mouse<'a> {
    driver: Driver,
    /// For each button, the clicks that the driver has handed over and the program has not.
    clicks: [(u16, Point); 3],
    _loan: Loan<'a>,
}

impl MousePort {
    /// The mouse, in the middle of a screen of some size, or `None` if there is no driver.
    /// Open the screen first: some drivers forget their range when the mode changes.
    pub fn open(&mut self, screen: Size) -> Option<Mouse<'_>> {
        let range = [screen.width, screen.height]
            .map(|side| side.clamp(1, 0x8000 / MOUSE_UNITS_A_PIXEL) * MOUSE_UNITS_A_PIXEL);
        // The same sweep of the hand crosses either screen.
        let driver = Driver::open(range, if screen.width <= 320 { 2 } else { 1 })?;
        Some(Mouse { driver, clicks: Default::default(), _loan: Loan::new() })
    }
}

impl Mouse<'_> {
    /// The pixel that it points at.
    pub fn position(&self) -> Point {
        pixel(self.driver.status().1)
    }

    /// Whether a button is down now.
    pub fn is_down(&self, button: Button) -> bool {
        self.driver.status().0 & 1 << button as u8 != 0 && self.has(button)
    }

    /// Takes one click of a button, however brief, and gives where its latest click was.
    pub fn take_click(&mut self, button: Button) -> Option<Point> {
        if !self.has(button) {
            return None;
        }
        let (presses, place) = self.driver.take_presses(button);
        let place = pixel(place);
        let (waiting, latest) = &mut self.clicks[button as usize];
        if presses > 0 {
            (*waiting, *latest) = (waiting.saturating_add(presses), place);
        }
        *waiting = waiting.checked_sub(1)?;
        Some(*latest)
    }

    /// Forgets the clicks that have not been taken, for a new screen.
    pub fn clear(&mut self) {
        for button in [Button::Left, Button::Right, Button::Middle] {
            self.take_click(button);
        }
        self.clicks = Default::default();
    }

    fn has(&self, button: Button) -> bool {
        button != Button::Middle || !self.driver.has_two_buttons
    }
}

fn pixel(units: [u16; 2]) -> Point {
    let [x, y] = units.map(|units| (units / MOUSE_UNITS_A_PIXEL) as i16);
    Point::new(x, y)
}
