//! Pictures that let what is under them show through.
//!
//! | Screen | Say how with | Draw |
//! |---|---|---|
//! | hi-colour | a [`Blend`] | [`Bitmap::blended`], or a stack of [`Layers`] |
//! | mode 13h | a [`MixTable`] made from the palette | [`Bitmap::mixed`] |

mod blended;
mod layers;
mod table;

pub use blended::{Blend, Blended};
pub use blit13_formats::mixing::Mix;
pub use layers::{Layer, Layers};
pub use table::{MixTable, Mixed};

#[cfg(doc)]
use crate::draw::sprite::Bitmap;
