//! The test programs' `unsafe` code and assembly. Much of it means to break the rules.

#![allow(unsafe_code)]

/// Assembly that only DOS runs.
macro_rules! dos_asm {
    ($($assembly:tt)*) => {
        // SAFETY: it touches nothing that Rust owns, and the library's handlers take any fault.
        #[cfg(target_os = "none")]
        unsafe { core::arch::asm!($($assembly)*) };
    };
}

pub mod assembly;
pub mod disk;
pub mod faults;
pub mod hooks;
pub mod machine;
