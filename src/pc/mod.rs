//! The PC that a program runs on: one owner of every device.

mod actions;
mod args;
mod array_files;
mod clock;
mod console;
mod fade;
mod files;
mod frames;
mod joystick;
mod keyboard;
mod keys;
mod loan;
pub mod mode_x;
mod monitor;
mod mouse;
mod pixel_files;
mod polling;
mod screen;
mod screenshot;
pub mod sound;
mod timer;
mod typing;
pub mod vesa;
mod video;

pub use actions::{ActionMap, Controls, Input};
pub use args::Args;
pub use blit13_formats::key::Key;
pub use clock::{Clock, Instant, Pace};
#[doc(hidden)]
pub use console::print;
pub use files::{Entry, File, Files};
pub use joystick::{Calibration, Joy, Joystick, JoystickPort};
pub use keyboard::{KeyPress, Keyboard};
pub use keys::Keys;
pub use monitor::Monitor;
pub use mouse::{Button, Mouse, MousePort};
pub use screen::{Frame, Screen};
pub use timer::{TimeOfDay, Timer};
pub use video::{DirectScreen, Video};

use core::mem::MaybeUninit;

use crate::error::Error;
use crate::sys;
pub use crate::sys::exit_code;

/// The devices. Each is a field, so that a program can borrow several at once. What one opens puts
/// it back when dropped, and so does every way out of the program.
///
/// ```
/// use blit13::prelude::*;
///
/// fn game(pc: &mut Pc) -> Result<(), Error> {
///     let mut screen = pc.video.mode13h(&Palette::VGA)?;
///     let mut keys = pc.keyboard.capture();
///     while !keys.is_down(Key::Escape) {
///         screen.frame().present();
///     }
///     pc.files.save("PLAYED", b"yes")
/// }
/// # let run = blit13::simulator::Simulator::new().key(3, Key::Escape).play(game);
/// # assert_eq!(run.files["PLAYED"], b"yes");
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Pc {
    /// The VGA.
    pub video: Video,
    /// The keyboard.
    pub keyboard: Keyboard,
    /// The mouse, if there is one.
    pub mouse: MousePort,
    /// The joystick, if there is one.
    pub joystick: JoystickPort,
    /// The speaker, the AdLib and the Sound Blaster.
    pub sound: sound::SoundPorts,
    /// The clocks.
    pub timer: Timer,
    /// The disks.
    pub files: Files,
}

impl Pc {
    /// What followed the program's name on the command line.
    pub fn args(&self) -> Args {
        Args::read()
    }

    /// The size in bytes of the largest block of conventional memory that is free.
    pub fn free_memory(&self) -> u32 {
        sys::free_memory()
    }
}

/// What a program may return: nothing, for an exit code of 0, or the exit code.
pub trait Success {
    /// The exit code.
    fn exit_code(self) -> u8;
}

impl Success for () {
    fn exit_code(self) -> u8 {
        0
    }
}

impl Success for u8 {
    fn exit_code(self) -> u8 {
        self
    }
}

/// Makes a function the program. It returns `Ok(())`, `Ok` with a `u8` exit code, or an [`Error`].
///
/// ```
/// #![cfg_attr(target_os = "none", no_std, no_main)]
/// use blit13::prelude::*;
///
/// blit13::entry!(hello);
///
/// fn hello(pc: &mut Pc) -> Result<(), Error> {
///     blit13::println!("{} bytes are free.", pc.free_memory());
///     Ok(())
/// }
/// ```
#[macro_export]
macro_rules! entry {
    ($game:path) => {
        $crate::start_with!($crate::pc::run($game));
    };
}

/// Runs a program, prints its error if it returns one, and gives its exit code.
/// [`entry!`](crate::entry) calls this. The devices have one owner, so a second call fails.
#[inline(always)]
pub fn run<T: Success>(program: impl FnOnce(&mut Pc) -> Result<T, Error>) -> u8 {
    let (video, keyboard, mouse) =
        (Video { dirty: MaybeUninit::uninit() }, Keyboard(()), MousePort(()));
    let (joystick, sound) = (JoystickPort(()), sound::SoundPorts::new());
    let result = if sys::process::claim_devices() {
        program(&mut Pc {
            video,
            keyboard,
            mouse,
            joystick,
            sound,
            timer: Timer(()),
            files: Files(()),
        })
    } else {
        Err(Error::new("The devices already have an owner."))
    };
    match result {
        Ok(success) => success.exit_code(),
        Err(error) => sys::process::fail(exit_code::ERROR, error),
    }
}

crate::sys::on_host! {
    impl crate::simulator::Simulator {
        /// Runs the same function that [`entry!`](crate::entry) takes.
        pub fn play<T: Success>(
            self,
            game: impl FnOnce(&mut Pc) -> Result<T, Error>,
        ) -> crate::simulator::Run {
            self.run(|| run(game))
        }
    }
}
