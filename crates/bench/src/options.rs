//! The command line.

use blit13::pc::Args;
use blit13::prelude::*;

const USAGE: &str = "\
Usage: BENCH [--cycles N] [--seed N] [--check] [--calls N] [WORD...]
  --cycles N  give cycles, for DOSBox at N a millisecond, and write no file
  --seed N    use other shapes and positions
  --check     compare the pixels and time nothing
  --calls N   only call the library N times a row, for the host to time
  WORD        keep the rows whose names hold every word";

pub struct Options {
    pub cycles: Option<u32>,
    pub seed: u32,
    pub only_checks: bool,
    pub calls: Option<u32>,
    args: Args,
}

impl Options {
    pub fn parse(args: Args) -> Result<Self, Error> {
        let mut options =
            Self { cycles: None, seed: 1, only_checks: false, calls: None, args: args.clone() };
        let mut words = args.iter();
        while let Some(word) = words.next() {
            let mut number = |least| {
                let number = words.next().and_then(|digits| digits.parse().ok());
                number.filter(|&number| number >= least).ok_or(Error::new(USAGE))
            };
            match word {
                "--cycles" => options.cycles = Some(number(1)?),
                "--seed" => options.seed = number(0)?,
                "--calls" => options.calls = Some(number(0)?),
                "--check" => options.only_checks = true,
                _ if word.starts_with('-') || word == "/?" => return Err(Error::new(USAGE)),
                _ => {}
            }
        }
        Ok(options)
    }

    /// Whether the rows are timed in microseconds, as on a real PC.
    pub fn is_for_a_report(&self) -> bool {
        self.cycles.is_none() && !self.only_checks && self.calls.is_none()
    }

    /// Whether a row's name holds every word, in either case.
    pub fn keeps(&self, name: &str) -> bool {
        let mut words = self.args.iter();
        while let Some(word) = words.next() {
            let mut parts = name.as_bytes().windows(word.len());
            match word {
                "--cycles" | "--seed" | "--calls" => _ = words.next(),
                "--check" => {}
                _ if parts.any(|part| part.eq_ignore_ascii_case(word.as_bytes())) => {}
                _ => return false,
            }
        }
        true
    }
}
