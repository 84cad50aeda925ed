//! `BENCH.EXE`: runs every part, and gathers what they print in one report.
//!
//! In its file each part follows this program, as a name of [`NAME_BYTES`] and then an `.EXE`.

use core::fmt::Arguments;

use blit13::pc::{File, exit_code};
use blit13::prelude::*;

use crate::bench::DIFFERS;
use crate::options::Options;
use crate::report::{Line, READING_TICKS, pause};
use crate::sys::console::{self, Console};
use crate::sys::machine;
use crate::sys::process::{self, Header, Image, SpareRoom};

const REPORT: &str = "BENCH.TXT";
const NAME_BYTES: usize = 16;
const REMEDY: &str =
    "The results are only shown. To keep them, start BENCH from a writable folder.";
/// Long enough to read which part is next, before it takes the screen.
const GLANCE_TICKS: u32 = 18;

/// Runs the parts that follow this program in its file. Returns 2 if a baseline drew other pixels,
/// and otherwise 1 if a part failed or the report could not be written.
pub fn run_parts(pc: &mut Pc) -> Result<u8, Error> {
    let options = Options::parse(pc.args())?;
    let mut output = Output { console: Console::keep()?, file: None, fault: None };
    let path = &mut [0; _];
    let path = process::own_path(path)?;
    output.console.line(format_args!("Reading {path}..."));
    let count = Parts::open(pc, path, 0)?.count()?;
    let mut parts = Parts::open(pc, path, 0)?;
    let _room = SpareRoom::lend();
    let (is_for_a_report, is_watched) = (options.is_for_a_report(), console::is_the_screen());
    if is_for_a_report {
        output.open(pc);
        machine::describe(&mut |line| output.line(line));
        output.line(format_args!("Free memory for each part: {} KiB", pc.free_memory() / 1024));
        output.line(format_args!("blit13 {}, seed {}", env!("CARGO_PKG_VERSION"), options.seed));
        output.line(format_args!(""));
    }

    let (mut done, mut failures, mut differs, mut wait) = (0, 0, false, READING_TICKS);
    while done < count {
        let (name, header) = parts.next()?;
        output.announce(format_args!("Part {} of {count}: {}", done + 1, name.as_str()));
        if is_for_a_report && is_watched {
            pause(pc, wait);
        }
        let (was_kept, result) = (output.file.is_some(), parts.run(header)?);
        match result {
            Ok(0) => {}
            Ok(exit_code::INTERRUPTED) => return Ok(exit_code::INTERRUPTED),
            Ok(code) => output.announce(format_args!("FAILED: exit code {code}")),
            Err(error) => output.announce(format_args!("FAILED: {error}")),
        }
        // A part cannot tell that the disk has filled, but this line can. Then the part runs again.
        output.line(format_args!(""));
        if was_kept && output.file.is_none() {
            (parts, wait) = (Parts::open(pc, path, done)?, READING_TICKS);
            continue;
        }
        wait = if result == Ok(0) { GLANCE_TICKS } else { READING_TICKS };
        (done, failures) = (done + 1, failures + u32::from(result != Ok(0)));
        differs |= result == Ok(DIFFERS);
    }
    output.announce(format_args!("{} of {count} parts ran without a fault.", count - failures));
    let is_kept = output.close();
    Ok(if differs { DIFFERS } else { u8::from(failures > 0 || !is_kept) })
}

/// This program's file, read from start to end.
struct Parts {
    file: File,
}

impl Parts {
    /// Opens it after some parts.
    fn open(pc: &Pc, path: &str, done: u32) -> Result<Self, Error> {
        let mut parts = Self { file: pc.files.open(path)? };
        let own = parts.header()?;
        parts.read(own.image_bytes(), &mut |_| {})?;
        (0..done).try_for_each(|_| parts.skip())?;
        Ok(parts)
    }

    fn skip(&mut self) -> Result<(), Error> {
        let (_, header) = self.next()?;
        self.read(header.image_bytes(), &mut |_| {})
    }

    /// Reads them all, so that a bad copy is refused before anything runs.
    fn count(mut self) -> Result<u32, Error> {
        let mut count = 0;
        while self.file.bytes_left()? > 0 {
            self.skip()?;
            count += 1;
        }
        let lack = "This program has no parts. `scripts/bench --exe` makes BENCH.EXE.";
        if count == 0 { Err(Error::new(lack)) } else { Ok(count) }
    }

    fn next(&mut self) -> Result<(Line, Header), Error> {
        let mut name = [0; NAME_BYTES];
        self.file.read_exact(&mut name)?;
        let name = str::from_utf8(&name).unwrap_or_default();
        Ok((Line::of(format_args!("{name}")), self.header()?))
    }

    fn header(&mut self) -> Result<Header, Error> {
        let mut bytes = [0; _];
        self.file.read_exact(&mut bytes)?;
        Header::parse(&bytes).ok_or(Error::new("BENCH.EXE is damaged. Copy it again."))
    }

    /// The inner result is the part's own: its exit code, or why it could not start.
    fn run(&mut self, header: Header) -> Result<Result<u8, Error>, Error> {
        let mut image = Image::new(header);
        self.read(header.image_bytes(), &mut |bytes| {
            _ = image.as_mut().map(|image| image.append(bytes));
        })?;
        Ok(image.map(Image::run))
    }

    fn read(&mut self, mut count: u32, take: &mut dyn FnMut(&[u8])) -> Result<(), Error> {
        const CHUNK: u32 = 8192;
        let mut buffer = [0; CHUNK as usize];
        while count > 0 {
            let bytes = &mut buffer[..count.min(CHUNK) as usize];
            self.file.read_exact(bytes)?;
            take(bytes);
            count -= bytes.len() as u32;
        }
        Ok(())
    }
}

/// Standard output, which the parts inherit. It is the report's file for as long as that works.
struct Output {
    console: Console,
    file: Option<File>,
    fault: Option<Error>,
}

impl Output {
    fn open(&mut self, pc: &Pc) {
        match self.console.divert(|| pc.files.create(REPORT)) {
            Ok(file) => self.file = Some(file),
            Err(error) => self.give_up(error),
        }
    }

    fn line(&mut self, text: Arguments) {
        if let Some(file) = &mut self.file {
            let line = Line::of(text);
            match file.write(line.as_str().as_bytes()).and_then(|()| file.write(b"\r\n")) {
                Ok(()) => return,
                Err(error) => self.give_up(error),
            }
        }
        self.console.line(text);
    }

    /// Writes a line that the user sees too.
    fn announce(&mut self, text: Arguments) {
        self.line(text);
        if self.file.is_some() {
            self.console.line(text);
        }
    }

    fn give_up(&mut self, error: Error) {
        (self.file, self.fault) = (None, Some(error));
        self.console.restore();
        self.complain(error);
    }

    fn complain(&self, error: Error) {
        self.console.line(format_args!("{error}"));
        self.console.line(format_args!("{REMEDY}"));
    }

    /// Says where the report is or why it is not, and returns `false` if it is not.
    fn close(&mut self) -> bool {
        match (self.file.take().map(File::close), self.fault) {
            (Some(Err(error)), _) | (_, Some(error)) => {
                self.complain(error);
                return false;
            }
            (Some(Ok(())), _) => self.console.line(format_args!("The report is in {REPORT}.")),
            (None, None) => {}
        }
        true
    }
}

/// An error that ends the run is printed after this, for the user to see.
impl Drop for Output {
    fn drop(&mut self) {
        self.file = None;
        self.console.restore();
    }
}
