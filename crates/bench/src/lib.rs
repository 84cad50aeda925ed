//! Times the library beside textbook assembly. `scripts/bench` runs every program here in turn.
//!
//! A topic in `rows` makes its art, opens a `Stage` and hands it each row: a call to the library,
//! and a routine from `sys::textbook` that must leave the same pixels. One code segment cannot hold
//! every topic, so [`program!`] deals them out to several programs. All but `samples` exists on DOS
//! alone; `cargo bench -p blit13-bench` draws those with the host's kernels.

#![cfg_attr(target_os = "none", no_std)]
#![deny(unsafe_code)]

#[cfg(target_os = "none")]
pub mod bench;
#[cfg(target_os = "none")]
mod depth;
#[cfg(target_os = "none")]
mod options;
#[cfg(target_os = "none")]
mod report;
#[cfg(target_os = "none")]
pub mod rows;
pub mod samples;
#[cfg(target_os = "none")]
pub mod stage;
#[cfg(target_os = "none")]
pub mod sys;

/// Makes a program from its number and some topics of `rows`.
#[macro_export]
macro_rules! program {
    ($number:literal: $($($topic:ident)::+),+) => {
        #[cfg(target_os = "none")]
        fn run(pc: &mut blit13::pc::Pc) -> Result<u8, blit13::error::Error> {
            $crate::bench::run(pc, $number, &[$($crate::rows::$($topic)::+),+])
        }

        #[cfg(target_os = "none")]
        blit13::entry!(run);

        #[cfg(not(target_os = "none"))]
        fn main() -> std::process::ExitCode {
            eprintln!("The benchmark times a PC. Start it with `scripts/bench`.");
            std::process::ExitCode::FAILURE
        }
    };
}
