//! The mouse, through its driver.

use super::loan::Loan;
use crate::geometry::{Point, Size};
pub use crate::sys::Button;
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
    /// Drivers take a 320-pixel screen to be 640 wide.
    units_a_column: i16,
    /// For each button, the clicks that the driver has handed over and the program has not.
    clicks: [(u16, Point); 3],
    _loan: Loan<'a>,
}

impl MousePort {
    /// The mouse, in the middle of a screen of some size, or `None` if there is no driver.
    /// Open the screen first: some drivers forget their range when the mode changes.
    pub fn open(&mut self, screen: Size) -> Option<Mouse<'_>> {
        let units_a_column = if screen.width <= 320 { 2 } else { 1 };
        let range = [screen.width.min(0x7FFF) * units_a_column, screen.height]
            .map(|side| side.clamp(1, 0x7FFF));
        let (driver, clicks) = (Driver::open(range)?, Default::default());
        Some(Mouse { driver, units_a_column: units_a_column as i16, clicks, _loan: Loan::new() })
    }
}

impl Mouse<'_> {
    /// The pixel that it points at.
    pub fn position(&self) -> Point {
        self.pixel(self.driver.status().1)
    }

    /// Whether a button is down now.
    pub fn is_down(&self, button: Button) -> bool {
        self.driver.status().0 & 1 << button as u8 != 0
    }

    /// Takes one click of a button, however brief, and gives where its latest click was.
    pub fn take_click(&mut self, button: Button) -> Option<Point> {
        let (presses, place) = self.driver.take_presses(button);
        let place = self.pixel(place);
        let (waiting, latest) = &mut self.clicks[button as usize];
        if presses > 0 {
            (*waiting, *latest) = (waiting.saturating_add(presses), place);
        }
        *waiting = waiting.checked_sub(1)?;
        Some(*latest)
    }

    fn pixel(&self, [x, y]: [u16; 2]) -> Point {
        Point::new(x as i16 / self.units_a_column, y as i16)
    }
}
