//! Where the results go: to `BENCH.TXT` for as long as that works, or else to standard output.

use core::fmt::Arguments;

use blit13::pc::{File, Files};
use blit13::prelude::*;
use blit13::println;

use crate::line::Line;
use crate::sys::console;

const PATH: &str = "BENCH.TXT";
const REMEDY: &str =
    "The results are only shown. To keep them, start BENCH from a writable folder.";
const PAGE_LINES: u32 = 23;
/// Five seconds.
const READING_TICKS: u32 = 91;
/// Long enough to read which topic is next, before it takes the screen.
const GLANCE_TICKS: u32 = 18;

/// What becomes of a report that is already there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Earlier {
    Replaced,
    Kept,
}

pub struct Report {
    file: Option<File>,
    /// Why there is no file, if there should be one.
    fault: Option<Error>,
    /// The lines on the screen that the user has had no time to read.
    unread: u32,
}

impl Report {
    /// One that is only printed.
    pub fn printed() -> Self {
        Self { file: None, fault: None, unread: 0 }
    }

    /// One that goes to the file, if that can be made.
    pub fn in_file(pc: &Pc, earlier: Earlier) -> Self {
        let mut report = Self::printed();
        match create(&pc.files, earlier) {
            Ok(file) => report.file = Some(file),
            Err(error) => report.give_up(error),
        }
        report
    }

    pub fn line(&mut self, pc: &mut Pc, text: Arguments) {
        if !self.keep(text) {
            self.show(pc, text);
        }
    }

    /// Adds a line that the user sees even if there is a file.
    pub fn announce(&mut self, pc: &mut Pc, text: Arguments) {
        self.keep(text);
        self.show(pc, text);
    }

    /// Gives the user time to read the screen, before a topic wipes it.
    pub fn pause(&mut self, pc: &mut Pc) {
        self.let_read(pc, READING_TICKS);
    }

    /// Names the topic that is about to take the screen.
    pub fn heading(&mut self, pc: &mut Pc, text: Arguments) {
        self.announce(pc, text);
        self.let_read(pc, GLANCE_TICKS);
    }

    /// Says where the report is or why it is not, and returns `false` if it is not.
    pub fn close(mut self, pc: &mut Pc) -> bool {
        match (self.file.take().map(File::close), self.fault) {
            (Some(Err(error)), _) | (_, Some(error)) => self.give_up(error),
            (Some(Ok(())), _) => println!("The report is in {PATH}."),
            (None, None) => {}
        }
        // A batch file may start the next program at once.
        self.pause(pc);
        self.fault.is_none()
    }

    /// Whether the line reached the file.
    fn keep(&mut self, text: Arguments) -> bool {
        if let Some(file) = &mut self.file
            && let Err(error) =
                file.write(Line::of(text).as_str().as_bytes()).and_then(|()| file.write(b"\r\n"))
        {
            self.give_up(error);
        }
        self.file.is_some()
    }

    fn show(&mut self, pc: &mut Pc, text: Arguments) {
        println!("{}", Line::of(text).as_str());
        self.unread += 1;
        if self.unread >= PAGE_LINES {
            self.let_read(pc, READING_TICKS);
        }
    }

    /// Waits for a key, or for some ticks of the BIOS, so that a run never hangs on an absent user.
    fn let_read(&mut self, pc: &mut Pc, ticks: u32) {
        if core::mem::take(&mut self.unread) > 0 && console::is_the_screen() {
            let start = pc.timer.bios_ticks();
            while pc.timer.bios_ticks_since(start) < ticks && pc.keyboard.poll().is_none() {}
        }
    }

    fn give_up(&mut self, error: Error) {
        (self.file, self.fault) = (None, Some(error));
        println!("{error}\n{REMEDY}");
        self.unread += 2;
    }
}

/// The library opens no file to add to, so what is kept is written again.
fn create(files: &Files, earlier: Earlier) -> Result<File, Error> {
    let text = match files.open(PATH) {
        Ok(mut file) if earlier == Earlier::Kept => file.read_array::<u8>()?,
        _ => FarArray::new(0)?,
    };
    let mut file = files.create(PATH)?;
    file.write_items(&text, ..)?;
    Ok(file)
}
