//! Times the library beside textbook assembly.
//!
//! A topic in `rows` makes its art, opens a `Stage` and hands it each row: a call to the library,
//! and a routine from `sys::textbook` that must leave the same pixels. One code segment cannot hold
//! every topic, so [`program!`] deals them out to several programs, the *parts*, which each print a
//! table. `scripts/bench` runs them in DOSBox, and `runner` on a real PC.
//!
//! All but `samples` exists on DOS alone; `cargo bench -p blit13-bench` draws those with the host's
//! kernels.

#![cfg_attr(target_os = "none", no_std)]
#![deny(unsafe_code)]

#[cfg(target_os = "none")]
mod bench;
#[cfg(target_os = "none")]
mod depth;
#[cfg(target_os = "none")]
mod options;
#[cfg(target_os = "none")]
mod report;
#[cfg(target_os = "none")]
pub mod rows;
#[cfg(target_os = "none")]
mod runner;
pub mod samples;
#[cfg(target_os = "none")]
mod stage;
#[cfg(target_os = "none")]
mod sweep;
#[cfg(target_os = "none")]
mod sys;

#[cfg(target_os = "none")]
pub use {bench::run_topics, runner::run_parts};

/// Makes a program from some topics of `rows`, or after `=>` from a function.
#[macro_export]
macro_rules! program {
    ($($module:ident::$topic:ident),+) => {
        $crate::program!(=> |pc| $crate::run_topics(pc, &[$($crate::rows::$module::$topic),+]));
    };
    (=> $run:expr) => {
        #[cfg(target_os = "none")]
        const RUN: fn(&mut blit13::pc::Pc) -> Result<u8, blit13::error::Error> = $run;

        #[cfg(target_os = "none")]
        blit13::entry!(RUN);

        #[cfg(not(target_os = "none"))]
        fn main() -> std::process::ExitCode {
            eprintln!("The benchmark times a PC. Start it with `scripts/bench`.");
            std::process::ExitCode::FAILURE
        }
    };
}
