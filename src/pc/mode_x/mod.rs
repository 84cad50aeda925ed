//! Mode X: square pixels, page flipping and hardware scrolling.
//!
//! ```
//! use blit13::pc::mode_x::Height;
//! use blit13::prelude::*;
//!
//! fn game(pc: &mut Pc) -> Result<(), Error> {
//!     let mut screen = pc.video.mode_x(Height::Rows240, &Palette::VGA)?;
//!     for x in 0..60 {
//!         let mut frame = screen.frame();
//!         frame.fill(Rect::new(x, 230, x + 1, 240), Index(14));
//!         frame.present();
//!     }
//!     Ok(())
//! }
//! # assert_eq!(blit13::simulator::Simulator::new().play(game).frames, 60);
//! ```

mod flipping;
mod frame;
mod ring;
mod screen;
mod screenshot;
mod scrolling;
mod spare;

pub use flipping::FlippingScreen;
pub use frame::PlanarFrame;
pub use screen::{Height, PlanarScreen};
pub use scrolling::ScrollingScreen;
pub use spare::VideoPicture;
