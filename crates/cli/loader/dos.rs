//! The calls on INT 21h.

use crate::fat::FOLDER;
use crate::files::Files;
use crate::folders::{Search, plain_path};
use crate::memory::Arena;
use crate::sys::{self, Address, Registers};
use crate::{Failure, NO_SUCH_CALL, OUT_OF_MEMORY, dword};

/// Where the tool looks for the results of a headless run.
pub const OUTPUT: &str = r"D:\OUTPUT.TXT";
const EXIT_CODE: &str = r"D:\EXITCODE.TXT";

const BIOS_TICKS: Address = 0x46C;

pub struct Dos {
    pub files: Files,
    pub memory: Arena,
    search: Search,
    /// The file that keeps a copy of the console's text in a headless run.
    pub transcript: u32,
}

impl Dos {
    pub const NEW: Self =
        Self { files: Files::NONE, memory: Arena::EMPTY, search: Search::NONE, transcript: 0 };

    /// Carries out a call, and returns what goes in AX.
    pub fn serve(&mut self, registers: &mut Registers) -> Result<u32, Failure> {
        let [low, function] = registers.ax.low.to_le_bytes();
        let (bx, cx) = (u32::from(registers.bx.low), u32::from(registers.cx.low));
        let data = sys::address(registers.ds, registers.dx.low);
        let (mut buffer, mut second_buffer) = ([0; _], [0; _]);
        let takes_path = matches!(function, 0x39..=0x3D | 0x41 | 0x43 | 0x4E | 0x56);
        let path = if takes_path { plain_path(data, &mut buffer) } else { &[] };
        match function {
            0x1A => {
                self.search.reply = data;
                Ok(0)
            }
            0x2C => {
                (registers.cx.low, registers.dx.low) = time_of_day();
                Ok(0)
            }
            0x39 => self.files.make_folder(path).map(|()| 0),
            0x3A => self.files.remove_folder(path).map(|()| 0),
            0x3C => self.files.create(path),
            0x3D => self.files.open(path),
            0x3E => self.files.close(bx).map(|()| 0),
            0x3F => self.files.read(bx, data, cx),
            0x40 if matches!(bx, 1 | 2) => {
                self.print_from(data, cx);
                Ok(cx)
            }
            0x40 => self.files.write(bx, data, cx),
            0x41 => self.files.delete(path).map(|()| 0),
            0x42 => {
                let position = self.files.seek(bx, low, cx << 16 | u32::from(registers.dx.low))?;
                registers.dx.low = (position >> 16) as u16;
                Ok(position)
            }
            0x43 if low == 0 => {
                registers.cx.low =
                    if self.files.size_at(path)?.is_none() { FOLDER.into() } else { 0 };
                Ok(0)
            }
            0x48 => self.memory.allocate(bx).map_err(|largest| {
                registers.bx.low = largest as u16;
                OUT_OF_MEMORY
            }),
            0x49 => self.memory.free(registers.es.into()).map(|()| 0),
            0x4A => self.memory.resize(registers.es.into(), &mut registers.bx.low).map(|()| 0),
            0x4C => self.end(low),
            0x4E => self.search.first(&mut self.files, path).map(|()| 0),
            0x4F => self.search.next(&mut self.files).map(|()| 0),
            0x56 => {
                let new =
                    plain_path(sys::address(registers.es, registers.di.low), &mut second_buffer);
                self.files.rename(path, new).map(|()| 0)
            }
            _ => Err(NO_SUCH_CALL),
        }
    }

    #[inline(never)]
    fn print_from(&mut self, text: Address, count: u32) {
        // A headless run's text goes only to its file, as under DOS, and so stays out of its frames.
        let shown = if self.files.has_scratch { 0 } else { count };
        for at in text..text + shown {
            let mut byte = [0];
            sys::read(at, &mut byte);
            sys::show(&byte);
        }
        if self.files.write(self.transcript, text, count).is_ok() {
            // The run may yet hang, and its text is then the only clue.
            _ = self.files.scratch.flush();
        }
    }

    pub fn print(&mut self, text: &[u8]) {
        self.print_from(sys::address_of(text), text.len() as u32);
    }

    /// There is nothing to go back to, so the last text stays on the screen.
    #[inline(never)]
    pub fn end(&mut self, code: u8) -> ! {
        if let Ok(file) = self.files.create(EXIT_CODE.as_bytes()) {
            let mut digits = [0; _];
            let text = decimal(code.into(), &mut digits);
            _ = self.files.write(file, sys::address_of(text), text.len() as u32);
            _ = self.files.scratch.flush();
            sys::switch_bochs_off();
        }
        sys::show(b"\r\nThe program has ended. Switch off, or press Ctrl-Alt-Del.\r\n");
        sys::halt()
    }
}

#[inline(never)]
pub fn decimal(mut number: u32, digits: &mut [u8; 10]) -> &[u8] {
    let mut start = digits.len();
    loop {
        start -= 1;
        digits[start] = b'0' + (number % 10) as u8;
        number /= 10;
        if number == 0 {
            return &digits[start..];
        }
    }
}

/// Hours over minutes, and seconds over hundredths.
fn time_of_day() -> (u16, u16) {
    let mut bytes = [0; 4];
    sys::read(BIOS_TICKS, &mut bytes);
    // A tick is 5.4925 hundredths of a second.
    let hundredths = dword(&bytes, 0) * 2197 / 400;
    let (minutes, rest) = (hundredths / 6000, hundredths % 6000);
    let pair = |whole: u32, unit: u32| (((whole / unit) << 8) | (whole % unit)) as u16;
    (pair(minutes, 60), pair(rest, 100))
}
