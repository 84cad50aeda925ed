//! How each platform keeps the text of an error.

#![allow(unsafe_code)]

#[cfg(target_os = "none")]
mod dos;
#[cfg(not(target_os = "none"))]
mod host;

#[cfg(target_os = "none")]
pub use dos::Message;
#[cfg(not(target_os = "none"))]
pub use host::Message;
