//! Pictures to draw, in forms that trade memory for speed.
//!
//! | Type | Transparent | Use it for |
//! |---|---|---|
//! | [`Sprite`] | index 0 | anything that moves: it picks the fastest form that fits |
//! | [`Bitmap`] | nothing, or the key through [`Bitmap::keyed`] | backgrounds, sheets, pictures that change |
//! | [`Rle`] | the key | sprites in little memory, and in hi-colour |
//! | [`PlanarSprite`] | index 0 | anything that moves in Mode X |
//! | [`Masked`], [`Masked16`] | by a mask | drawing index 0; recolouring |

mod backdrop;
mod bitmap;
mod collision;
mod compiled;
mod masked;
mod planar;
mod rle;
mod tiles;
mod view;

pub use backdrop::Backdrop;
pub use bitmap::{Bitmap, Flip};
pub use blit13_formats::MAX_SIDE;
pub use blit13_formats::form::Form;
pub use compiled::Sprite;
pub use masked::{Banked, Masked, Masked16, MaskedView};
pub use planar::PlanarSprite;
pub use rle::Rle;
pub use tiles::TileMap;
pub use view::{Keyed, View};
