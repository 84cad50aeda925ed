//! Converts art and model files to the formats of blit13.
//!
//! A [`Set`] of items converts to [`Art`] with one palette. `include_art!` then writes that as
//! Rust, through [`expand`], and `cargo dos convert` writes it as a pack.

#![forbid(unsafe_code)]

mod animation;
mod art;
mod atlas;
mod audio;
mod budget;
mod colour;
mod convert;
mod cycles;
mod decode;
mod error;
mod files;
mod font;
mod kinds;
mod level;
mod model;
mod options;
mod pack;
mod palette;
mod pictures;
mod program;
mod rust;
mod set;
mod sheet;
mod slices;
mod speed;
mod syntax;
mod textures;

pub use animation::Animation;
pub use art::{Art, Asset, Content};
pub use audio::{Audio, AudioKind};
pub use budget::{Home, Usage};
pub use cycles::Cycle;
pub use error::{Error, Result};
pub use font::Font;
pub use level::{Level, LevelArt};
pub use model::Model;
pub use options::{Form, Options, SETTINGS, Setting, Subject};
pub use pictures::{Pictures, Pixels, Sizes};
pub use rust::expand;
pub use set::Set;
pub use slices::Places;
pub use textures::{Texture, Textures};
