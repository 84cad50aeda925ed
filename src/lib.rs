//! Fast DOS games and demos in safe Rust: real-mode programs for a 386 with VGA.
//!
//! ```
//! use blit13::prelude::*;
//!
//! fn game(pc: &mut Pc) -> Result<(), Error> {
//!     let mut ball = Bitmap::new(Size::new(16, 16))?;
//!     ball.surface().fill(Rect::new(2, 2, 14, 14), Index(14));
//!     let ball = Sprite::new(&ball)?;
//!
//!     let mut screen = pc.video.mode13h(&Palette::VGA)?;
//!     let mut at = Point::new(-16, 92);
//!     while pc.keyboard.poll().is_none() {
//!         at.x += 1;
//!         let mut frame = screen.frame();
//!         frame.clear(Index(0));
//!         frame.draw(&ball, at);
//!         frame.present();
//!     }
//!     Ok(())
//! }
//! # let run = blit13::simulator::Simulator::new().key(5, Key::Escape).play(game);
//! # assert_eq!(run.frames, 5);
//! ```
//!
//! [`entry!`] makes such a function the program. Everything is drawn on a [`Surface`], which is
//! the screen, a back buffer or a [`Bitmap`](sprite::Bitmap), and is clipped to its window.

#![cfg_attr(target_os = "none", no_std, feature(alloc_error_handler))]

extern crate alloc;

pub mod art;
pub mod colour;
mod draw;
pub mod error;
pub mod far;
pub mod geometry;
#[cfg(feature = "embedded-graphics")]
pub mod interop;
#[cfg(doctest)]
mod manual;
pub mod math;
pub mod pc;
mod raster;
mod sys;

#[doc(hidden)]
pub use blit13_formats::mesh::Baked;
/// Converts art files as the program is built, and makes a module of constants in far memory.
///
/// ```
/// use blit13::prelude::*;
///
/// blit13::include_art!(mod art {
///     SHIP = "examples/starfall/art/ship.png" { grid: 26x30, hot_spot: centre },
///     SKY = colour("#203060"),
///     FIRE = ramp("#400000", "#ff8000", "#ffffc0") { shades: 16, at: 240 },
/// });
///
/// fn draw(frame: &mut Surface) {
///     frame.clear(art::SKY);
///     frame.draw(&art::SHIP[0], Point::new(160, 100));
///     frame.fill(Rect::new(158, 115, 162, 125), art::FIRE.shade(12));
/// }
/// ```
///
#[cfg(feature = "macros")]
pub use blit13_macros::include_art;
/// Makes a struct plain data, which a [`FarArray`](far::FarArray) can hold.
///
/// ```
/// use blit13::prelude::*;
///
/// #[blit13::pod]
/// #[derive(Debug, PartialEq)]
/// struct Star {
///     at: Point,
///     speed: Fixed,
/// }
///
/// let stars = FarArray::<Star>::new(20_000)?;
/// assert_eq!(stars.at(19_999), Star { at: Point::ZERO, speed: Fixed::ZERO });
/// # Ok::<(), Error>(())
/// ```
///
/// Padding stops the build, as does a field that some bytes are no value of, such as a `bool`.
///
/// ```compile_fail,E0080
/// #[blit13::pod]
/// struct Gappy(u8, u32);
/// ```
///
#[cfg(feature = "macros")]
pub use blit13_macros::pod;
pub use bytemuck;
pub use draw::{blend, level, shape, solid, sprite, style, texture};
#[doc(hidden)]
pub use raster::{Painter, RARE_SPRITES};
#[doc(hidden)]
pub use sys::{Embedded, FarStatic, ReadOnly};
pub use sys::{raw, simulator};

#[cfg(doc)]
use surface::Surface;

/// Pixels to draw on: the screen, a back buffer or a bitmap, behind a clip window.
pub mod surface {
    pub use crate::raster::{Draw, Surface};
}

/// What most programs use.
pub mod prelude {
    pub use crate::art::{Animation, Pack};
    pub use crate::blend::{Blend, Layers, Mix, MixTable};
    pub use crate::colour::{ColourMap, Index, Palette, Pixel, Rgb, Rgb565};
    pub use crate::error::{Error, ErrorKind};
    pub use crate::far::{FarArray, FarVec};
    pub use crate::geometry::{Point, Rect, Size};
    pub use crate::level::{Collision, Level};
    pub use crate::math::{Angle, Fixed, Random};
    pub use crate::pc::{Key, Pc, Screen};
    pub use crate::shape::polygon::{GouraudPolygon, Polygon, TexturedPolygon};
    pub use crate::shape::{Align, Font, Paragraph};
    pub use crate::solid::{Camera, Face, Mesh, Object, Paint, Rotation, Solid, Vector};
    pub use crate::sprite::{
        Backdrop, Bitmap, Flip, Masked, Masked16, PlanarSprite, Rle, Sprite, TileMap,
    };
    pub use crate::style::{Rotatable, Style};
    pub use crate::surface::{Draw, Surface};
    pub use crate::texture::Texture;
}
